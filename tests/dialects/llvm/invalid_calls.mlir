llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected indirect call to have 2 trailing types}}
  llvm.call %p() : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{expected a non-void result type}}
  llvm.call %p(%i) : !llvm.ptr, (i32) -> !llvm.void
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{expected function with 0 or 1 result}}
  llvm.call %p(%i) : !llvm.ptr, (i32) -> (i32, i32)
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{number of operands and types do not match: got 2 operands and 1 types}}
  llvm.call %p(%i) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{expected trailing function type}}
  llvm.call %p(%i) : !llvm.ptr, (i32)
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{indirect call expects a pointer as callee: 'i32'}}
  llvm.call %i(%i) : i32, (i32) -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{expected 1 types for operand bundle operands for operand bundle #0, but actually got 2}}
  llvm.call %p() ["tag"(%i : i32, i32)] : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{attribute 'var_callee_type' failed to satisfy constraint: type attribute of LLVM function type}}
  llvm.call %p() vararg(i32) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected var_callee_type to be a variadic function type}}
  llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected var_callee_type to have at most 0 parameters}}
  llvm.call %p() vararg(!llvm.func<void (i32, ...)>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{var_callee_type parameter type mismatch: 'f32' != 'i32'}}
  llvm.call %p(%i) vararg(!llvm.func<void (f32, ...)>) : !llvm.ptr, (i32) -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected var_callee_type to return void}}
  llvm.call %p() vararg(!llvm.func<i32 (...)>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{var_callee_type return type mismatch: 'i32' != 'f32'}}
  llvm.call %p() vararg(!llvm.func<i32 (...)>) : !llvm.ptr, () -> f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{'missing' does not reference a symbol in the current scope}}
  llvm.call @missing() : () -> ()
  llvm.return
}

// -----

func.func private @g()
llvm.func @f() {
  // expected-error @below {{'g' does not reference a valid LLVM function or IFunc}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g(i32)
llvm.func @f() {
  // expected-error @below {{incorrect number of operands (0) for callee (expecting: 1)}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g(i32)
llvm.func @f(%x: f32) {
  // expected-error @below {{operand type mismatch for operand 0: 'f32' != 'i32'}}
  llvm.call @g(%x) : (f32) -> ()
  llvm.return
}

// -----

llvm.func @g(i32, ...)
llvm.func @f(%i: i32) {
  // expected-error @below {{missing var_callee_type attribute for vararg call}}
  llvm.call @g(%i) : (i32) -> ()
  llvm.return
}

// -----

llvm.func @g(i32, ...)
llvm.func @f() {
  // expected-error @below {{incorrect number of operands (0) for varargs callee (expecting at least: 1)}}
  llvm.call @g() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.return
}

// -----

llvm.func @g()
llvm.func @f() {
  // expected-error @below {{calling function with void result must not produce values}}
  llvm.call @g() : () -> i32
  llvm.return
}

// -----

llvm.func @g() -> i32
llvm.func @f() {
  // expected-error @below {{expected function call to produce a value}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g() -> i32
llvm.func @f() {
  // expected-error @below {{result type mismatch: 'f32' != 'i32'}}
  llvm.call @g() : () -> f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{must have either a `callee` attribute or at least an operand}}
  "llvm.call"() <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected 1 operand bundle tags, but actually got 0}}
  "llvm.call"(%p) <{op_bundle_sizes = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{operand bundle tag must be a StringAttr}}
  "llvm.call"(%p) <{op_bundle_sizes = array<i32: 0>, op_bundle_tags = [1], operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{intrinsic name must start with 'llvm.'}}
  llvm.call_intrinsic "trap"() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{first operation in unwind destination should be a llvm.landingpad operation}}
  llvm.invoke %p() to ^next unwind ^next : !llvm.ptr, () -> ()
^next:
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{llvm.landingpad needs to be in a function with a personality}}
  llvm.landingpad cleanup : i32
  llvm.return
}

// -----

llvm.func @f() attributes {personality = @f} {
  // expected-error @below {{landingpad instruction expects at least one clause or cleanup attribute}}
  llvm.landingpad : i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  // expected-error @below {{clause #0 is not a known constant - null, addressof, bitcast}}
  llvm.landingpad (catch %p : !llvm.ptr) : i32
  llvm.return
}

// -----

// expected-error @below {{'llvm.resume' should have a consistent input type inside a function}}
llvm.func @f(%x: f32) attributes {personality = @f} {
  llvm.landingpad cleanup : i32
  llvm.resume %x : f32
}

// -----

llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  // expected-note @below {{global addresses expected as operand to bitcast used in clauses for landingpad}}
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr
  // expected-error @below {{constant clauses expected}}
  llvm.landingpad (catch %0 : !llvm.ptr) : i32
  llvm.return
}
