// RUN: mlir-lens opt --convert-arith-to-llvm --finalize-memref-to-llvm %s | FileCheck %s

// CHECK-LABEL: @free_in_another_address_space
// CHECK: %[[FLAT:.*]] = llvm.addrspacecast %{{.*}} : !llvm.ptr<1> to !llvm.ptr
// CHECK: llvm.call @free(%[[FLAT]])
func.func @free_in_another_address_space(%m: memref<4xf32, 1>) {
  memref.dealloc %m : memref<4xf32, 1>
  return
}

// CHECK-LABEL: @floats_are_swapped_as_bits
// CHECK: ^{{.*}}(%[[OLD:.*]]: f32):
// CHECK: %[[NEW:.*]] = llvm.fmul %[[OLD]], %[[OLD]]
// CHECK: %[[EXPECTED:.*]] = llvm.bitcast %[[OLD]] : f32 to i32
// CHECK: %[[WANTED:.*]] = llvm.bitcast %[[NEW]] : f32 to i32
// CHECK: llvm.cmpxchg %{{.*}}, %[[EXPECTED]], %[[WANTED]] acq_rel monotonic
func.func @floats_are_swapped_as_bits(%m: memref<f32>) -> f32 {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    %new = arith.mulf %old, %old : f32
    memref.atomic_yield %new : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @narrow_shapes_are_extended
// CHECK: %[[FIXED:.*]] = llvm.load %{{.*}} -> i32
// CHECK: llvm.sext %[[FIXED]] : i32 to i64
// CHECK: %[[EACH:.*]] = llvm.load %{{.*}} -> i32
// CHECK: llvm.sext %[[EACH]] : i32 to i64
func.func @narrow_shapes_are_extended(%m: memref<?xf32>, %one: memref<1xi32>, %any: memref<?xi32>)
    -> (memref<?xf32>, memref<*xf32>) {
  %0 = memref.reshape %m(%one) : (memref<?xf32>, memref<1xi32>) -> memref<?xf32>
  %1 = memref.reshape %m(%any) : (memref<?xf32>, memref<?xi32>) -> memref<*xf32>
  return %0, %1 : memref<?xf32>, memref<*xf32>
}
