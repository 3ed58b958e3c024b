// expected-error @below {{invalid kind of type specified: expected builtin.integer, but found 'f32'}}
#a = #llvm.constant_range<f32, 1, 2>

// -----

// expected-error @below {{unknown attribute `nothing` in dialect `llvm`}}
#a = #llvm.nothing

// -----

// expected-error @below {{target features must start with '+' or '-'}}
#a = #llvm.target_features<["sse"]>

// -----

// expected-error @below {{target features can not be null or empty}}
#a = #llvm.target_features<[""]>

// -----

// expected-error @below {{target features can not contain ','}}
#a = #llvm.target_features<["+a,+b"]>

// -----

// expected-error @below {{id of an alias scope must be a StringAttr or a DistrinctAttr}}
#a = #llvm.alias_scope<id = 3, domain = <id = "d">>

// -----

// expected-error @below {{only integer and string values are currently supported for unknown key '"a"'}}
#a = #llvm.mlir.module_flag<error, "a", 1.0>

// -----

// expected-error @below {{'CG Profile' key expects an array of '#llvm.cgprofile_entry'}}
#a = #llvm.mlir.module_flag<error, "CG Profile", [1]>

// -----

// expected-error @below {{'ProfileSummary' key expects a '#llvm.profile_summary' attribute}}
#a = #llvm.mlir.module_flag<error, "ProfileSummary", 1>

// -----

// expected-error @below {{expected 'llvm.data_layout' to be a string attributes}}
module attributes {llvm.data_layout = 3} {}

// -----

// expected-error @below {{invalid data layout descriptor: unknown specifier 'q'}}
module attributes {llvm.data_layout = "e-q"} {}

// -----

// expected-error @below {{invalid data layout descriptor: empty specification is not allowed}}
module attributes {llvm.data_layout = "e-"} {}

// -----

// expected-error @below {{invalid data layout descriptor: malformed specification, must be of the form "i<size>:<abi>[:<pref>]"}}
module attributes {llvm.data_layout = "e-i32"} {}

// -----

// expected-error @below {{invalid data layout descriptor: preferred alignment cannot be less than the ABI alignment}}
module attributes {llvm.data_layout = "p:64:64:32"} {}

// -----

// expected-error @below {{invalid data layout descriptor: ABI alignment must be a power of two times the byte width}}
module attributes {llvm.data_layout = "p1:32:24"} {}

// -----

// expected-error @below {{invalid data layout descriptor: size must be zero}}
module attributes {llvm.data_layout = "a8:0"} {}

// -----

// expected-error @below {{invalid data layout descriptor: unknown mangling mode}}
module attributes {llvm.data_layout = "m:q"} {}

// -----

// expected-error @below {{invalid data layout descriptor: address space 0 cannot be non-integral}}
module attributes {llvm.data_layout = "ni:0"} {}

// -----

// expected-error @below {{invalid data layout descriptor: size must be a non-zero 24-bit integer}}
module attributes {llvm.data_layout = "n8:x"} {}

// -----

// expected-error @below {{invalid data layout descriptor: stack natural alignment must be non-zero}}
module attributes {llvm.data_layout = "S0"} {}

// -----

// expected-error @below {{invalid data layout descriptor: unknown function pointer alignment type 'q'}}
module attributes {llvm.data_layout = "Fq8"} {}

// -----

// expected-error @below {{invalid data layout descriptor: address space must be a 24-bit integer}}
module attributes {llvm.data_layout = "Ax"} {}
