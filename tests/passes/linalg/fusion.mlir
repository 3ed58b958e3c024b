// TEXT-OF-MLIR-OPT: --linalg-generalize-named-ops --linalg-fuse-elementwise-ops
// TEXT-OF-MLIR-OPT: --linalg-fuse-elementwise-ops

#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @squares_summed(%x: tensor<?x?xf32>, %bias: tensor<?xf32>, %sums: tensor<?xf32>) -> tensor<?xf32> {
  %rows = linalg.broadcast ins(%bias : tensor<?xf32>) outs(%x : tensor<?x?xf32>) dimensions = [0]
  %shifted = linalg.add ins(%x, %rows : tensor<?x?xf32>, tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  %squares = linalg.square ins(%shifted : tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  %total = linalg.reduce { arith.addf } ins(%squares : tensor<?x?xf32>) outs(%sums : tensor<?xf32>) dimensions = [1]
  return %total : tensor<?xf32>
}

func.func @indices_and_constants(%x: tensor<4x6xindex>, %y: tensor<6x4xindex>) -> tensor<6x4xindex> {
  %twos = arith.constant dense<2> : tensor<4x6xindex>
  %numbered = linalg.generic {indexing_maps = [#each, #each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %x : tensor<4x6xindex>, tensor<4x6xindex>) outs(%twos : tensor<4x6xindex>) {
  ^bb0(%a: index, %b: index, %out: index):
    %j = linalg.index 1 : index
    %sum = arith.addi %a, %j : index
    %product = arith.muli %sum, %b : index
    linalg.yield %product : index
  } -> tensor<4x6xindex>
  %turned = linalg.transpose ins(%numbered : tensor<4x6xindex>) outs(%y : tensor<6x4xindex>) permutation = [1, 0]
  return %turned : tensor<6x4xindex>
}

func.func @reshapes(%x: tensor<2x?x5xf32>, %y: tensor<?x5xf32>, %z: tensor<6x5xf32>) -> (tensor<?x5xf32>, tensor<2x3x5xf32>) {
  %flat = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x?x5xf32> into tensor<?x5xf32>
  %sum = linalg.add ins(%flat, %y : tensor<?x5xf32>, tensor<?x5xf32>) outs(%y : tensor<?x5xf32>) -> tensor<?x5xf32>
  %powers = linalg.exp ins(%z : tensor<6x5xf32>) outs(%z : tensor<6x5xf32>) -> tensor<6x5xf32>
  %wide = tensor.expand_shape %powers [[0, 1], [2]] output_shape [2, 3, 5] : tensor<6x5xf32> into tensor<2x3x5xf32>
  return %sum, %wide : tensor<?x5xf32>, tensor<2x3x5xf32>
}

func.func @transposed_constant(%init: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %turned = linalg.transpose ins(%table : tensor<2x3xi32>) outs(%init : tensor<3x2xi32>) permutation = [1, 0]
  return %turned : tensor<3x2xi32>
}

func.func @padding(%x: tensor<2x3x4xf32>, %y: tensor<6x4xf32>, %zero: f32) -> (tensor<6x7xf32>, tensor<2x3x7xf32>) {
  %flat = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %first = tensor.pad %flat low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x4xf32> to tensor<6x7xf32>
  %second = tensor.pad %y low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x4xf32> to tensor<6x7xf32>
  %wide = tensor.expand_shape %second [[0, 1], [2]] output_shape [2, 3, 7] : tensor<6x7xf32> into tensor<2x3x7xf32>
  return %first, %wide : tensor<6x7xf32>, tensor<2x3x7xf32>
}
