// RUN: mlir-lens opt --gpu-map-parallel-loops --convert-parallel-loops-to-gpu %s | FileCheck %s

// mlir-opt drops the initial value.
// CHECK: func.func @biased(%[[BIAS:[a-z0-9]+]]: f32
// CHECK: %[[SUM:.*]] = gpu.all_reduce
// CHECK: gpu.yield
// CHECK: %[[TOTAL:.*]] = arith.addf %[[BIAS]], %[[SUM]]
// CHECK: memref.store %[[TOTAL]]
func.func @biased(%bias: f32, %a: index, %n: index, %s: index, %in: memref<?xf32>, %out: memref<?xf32>) {
  scf.parallel (%row) = (%a) to (%n) step (%s) {
    %sum = scf.parallel (%i) = (%a) to (%n) step (%s) init (%bias) -> f32 {
      %x = memref.load %in[%i] : memref<?xf32>
      scf.reduce(%x : f32) {
      ^bb0(%left: f32, %right: f32):
        %both = arith.addf %left, %right : f32
        scf.reduce.return %both : f32
      }
    }
    memref.store %sum, %out[%row] : memref<?xf32>
  }
  return
}
