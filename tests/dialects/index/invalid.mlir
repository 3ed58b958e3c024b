func.func @cast_between_integers(%n: i32) {
  // expected-error @below {{'index.casts' op operand type 'i32' and result type 'i64' are cast incompatible}}
  %r = index.casts %n : i32 to i64
  return
}

// -----

func.func @cast_between_indices(%i: index) {
  // expected-error @below {{'index.castu' op operand type 'index' and result type 'index' are cast incompatible}}
  %r = index.castu %i : index to index
  return
}

// -----

func.func @result_type(%i: index, %j: index) {
  // expected-error @below {{'index.add' op result #0 must be index, but got 'i32'}}
  %r = "index.add"(%i, %j) : (index, index) -> i32
  return
}

// -----

func.func @bool_constant() {
  // expected-error @below {{integer constant out of range for attribute}}
  %r = index.bool.constant 2
  return
}
