// expected-error @below {{'func.func' op symbol declaration cannot have public visibility}}
func.func @declared()

// -----

// expected-error @below {{expected non-empty function body}}
func.func @hollow() {}

// -----

// expected-error @below {{arguments may only have dialect attributes}}
func.func private @tagged(i32 {tag})

// -----

func.func @lost() {
  // expected-error @below {{'func.call' op 'nowhere' does not reference a valid function}}
  call @nowhere() : () -> ()
  return
}

// -----

func.func @recursive(%x: i32, %y: f32) {
  // expected-error @below {{expected operand type 'i32', but provided 'f32' for operand number 0}}
  call @recursive(%y, %y) : (f32, f32) -> ()
  return
}

// -----

func.func @wrong(%x: i32) -> f32 {
  // expected-error @below {{type of return operand 0 ('i32') doesn't match function result type ('f32') in function @wrong}}
  return %x : i32
}

// -----

// expected-error @below {{type of entry block argument #0('i64') must match the type of the corresponding argument}}
func.func @entry(i32) {
^entry(%x: i64):
  return
}
