// RUN: mlir-lens opt --expand-strided-metadata %s | FileCheck %s

// mlir-opt crashes where one dimension is split into several dynamic ones.
// CHECK: affine_map<()[s0] -> (s0 * 4)>
// CHECK: func.func @split(%{{.*}}: memref<?xf32>, %[[A:.*]]: index, %[[B:.*]]: index)
// CHECK: %[[STRIDE:.*]] = affine.apply #{{.*}}()[%[[B]]]
// CHECK: sizes: [%[[A]], 4, %[[B]]], strides: [%[[STRIDE]], %{{.*}}, 1]
func.func @split(%m: memref<?xf32>, %a: index, %b: index) -> memref<?x4x?xf32> {
  %r = memref.expand_shape %m [[0, 1, 2]] output_shape [%a, 4, %b] : memref<?xf32> into memref<?x4x?xf32>
  return %r : memref<?x4x?xf32>
}
