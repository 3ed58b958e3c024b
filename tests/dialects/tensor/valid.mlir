func.func @cast(%a: tensor<4x?xf32>) {
  %0 = tensor.cast %a : tensor<4x?xf32> to tensor<?x2xf32>
  %1 = tensor.bitcast %a : tensor<4x?xf32> to tensor<*xui32>
  return
}

func.func @making(%a: f32, %i: index) {
  %0 = tensor.empty(%i) : tensor<?x2xf32>
  %1 = tensor.splat %a[%i] : tensor<2x?xf32>
  %2 = tensor.from_elements %a, %a : tensor<2x1xf32>
  return
}

func.func @generate(%a: f32, %i: index) {
  %0 = tensor.generate %i {
  ^bb0(%x: index, %y: index):
    tensor.yield %a : f32
  } : tensor<?x2xf32>
  return
}

func.func @pad(%a: tensor<2x3xf32>, %b: f32, %i: index) {
  %0 = tensor.pad %a nofold low[1, %i] high[2, 0] {
  ^bb0(%x: index, %y: index):
    tensor.yield %b : f32
  } : tensor<2x3xf32> to tensor<5x9xf32>
  return
}

func.func @concat(%a: tensor<2x?xf32>, %b: tensor<3x4xf32>) {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<3x4xf32>) -> tensor<5x4xf32>
  return
}

func.func @elements(%a: tensor<2x?xf32>, %i: index) {
  %0 = tensor.extract %a[%i, %i] : tensor<2x?xf32>
  %1 = tensor.insert %0 into %a[%i, %i] : tensor<2x?xf32>
  return
}

func.func @slices(%a: tensor<8x6x?xf32>, %i: index) {
  %0 = tensor.extract_slice %a[1, %i, 0] [3, 1, %i] [2, 1, 1] : tensor<8x6x?xf32> to tensor<3x?xf32>
  %1 = tensor.insert_slice %0 into %a[0, 5, 0] [3, 1, %i] [1, 1, 1] : tensor<3x?xf32> into tensor<8x6x?xf32>
  return
}

func.func @parallel_insert_slice(%a: tensor<2xf32>, %b: tensor<8xf32>) {
  %0 = scf.forall (%x) in (4) shared_outs(%out = %b) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %out[%x] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return
}

func.func @gather(%a: tensor<4x5x6xf32>, %b: tensor<3x2xindex>) {
  %0 = tensor.gather %a[%b] gather_dims([0, 2]) : (tensor<4x5x6xf32>, tensor<3x2xindex>) -> tensor<3x1x5x1xf32>
  %1 = tensor.scatter %0 into %a[%b] scatter_dims([0, 2]) unique : (tensor<3x1x5x1xf32>, tensor<4x5x6xf32>, tensor<3x2xindex>) -> tensor<4x5x6xf32>
  return
}

func.func @rank_reduced_gather(%a: tensor<4x5xf32>, %b: tensor<3x1xi32>) {
  %0 = tensor.gather %a[%b] gather_dims([1]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  return
}

func.func @reshape(%a: tensor<6xf32>, %b: tensor<2xi32>) {
  %0 = tensor.reshape %a(%b) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return
}

func.func @reassociation(%a: tensor<6x?xf32>, %i: index) {
  %0 = tensor.expand_shape %a [[0, 1], [2, 3]] output_shape [2, 3, %i, 4] : tensor<6x?xf32> into tensor<2x3x?x4xf32>
  %1 = tensor.collapse_shape %0 [[0], [1, 2, 3]] : tensor<2x3x?x4xf32> into tensor<2x?xf32>
  return
}

func.func @collapse_to_a_scalar(%a: tensor<1x1xf32>) {
  %0 = tensor.collapse_shape %a [] : tensor<1x1xf32> into tensor<f32>
  return
}
