func.func @root_of_an_integer(%n: i32) {
  // expected-error @below {{'math.sqrt' op operand #0 must be floating-point-like, but got 'i32'}}
  %r = math.sqrt %n : i32
  return
}

// -----

func.func @count_bits_of_a_float(%f: f32) {
  // expected-error @below {{'math.ctpop' op operand #0 must be signless-integer-like, but got 'f32'}}
  %r = math.ctpop %f : f32
  return
}

// -----

func.func @float_exponent(%f: f32) {
  // expected-error @below {{'math.fpowi' op operand #1 must be signless-integer-like, but got 'f32'}}
  %r = math.fpowi %f, %f : f32, f32
  return
}

// -----

func.func @exponent_shape(%n: i32, %v: vector<4xf32>) {
  // expected-error @below {{'math.fpowi' op requires the same shape for all operands and results}}
  %r = math.fpowi %v, %n : vector<4xf32>, i32
  return
}

// -----

func.func @classification_type(%v: vector<4xf32>) {
  // expected-error @below {{'math.isnan' op failed to verify that result type has i1 element type and same shape as operands}}
  %r = "math.isnan"(%v) : (vector<4xf32>) -> i1
  return
}

// -----

func.func @sine_and_cosine_types(%f: f32) {
  // expected-error @below {{'math.sincos' op failed to verify that all of {operand, sin, cos} have same type}}
  %r:2 = "math.sincos"(%f) : (f32) -> (f32, f64)
  return
}
