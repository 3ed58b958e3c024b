// expected-error @+1 {{expected '(' in location}}
"my.op"() : () -> () loc

// -----

// expected-error @+1 {{attribute names with a '.' are reserved for dialect-defined names}}
#a.b = 1

// -----

// expected-error @+1 {{expected '=' in attribute alias definition}}
#a 1

// -----

// expected-error @+1 {{expected non-function type}}
!a = 1

// -----

// expected-error @+1 {{expected '(' to start operand list}}
"my.op"

// -----

// expected-error @+1 {{expected ')' to end operand list}}
"my.op"(

// -----

// expected-error @+1 {{expected ':' followed by operation type}}
"my.op"()

// -----

// expected-error @+1 {{expected function type}}
"my.op"() : i32

// -----

// expected-error @+1 {{expected 0 operand types but had 1}}
"my.op"() : (i32) -> ()

// -----

// expected-error @+1 {{expected list element}}
"my.op"()[] : () -> ()

// -----

// expected-error @+1 {{expected block name}}
"my.op"()[1] : () -> ()

// -----

// expected-error @+1 {{expected '>' to close properties}}
"my.op"() <{a} : () -> ()

// -----

// expected-error @+1 {{expected '{' to begin a region}}
"my.op"() () : () -> ()

// -----

// expected-error @+1 {{expected ')' to end region list}}
"my.op"() ({} : () -> ()

// -----

// expected-error @+1 {{invalid properties 1 : i64 for op arith.constant: expected DictionaryAttr to set properties}}
"arith.constant"() <1> : () -> i32

// -----

// expected-error @+1 {{'arith.constant' op requires attribute 'value'}}
"arith.constant"() <{}> : () -> i32

// -----

// expected-error @+1 {{invalid properties {value} for op arith.constant: Invalid attribute `value` in property conversion: unit}}
"arith.constant"() <{value = unit}> : () -> i32

// -----

// expected-error @+1 {{'arith.constant' op attribute 'value' failed to satisfy constraint: TypedAttr instance}}
"arith.constant"() {value = unit} : () -> i32

// -----

// expected-error @+1 {{'func.func' op attribute 'sym_name' failed to satisfy constraint: string attribute}}
"func.func"() ({}) {sym_name = 1, function_type = () -> ()} : () -> ()

// -----

// expected-error @+1 {{invalid properties {operandSegmentSizes = array<i32: 0>} for op memref.alloc: size mismatch in attribute conversion: 1 vs 2}}
"memref.alloc"() <{operandSegmentSizes = array<i32: 0>}> : () -> memref<f32>

// -----

// expected-error @+1 {{invalid properties {operandSegmentSizes = 1 : i64} for op memref.alloc: expected DenseI32ArrayAttr for key `value`}}
"memref.alloc"() <{operandSegmentSizes = 1}> : () -> memref<f32>

// -----

// expected-error @+1 {{invalid properties {operandSegmentSizes = array<i64: 0, 0>} for op memref.alloc: expected DenseI32ArrayAttr for key `value`}}
"memref.alloc"() <{operandSegmentSizes = array<i64: 0, 0>}> : () -> memref<f32>

// -----

// expected-error @+1 {{invalid properties {a} for op scf.yield: this operation does not support properties}}
"scf.yield"() <{a}> : () -> ()

// -----

// expected-error @+1 {{invalid properties {a} for op builtin.unrealized_conversion_cast: this operation does not support properties}}
%0 = "builtin.unrealized_conversion_cast"() <{a}> : () -> i32

// -----

// A bare % is no name, even where an earlier line differs only in its names.
func.func @bare_result(%a: f32) {
  %b = arith.negf %a : f32
  // expected-error @+1 {{invalid SSA name}}
  % = arith.negf %a : f32
  %c = arith.negf %a : f32
  return
}

// -----

func.func @bare_operand(%a: f32) {
  %b = arith.negf %a : f32
  // expected-error @+1 {{invalid SSA name}}
  %c = arith.negf % : f32
  %d = arith.negf %a : f32
  return
}
