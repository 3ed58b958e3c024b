// TEXT-OF-MLIR-OPT: --convert-linalg-to-loops
// TEXT-OF-MLIR-OPT: --convert-linalg-to-affine-loops
// TEXT-OF-MLIR-OPT: --convert-linalg-to-parallel-loops --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4,8
// TEXT-OF-MLIR-OPT: --convert-linalg-to-parallel-loops --scf-parallel-loop-tiling="parallel-loop-tile-sizes=4 no-min-max-bounds"
// TEXT-OF-MLIR-OPT: --linalg-generalize-named-ops

func.func @product(%a: memref<?x12xf16>, %b: memref<12x16xf16>, %c: memref<?x16xf32>, %zero: f32) {
  linalg.fill ins(%zero : f32) outs(%c : memref<?x16xf32>)
  linalg.matmul ins(%a, %b : memref<?x12xf16>, memref<12x16xf16>) outs(%c : memref<?x16xf32>)
  return
}

func.func @window(%image: memref<1x?x2xf32>, %filter: memref<3x2x4xf32>, %out: memref<1x?x4xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
      ins(%image, %filter : memref<1x?x2xf32>, memref<3x2x4xf32>) outs(%out : memref<1x?x4xf32>)
  return
}

func.func @column_sums_of_indices(%x: memref<5x7xindex>, %sums: memref<7xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
                  iterator_types = ["reduction", "parallel"]}
      ins(%x : memref<5x7xindex>) outs(%sums : memref<7xindex>) {
  ^bb0(%unused: index, %sum: index):
    %i = linalg.index 0 : index
    %next = arith.addi %sum, %i : index
    linalg.yield %next : index
  }
  return
}

func.func @tensors_get_no_loops(%x: tensor<4x3xf32>, %y: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %turned = linalg.transpose ins(%x : tensor<4x3xf32>) outs(%y : tensor<3x4xf32>) permutation = [1, 0]
  return %turned : tensor<3x4xf32>
}
