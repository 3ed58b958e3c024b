// expected-error @below {{'nvvm.kernel' attribute attached to unexpected op}}
func.func private @k() attributes {nvvm.kernel}

// -----

// expected-error @below {{'"nvvm.maxntid"' attribute must be integer array with maximum 3 index}}
llvm.func @k() attributes {nvvm.maxntid = array<i32: 1, 2, 3, 4>}

// -----

// expected-error @below {{'"nvvm.reqntid"' attribute must be integer array with maximum 3 index}}
llvm.func @k() attributes {nvvm.reqntid = array<i64: 32>}

// -----

// expected-error @below {{'"nvvm.cluster_dim"' attribute must be integer array with maximum 3 index}}
llvm.func @k() attributes {nvvm.cluster_dim = array<i32>}

// -----

// expected-error @below {{'"nvvm.minctasm"' attribute must be integer constant}}
llvm.func @k() attributes {nvvm.minctasm = "2"}

// -----

// expected-error @below {{'"nvvm.maxnreg"' attribute must be integer constant}}
llvm.func @k() attributes {nvvm.maxnreg = 32.0}

// -----

// expected-error @below {{'"nvvm.cluster_max_blocks"' attribute must be integer constant}}
llvm.func @k() attributes {nvvm.cluster_max_blocks = [8]}

// -----

// expected-error @below {{attribute must be used along with 'nvvm.reqntid' and 'nvvm.cluster_dim'}}
llvm.func @k() attributes {nvvm.blocksareclusters, nvvm.reqntid = array<i32: 32>}

// -----

// expected-error @below {{attribute must be present only on kernel arguments}}
llvm.func @k(!llvm.ptr {llvm.byval = f32, nvvm.grid_constant})

// -----

// expected-error @below {{must be a unit attribute}}
llvm.func @k(!llvm.ptr {llvm.byval = f32, nvvm.grid_constant = 1}) attributes {nvvm.kernel}

// -----

// expected-error @below {{requires the argument to also have attribute 'llvm.byval'}}
llvm.func @k(!llvm.ptr {llvm.byval = f32}, !llvm.ptr {nvvm.grid_constant}) attributes {nvvm.kernel}
