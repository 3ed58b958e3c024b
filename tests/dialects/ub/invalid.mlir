func.func @not_a_poison_attribute() {
  // expected-error @below {{invalid properties {value = 1 : i64} for op ub.poison: Invalid attribute `value` in property conversion: 1 : i64}}
  %r = "ub.poison"() <{value = 1}> : () -> f32
  return
}

// -----

func.func @not_poison_in_custom_form() {
  // expected-error @below {{custom op 'ub.poison' invalid kind of attribute specified}}
  %r = ub.poison <1> : f32
  return
}

// -----

func.func @unreachable_in_the_middle() {
  // expected-error @below {{'ub.unreachable' op must be the last operation in the parent block}}
  ub.unreachable
  return
}
