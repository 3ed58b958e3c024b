func.func @f(%f2: vector<2xf32>) {
  // expected-error @below {{custom op 'spirv.CompositeExtract' expected a 32-bit integer array attribute for 'indices'}}
  %r = spirv.CompositeExtract %f2 3 : i32 : vector<2xf32>
  return
}

// -----

func.func @f(%f2: vector<2xf32>) {
  // expected-error @below {{custom op 'spirv.CompositeExtract' expected at least one index for spirv.CompositeExtract}}
  %r = spirv.CompositeExtract %f2[] : vector<2xf32>
  return
}

// -----

func.func @f(%f2: vector<2xf32>) {
  // expected-error @below {{custom op 'spirv.CompositeExtract' expected an 32-bit integer for index, but found '"x"'}}
  %r = spirv.CompositeExtract %f2["x"] : vector<2xf32>
  return
}

// -----

func.func @f(%f2: vector<2xf32>) {
  // expected-error @below {{custom op 'spirv.CompositeExtract' index -1 out of bounds for 'vector<2xf32>'}}
  %r = spirv.CompositeExtract %f2[-1 : i32] : vector<2xf32>
  return
}

// -----

func.func @f(%f2: vector<2xf32>) {
  // expected-error @below {{custom op 'spirv.CompositeExtract' cannot extract from non-composite type 'f32' with index 1}}
  %r = spirv.CompositeExtract %f2[0 : i32, 1 : i32] : vector<2xf32>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix) {
  // expected-error @below {{'spirv.CompositeExtract' op invalid result type: expected 'vector<3xf32>' but provided 'f32'}}
  %r = "spirv.CompositeExtract"(%m) <{indices = [1 : i32]}> : (!spirv.matrix<2 x vector<3xf32>>) -> f32
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix) {
  // expected-error @below {{index 2 out of bounds for '!spirv.matrix<2 x vector<3xf32>>'}}
  %r = "spirv.CompositeExtract"(%m) <{indices = [2 : i32]}> : (!spirv.matrix<2 x vector<3xf32>>) -> f32
  return
}

// -----

func.func @f(%f: f32, %f2: vector<2xf32>) {
  // expected-error @below {{index 2 out of bounds for 'vector<2xf32>'}}
  %r = spirv.CompositeInsert %f, %f2[2 : i32] : f32 into vector<2xf32>
  return
}

// -----

func.func @f(%i: i32, %f2: vector<2xf32>) {
  // expected-error @below {{'spirv.CompositeInsert' op object operand type should be 'f32', but found 'i32'}}
  %r = spirv.CompositeInsert %i, %f2[1 : i32] : i32 into vector<2xf32>
  return
}

// -----

func.func @f(%f: f32, %f2: vector<2xf32>) {
  // expected-error @below {{'spirv.CompositeInsert' op result type should be the same as the composite type, but found 'vector<2xf32>' vs 'vector<3xf32>'}}
  %r = "spirv.CompositeInsert"(%f, %f2) <{indices = [1 : i32]}> : (f32, vector<2xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'spirv.CompositeConstruct' op operand type mismatch: expected operand type 'i8', but provided 'f32'}}
  %r = spirv.CompositeConstruct %f, %f : (f32, f32) -> !spirv.struct<(f32, i8)>
  return
}

// -----

func.func @f(%h: f16) {
  // expected-error @below {{'spirv.CompositeConstruct' op has incorrect number of operands: expected 1, but provided 2}}
  %r = spirv.CompositeConstruct %h, %h : (f16, f16) -> !spirv.coopmatrix<2x2xf16, Subgroup, MatrixA>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'spirv.CompositeConstruct' op expected to return a vector or cooperative matrix when the number of constituents is less than what the result needs}}
  %r = spirv.CompositeConstruct %f : (f32) -> !spirv.array<2 x f32>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.CompositeConstruct' op operand type mismatch: expected operand to have a scalar or vector type, but provided '!spirv.ptr<f32, Function>'}}
  %r = spirv.CompositeConstruct %p : (!spirv.ptr<f32, Function>) -> vector<2xf32>
  return
}

// -----

func.func @f(%i2: vector<2xi32>) {
  // expected-error @below {{'spirv.CompositeConstruct' op operand element type mismatch: expected to be 'f32', but provided 'i32'}}
  %r = spirv.CompositeConstruct %i2 : (vector<2xi32>) -> vector<2xf32>
  return
}

// -----

func.func @f(%f2: vector<2xf32>, %f3: vector<3xf32>) {
  // expected-error @below {{'spirv.CompositeConstruct' op has incorrect number of operands: expected 4, but provided 5}}
  %r = spirv.CompositeConstruct %f2, %f3 : (vector<2xf32>, vector<3xf32>) -> vector<4xf32>
  return
}

// -----

func.func @f(%f2: vector<2xf32>) {
  // expected-error @below {{'spirv.VectorShuffle' op result type element count (2) mismatch with the number of component selectors (1)}}
  %r = spirv.VectorShuffle [0 : i32] %f2, %f2 : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  return
}

// -----

func.func @f(%f2: vector<2xf32>) {
  // expected-error @below {{'spirv.VectorShuffle' op component selector 4294967294 out of range: expected to be in [0, 4) or 0xffffffff}}
  %r = spirv.VectorShuffle [0 : i32, -2 : i32] %f2, %f2 : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix, %h: f16) {
  // expected-error @below {{'spirv.MatrixTimesScalar' op input matrix components' type and scaling value must have the same type}}
  %r = spirv.MatrixTimesScalar %m, %h : !matrix, f16
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix) {
  // expected-error @below {{input matrix rows count must be equal to output matrix columns count}}
  %r = spirv.Transpose %m : !matrix -> !matrix
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix) {
  // expected-error @below {{input matrix columns count must be equal to output matrix rows count}}
  %r = spirv.Transpose %m : !matrix -> !spirv.matrix<3 x vector<3xf32>>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix) {
  // expected-error @below {{input and output matrices must have the same component type}}
  %r = spirv.Transpose %m : !matrix -> !spirv.matrix<3 x vector<2xf16>>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix, %f3: vector<3xf32>) {
  // expected-error @below {{'spirv.MatrixTimesVector' op matrix columns (2) must match vector operand size (3)}}
  %r = spirv.MatrixTimesVector %m, %f3 : !matrix, vector<3xf32> -> vector<3xf32>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix, %f2: vector<2xf32>) {
  // expected-error @below {{'spirv.MatrixTimesVector' op result size (2) must match the matrix rows (3)}}
  %r = spirv.MatrixTimesVector %m, %f2 : !matrix, vector<2xf32> -> vector<2xf32>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix, %h2: vector<2xf16>) {
  // expected-error @below {{'spirv.MatrixTimesVector' op matrix and result element types must match}}
  %r = spirv.MatrixTimesVector %m, %h2 : !matrix, vector<2xf16> -> vector<3xf16>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%f2: vector<2xf32>, %m: !matrix) {
  // expected-error @below {{'spirv.VectorTimesMatrix' op number of components in vector must equal the number of components in each column in matrix}}
  %r = spirv.VectorTimesMatrix %f2, %m : vector<2xf32>, !matrix -> vector<2xf32>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%f3: vector<3xf32>, %m: !matrix) {
  // expected-error @below {{'spirv.VectorTimesMatrix' op number of columns in matrix must equal the number of components in result}}
  %r = spirv.VectorTimesMatrix %f3, %m : vector<3xf32>, !matrix -> vector<3xf32>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%h3: vector<3xf16>, %m: !matrix) {
  // expected-error @below {{'spirv.VectorTimesMatrix' op matrix must be a matrix with the same component type as the component type in result}}
  %r = spirv.VectorTimesMatrix %h3, %m : vector<3xf16>, !matrix -> vector<2xf16>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix) {
  // expected-error @below {{left matrix columns' count must be equal to the right matrix rows' count}}
  %r = spirv.MatrixTimesMatrix %m, %m : !matrix, !matrix -> !matrix
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix, %q: !spirv.matrix<2 x vector<2xf32>>) {
  // expected-error @below {{right and result matrices must have equal columns' count}}
  %r = spirv.MatrixTimesMatrix %m, %q : !matrix, !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<3 x vector<3xf32>>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix, %q: !spirv.matrix<2 x vector<2xf32>>) {
  // expected-error @below {{right and result matrices' component type must be the same}}
  %r = spirv.MatrixTimesMatrix %m, %q : !matrix, !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<2 x vector<3xf16>>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix, %qh: !spirv.matrix<2 x vector<2xf16>>) {
  // expected-error @below {{left and result matrices' component type must be the same}}
  %r = spirv.MatrixTimesMatrix %m, %qh : !matrix, !spirv.matrix<2 x vector<2xf16>> -> !spirv.matrix<2 x vector<3xf16>>
  return
}

// -----

!matrix = !spirv.matrix<2 x vector<3xf32>>
func.func @f(%m: !matrix, %q: !spirv.matrix<2 x vector<2xf32>>) {
  // expected-error @below {{left and result matrices must have equal rows' count}}
  %r = spirv.MatrixTimesMatrix %m, %q : !matrix, !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<2 x vector<2xf32>>
  return
}

// -----

!pair = !spirv.ptr<!spirv.struct<(f32, i8)>, Function>
!tile = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
func.func @f(%ps: !pair, %i: i32) {
  // expected-error @below {{'spirv.KHR.CooperativeMatrixLoad' op Pointer must point to a scalar or vector type but provided '!spirv.struct<(f32, i8)>'}}
  %r = spirv.KHR.CooperativeMatrixLoad %ps, %i, <RowMajor> : !pair, i32 -> !tile
  return
}

// -----

!tile = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
func.func @f(%p: !spirv.ptr<f32, Function>, %i: i32) {
  // expected-error @below {{'spirv.KHR.CooperativeMatrixLoad' op not compatible with memory operand 'MakePointerAvailable'}}
  %r = spirv.KHR.CooperativeMatrixLoad %p, %i, <RowMajor>, <MakePointerAvailable> : !spirv.ptr<f32, Function>, i32 -> !tile
  return
}

// -----

!tile = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
func.func @f(%p: !spirv.ptr<f32, Function>, %i: i32) {
  // expected-error @below {{'spirv.KHR.CooperativeMatrixLoad' op missing value for the 'Aligned' memory operand}}
  %r = spirv.KHR.CooperativeMatrixLoad %p, %i, <RowMajor>, <Aligned> : !spirv.ptr<f32, Function>, i32 -> !tile
  return
}

// -----

!tile = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
func.func @f(%p: !spirv.ptr<f32, Function>, %a: !tile, %i: i32) {
  // expected-error @below {{'spirv.KHR.CooperativeMatrixStore' op not compatible with memory operand 'MakePointerVisible'}}
  spirv.KHR.CooperativeMatrixStore %p, %a, %i, <RowMajor>, <MakePointerVisible> : !spirv.ptr<f32, Function>, !tile, i32
  return
}

// -----

!tile = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
func.func @f(%p: !spirv.ptr<f32, Function>, %a: !tile, %i: i32) {
  // expected-error @below {{'spirv.KHR.CooperativeMatrixStore' op found alignment attribute for non-'Aligned' memory operand}}
  spirv.KHR.CooperativeMatrixStore %p, %a, %i, <RowMajor>, <None>, 8 : !spirv.ptr<f32, Function>, !tile, i32
  return
}

// -----

!a = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixB>
!b = !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB>
!c = !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>
func.func @f(%a: !a, %b: !b, %c: !c) {
  // expected-error @below {{'spirv.KHR.CooperativeMatrixMulAdd' op operand #0 must be of use 'MatrixA'}}
  %r = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : !a, !b -> !c
  return
}

// -----

!a = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
!b = !spirv.coopmatrix<4x8xf16, Workgroup, MatrixB>
!c = !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>
func.func @f(%a: !a, %b: !b, %c: !c) {
  // expected-error @below {{'spirv.KHR.CooperativeMatrixMulAdd' op matrix scope mismatch}}
  %r = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : !a, !b -> !c
  return
}

// -----

!a = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
!b = !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB>
!c = !spirv.coopmatrix<4x8xf16, Subgroup, MatrixAcc>
func.func @f(%a: !a, %b: !b, %c: !c) {
  // expected-error @below {{'spirv.KHR.CooperativeMatrixMulAdd' op matrix size mismatch on dimension 'M'}}
  %r = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : !a, !b -> !c
  return
}

// -----

!a = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
!b = !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB>
!c = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixAcc>
func.func @f(%a: !a, %b: !b, %c: !c) {
  // expected-error @below {{'spirv.KHR.CooperativeMatrixMulAdd' op matrix size mismatch on dimension 'N'}}
  %r = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : !a, !b -> !c
  return
}

// -----

!a = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
!b = !spirv.coopmatrix<2x8xf16, Subgroup, MatrixB>
!c = !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>
func.func @f(%a: !a, %b: !b, %c: !c) {
  // expected-error @below {{'spirv.KHR.CooperativeMatrixMulAdd' op matrix size mismatch on dimension 'K'}}
  %r = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : !a, !b -> !c
  return
}

// -----

!a = !spirv.coopmatrix<2x4xi8, Subgroup, MatrixA>
!b = !spirv.coopmatrix<4x8xi8, Subgroup, MatrixB>
!c = !spirv.coopmatrix<2x8xf16, Subgroup, MatrixAcc>
func.func @f(%a: !a, %b: !b, %c: !c) {
  // expected-error @below {{'spirv.KHR.CooperativeMatrixMulAdd' op Matrix Operands require all matrix element types to be Integer Types}}
  %r = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c, <ASigned> : !a, !b -> !c
  return
}
