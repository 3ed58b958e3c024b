// RUN: mlir-lens opt --convert-nvgpu-to-nvvm %s | FileCheck %s

// CHECK-LABEL: @second_band_starts_at_row_64
// CHECK-COUNT-4: memref.store
// CHECK: %[[TOP:.*]] = llvm.mlir.constant(64 : i32)
// CHECK: llvm.add %{{.*}}, %[[TOP]]
!sums = !nvgpu.warpgroup.accumulator<fragmented = vector<128x8xf32>>
func.func @second_band_starts_at_row_64(%sums: !sums, %out: memref<128x8xf32, 3>) {
  nvgpu.warpgroup.mma.store %sums, %out : !sums to memref<128x8xf32, 3>
  return
}

// CHECK-LABEL: @types_that_llvm_lacks
// CHECK: scf.if %{{.*}} -> (tensor<2xf32>, index)
func.func @types_that_llvm_lacks(%p: i1, %t: tensor<2xf32>, %i: index) -> index {
  %0:2 = scf.if %p -> (tensor<2xf32>, index) {
    scf.yield %t, %i : tensor<2xf32>, index
  } else {
    scf.yield %t, %i : tensor<2xf32>, index
  }
  return %0#1 : index
}

// CHECK-LABEL: @switch
// CHECK: scf.index_switch %arg0 -> i32
func.func @switch(%i: index) {
  %token = scf.index_switch %i -> !nvgpu.device.async.token
  default {
    %group = nvgpu.device_async_create_group
    scf.yield %group : !nvgpu.device.async.token
  }
  nvgpu.device_async_wait %token
  return
}
