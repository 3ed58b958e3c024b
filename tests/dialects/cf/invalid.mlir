func.func @too_few(%x: i32) {
  // expected-error @below {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^next
^next(%y: i32):
  return
}

// -----

func.func @other_type(%flag: i1, %x: i32) {
  // expected-error @below {{type mismatch for bb argument #0 of successor #1}}
  cf.cond_br %flag, ^a, ^b(%x : i32)
^a:
  return
^b(%y: f32):
  return
}
