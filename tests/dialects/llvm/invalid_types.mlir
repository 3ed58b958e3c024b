// expected-error @below {{invalid array element type: '!llvm.token'}}
func.func private @f(!llvm.array<2 x token>)

// -----

// expected-error @below {{unknown LLVM type: nothing}}
func.func private @f(!llvm.array<2 x nothing>)

// -----

// expected-error @below {{invalid function result type: '!llvm.label'}}
func.func private @f(!llvm.func<label ()>)

// -----

// expected-error @below {{invalid function argument type: '!llvm.void'}}
func.func private @f(!llvm.func<i32 (void)>)

// -----

// expected-error @below {{expected ')'}}
func.func private @f(!llvm.func<i32 (..., i32)>)

// -----

// expected-error @below {{invalid LLVM structure element type: '!llvm.metadata'}}
func.func private @f(!llvm.struct<(i32, metadata)>)

// -----

// expected-error @below {{only identified structs can be opaque}}
func.func private @f(!llvm.struct<opaque>)

// -----

// expected-error @below {{struct without a body only allowed in a recursive struct}}
func.func private @f(!llvm.struct<"node">)

// -----

// expected-error @below {{identifier already used for an enclosing struct}}
func.func private @f(!llvm.struct<"node", (struct<"node", (i32)>)>)

// -----

// expected-error @below {{unknown LLVM type: quad}}
func.func private @f(!llvm.quad)

// -----

// expected-error @below {{unexpected type, expected keyword}}
func.func private @f(!llvm.f32)

// -----

// expected-error @below {{identified type already used with a different body}}
func.func private @f(!llvm.struct<"a", (i8)>, !llvm.struct<"a", packed (i8)>)

// -----

// expected-error @below {{identified type already used with a different body}}
func.func private @f(!llvm.struct<"a", opaque>, !llvm.struct<"a", ()>)

// -----

// expected-error @below {{redeclaring defined struct as opaque}}
func.func private @f(!llvm.struct<"a", ()>, !llvm.struct<"a", opaque>)

// -----

// expected-error @below {{failed to parse parameter list for target extension type}}
func.func private @f(!llvm.target<"t", 1, i32>)
