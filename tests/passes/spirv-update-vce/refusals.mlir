// RUN: mlir-lens opt --spirv-update-vce --split-input-file --verify-diagnostics %s

// An empty module needs only its memory model.
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
}

// -----

spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.func @first() "None" {
    // expected-error @below {{'spirv.GroupNonUniformElect' requires min version v1.3 but target environment allows up to v1.0}}
    %is_first = spirv.GroupNonUniformElect <Subgroup> : i1
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.func @wide() "None" {
    // expected-error @below {{'spirv.Constant' requires at least one capability in [Int64] but none allowed in target environment}}
    %one = spirv.Constant 1 : i64
    spirv.Return
  }
}
