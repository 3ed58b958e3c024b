// RUN: mlir-lens opt --spirv-lower-abi-attrs --spirv-update-vce %s | FileCheck %s

// A buffer gets its layout, and listing it in the entry point takes SPIR-V 1.4.
// The variables of a function that the kernel calls are listed too.
// CHECK: requires #spirv.vce<v1.4,
// CHECK: spirv.GlobalVariable @fill_arg_1 bind(2, 1) : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0], vector<3xf32> [16])>
// CHECK: spirv.Bitcast %fill_arg_1_addr
// CHECK: spirv.EntryPoint "GLCompute" @fill, @fill_arg_0, @fill_arg_1, @id
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32>, vector<3xf32>)>, StorageBuffer>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @id built_in("WorkgroupId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @helper() "None" {
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %xyz = spirv.Load "Input" %id : vector<3xi32>
    spirv.Return
  }
  spirv.func @fill(%x: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), StorageBuffer>},
                   %out: !buffer {spirv.interface_var_abi = #spirv.interface_var_abi<(2, 1)>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 2, 1], subgroup_size = 32>} {
    spirv.FunctionCall @helper() : () -> ()
    %zero = spirv.Constant 0 : i32
    %ptr = spirv.AccessChain %out[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    spirv.Store "StorageBuffer" %ptr, %x : f32
    spirv.Return
  }
}
