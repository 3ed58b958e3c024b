// RUN: mlir-lens opt --one-shot-bufferize=bufferize-function-boundaries --split-input-file --verify-diagnostics %s

func.func @has_nothing_to_refuse() {
  return
}

// -----

func.func @swaps(%a: tensor<4xf32>, %b: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %result = scf.for %i = %n to %n step %n iter_args(%x = %a) -> tensor<4xf32> {
    // expected-error @below {{Yield operand #0 is not equivalent to the corresponding iter bbArg}}
    scf.yield %b : tensor<4xf32>
  }
  return %result : tensor<4xf32>
}

// -----

func.func @elementwise(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{op was not bufferized}}
  %twice = arith.addf %a, %a : tensor<4xf32>
  return %twice : tensor<4xf32>
}

// -----

func.func @may_alias(%m: memref<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{to_tensor ops without `restrict` are not supported by One-Shot Analysis}}
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  return %t : tensor<4xf32>
}

// -----

func.func @still_needed(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  // expected-error @below {{cannot avoid RaW conflict}}
  %t = bufferization.materialize_in_destination %a in %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %t, %b : tensor<4xf32>, tensor<4xf32>
}
