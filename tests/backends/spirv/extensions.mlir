// These are newer than spirv-val may be, so only MLIR's deserializer checks them.

spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, CooperativeMatrixKHR, ReplicatedCompositesEXT, BFloat16TypeKHR],
    [SPV_KHR_cooperative_matrix, SPV_EXT_replicated_composites, SPV_KHR_bfloat16]> {
  spirv.SpecConstant @gain = 1.5 : f32
  spirv.EXT.SpecConstantCompositeReplicate @gains (@gain) : vector<4xf32>

  spirv.func @tile(%to: !spirv.ptr<bf16, StorageBuffer>, %stride: i32) -> i32 "None" {
    %ones = spirv.Constant dense<1.0> : !spirv.coopmatrix<8x16xbf16, Subgroup, MatrixAcc>
    spirv.KHR.CooperativeMatrixStore %to, %ones, %stride, <ColumnMajor>
        : !spirv.ptr<bf16, StorageBuffer>, !spirv.coopmatrix<8x16xbf16, Subgroup, MatrixAcc>, i32
    %length = spirv.KHR.CooperativeMatrixLength : !spirv.coopmatrix<8x16xbf16, Subgroup, MatrixAcc>
    %cached = spirv.Variable {cache_control_load_intel = [
        #spirv.cache_control_load_intel<cache_level = 1, load_cache_control = Streaming>]} : !spirv.ptr<f32, Function>
    spirv.ReturnValue %length : i32
  }

  spirv.func @nines() -> !spirv.array<2 x vector<3xi32>> "None" {
    %nines = spirv.EXT.ConstantCompositeReplicate [9 : i32] : !spirv.array<2 x vector<3xi32>>
    spirv.ReturnValue %nines : !spirv.array<2 x vector<3xi32>>
  }
}

// -----

!grid = !spirv.arm.tensor<2x2xi32>

spirv.module Logical Vulkan requires #spirv.vce<v1.3, [VulkanMemoryModel, Shader, TensorsARM, GraphARM],
    [SPV_ARM_tensors, SPV_ARM_graph, SPV_KHR_vulkan_memory_model]> {
  spirv.GlobalVariable @in bind(0, 0) : !spirv.ptr<!grid, UniformConstant>
  spirv.GlobalVariable @out bind(0, 1) : !spirv.ptr<!grid, UniformConstant>

  spirv.func @shapes(%rows: !spirv.arm.tensor<?x?xi32>, %any: !spirv.arm.tensor<*xi32>) -> !grid "None" {
    %grid = spirv.Constant dense<[[1, 2], [3, 4]]> : !grid
    spirv.ReturnValue %grid : !grid
  }

  spirv.ARM.GraphEntryPoint @weights, @in, @out
  spirv.ARM.Graph @weights(%input: !grid) -> !grid attributes {entry_point = true} {
    %weights = spirv.ARM.GraphConstant {graph_constant_id = 3 : i32} : !grid
    spirv.ARM.GraphOutputs %weights : !grid
  }
}
