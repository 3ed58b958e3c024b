spirv.module Physical64 OpenCL {}

spirv.module @shader Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> attributes {note} {
  spirv.SpecConstant @size spec_id(7) = 64 : i32
  spirv.SpecConstant @half = 0.5 : f16
  spirv.SpecConstantComposite @both (@size, @half) : !spirv.struct<(i32, f16)>
  spirv.EXT.SpecConstantCompositeReplicate @sizes (@size) : vector<3xi32>
  spirv.GlobalVariable @id built_in("LocalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 2) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32>)>, StorageBuffer>
  spirv.GlobalVariable @count initializer(@size) {binding = 1 : i32} : !spirv.ptr<i32, Private>

  spirv.func @imported(i32) -> i32 "Pure|Inline" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "twice", linkage_type = <Import>>
  }

  spirv.func @main() "None" {
    %data = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32>)>, StorageBuffer>
    %size = spirv.mlir.referenceof @size : i32
    %both = spirv.mlir.referenceof @both : !spirv.struct<(i32, f16)>
    %one = spirv.Constant 1 : i32
    %more = spirv.SpecConstantOperation wraps "spirv.IAdd"(%size, %one) : (i32, i32) -> i32
    %less = spirv.SpecConstantOperation wraps "spirv.SLessThan"(%more, %one) : (i32, i32) -> i1
    %twice = spirv.FunctionCall @imported(%more) : (i32) -> i32
    %first = spirv.GroupNonUniformBroadcast <Subgroup> %less, %size : i1, i32
    spirv.Return
  }

  spirv.EntryPoint "GLCompute" @main, @id, @count
  spirv.EntryPoint "Fragment" @main
  spirv.ExecutionMode @main "LocalSize", 64, 1, 1
  spirv.ExecutionMode @main "ContractionOff"
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [], []>, #spirv.resource_limits<>>} {
  spirv.module PhysicalStorageBuffer64 Vulkan {
    spirv.func @any_lane(%lane: i32, %p: !spirv.ptr<i8, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Restrict>}) -> i64 "None" {
      %address = spirv.ConvertPtrToU %p : !spirv.ptr<i8, PhysicalStorageBuffer> to i64
      %shared = spirv.GroupNonUniformBroadcast <Subgroup> %address, %lane : i64, i32
      spirv.ReturnValue %shared : i64
    }
  }
}
