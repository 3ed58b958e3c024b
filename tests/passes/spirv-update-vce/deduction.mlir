// TEXT-OF-MLIR-OPT: --spirv-update-vce

spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, Int8, Int64, Float16, StorageBuffer16BitAccess, GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformVote], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @halves : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f16, stride=2> [0])>, StorageBuffer>
  spirv.func @sum(%x: i64, %unused: i8) -> i64 "None" {
    %four = spirv.Constant 4 : i32
    %sum = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %x cluster_size(%four) : i64, i32 -> i64
    spirv.ReturnValue %sum : i64
  }
}

// -----

spirv.module Physical64 OpenCL attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.2, [Kernel, Addresses, Vector16, Float64], []>, #spirv.resource_limits<>>} {
  spirv.func @root(%x: vector<8xf32>) -> vector<8xf32> "None" {
    %root = spirv.CL.sqrt %x : vector<8xf32>
    spirv.ReturnValue %root : vector<8xf32>
  }
}
