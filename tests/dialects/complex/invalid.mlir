func.func @one_part() {
  // expected-error @below {{'complex.constant' op requires 'value' to be a complex constant, represented as array of two values}}
  %r = complex.constant [1.0 : f32] : complex<f32>
  return
}

// -----

func.func @string_part() {
  // expected-error @below {{'complex.constant' op requires attribute's elements to be float or integer attributes}}
  %r = complex.constant [1.0 : f32, "i"] : complex<f32>
  return
}

// -----

func.func @part_type() {
  // expected-error @below {{'complex.constant' op requires attribute's element types ('f32', 'f64') to match the element type of the op's return type ('f32')}}
  %r = complex.constant [1.0 : f32, 2.0] : complex<f32>
  return
}

// -----

func.func @bitcast_operand(%i: index) {
  // expected-error @below {{'complex.bitcast' op operand must be int/float/complex}}
  %r = complex.bitcast %i : index to complex<f32>
  return
}

// -----

func.func @bitcast_result(%z: complex<f32>) {
  // expected-error @below {{'complex.bitcast' op result must be int/float/complex}}
  %r = complex.bitcast %z : complex<f32> to vector<2xf32>
  return
}

// -----

func.func @bitcast_both_complex(%z: complex<f32>) {
  // expected-error @below {{'complex.bitcast' op requires that either input or output has a complex type}}
  %r = complex.bitcast %z : complex<f32> to complex<i32>
  return
}

// -----

func.func @bitcast_width(%z: complex<f32>) {
  // expected-error @below {{'complex.bitcast' op casting bitwidths do not match}}
  %r = complex.bitcast %z : complex<f32> to i32
  return
}

// -----

func.func @real_part_type(%z: complex<f32>) {
  // expected-error @below {{'complex.re' op failed to verify that complex element type matches result type}}
  %r = "complex.re"(%z) : (complex<f32>) -> f64
  return
}

// -----

func.func @number_without_a_dot() {
  // expected-error @below {{unexpected decimal integer literal for a floating point value}}
  // expected-note @below {{add a trailing dot to make the literal a float}}
  %r = ub.poison {seed = #complex.number<:f32 1, 2.0>} : f32
  return
}

// -----

func.func @number_without_a_part() {
  // expected-error @below {{expected floating point literal}}
  %r = ub.poison {seed = #complex.number<:f32 1.0, >} : f32
  return
}
