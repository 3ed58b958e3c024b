// TEXT-OF-MLIR-OPT: --convert-scf-to-spirv

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  func.func @constructs(%flag: i1, %x: f32, %limit: i32) -> f32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %chosen, %count = scf.if %flag -> (f32, i32) {
      %twice = func.call @twice(%x) : (f32) -> f32
      scf.yield %twice, %limit : f32, i32
    } else {
      %none = arith.constant 0 : i32
      scf.yield %x, %none : f32, i32
    }
    %power = scf.for %i = %c0 to %c4 step %c1 iter_args(%so_far = %chosen) -> f32 {
      %next = arith.mulf %so_far, %x : f32
      scf.yield %next : f32
    }
    %last = scf.while (%n = %count) : (i32) -> i32 {
      %goes_on = arith.cmpi slt, %n, %limit : i32
      scf.condition(%goes_on) %n : i32
    } do {
    ^bb0(%n: i32):
      %next = arith.addi %n, %n : i32
      scf.yield %next : i32
    }
    return %power : f32
  }

  func.func private @twice(f32) -> f32
}
