func.func @f(%a: memref<4xf32>, %b: memref<1xi32>) {
  // expected-error @below {{element types of source and destination memref types should be the same}}
  %0 = memref.reshape %a(%b) : (memref<4xf32>, memref<1xi32>) -> memref<4xi32>
  return
}

// -----

func.func @f(%a: memref<4xf32, strided<[2]>>, %b: memref<1xi32>) {
  // expected-error @below {{source memref type should have identity affine map}}
  %0 = memref.reshape %a(%b) : (memref<4xf32, strided<[2]>>, memref<1xi32>) -> memref<4xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<?xi32>) {
  // expected-error @below {{cannot use shape operand with dynamic length to reshape to statically-ranked memref type}}
  %0 = memref.reshape %a(%b) : (memref<4xf32>, memref<?xi32>) -> memref<4xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<2xi32>) {
  // expected-error @below {{length of shape operand differs from the result's memref rank}}
  %0 = memref.reshape %a(%b) : (memref<4xf32>, memref<2xi32>) -> memref<4xf32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @below {{has source rank 2 and result rank 1. This is not an expansion (2 > 1).}}
  %0 = memref.expand_shape %a [[0]] output_shape [6] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @f(%a: memref<6xf32, affine_map<(d0) -> (d0 mod 2)>>) {
  // expected-error @below {{operand #0 must be strided memref of any type values, but got 'memref<6xf32, affine_map<(d0) -> (d0 mod 2)>>'}}
  %0 = memref.expand_shape %a [[0, 1]] output_shape [2, 3] : memref<6xf32, affine_map<(d0) -> (d0 mod 2)>> into memref<2x3xf32>
  return
}

// -----

func.func @f(%a: memref<6xf32, strided<[2]>>) {
  // expected-error @below {{expected expanded type to be 'memref<2x3xf32, strided<[6, 2]>>' but found 'memref<2x3xf32>'}}
  %0 = memref.expand_shape %a [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32>
  return
}

// -----

func.func @f(%a: memref<6xf32>) {
  // expected-error @below {{expected number of static shape bounds to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = memref.expand_shape %a [[0, 1]] output_shape [2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%a: memref<6xf32>) {
  // expected-error @below {{invalid output shape provided at pos 1}}
  %0 = memref.expand_shape %a [[0, 1]] output_shape [2, 4] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%a: memref<?xf32>, %i: index) {
  // expected-error @below {{mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has 0 dynamic dims while output_shape has 1 values}}
  %0 = "memref.expand_shape"(%a, %i) <{reassociation = [[0]], static_output_shape = array<i64: 2>}> : (memref<?xf32>, index) -> memref<?xf32>
  return
}

// -----

func.func @f(%a: memref<6xf32>) {
  // expected-error @below {{has source rank 1 and result rank 2. This is not a collapse (1 < 2).}}
  %0 = memref.collapse_shape %a [[0]] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @below {{invalid number of reassociation groups: found 2, expected 1}}
  %0 = memref.collapse_shape %a [[0], [1]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @below {{reassociation indices must be contiguous}}
  %0 = memref.collapse_shape %a [[1, 0]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @below {{reassociation index 2 is out of bounds}}
  %0 = memref.collapse_shape %a [[0, 1, 2]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @below {{collapsed dim (0) must be dynamic if and only if reassociation group is dynamic}}
  %0 = memref.collapse_shape %a [[0, 1]] : memref<2x3xf32> into memref<?xf32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @below {{collapsed dim size (5) must equal reassociation group size (6)}}
  %0 = memref.collapse_shape %a [[0, 1]] : memref<2x3xf32> into memref<5xf32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @below {{rank 0 memrefs can only be extended/collapsed with/from ones}}
  %0 = memref.collapse_shape %a [] : memref<2x3xf32> into memref<f32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @below {{expanded rank (2) inconsistent with number of reassociation indices (1)}}
  %0 = memref.collapse_shape %a [[0]] : memref<2x3xf32> into memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32, strided<[4, 1]>>) {
  // expected-error @below {{invalid source layout map or collapsing non-contiguous dims}}
  %0 = memref.collapse_shape %a [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32>
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @below {{expected collapsed type to be 'memref<6xf32>' but found 'memref<6xf32, 1>'}}
  %0 = memref.collapse_shape %a [[0, 1]] : memref<2x3xf32> into memref<6xf32, 1>
  return
}

// -----

func.func @f(%a: memref<2xf32, 1>) {
  // expected-error @below {{inferred type(s) 'memref<f32, 1>', 'index', 'index', 'index' are incompatible with return type(s) of operation 'memref<f32>', 'index', 'index', 'index'}}
  // expected-error @below {{failed to infer returned types}}
  %0:4 = memref.extract_strided_metadata %a : memref<2xf32, 1> -> memref<f32>, index, index, index
  return
}
