// ACCEPTED: 19
module attributes {llvm.data_layout = "ex"} {}

// -----
// ACCEPTED: 19
module attributes {llvm.data_layout = "i64:64:64:64"} {}

// -----
// ACCEPTED:
module attributes {llvm.data_layout = "i64:3"} {}

// -----
// ACCEPTED: 19
module attributes {llvm.data_layout = "S0"} {}

// -----
// ACCEPTED: 22 23
module attributes {llvm.data_layout = "pe1:32:32"} {}

// -----
// ACCEPTED:
module attributes {llvm.data_layout = "A(foo)"} {}

// -----
// ACCEPTED: 23
module attributes {llvm.data_layout = "ve"} {}

// -----
// ACCEPTED: 23
module attributes {llvm.data_layout = "pz1:32:32"} {}

// -----
// ACCEPTED: 19
module attributes {llvm.data_layout = "p:32:32:32:32:32"} {}

// -----
// ACCEPTED:
module attributes {llvm.data_layout = "p:32:32:0"} {}

// -----
// ACCEPTED:
module attributes {llvm.data_layout = "i8:16"} {}

// -----
// ACCEPTED: 19 20 21 22 23
module attributes {llvm.data_layout = "e-p:64:64-p1:64:64-p2:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9-m:e-Fn32-a:0:32"} {}

// -----
// ACCEPTED: 23
"test.op"() {a = #llvm.di_derived_type<tag = DW_TAG_member, extraData = 1 : i8>} : () -> ()

// -----
// ACCEPTED:
"test.op"() {a = #llvm.di_derived_type<tag = DW_TAG_member, extraData = "a">} : () -> ()

// -----
// ACCEPTED: 23
"test.op"() {a = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = <"a" in "b">>} : () -> ()

// -----
// ACCEPTED: 20 21 22
"test.op"() {a = #llvm.di_subprogram<scope = #llvm.di_file<"a" in "b">, file = <"a" in "b">, subprogramFlags = "Definition|Optimized", retainedNodes = #llvm.di_null_type>} : () -> ()

// -----
// ACCEPTED: 21 22 23
"test.op"() {a = #llvm.di_local_variable<scope = #llvm.di_derived_type<tag = DW_TAG_member>>} : () -> ()

// -----
// ACCEPTED: 23
"test.op"() {a = #llvm.di_subprogram<retainedNodes = [#llvm.di_null_type, 1], annotations = #llvm.di_null_type>} : () -> ()

// -----
// ACCEPTED: 19 20
"test.op"() {a = #llvm.di_subroutine_type<callingConvention = DW_CC_LLVM_OpenCLKernel>} : () -> ()

// -----
// ACCEPTED: 21 22 23
"test.op"() {a = #llvm.di_subroutine_type<callingConvention = DW_CC_LLVM_DeviceKernel>} : () -> ()

// -----
// ACCEPTED:
module attributes {llvm.data_layout = "pzo1:32:32"} {}
