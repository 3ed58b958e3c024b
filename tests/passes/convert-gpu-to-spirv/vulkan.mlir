// TEXT-OF-MLIR-OPT: --convert-gpu-to-spirv

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int64], []>, #spirv.resource_limits<>>} {
  gpu.module @places {
    gpu.func @ids(%out: memref<3x4xindex>, %scale: index) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 2, 1]>} {
      %thread = gpu.thread_id y
      %block = gpu.block_id z
      %blocks = gpu.grid_dim x
      %threads = gpu.block_dim y
      %global = gpu.global_id x
      %lane = gpu.lane_id
      %subgroup = gpu.subgroup_id : index
      %subgroups = gpu.num_subgroups : index
      %lanes = gpu.subgroup_size : index
      %scaled = arith.muli %global, %scale : index
      memref.store %scaled, %out[%thread, %block] : memref<3x4xindex>
      memref.store %blocks, %out[%threads, %lane] : memref<3x4xindex>
      memref.store %lanes, %out[%subgroup, %subgroups] : memref<3x4xindex>
      gpu.return
    }
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Groups, GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, GroupNonUniformRotateKHR], []>, #spirv.resource_limits<subgroup_size = 16>>} {
  gpu.module @lanes {
    gpu.func @exchange(%data: memref<1xf32>, %flags: memref<8xi1>, %distance: i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 2, 1]>} {
      %c0 = arith.constant 0 : index
      %two = arith.constant 2 : i32
      %width = arith.constant 16 : i32
      %x = memref.load %data[%c0] : memref<1xf32>
      %a, %a_valid = gpu.shuffle xor %x, %two, %width : f32
      %b, %b_valid = gpu.shuffle idx %a, %two, %width : f32
      %c, %c_valid = gpu.shuffle up %b, %distance, %width : f32
      %d, %d_valid = gpu.shuffle down %c, %distance, %width : f32
      %e, %e_valid = gpu.rotate %d, 3, 8 : f32
      %f = gpu.subgroup_reduce add %e : (f32) -> f32
      %g = gpu.subgroup_reduce maxnumf %f uniform : (f32) -> f32
      %h = gpu.subgroup_reduce mul %g cluster(size = 4) : (f32) -> f32
      %i = gpu.all_reduce add %h uniform {} : (f32) -> f32
      %least = gpu.all_reduce minui %distance {} : (i32) -> i32
      memref.store %i, %data[%c0] : memref<1xf32>
      %both = arith.andi %c_valid, %d_valid : i1
      %any = arith.ori %both, %e_valid : i1
      %slot = arith.index_cast %least : i32 to index
      memref.store %any, %flags[%slot] : memref<8xi1>
      gpu.return
    }
  }
}

// -----

!a = !gpu.mma_matrix<16x16xf16, "AOp">
!b = !gpu.mma_matrix<16x16xf16, "BOp">
!c = !gpu.mma_matrix<16x16xf16, "COp">
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader, Float16, StorageBuffer16BitAccess, CooperativeMatrixKHR], [SPV_KHR_cooperative_matrix]>, #spirv.resource_limits<>>} {
  gpu.module @tiles {
    gpu.func @product(%data: memref<32x32xf16>, %scale: f16) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 2, 1]>} {
      %c0 = arith.constant 0 : index
      %row = gpu.block_id x
      %a = gpu.subgroup_mma_load_matrix %data[%row, %c0] {leadDimension = 32 : index} : memref<32x32xf16> -> !a
      %b = gpu.subgroup_mma_load_matrix %data[%c0, %row] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !b
      %c = gpu.subgroup_mma_constant_matrix %scale : !c
      %d = gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c
      %e = gpu.subgroup_mma_elementwise mulf %c, %d : (!c, !c) -> !c
      %f = gpu.subgroup_mma_elementwise subf %e, %d : (!c, !c) -> !c
      %own = gpu.subgroup_mma_extract_thread_local %d[%c0] : !c -> f16
      %g = gpu.subgroup_mma_insert_thread_local %own, %f[%c0] : f16, !c -> !c
      gpu.subgroup_mma_store_matrix %g, %data[%row, %row] {leadDimension = 32 : index} : !c, memref<32x32xf16>
      gpu.return
    }
  }
}
