// TEXT-OF-MLIR-OPT: --finalize-memref-to-llvm
// TEXT-OF-MLIR-OPT: --finalize-memref-to-llvm=index-bitwidth=32

func.func @load_and_store(%m: memref<?x4xf32>, %s: memref<4x?xf32, strided<[?, 2], offset: ?>>, %i: index)
    -> f32 {
  %0 = memref.load %m[%i, %i] {nontemporal = true} : memref<?x4xf32>
  memref.store %0, %s[%i, %i] {alignment = 16} : memref<4x?xf32, strided<[?, 2], offset: ?>>
  memref.prefetch %m[%i, %i], write, locality<2>, data : memref<?x4xf32>
  return %0 : f32
}

func.func @integer_atomics(%m: memref<i32>, %n: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %0 = memref.atomic_rmw assign %n, %m[] : (i32, memref<i32>) -> i32
  %1 = memref.atomic_rmw addi %n, %m[] : (i32, memref<i32>) -> i32
  %2 = memref.atomic_rmw andi %n, %m[] : (i32, memref<i32>) -> i32
  %3 = memref.atomic_rmw ori %n, %m[] : (i32, memref<i32>) -> i32
  %4 = memref.atomic_rmw xori %n, %m[] : (i32, memref<i32>) -> i32
  %5 = memref.atomic_rmw maxs %n, %m[] : (i32, memref<i32>) -> i32
  %6 = memref.atomic_rmw mins %n, %m[] : (i32, memref<i32>) -> i32
  %7 = memref.atomic_rmw maxu %n, %m[] : (i32, memref<i32>) -> i32
  %8 = memref.atomic_rmw minu %n, %m[] : (i32, memref<i32>) -> i32
  %9 = memref.atomic_rmw muli %n, %m[] : (i32, memref<i32>) -> i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i32, i32, i32, i32, i32, i32, i32, i32, i32, i32
}

func.func @float_atomics(%m: memref<f32>, %x: f32) -> (f32, f32, f32, f32, f32) {
  %0 = memref.atomic_rmw addf %x, %m[] : (f32, memref<f32>) -> f32
  %1 = memref.atomic_rmw maximumf %x, %m[] : (f32, memref<f32>) -> f32
  %2 = memref.atomic_rmw minimumf %x, %m[] : (f32, memref<f32>) -> f32
  %3 = memref.atomic_rmw maxnumf %x, %m[] : (f32, memref<f32>) -> f32
  %4 = memref.atomic_rmw minnumf %x, %m[] : (f32, memref<f32>) -> f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

func.func @atomic_regions(%m: memref<4xi32>, %i: index) -> (i32, i32) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<4xi32> {
  ^bb0(%old: i32):
    %new = llvm.mul %old, %old : i32
    memref.atomic_yield %new : i32
  }
  %1 = memref.generic_atomic_rmw %m[%i] : memref<4xi32> {
  ^bb0(%old: i32):
    %new = arith.muli %old, %old : i32
    memref.atomic_yield %new : i32
  }
  return %0, %1 : i32, i32
}

func.func @hints(%m: memref<?x4xf32>, %s: memref<4x?xf32, strided<[?, 2], offset: ?>>)
    -> (memref<4x?xf32, strided<[?, 2], offset: ?>>, memref<?x4xf32>, memref<4x?xf32, strided<[?, 2], offset: ?>>) {
  %0 = memref.assume_alignment %s, 16 : memref<4x?xf32, strided<[?, 2], offset: ?>>
  %1:2 = memref.distinct_objects %m, %s : memref<?x4xf32>, memref<4x?xf32, strided<[?, 2], offset: ?>>
  return %0, %1#0, %1#1
      : memref<4x?xf32, strided<[?, 2], offset: ?>>, memref<?x4xf32>, memref<4x?xf32, strided<[?, 2], offset: ?>>
}

func.func @copies(%m: memref<?x4xf32>, %n: memref<?x4xf32>, %s: memref<4x?xf32, strided<[?, 2], offset: ?>>, %u: memref<*xf32>, %row: memref<1x4xf32, strided<[9, 1], offset: 2>>) {
  memref.copy %m, %n : memref<?x4xf32> to memref<?x4xf32>
  memref.copy %s, %u : memref<4x?xf32, strided<[?, 2], offset: ?>> to memref<*xf32>
  memref.copy %row, %m : memref<1x4xf32, strided<[9, 1], offset: 2>> to memref<?x4xf32>
  return
}
