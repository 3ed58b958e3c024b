func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{source type is not a vector}}
  %0 = vector.broadcast %a : tensor<2xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<1x2xf32>) {
  // expected-error @below {{source rank higher than destination rank}}
  %0 = vector.broadcast %a : vector<1x2xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<[2]xf32>) {
  // expected-error @below {{dimension mismatch ([2] vs. 2)}}
  %0 = vector.broadcast %a : vector<[2]xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<[1]xf32>) {
  // expected-error @below {{dimension mismatch ([1] vs. [2])}}
  %0 = vector.broadcast %a : vector<[1]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @f(%a: vector<2x4xf32>, %b: vector<4xf32>) {
  // expected-error @below {{rank mismatch}}
  %0 = vector.shuffle %a, %b [0] : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<2x4xf32>, %b: vector<2x3xf32>) {
  // expected-error @below {{dimension mismatch}}
  %0 = vector.shuffle %a, %b [0] : vector<2x4xf32>, vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{mask index #2 out of range}}
  %0 = vector.shuffle %a, %a [0, 4] : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{invalid mask length}}
  %0 = vector.shuffle %a, %a [] : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{mask length mismatch}}
  %0 = "vector.shuffle"(%a, %a) <{mask = array<i64: 0>}> : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @below {{has different source and result element types}}
  %0 = vector.shape_cast %a : vector<4xf32> to vector<4xi32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @below {{has different number of elements at source (4) and result (6)}}
  %0 = vector.shape_cast %a : vector<4xf32> to vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @below {{has different number of scalable dims at source (0) and result (1)}}
  %0 = vector.shape_cast %a : vector<4xf32> to vector<[4]xf32>
  return
}

// -----

func.func @f(%a: vector<2x4xf32>) {
  // expected-error @below {{dimension size mismatch at: 0}}
  %0 = vector.bitcast %a : vector<2x4xf32> to vector<4x2xf32>
  return
}

// -----

func.func @f(%a: vector<f32>) {
  // expected-error @below {{source/result bitwidth of the 0-D vector element types must be equal}}
  %0 = vector.bitcast %a : vector<f32> to vector<f16>
  return
}

// -----

func.func @f(%a: vector<2xindex>) {
  // expected-error @below {{source/result bitwidth of the minor 1-D vectors must be equal}}
  %0 = vector.bitcast %a : vector<2xindex> to vector<2xi32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{vector result rank mismatch: 1}}
  %0 = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<6xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{transposition length mismatch: 1}}
  %0 = vector.transpose %a, [1] : vector<2x3xf32> to vector<3x2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{transposition index out of range: 2}}
  %0 = vector.transpose %a, [1, 2] : vector<2x3xf32> to vector<3x2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{duplicate position index: 1}}
  %0 = vector.transpose %a, [1, 1] : vector<2x3xf32> to vector<3x2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{dimension size mismatch at: 1}}
  %0 = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{expected a scalar instead of a 0-d vector as the result type}}
  %0 = vector.extract %a[0] : vector<f32> from vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{expected position attribute of rank no greater than vector rank}}
  %0 = vector.extract %a[0, 0] : f32 from vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{expected position attribute #1 to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)}}
  %0 = vector.extract %a[2] : f32 from vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{inferred type(s) 'vector<3xf32>' are incompatible with return type(s) of operation 'vector<2xf32>'}}
  // expected-error @below {{failed to infer returned types}}
  %0 = vector.extract %a[1] : vector<2xf32> from vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %i: index) {
  // expected-error @below {{mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- this can only happen due to an incorrect fold/rewrite}}
  %0 = "vector.extract"(%a, %i) <{static_position = array<i64: 0>}> : (vector<2xf32>, index) -> f32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<f32>) {
  // expected-error @below {{expected a scalar instead of a 0-d vector as the source operand}}
  %0 = vector.insert %b, %a [0] : vector<f32> into vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{expected position attribute of rank no greater than dest vector rank}}
  %0 = vector.insert %b, %a [0, 0] : f32 into vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{expected position attribute rank + source rank to match dest vector rank}}
  %0 = vector.insert %a, %a [0] : vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{expected position attribute rank to match the dest vector rank}}
  %0 = vector.insert %b, %a [] : f32 into vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{expected position attribute #1 to be a non-negative integer smaller than the corresponding dest vector dimension}}
  %0 = vector.insert %b, %a [-2] : f32 into vector<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 2 types}}
  %0 = vector.from_elements %a : vector<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{failed to verify that shaped type 'dest' matches 'elements' element count and types}}
  %0 = "vector.from_elements"(%a) : (f32) -> vector<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{'dest' must be fixed-length vector of any type values, but got 'vector<[1]xf32>'}}
  %0 = vector.from_elements %a : vector<[1]xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @below {{failed to verify that type of 'result' is double the width of the inputs}}
  %0 = vector.interleave %a, %a : vector<4xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>) {
  // expected-error @below {{failed to verify that the trailing dimension of the source vector has an even number of elements}}
  %0, %1 = vector.deinterleave %a : vector<3xf32> -> vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @below {{failed to verify that the trailing dimension of the results is half the width of source trailing dimension}}
  %0, %1 = vector.deinterleave %a : vector<4xf32> -> vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<[8]xf32>) {
  // expected-error @below {{failed to verify that position is a multiple of the result length.}}
  %0 = vector.scalable.extract %a[3] : vector<2xf32> from vector<[8]xf32>
  return
}

// -----

func.func @f(%a: vector<[8]xf32>, %b: vector<2xf32>) {
  // expected-error @below {{failed to verify that position is a multiple of the source length.}}
  %0 = vector.scalable.insert %b, %a[3] : vector<2xf32> into vector<[8]xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @below {{expected offsets, sizes and strides attributes of same size}}
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [], strides = [1]} : vector<4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @below {{expected offsets attribute of rank no greater than vector rank}}
  %0 = vector.extract_strided_slice %a {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @below {{expected offsets dimension 0 to be confined to [0, 4)}}
  %0 = vector.extract_strided_slice %a {offsets = [4], sizes = [1], strides = [1]} : vector<4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @below {{expected sizes dimension 0 to be confined to [1, 5)}}
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [0], strides = [1]} : vector<4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @below {{expected strides to be confined to [1, 2)}}
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [4], strides = [2]} : vector<4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @below {{expected sum(offsets, sizes) dimension 0 to be confined to [1, 5)}}
  %0 = vector.extract_strided_slice %a {offsets = [1], sizes = [4], strides = [1]} : vector<4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @below {{expected result type to be 'vector<2xf32>'}}
  %0 = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<[4]xf32>) {
  // expected-error @below {{expected size at idx=0 to match the corresponding base size from the input vector (2 vs 4)}}
  %0 = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3x4xf32>) {
  // expected-error @below {{expected offsets of same size as destination vector rank}}
  %0 = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<2xf32> into vector<3x4xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3x4xf32>) {
  // expected-error @below {{expected strides of same size as source vector rank}}
  %0 = vector.insert_strided_slice %a, %b {offsets = [0, 0], strides = [1, 1]} : vector<2xf32> into vector<3x4xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3x4xf32>) {
  // expected-error @below {{expected source rank to be no greater than destination rank}}
  %0 = vector.insert_strided_slice %b, %a {offsets = [0], strides = [1, 1]} : vector<3x4xf32> into vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3x4xf32>) {
  // expected-error @below {{expected sum(offsets, source vector shape) dimension 1 to be confined to [1, 5)}}
  %0 = vector.insert_strided_slice %a, %b {offsets = [2, 3], strides = [1]} : vector<2xf32> into vector<3x4xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3x[4]xf32>) {
  // expected-error @below {{mismatching scalable flags (at source vector idx=0)}}
  %0 = vector.insert_strided_slice %a, %b {offsets = [0, 0], strides = [1]} : vector<2xf32> into vector<3x[4]xf32>
  return
}

// -----

func.func @f(%a: vector<[2]xf32>, %b: vector<3x[4]xf32>) {
  // expected-error @below {{expected size at idx=0 to match the corresponding base size from the input vector (2 vs 4)}}
  %0 = vector.insert_strided_slice %a, %b {offsets = [0, 0], strides = [1]} : vector<[2]xf32> into vector<3x[4]xf32>
  return
}
