// TEXT-OF-MLIR-OPT: --convert-gpu-to-spirv
// TEXT-OF-MLIR-OPT: --convert-gpu-to-spirv=use-64bit-index

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, Int8, Int64], []>, #spirv.resource_limits<>>} {
  gpu.module @device {
    gpu.func @copy(%from: memref<8xf32>, %to: memref<?xf32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
      %size = gpu.block_dim x
      %subgroup = gpu.subgroup_id : index
      %x = memref.load %from[%size] : memref<8xf32>
      memref.store %x, %to[%subgroup] : memref<?xf32>
      gpu.printf "x=%f", %x : f32
      gpu.printf "end"
      gpu.return
    }
  }
}
