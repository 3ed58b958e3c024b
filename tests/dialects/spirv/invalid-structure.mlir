// expected-error @below {{custom op 'spirv.module' invalid addressing_model attribute specification: Virtual}}
spirv.module Virtual GLSL450 {
}

// -----

// expected-error @below {{custom op 'spirv.module' invalid kind of attribute specified}}
spirv.module Logical GLSL450 requires 1 {
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.module' can only contain spirv.* ops}}
  %r = arith.constant 1 : i32
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    // expected-error @below {{functions in 'spirv.module' can only contain spirv.* ops}}
    %r = arith.constant 1 : i32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.module' cannot contain external functions without 'Import' linkage_attributes (LinkageAttributes)}}
  spirv.func @f() "None"
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{custom op 'spirv.func' invalid function_control attribute specification: "Fast"}}
  spirv.func @f() "Fast"
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.func' op cannot have more than one result}}
  spirv.func @f() -> (i32, i32) "None"
}

// -----

!address = !spirv.ptr<i8, PhysicalStorageBuffer>
// expected-error @below {{'spirv.func' op with physical buffer pointer must be decorated either 'Aliased' or 'Restrict'}}
spirv.func @f(!address) "None"

// -----

!address = !spirv.ptr<i8, PhysicalStorageBuffer>
// expected-error @below {{'spirv.func' op with physical buffer pointer must be decorated either 'Aliased' or 'Restrict'}}
spirv.func @f(!spirv.ptr<!spirv.array<2 x !address>, Function>) "None"

// -----

!address = !spirv.ptr<i8, PhysicalStorageBuffer>
// expected-error @below {{'spirv.func' op with a pointer points to a physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'}}
spirv.func @f(!spirv.ptr<!address, Function> {spirv.decoration = #spirv.decoration<Aliased>}) "None"

// -----

spirv.func @f() -> i32 "None" {
  // expected-error @below {{'spirv.Return' op cannot be used in functions returning value}}
  spirv.Return
}

// -----

spirv.func @f(%i: i32) "None" {
  // expected-error @below {{'spirv.ReturnValue' op returns 1 value but enclosing function requires 0 results}}
  spirv.ReturnValue %i : i32
}

// -----

spirv.func @f(%i: i32) -> i8 "None" {
  // expected-error @below {{'spirv.ReturnValue' op  return value's type ('i32') mismatch with function's result type ('i8')}}
  spirv.ReturnValue %i : i32
}

// -----

module {
  // expected-error @below {{'spirv.Return' op failed to verify that op must appear in a function-like op's block}}
  spirv.Return
}

// -----

"my.region"() ({
  // expected-error @below {{'spirv.Return' op failed to verify that op must appear in a function-like op's block}}
  spirv.Return
}) : () -> ()

// -----

func.func @f() {
  // expected-error @below {{'spirv.GlobalVariable' op failed to verify that op must appear in a module-like op's block}}
  spirv.GlobalVariable @v : !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.FunctionCall' op callee function 'f' not found in nearest symbol table}}
  spirv.FunctionCall @f() : () -> ()
  return
}

// -----

spirv.func @f(%i: i32) "None" {
  // expected-error @below {{'spirv.FunctionCall' op has incorrect number of operands for callee: expected 1, but provided 0}}
  spirv.FunctionCall @f() : () -> ()
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %h: f16) "None" {
  // expected-error @below {{'spirv.FunctionCall' op operand type mismatch: expected operand type 'f16', but provided 'i32' for operand number 1}}
  spirv.FunctionCall @f(%i, %i) : (i32, i32) -> ()
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{'spirv.FunctionCall' op has incorrect number of results has for callee: expected 0, but provided 1}}
  %r = spirv.FunctionCall @f() : () -> i8
  spirv.Return
}

// -----

spirv.func @f() -> f32 "None" {
  // expected-error @below {{'spirv.FunctionCall' op result type mismatch: expected 'f32', but provided 'i8'}}
  %r = spirv.FunctionCall @f() : () -> i8
  %x = spirv.Undef : f32
  spirv.ReturnValue %x : f32
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{function 'main' not found in 'spirv.module'}}
  spirv.EntryPoint "Vertex" @main
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{custom op 'spirv.EntryPoint' invalid kind of attribute specified}}
  spirv.EntryPoint "Vertex" @a::@b
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  // expected-error @below {{expected spirv.GlobalVariable symbol reference instead of'@main'}}
  spirv.EntryPoint "Vertex" @main, @main
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  // expected-error @below {{expected symbol reference for interface specification instead of '@a::@b}}
  "spirv.EntryPoint"() <{execution_model = #spirv.execution_model<Vertex>, fn = @main, interface = [@a::@b]}> : () -> ()
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
  spirv.EntryPoint "Kernel" @main
  // expected-error @below {{duplicate of a previous EntryPointOp}}
  spirv.EntryPoint "Vertex" @main
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{custom op 'spirv.ExecutionMode' invalid execution_mode attribute specification: "Slow"}}
  spirv.ExecutionMode @main "Slow"
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.ExecutionMode' op requires attribute 'fn'}}
  spirv.ExecutionMode "main" "LocalSize"
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{custom op 'spirv.GlobalVariable' expected spirv.ptr type}}
  spirv.GlobalVariable @v : i32
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.GlobalVariable' op storage class cannot be 'Function'}}
  spirv.GlobalVariable @v : !spirv.ptr<f32, Function>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.GlobalVariable' op result must be of a !spv.ptr type}}
  "spirv.GlobalVariable"() <{sym_name = "v", type = i32}> : () -> ()
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{'spirv.GlobalVariable' op initializer must be result of a spirv.SpecConstant or spirv.SpecConstantCompositeOp op}}
  spirv.GlobalVariable @v initializer(@v) : !spirv.ptr<f32, Private>
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.mlir.addressof' op expected spirv.GlobalVariable symbol}}
  %r = spirv.mlir.addressof @f : !spirv.ptr<f32, Function>
  return
}

// -----

spirv.GlobalVariable @v : !spirv.ptr<f32, Input>
func.func @f() {
  // expected-error @below {{'spirv.mlir.addressof' op result type mismatch with the referenced global variable's type}}
  %r = spirv.mlir.addressof @v : !spirv.ptr<f32, Function>
  return
}

// -----

// expected-error @below {{'spirv.ARM.Graph' op there should be at least one result}}
spirv.ARM.Graph @g()

// -----

!tensor = !spirv.arm.tensor<2xi8>
// expected-error @below {{'spirv.ARM.Graph' op type of argument #0 must be a TensorArmType, but got 'i8'}}
spirv.ARM.Graph @g(i8) -> !tensor

// -----

// expected-error @below {{'spirv.ARM.Graph' op type of result #0 must be a TensorArmType, but got 'i8'}}
spirv.ARM.Graph @g() -> i8

// -----

!tensor = !spirv.arm.tensor<2xi8>
// expected-error @below {{'spirv.ARM.Graph' op entry block must have 1 arguments to match graph signature}}
spirv.ARM.Graph @g(!tensor) -> !tensor {
^entry:
  %c = spirv.ARM.GraphConstant {graph_constant_id = 0 : i32} : !tensor
  spirv.ARM.GraphOutputs %c : !tensor
}

// -----

!tensor = !spirv.arm.tensor<2xi8>
// expected-error @below {{'spirv.ARM.Graph' op type of entry block argument #0('!spirv.arm.tensor<3xi8>') must match the type of the corresponding argument in graph signature('!spirv.arm.tensor<2xi8>')}}
spirv.ARM.Graph @g(!tensor) -> !tensor {
^entry(%x: !spirv.arm.tensor<3xi8>):
  %c = spirv.ARM.GraphConstant {graph_constant_id = 0 : i32} : !tensor
  spirv.ARM.GraphOutputs %c : !tensor
}

// -----

!tensor = !spirv.arm.tensor<2xi8>
spirv.ARM.Graph @g(%x: !tensor) -> !tensor {
  // expected-error @below {{'spirv.ARM.GraphOutputs' op is returning 2 value(s) but enclosing spirv.ARM.Graph requires 1 result(s)}}
  spirv.ARM.GraphOutputs %x, %x : !tensor, !tensor
}

// -----

!tensor = !spirv.arm.tensor<2xi8>
spirv.ARM.Graph @g(%x: !tensor) -> !spirv.arm.tensor<3xi8> {
  // expected-error @below {{type of return operand 0 ('!spirv.arm.tensor<2xi8>') doesn't match graph result type ('!spirv.arm.tensor<3xi8>')}}
  spirv.ARM.GraphOutputs %x : !tensor
}

// -----

!tensor = !spirv.arm.tensor<2xi8>
func.func @f() {
  // expected-error @below {{'spirv.ARM.GraphConstant' op failed to verify that op must appear in a spirv.ARM.Graph op's block}}
  %c = spirv.ARM.GraphConstant {graph_constant_id = 0 : i32} : !tensor
  return
}
