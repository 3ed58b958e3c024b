// RUN: mlir-lens opt --gpu-eliminate-barriers %s | FileCheck %s

// The caller may have written what is read after the barrier.
// CHECK-LABEL: @wait_and_read
// CHECK-NEXT: gpu.barrier
func.func @wait_and_read(%shared: memref<f32, 3>) -> f32 {
  gpu.barrier
  %value = memref.load %shared[] : memref<f32, 3>
  return %value : f32
}

func.func @caller(%shared: memref<f32, 3>, %x: f32) -> f32 {
  memref.store %x, %shared[] : memref<f32, 3>
  %value = call @wait_and_read(%shared) : (memref<f32, 3>) -> f32
  return %value : f32
}
