// expected-error @below {{unknown SPIR-V attribute kind: nothing}}
func.func private @f() attributes {a = #spirv.nothing}

// -----

// expected-error @below {{unknown version: v2.0}}
func.func private @f() attributes {a = #spirv.vce<v2.0, [], []>}

// -----

// expected-error @below {{unknown capability: Flying}}
func.func private @f() attributes {a = #spirv.vce<v1.0, [Flying], []>}

// -----

// expected-error @below {{unknown extension: SPV_NONE}}
func.func private @f() attributes {a = #spirv.vce<v1.0, [], [SPV_NONE]>}

// -----

// expected-error @below {{expected ','}}
func.func private @f() attributes {a = #spirv.vce<v1.0, []>}

// -----

// expected-error @below {{invalid kind of attribute specified}}
func.func private @f() attributes {a = #spirv.target_env<1, #spirv.resource_limits<>>}

// -----

// expected-error @below {{invalid kind of attribute specified}}
func.func private @f() attributes {a = #spirv.target_env<#spirv.vce<v1.0, [], []>, 1>}

// -----

// expected-error @below {{unknown client API: Glide}}
func.func private @f() attributes {a = #spirv.target_env<#spirv.vce<v1.0, [], []>, api=Glide, #spirv.resource_limits<>>}

// -----

// expected-error @below {{unknown vendor: Acme}}
func.func private @f() attributes {a = #spirv.target_env<#spirv.vce<v1.0, [], []>, Acme, #spirv.resource_limits<>>}

// -----

// expected-error @below {{unknown device type: Toaster}}
func.func private @f() attributes {a = #spirv.target_env<#spirv.vce<v1.0, [], []>, AMD:Toaster, #spirv.resource_limits<>>}

// -----

// expected-error @below {{missing descriptor set}}
func.func private @f() attributes {a = #spirv.interface_var_abi<(, 1)>}

// -----

// expected-error @below {{missing binding}}
func.func private @f() attributes {a = #spirv.interface_var_abi<(1, )>}

// -----

// expected-error @below {{unknown storage class: Heap}}
func.func private @f() attributes {a = #spirv.interface_var_abi<(1, 1), Heap>}

// -----

// expected-error @below {{'spirv.target_env' must be a spirv::TargetEnvAttr}}
func.func private @f() attributes {spirv.target_env = 3}

// -----

// expected-error @below {{'spirv.entry_point_abi' attribute must be an entry point ABI attribute}}
func.func private @f() attributes {spirv.entry_point_abi = 3}

// -----

// expected-error @below {{found unsupported 'spirv.colour' attribute on operation}}
func.func private @f() attributes {spirv.colour = 3}

// -----

// expected-error @below {{found unsupported 'spirv.colour' attribute on region argument}}
func.func private @f(f32 {spirv.colour})

// -----

// expected-error @below {{'spirv.decoration' must be a spirv::DecorationAttr}}
func.func private @f(f32 {spirv.decoration = 1})

// -----

// expected-error @below {{'spirv.interface_var_abi' must be a spirv::InterfaceVarABIAttr}}
func.func private @f(f32 {spirv.interface_var_abi = 1})

// -----

// expected-error @below {{'spirv.interface_var_abi' attribute cannot specify storage class when attaching to a non-scalar value}}
func.func private @f(vector<2xf32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), Uniform>})

// -----

// expected-error @below {{cannot attach SPIR-V attributes to region result which is not part of a spirv::GraphARMOp type}}
func.func private @f() -> (f32 {spirv.decoration = #spirv.decoration<Flat>})
