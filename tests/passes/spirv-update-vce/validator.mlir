// RUN: mlir-lens opt --spirv-update-vce %s | FileCheck %s

// CHECK: requires #spirv.vce<v1.3, [Shader, Matrix, GroupNonUniform], []>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniform], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @lane built_in("SubgroupLocalInvocationId") : !spirv.ptr<i32, Input>
}

// CHECK: requires #spirv.vce<v1.3, [GroupNonUniformRotateKHR, {{.*}}], [SPV_KHR_subgroup_rotate]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformRotateKHR], [SPV_KHR_subgroup_rotate]>, #spirv.resource_limits<>>} {
  spirv.func @turn(%x: i32) "None" {
    %turned = spirv.GroupNonUniformRotateKHR <Subgroup> %x, %x : i32, i32 -> i32
    spirv.Return
  }
}
