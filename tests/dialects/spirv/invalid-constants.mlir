func.func @f() {
  // expected-error @below {{'spirv.Constant' op result type ('i32') does not match value type ('i8')}}
  %r = "spirv.Constant"() <{value = 1 : i8}> : () -> i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Constant' op cannot have attribute: "one" : i32}}
  %r = spirv.Constant "one" : i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Constant' op must have spirv.array result type for array value}}
  %r = spirv.Constant [1 : i32] : vector<2xi32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Constant' op result type ('i32') does not match value type ('i8')}}
  %r = spirv.Constant [1 : i8] : !spirv.array<1 x i32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Constant' op result or element type ('vector<2xi32>') does not match value type ('tensor<2xi32>'), must be the same or spirv.array}}
  %r = spirv.Constant dense<1> : tensor<2xi32> : vector<2xi32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Constant' op only support nested array result type}}
  %r = spirv.Constant dense<1> : tensor<4xi32> : !spirv.array<2 x vector<2xi32>>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Constant' op result element type ('i32') does not match value element type ('i8')}}
  %r = spirv.Constant dense<1> : tensor<2xi8> : !spirv.array<2 x i32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Constant' op result number of elements (2) does not match value number of elements (3)}}
  %r = spirv.Constant dense<1> : tensor<3xi32> : !spirv.array<2 x i32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Constant' op expected a splat dense attribute for cooperative matrix constant, but found dense<[[1, 2]]> : !spirv.coopmatrix<1x2xi8, Subgroup, MatrixA>}}
  %r = spirv.Constant dense<[[1, 2]]> : !spirv.coopmatrix<1x2xi8, Subgroup, MatrixA>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Constant' op expected a splat dense attribute for cooperative matrix constant, but found <<NULL ATTRIBUTE>>}}
  %r = spirv.Constant [1] : !spirv.coopmatrix<1x2xi8, Subgroup, MatrixA>
  return
}

// -----

func.func @f() {
  // expected-error @below {{unknown value attribute type}}
  %r = spirv.EXT.ConstantCompositeReplicate [unit] : vector<2xi8>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected value attribute type 'vector<2xi8>' or 'i8', but got: '!spirv.array<1 x i8>'}}
  %r = spirv.EXT.ConstantCompositeReplicate [[1 : i8]] : !spirv.array<2 x vector<2xi8>>
  return
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.SpecConstant' op SpecId cannot be negative}}
  spirv.SpecConstant @c spec_id(-1) = true
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.SpecConstant' op default value can only be a bool, integer, or float scalar}}
  spirv.SpecConstant @c = "text"
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.SpecConstant' op requires attribute 'default_value'}}
  spirv.SpecConstant @c = [1]
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.SpecConstant' op default value bitwidth disallowed}}
  spirv.SpecConstant @c = 1 : i3
}

// -----

spirv.module Logical GLSL450 {
  spirv.SpecConstant @c = 1 : i8
  // expected-error @below {{result type must be a composite type, but provided 'i8'}}
  spirv.SpecConstantComposite @d (@c) : i8
}

// -----

!tile = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
spirv.module Logical GLSL450 {
  spirv.SpecConstant @c = 1 : i8
  // expected-error @below {{unsupported composite type  '!spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>'}}
  spirv.SpecConstantComposite @d (@c) : !tile
}

// -----

spirv.module Logical GLSL450 {
  spirv.SpecConstant @c = 1 : i8
  // expected-error @below {{has incorrect number of operands: expected 2, but provided 1}}
  spirv.SpecConstantComposite @d (@c) : vector<2xi8>
}

// -----

spirv.module Logical GLSL450 {
  spirv.SpecConstant @c = 1 : i8
  // expected-error @below {{has incorrect types of operands: expected 'i16', but provided 'i8'}}
  spirv.SpecConstantComposite @d (@c, @c) : !spirv.struct<(i8, i16)>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{splat spec constant reference defining constituent not found}}
  spirv.EXT.SpecConstantCompositeReplicate @d (@c) : vector<2xi8>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{constituent is not a spec constant}}
  spirv.EXT.SpecConstantCompositeReplicate @d (@d) : vector<2xi8>
}

// -----

spirv.module Logical GLSL450 {
  spirv.SpecConstant @c = true
  // expected-error @below {{constituent has incorrect type: expected 'i8', but provided 'i1'}}
  spirv.EXT.SpecConstantCompositeReplicate @d (@c) : vector<2xi8>
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.mlir.referenceof' op expected spirv.SpecConstant or spirv.SpecConstantComposite symbol}}
  %r = spirv.mlir.referenceof @f : i8
  return
}

// -----

spirv.SpecConstant @c = true
spirv.EXT.SpecConstantCompositeReplicate @d (@c) : vector<2xi1>
func.func @f() {
  // expected-error @below {{'spirv.mlir.referenceof' op expected spirv.SpecConstant or spirv.SpecConstantComposite symbol}}
  %r = spirv.mlir.referenceof @d : vector<2xi1>
  return
}

// -----

spirv.SpecConstant @c = true
func.func @f() {
  // expected-error @below {{'spirv.mlir.referenceof' op result type mismatch with the referenced specialization constant's type}}
  %r = spirv.mlir.referenceof @c : i8
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.SpecConstantOperation' op invalid enclosed op}}
  %r = spirv.SpecConstantOperation wraps "spirv.Undef"() : () -> i8
  return
}

// -----

func.func @f() {
  %n = spirv.Undef : i8
  // expected-error @below {{'spirv.SpecConstantOperation' op invalid operand, must be defined by a constant operation}}
  %r = spirv.SpecConstantOperation wraps "spirv.Not"(%n) : (i8) -> i8
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{'spirv.SpecConstantOperation' op expected exactly 2 nested ops}}
  %r = "spirv.SpecConstantOperation"() ({
    spirv.mlir.yield %i : i32
  }) : () -> i32
  return
}
