// A region of every kind, each with its terminator written out.
func.func @loops(%n: index, %x: f32, %k: i32, %c: i1) -> f32 {
  %sum = scf.for %i = %n to %n step %n iter_args(%so_far = %x) -> (f32) {
    %next = arith.addf %so_far, %x : f32  // a comment stays on its line
    scf.yield %next : f32
  }
  %both:2 = scf.if %c -> (f32, i32) {
    scf.yield %sum, %k : f32, i32
  } else {
    %twice = arith.addi %k, %k : i32
    scf.yield %x, %twice : f32, i32
  }
  %count = scf.while (%current = %k) : (i32) -> i32 {
    %goes_on = arith.cmpi slt, %current, %k : i32
    scf.condition(%goes_on) %current : i32
  } do {
  ^bb0(%counted: i32):
    scf.yield %counted : i32
  }
  %inner = scf.execute_region -> f32 {
    %negative = arith.negf %x fastmath<contract> : f32
    scf.yield %negative : f32
  }
  %total = affine.for %j = 0 to 16 iter_args(%partial = %x) -> (f32) {
    %root = math.sqrt %partial : f32
    affine.yield %root : f32
  }
  return %total : f32
}
// -----
#same = affine_map<(d0) -> (d0)>
!row = memref<8xf32, #gpu.address_space<workgroup>>
func.func @buffers(%row: !row, %cells: tensor<8xf32>, %n: index, %x: f32) {
  linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%row : !row) {
  ^bb0(%cell: f32):
    %square = arith.mulf %cell, %cell : f32
    linalg.yield %square : f32
  }
  %old = memref.generic_atomic_rmw %row[%n] : !row {
  ^bb0(%current: f32):
    %larger = arith.maximumf %current, %x : f32
    memref.atomic_yield %larger : f32
  }
  %made = tensor.generate %n {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %scoped = memref.alloca_scope -> (f32) {
    %ones = arith.constant dense<1.0> : vector<4xf32>
    memref.alloca_scope.return %x : f32
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %product = gpu.all_reduce %x uniform {
    ^bb0(%left: f32, %right: f32):
      %times = arith.mulf %left, %right : f32
      gpu.yield %times : f32
    } : (f32) -> f32
    gpu.terminator
  }
  return
}
// -----
gpu.module @kernels {
  gpu.func @empty() kernel {
    gpu.return
  }
  gpu.func @lane() -> index {
    %lane = gpu.lane_id
    gpu.return %lane : index
  }
}
// -----
llvm.func @choose(%pointer: !llvm.ptr, %c: i1) -> i32 {
  llvm.cond_br %c, ^loaded, ^constant
^loaded:
  %value = llvm.load %pointer : !llvm.ptr -> i32
  llvm.return %value : i32
^constant:
  %zero = llvm.mlir.constant(0 : i32) : i32
  llvm.return %zero : i32
}
// -----
spirv.module Logical GLSL450 {
  spirv.func @one() -> i32 "None" {
    %one = spirv.Constant 1 : i32
    spirv.ReturnValue %one : i32
  }
  spirv.func @main(%c: i1) "None" {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^then, ^merge
    ^then:
      %called = spirv.FunctionCall @one() : () -> i32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
