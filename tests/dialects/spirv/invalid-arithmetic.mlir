func.func @f(%f: f32) {
  // expected-error @below {{custom op 'spirv.GL.Fma' expected function type}}
  %r = spirv.GL.Fma (%f, %f, %f) : f32
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'spirv.GL.Fma' op expected 3 operands, but found 2}}
  %r = spirv.GL.Fma %f, %f : f32
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{custom op 'spirv.IAddCarry' expected spirv.struct type with two members}}
  %r = spirv.IAddCarry %i, %i : i32
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{custom op 'spirv.IAddCarry' number of operands and types do not match: got 1 operands and 2 types}}
  %r = spirv.IAddCarry %i : !spirv.struct<(i32, i32)>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{'spirv.UMulExtended' op expected all operand types and struct member types are the same}}
  %r = spirv.UMulExtended %i, %i : !spirv.struct<(i32, i16)>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{'spirv.ISubBorrow' op expected result struct type containing two members}}
  %r = "spirv.ISubBorrow"(%i, %i) : (i32, i32) -> !spirv.struct<(i32)>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{'spirv.UDot' op requires Packed Vector Format attribute for integer vector operands}}
  %r = spirv.UDot %i, %i : i32 -> i32
  return
}

// -----

func.func @f(%i2: vector<2xi32>) {
  // expected-error @below {{'spirv.UDot' op with invalid format attribute for vector operands of type 'vector<2xi32>'}}
  %r = spirv.UDot %i2, %i2, <PackedVectorFormat4x8Bit> : vector<2xi32> -> i64
  return
}

// -----

func.func @f(%l: i64) {
  // expected-error @below {{'spirv.SUDot' op with specified Packed Vector Format (PackedVectorFormat4x8Bit) requires integer vector operands to be 32-bits wide}}
  %r = spirv.SUDot %l, %l, <PackedVectorFormat4x8Bit> : i64 -> i64
  return
}

// -----

func.func @f(%i2: vector<2xi32>, %i: i32) {
  // expected-error @below {{'spirv.SDotAccSat' op result type has insufficient bit-width (32 bits) for the specified vector operand type (64 bits)}}
  %r = spirv.SDotAccSat %i2, %i2, %i : vector<2xi32> -> i32
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{'spirv.ShiftLeftLogical' op failed to verify that all of {operand1, result} have same type}}
  %r = "spirv.ShiftLeftLogical"(%i, %i) : (i32, i32) -> i64
  return
}

// -----

func.func @f(%f2: vector<2xf32>, %f: f32) {
  // expected-error @below {{'spirv.VectorTimesScalar' op vector operand and result type mismatch}}
  %r = spirv.VectorTimesScalar %f2, %f : (vector<2xf32>, f32) -> vector<3xf32>
  return
}

// -----

func.func @f(%f2: vector<2xf32>, %h: f16) {
  // expected-error @below {{'spirv.VectorTimesScalar' op scalar operand and result element type match}}
  %r = spirv.VectorTimesScalar %f2, %h : (vector<2xf32>, f16) -> vector<2xf32>
  return
}

// -----

func.func @f(%b2: vector<2xi1>, %f: f32) {
  // expected-error @below {{'spirv.Select' op result expected to be of vector type when condition is of vector type}}
  %r = spirv.Select %b2, %f, %f : vector<2xi1>, f32
  return
}

// -----

func.func @f(%b2: vector<2xi1>, %f3: vector<3xf32>) {
  // expected-error @below {{'spirv.Select' op result should have the same number of elements as the condition when condition is of vector type}}
  %r = spirv.Select %b2, %f3, %f3 : vector<2xi1>, vector<3xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{result type must be a struct type with two memebers}}
  %r = spirv.GL.FrexpStruct %f : f32 -> !spirv.struct<(f32)>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{member zero of the resulting struct type must be the same type as the operand}}
  %r = spirv.GL.FrexpStruct %f : f32 -> !spirv.struct<(f16, i32)>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{member one of the resulting struct type must be a scalar or vector of 32 bit integer type}}
  %r = spirv.GL.FrexpStruct %f : f32 -> !spirv.struct<(f32, i8)>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{member one of the resulting struct type mustbe a scalar or vector of 32 bit integer type}}
  %r = spirv.GL.FrexpStruct %f : f32 -> !spirv.struct<(f32, vector<2xi8>)>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{member one of the resulting struct type must have the same number of components as the operand type}}
  %r = spirv.GL.FrexpStruct %f : f32 -> !spirv.struct<(f32, vector<2xi32>)>
  return
}

// -----

func.func @f(%f: f32, %i2: vector<2xi32>) {
  // expected-error @below {{'spirv.GL.Ldexp' op operands must both be scalars or vectors}}
  %r = spirv.GL.Ldexp %f : f32, %i2 : vector<2xi32> -> f32
  return
}

// -----

func.func @f(%f3: vector<3xf32>, %i2: vector<2xi32>) {
  // expected-error @below {{'spirv.GL.Ldexp' op operands must have the same number of elements}}
  %r = spirv.GL.Ldexp %f3 : vector<3xf32>, %i2 : vector<2xi32> -> vector<3xf32>
  return
}

// -----

func.func @f(%i2: vector<2xi32>) {
  // expected-error @below {{'spirv.IEqual' op failed to verify that type of result to correspond to the `i1` equivalent of the operand}}
  %r = "spirv.IEqual"(%i2, %i2) : (vector<2xi32>, vector<2xi32>) -> i1
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{result type must be different from operand type}}
  %r = spirv.Bitcast %i : i32 to i32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{unhandled bit cast conversion from pointer type to non-pointer type}}
  %r = spirv.Bitcast %p : !spirv.ptr<f32, Function> to i64
  return
}

// -----

func.func @f(%l: i64) {
  // expected-error @below {{unhandled bit cast conversion from non-pointer type to pointer type}}
  %r = spirv.Bitcast %l : i64 to !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f(%l: i64) {
  // expected-error @below {{'spirv.Bitcast' op mismatch in result type bitwidth 48 and operand type bitwidth 64}}
  %r = spirv.Bitcast %l : i64 to vector<3xf16>
  return
}

// -----

func.func @f(%i2: vector<2xi32>) {
  // expected-error @below {{'spirv.UConvert' op expected the different bit widths for operand type and result type, but provided 'i32' and 'i32'}}
  %r = spirv.UConvert %i2 : vector<2xi32> to vector<2xi32>
  return
}

// -----

func.func @f(%f2: vector<2xf32>) {
  // expected-error @below {{'spirv.FConvert' op requires the same shape for all operands and results}}
  %r = spirv.FConvert %f2 : vector<2xf32> to f16
  return
}

// -----

!tile = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
func.func @f(%a: !tile) {
  // expected-error @below {{'spirv.FConvert' op requires the same shape for all operands and results}}
  %r = spirv.FConvert %a : !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA> to !spirv.coopmatrix<4x4xf32, Subgroup, MatrixA>
  return
}

// -----

!tile = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
func.func @f(%a: !tile) {
  // expected-error @below {{'spirv.FConvert' op expected the different bit widths for operand type and result type, but provided 'f16' and 'bf16'}}
  %r = spirv.FConvert %a : !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA> to !spirv.coopmatrix<2x4xbf16, Subgroup, MatrixA>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{result must be a scalar type of unsigned integer}}
  %r = spirv.ConvertPtrToU %p : !spirv.ptr<f32, Function> to si32
  return
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
    // expected-error @below {{operand must be a physical pointer}}
    %r = spirv.ConvertPtrToU %p : !spirv.ptr<f32, Function> to i32
    spirv.Return
  }
}

// -----

spirv.module PhysicalStorageBuffer64 GLSL450 {
  spirv.func @f(%i: i32) "None" {
    // expected-error @below {{result must be a physical pointer}}
    %r = spirv.ConvertUToPtr %i : i32 to !spirv.ptr<f32, Function>
    spirv.Return
  }
}

// -----

func.func @f(%g: !spirv.ptr<f32, Generic>) {
  // expected-error @below {{pointer must point to the Workgroup, CrossWorkgroup, or Function Storage Class}}
  %r = spirv.PtrCastToGeneric %g : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Generic>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{result type must be of storage class Generic}}
  %r = spirv.PtrCastToGeneric %p : !spirv.ptr<f32, Function> to !spirv.ptr<f32, Input>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.PtrCastToGeneric' op pointer operand's pointee type must have the same as the op result type, but found 'f32' vs 'i8'}}
  %r = spirv.PtrCastToGeneric %p : !spirv.ptr<f32, Function> to !spirv.ptr<i8, Generic>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{pointer type must be of storage class Generic}}
  %r = spirv.GenericCastToPtr %p : !spirv.ptr<f32, Function> to !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f(%g: !spirv.ptr<f32, Generic>) {
  // expected-error @below {{result must point to the Workgroup, CrossWorkgroup, or Function Storage Class}}
  %r = spirv.GenericCastToPtrExplicit %g : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Input>
  return
}
