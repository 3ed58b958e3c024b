func.func @signed_constant() {
  // expected-error @below {{'arith.constant' op integer return type must be signless}}
  %r = arith.constant 1 : si8
  return
}

// -----

func.func @string_constant() {
  // expected-error @below {{'arith.constant' op value must be an integer, float, or elements attribute}}
  %r = arith.constant "one" : i8
  return
}

// -----

func.func @complex_number() {
  // expected-error @below {{'arith.constant' op value must be an integer, float, or elements attribute}}
  %r = arith.constant #complex.number<:f32 1.0, 2.0>
  return
}

// -----

func.func @scalable_list() {
  // expected-error @below {{'arith.constant' op intializing scalable vectors with elements attribute is not supported unless it's a vector splat}}
  %r = arith.constant dense<[1.0, 2.0]> : vector<[2]xf32>
  return
}

// -----

func.func @select_two_operands(%c: i1, %f: f32) {
  // expected-error @below {{custom op 'arith.select' expected 3 operands}}
  %r = arith.select %c, %f : f32
  return
}

// -----

func.func @select_encoding(%t: tensor<4xf32>, %mask: tensor<4xi1, "sparse">) {
  // expected-error @below {{'arith.select' op expected condition type to have the same shape as the result type, expected 'tensor<4xi1>', but got 'tensor<4xi1, "sparse">'}}
  %r = arith.select %mask, %t, %t : tensor<4xi1, "sparse">, tensor<4xf32>
  return
}

// -----

func.func @extension_narrows(%n: i32) {
  // expected-error @below {{'arith.extsi' op operand type 'i32' and result type 'i8' are cast incompatible}}
  %r = arith.extsi %n : i32 to i8
  return
}

// -----

func.func @truncation_widens(%f: f32) {
  // expected-error @below {{'arith.truncf' op operand type 'f32' and result type 'f64' are cast incompatible}}
  %r = arith.truncf %f : f32 to f64
  return
}

// -----

func.func @scaled_extension_narrows(%f: f32) {
  // expected-error @below {{'arith.scaling_extf' op operand types 'f32', 'f32' and result type 'f16' are cast incompatible}}
  %r = arith.scaling_extf %f, %f : f32, f32 to f16
  return
}

// -----

func.func @scaled_truncation_widens(%f: f32) {
  // expected-error @below {{'arith.scaling_truncf' op operand types 'f32', 'f32' and result type 'f64' are cast incompatible}}
  %r = arith.scaling_truncf %f, %f : f32, f32 to f64
  return
}

// -----

func.func @scaled_shape(%v: vector<4xf32>) {
  // expected-error @below {{'arith.scaling_extf' op operand types 'vector<4xf32>', 'vector<4xf32>' and result type 'vector<2xf64>' are cast incompatible}}
  %r = arith.scaling_extf %v, %v : vector<4xf32>, vector<4xf32> to vector<2xf64>
  return
}

// -----

func.func @bitcast_width(%f: f32) {
  // expected-error @below {{'arith.bitcast' op operand type 'f32' and result type 'i16' are cast incompatible}}
  %r = arith.bitcast %f : f32 to i16
  return
}

// -----

func.func @bitcast_memref_width(%m: memref<8xf32>) {
  // expected-error @below {{'arith.bitcast' op operand type 'memref<8xf32>' and result type 'memref<8xi16>' are cast incompatible}}
  %r = arith.bitcast %m : memref<8xf32> to memref<8xi16>
  return
}

// -----

func.func @bitcast_memref_to_vector(%m: memref<8xf32>) {
  // expected-error @below {{'arith.bitcast' op if a result is non-scalar, then at least one operand must be non-scalar}}
  %r = arith.bitcast %m : memref<8xf32> to vector<8xi32>
  return
}

// -----

func.func @index_cast_without_index(%n: i32) {
  // expected-error @below {{'arith.index_castui' op operand type 'i32' and result type 'i64' are cast incompatible}}
  %r = arith.index_castui %n : i32 to i64
  return
}

// -----

func.func @float_to_index(%f: f32) {
  // expected-error @below {{'arith.fptosi' op result #0 must be signless-fixed-width-integer-like, but got 'index'}}
  %r = arith.fptosi %f : f32 to index
  return
}

// -----

func.func @index_to_float(%i: index) {
  // expected-error @below {{'arith.uitofp' op operand #0 must be signless-fixed-width-integer-like, but got 'index'}}
  %r = arith.uitofp %i : index to f32
  return
}

// -----

func.func @cast_encoding(%t: tensor<4xf32>) {
  // expected-error @below {{'arith.fptosi' op operand type 'tensor<4xf32>' and result type 'tensor<4xi8, "sparse">' are cast incompatible}}
  %r = arith.fptosi %t : tensor<4xf32> to tensor<4xi8, "sparse">
  return
}

// -----

func.func @generic_sum_type(%n: i32) {
  // expected-error @below {{'arith.addi' op requires the same type for all operands and results}}
  %r = "arith.addi"(%n, %n) : (i32, i32) -> i64
  return
}

// -----

func.func @generic_overflow_type(%n: i32) {
  // expected-error @below {{'arith.mulsi_extended' op failed to verify that all of {lhs, rhs, low, high} have same type}}
  %r:2 = "arith.mulsi_extended"(%n, %n) : (i32, i32) -> (i32, i64)
  return
}

// -----

func.func @unknown_rounding(%f: f32) {
  // expected-error @below {{expected ':'}}
  %r = arith.truncf %f sideways : f32 to f16
  return
}
