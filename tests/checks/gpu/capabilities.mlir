spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, GroupNonUniformBallot], []> {  // ^
  spirv.func @main(%p: i1, %x: i32) "None" {
    %bits = spirv.GroupNonUniformBallot <Subgroup> %p : vector<4xi32>
    // The ballot's capability implies the one for this.
    %first = spirv.GroupNonUniformElect <Subgroup> : i1
    %sum = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %x : i32 -> i32  // ! missing-capability
    %wide = spirv.Constant 1 : i64  // ! missing-capability
    %said_once = spirv.Constant 2 : i64
    spirv.Return
  }
}

// -----
// Storage buffers are an extension before SPIR-V 1.3.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.GlobalVariable @data : !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>  // ! missing-capability
}
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @data : !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>
}

// -----
// spirv-update-vce has yet to say what these modules require.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @wide : !spirv.ptr<i64, Private>
}
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @wide : !spirv.ptr<i64, Private>  // ! missing-capability
}
