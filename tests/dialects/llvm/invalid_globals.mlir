// expected-error @below {{expected zero or one type}}
llvm.mlir.global @g() : i32, i32

// -----

// expected-error @below {{type can only be omitted for string globals}}
llvm.mlir.global @g(1)

// -----

// expected-error @below {{expects type to be a valid element type for an LLVM global}}
llvm.mlir.global @g() : !llvm.token

// -----

// expected-error @below {{requires an i8 array type of the length equal to that of the string attribute}}
llvm.mlir.global @g("ab") : !llvm.array<3 x i8>

// -----

// expected-error @below {{this target extension type cannot be used in a global}}
llvm.mlir.global @g() : !llvm.target<"other">

// -----

// expected-error @below {{global with target extension type can only be initialized with zero-initializer}}
llvm.mlir.global @g(0) : !llvm.target<"spirv.Queue">

// -----

// expected-error @below {{expected zero value for 'common' linkage}}
llvm.mlir.global common @g(dense<[0.0, 1.0]> : tensor<2xf32>) : !llvm.array<2 x f32>

// -----

// expected-error @below {{expected array type for 'appending' linkage}}
llvm.mlir.global appending @g() : i32

// -----

// expected-error @below {{alignment attribute is not a power of 2}}
llvm.mlir.global @g() {alignment = 12} : i32

// -----

// expected-error @below {{expected comdat symbol}}
llvm.mlir.global @g() comdat(@a::@b) : i32

// -----

// expected-error @below {{expects regions to end with 'llvm.return', found 'llvm.unreachable'}}
// expected-note @below {{in custom textual format, the absence of terminator implies 'llvm.return'}}
llvm.mlir.global @g() : i32 {
  llvm.unreachable
}

// -----

// expected-error @below {{initializer region cannot return void}}
llvm.mlir.global @g() : i32 {
  llvm.return
}

// -----

// expected-error @below {{initializer region type 'f32' does not match global type 'i32'}}
llvm.mlir.global @g() : i32 {
  %0 = llvm.mlir.undef : f32
  llvm.return %0 : f32
}

// -----

// expected-error @below {{cannot have both initializer value and region}}
llvm.mlir.global @g(1) : i32 {
  %0 = llvm.mlir.undef : i32
  llvm.return %0 : i32
}

// -----

llvm.mlir.global @g() : i32 {
  %0 = llvm.mlir.undef : i32
  // expected-error @below {{ops with side effects not allowed in global initializers}}
  llvm.fence acquire
  llvm.return %0 : i32
}

// -----

// expected-error @below {{region #0 ('initializer') failed to verify constraint: region with 1 blocks}}
llvm.mlir.alias external @g : i32 {}

// -----

// expected-error @below {{initializer region must always return a pointer}}
llvm.mlir.alias external @g : i32 {
  llvm.return
}

// -----

// expected-error @below {{expects type to be a valid element type for an LLVM global alias}}
llvm.mlir.alias external @g : !llvm.void {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

// expected-error @below {{'common' linkage not supported in aliases, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, external or available_externally}}
llvm.mlir.alias common @g : i32 {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

llvm.mlir.alias @g : i32 {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error @below {{ops with side effects are not allowed in alias initializers}}
  llvm.fence acquire
  llvm.return %0 : !llvm.ptr
}

// -----

// expected-error @below {{'common' linkage not supported in ifuncs, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, or external linkage}}
llvm.mlir.ifunc common @g : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.mlir.global @r() : i32
// expected-error @below {{must have a function resolver}}
llvm.mlir.ifunc external @g : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.func @r() -> !llvm.ptr
// expected-error @below {{resolver must be a definition}}
llvm.mlir.ifunc external @g : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.func @r() {
  llvm.return
}
// expected-error @below {{resolver must return a pointer}}
llvm.mlir.ifunc external @g : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.func @r() -> !llvm.ptr {
  llvm.unreachable
}
// expected-error @below {{resolver has incorrect type}}
llvm.mlir.ifunc external @g : !llvm.func<void ()>, !llvm.ptr<1> @r

// -----

llvm.func @r() -> !llvm.ptr {
  llvm.unreachable
}
llvm.mlir.ifunc external @g : i32, !llvm.ptr @r
llvm.func @f() {
  // expected-error @below {{callee does not have a functional type: 'i32'}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.comdat @c {
  // expected-error @below {{only comdat selector symbols can appear in a comdat region}}
  llvm.func @a()
}

// -----

// expected-error @below {{expected a module flag attribute}}
llvm.module_flags [1]

// -----

llvm.func @f() {
  // expected-error @below {{must appear at the module level}}
  llvm.linker_options ["a"]
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'}}
  llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global @g() {addr_space = 3 : i32} : i32
llvm.func @f() {
  // expected-error @below {{pointer address space must match address space of the referenced global or alias}}
  llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'}}
  llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}

// -----

llvm.func extern_weak @g()
llvm.func @f() {
  // expected-error @below {{target function with 'extern_weak' linkage not allowed}}
  llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global @g() : i32
llvm.mlir.alias @a : i32 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @f() {
  // expected-error @below {{must reference an alias to a function}}
  llvm.dso_local_equivalent @a : !llvm.ptr
  llvm.return
}

// -----

// expected-error @below {{ctors, priorities, and data must have the same number of elements}}
llvm.mlir.global_ctors ctors = [@g], priorities = [], data = []

// -----

// expected-error @below {{data element must be symbol or #llvm.zero}}
llvm.mlir.global_ctors ctors = [@g], priorities = [1 : i32], data = [1]

// -----

// expected-error @below {{'g' does not reference a valid LLVM function}}
llvm.mlir.global_dtors dtors = [@g], priorities = [1 : i32], data = [#llvm.zero]

// -----

llvm.func @g()
// expected-error @below {{'g' does not have a definition}}
llvm.mlir.global_dtors dtors = [@g], priorities = [1 : i32], data = [#llvm.zero]
