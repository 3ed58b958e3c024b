// RUN: mlir-lens opt --pass-pipeline=builtin.module(func.func(convert-affine-for-to-gpu)) --split-input-file --verify-diagnostics %s

func.func private @no_body()

// -----

func.func @triangle() {
  affine.for %i = 0 to 8 {
    // expected-error @below {{loops with bounds depending on other mapped loops are not supported}}
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
    }
  }
  return
}

// -----

func.func @imperfect() {
  // expected-error @below {{expected perfectly nested loops in the body}}
  affine.for %i = 0 to 8 {
    "my.use"(%i) : (index) -> ()
    affine.for %j = 0 to 8 {
    }
  }
  return
}

// -----

func.func @carried(%x: f32) {
  // expected-error @below {{a loop with iter_args cannot run in parallel}}
  %last = affine.for %i = 0 to 8 iter_args(%so_far = %x) -> f32 {
    affine.yield %so_far : f32
  }
  return
}
