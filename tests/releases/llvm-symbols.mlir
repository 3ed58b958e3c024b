// ACCEPTED: 21 22 23
llvm.mlir.global private thread_local unnamed_addr @g(1 : i32) : i32

// -----
// ACCEPTED: 19 20
llvm.mlir.global private unnamed_addr thread_local @g(1 : i32) : i32

// -----
// ACCEPTED: 19 20 21 22 23
llvm.func @f() attributes {function_entry_count = 3}

// -----
// ACCEPTED: 23
llvm.func @f() attributes {function_entry_count = #llvm.function_entry_count<entry_count = 3>}

// -----
// ACCEPTED: 19 20
llvm.func @c() {
  llvm.return
}
llvm.mlir.global_ctors {ctors = [@c], priorities = [0 : i32]}

// -----
// ACCEPTED:
llvm.func @c() {
  llvm.return
}
llvm.mlir.global_dtors {dtors = [@c], priorities = []}

// -----
// ACCEPTED:
llvm.mlir.global_ctors {ctors = [@c], priorities = [0 : i32]}

// -----
// ACCEPTED: 19 20
llvm.func @f(i32 {llvm.elementtype = i32})

// -----
// ACCEPTED: 21 22 23
llvm.func @f(i32 {llvm.alignstack = 1})

// -----
// ACCEPTED: 23
llvm.module_flags [#llvm.mlir.module_flag<error, "k", ["a", "b"]>]

// -----
// ACCEPTED:
llvm.module_flags [#llvm.mlir.module_flag<error, "k", []>]

// -----
// ACCEPTED: 21 22
llvm.module_flags [#llvm.mlir.module_flag<error, "k", 1 : i32>, #llvm.mlir.module_flag<error, "k", 1 : i32>]

// -----
// ACCEPTED:
llvm.mlir.global @g() : token

// -----
// ACCEPTED: 21 22 23
llvm.module_flags [#llvm.mlir.module_flag<require, "k", 1 : i32>, #llvm.mlir.module_flag<require, "k", 1 : i32>]
