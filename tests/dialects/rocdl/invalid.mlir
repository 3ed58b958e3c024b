func.func @f(%buffer: vector<4xi32>, %i: i32) {
  // expected-error @below {{expected 4 operands}}
  %x = rocdl.raw.buffer.load %buffer, %i : f32
  return
}

// -----

func.func @f(%buffer: vector<4xi32>, %i: i32) {
  // expected-error @below {{expected 5 operands}}
  rocdl.raw.buffer.store %buffer, %i, %i, %i : f32
  return
}

// -----

func.func @f(%holds: i1) {
  // expected-error @below {{result #0 must be LLVM dialect-compatible type, but got 'index'}}
  %mask = rocdl.ballot %holds : index
  return
}

// -----

func.func @f(%holds: i32) {
  // expected-error @below {{operand #0 must be 1-bit signless integer, but got 'i32'}}
  %mask = "rocdl.ballot"(%holds) : (i32) -> i64
  return
}

// -----

// expected-error @below {{attribute attached to unexpected op}}
func.func private @k() attributes {rocdl.kernel}

// -----

// expected-error @below {{unknown attribute `chip` in dialect `rocdl`}}
module attributes {a.b = #rocdl.chip} {}
