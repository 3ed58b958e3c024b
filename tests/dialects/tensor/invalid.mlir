func.func @f(%a: tensor<4xf32>) {
  // expected-error @below {{operand type 'tensor<4xf32>' and result type 'tensor<5xf32>' are cast incompatible}}
  %0 = tensor.cast %a : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @below {{operand type 'tensor<4xf32>' and result type 'tensor<4xi32>' are cast incompatible}}
  %0 = tensor.cast %a : tensor<4xf32> to tensor<4xi32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @below {{operand type 'tensor<4xf32>' and result type 'tensor<4xi16>' are cast incompatible}}
  %0 = tensor.bitcast %a : tensor<4xf32> to tensor<4xi16>
  return
}

// -----

func.func @f() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @f(%a: f32, %i: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.splat %a[%i] : tensor<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 2 types}}
  %0 = tensor.from_elements %a : tensor<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{failed to verify that operand types match result element type}}
  %0 = "tensor.from_elements"(%a) : (f32) -> tensor<1xi32>
  return
}

// -----

func.func @f(%a: f32, %i: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.generate %i {
  ^bb0(%x: index):
    tensor.yield %a : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{all body arguments must be index}}
  %0 = tensor.generate {
  ^bb0(%x: i32):
    tensor.yield %a : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{must have one body argument per input dimension}}
  %0 = tensor.generate {
  ^bb0(%x: index):
    tensor.yield %a : f32
  } : tensor<2x2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{body must be terminated with a `yield` operation of the tensor element type}}
  %0 = tensor.generate {
  ^bb0(%x: index):
    tensor.yield %a : f32
  } : tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: f32) {
  // expected-error @below {{failed to infer expectedType from sourceType 'tensor<2xf32>', specified resultType is 'tensor<5xf32>'}}
  %0 = tensor.pad %a low[1, 1] high[2] {
  ^bb0(%x: index):
    tensor.yield %b : f32
  } : tensor<2xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: f32) {
  // expected-error @below {{specified type 'tensor<?xf32>' does not match the inferred type 'tensor<5xf32>'}}
  %0 = tensor.pad %a low[1] high[2] {
  ^bb0(%x: index):
    tensor.yield %b : f32
  } : tensor<2xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: f32) {
  // expected-error @below {{expected the block to have 1 arguments}}
  %0 = tensor.pad %a low[1] high[2] {
    tensor.yield %b : f32
  } : tensor<2xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: f32) {
  // expected-error @below {{expected block argument 1 to be an index}}
  %0 = tensor.pad %a low[1] high[2] {
  ^bb0(%x: i32):
    tensor.yield %b : f32
  } : tensor<2xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{expected yield type to match shape element type}}
  %0 = tensor.pad %a low[1] high[2] {
  ^bb0(%x: index):
    tensor.yield %x : index
  } : tensor<2xf32> to tensor<5xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{requires at least one input}}
  %0 = tensor.concat dim(0) : () -> tensor<0xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{rank of concatenated inputs must match result rank}}
  %0 = tensor.concat dim(0) %a : (tensor<2xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{inputs and result element type must match}}
  %0 = tensor.concat dim(0) %a : (tensor<2xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(1) %a : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @below {{static concatenation size mismatch along non-concatenated dimension 1}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x?xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{result type 'tensor<5xf32>'does not match inferred shape 'tensor<4xf32>' static sizes}}
  %0 = tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{incorrect number of indices for extract_element}}
  %0 = tensor.extract %a[] : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: f32, %i: index) {
  // expected-error @below {{incorrect number of indices}}
  %0 = tensor.insert %b into %a[%i, %i] : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<8xf32>) {
  // expected-error @below {{expected rank to be smaller or equal to the other rank.}}
  %0 = tensor.extract_slice %a[0] [2] [1] : tensor<8xf32> to tensor<1x2xf32>
  return
}

// -----

func.func @f(%a: tensor<8xf32, "tag">) {
  // expected-error @below {{expected type to be 'tensor<2xf32, "tag">' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.extract_slice %a[0] [2] [1] : tensor<8xf32, "tag"> to tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<8xf32>) {
  // expected-error @below {{expected element type to be 'f32'}}
  %0 = tensor.extract_slice %a[0] [2] [1] : tensor<8xf32> to tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<8xf32>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  %0 = tensor.extract_slice %a[-1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<8xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 8 >= 8}}
  %0 = tensor.insert_slice %a into %b[7] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<8xf32, "tag">) {
  // expected-error @below {{expected type to be 'tensor<3xf32, "tag">' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.insert_slice %a into %b[0] [3] [1] : tensor<2xf32> into tensor<8xf32, "tag">
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<8xf32>) {
  // expected-error @below {{expected InParallelOpInterface parent, got:}}
  tensor.parallel_insert_slice %a into %b[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<1xi32>) {
  // expected-error @below {{gather_dims must be non-empty}}
  %0 = tensor.gather %a[%b] gather_dims([]) : (tensor<4xf32>, tensor<1xi32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<1xi32>) {
  // expected-error @below {{gather_dims overflow source rank}}
  %0 = tensor.gather %a[%b] gather_dims([0, 1]) : (tensor<4xf32>, tensor<1xi32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{gather_dims length must match the size of last dimension of indices}}
  %0 = tensor.gather %a[%b] gather_dims([0]) : (tensor<4xf32>, tensor<2xi32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<1xi32>) {
  // expected-error @below {{gather_dims value must be non-negative}}
  %0 = tensor.gather %a[%b] gather_dims([-1]) : (tensor<4xf32>, tensor<1xi32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<1xi32>) {
  // expected-error @below {{gather_dims value must be smaller than source rank}}
  %0 = tensor.gather %a[%b] gather_dims([1]) : (tensor<4xf32>, tensor<1xi32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{gather_dims values must be strictly increasing}}
  %0 = tensor.gather %a[%b] gather_dims([1, 0]) : (tensor<4x4xf32>, tensor<2xi32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<1xi32>) {
  // expected-error @below {{result type mismatch: expected 'tensor<1xf32>' or its rank-reduced variant 'tensor<f32>' (got: 'tensor<2xf32>')}}
  %0 = tensor.gather %a[%b] gather_dims([0]) : (tensor<4xf32>, tensor<1xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<1xi32>, %c: tensor<f32>) {
  // expected-error @below {{requires 'unique' attribute to be set}}
  %0 = tensor.scatter %c into %a[%b] scatter_dims([0]) : (tensor<f32>, tensor<4xf32>, tensor<1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<1xi32>, %c: tensor<2xf32>) {
  // expected-error @below {{source type mismatch: expected 'tensor<1xf32>' or its rank-reduced variant 'tensor<f32>' (got: 'tensor<2xf32>')}}
  %0 = tensor.scatter %c into %a[%b] scatter_dims([0]) unique : (tensor<2xf32>, tensor<4xf32>, tensor<1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>, %b: tensor<1xi32>) {
  // expected-error @below {{element types of source and destination tensor types should be the same}}
  %0 = tensor.reshape %a(%b) : (tensor<6xf32>, tensor<1xi32>) -> tensor<6xi32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>, %b: tensor<1xi32>) {
  // expected-error @below {{source and destination tensor should have the same number of elements}}
  %0 = tensor.reshape %a(%b) : (tensor<6xf32>, tensor<1xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>, %b: tensor<?xi32>) {
  // expected-error @below {{cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %0 = tensor.reshape %a(%b) : (tensor<6xf32>, tensor<?xi32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{length of shape operand differs from the result's tensor rank}}
  %0 = tensor.reshape %a(%b) : (tensor<6xf32>, tensor<2xi32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  // expected-error @below {{expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = tensor.expand_shape %a [[0, 1]] output_shape [2] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be static value of 8}}
  %0 = tensor.expand_shape %a [[0, 1]] output_shape [2, 4] : tensor<6xf32> into tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  // expected-error @below {{expected the expanded type, 'tensor<6xf32>' to have a higher (or same) rank than the collapsed type, 'tensor<2x3xf32>'.}}
  %0 = tensor.collapse_shape %a [[0], [1]] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{reassociation indices must not be empty}}
  %0 = tensor.collapse_shape %a [[0, 1], []] : tensor<2x3xf32> into tensor<6x1xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{expected collapsed rank (1) to equal the number of reassociation maps (2).}}
  %0 = tensor.collapse_shape %a [[0], [1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{expected reassociation map #0 to have size equal to the expanded rank (2), but it is  1.}}
  %0 = tensor.collapse_shape %a [[0]] : tensor<2x3xf32> into tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{expected reassociation map #0 to be valid and contiguous.}}
  %0 = tensor.collapse_shape %a [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x?xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic}}
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<2x?xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @below {{expected collapsed type to be 'tensor<6xf32>', but got 'tensor<6xi32>'}}
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xi32>
  return
}
