// TEXT-OF-MLIR-OPT: --convert-gpu-to-nvvm=has-redux
// TEXT-OF-MLIR-OPT: "--convert-gpu-to-nvvm=has-redux index-bitwidth=32 allowed-dialects=func,arith,cf,ub,vector"

gpu.module @clusters {
  gpu.func @place(%n: i32) kernel attributes {known_cluster_size = array<i32: 4, 2, 1>} {
    %0 = gpu.cluster_id x
    %1 = gpu.cluster_dim y upper_bound 7
    %2 = gpu.cluster_block_id y
    %3 = gpu.cluster_dim_blocks x
    %4 = gpu.subgroup_reduce maxsi %n uniform : (i32) -> i32
    %width = arith.constant 32 : i32
    %5:2 = gpu.shuffle up %n, %n, %width : i32
    "use.all"(%0, %1, %2, %3, %4, %5#0, %5#1) : (index, index, index, index, i32, i32, i1) -> ()
    gpu.return
  }
}

// -----

gpu.module @messages {
  gpu.func @report(%i: index, %h: f16, %d: f64, %ok: i1) {
    gpu.printf "at %lld: %f, %f\n", %i, %h, %d : index, f16, f64
    gpu.printf "done"
    gpu.printf "done"
    cf.assert %ok, "must hold" loc("report"("kernel.cu":12:3))
    gpu.return
  }
}

// -----

!a = !gpu.mma_matrix<32x16xf16, "AOp">
!b = !gpu.mma_matrix<16x8xf16, "BOp">
!c = !gpu.mma_matrix<32x8xf16, "COp">
gpu.module @matrices {
  gpu.func @halves(%m: memref<64x64xf16>, %i: index, %fill: f16) {
    %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 64 : index} : memref<64x64xf16> -> !a
    %b = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 64 : index, transpose} : memref<64x64xf16> -> !b
    %c = gpu.subgroup_mma_constant_matrix %fill : !c
    %d = gpu.subgroup_mma_compute %a, %b, %c {b_transpose} : !a, !b -> !c
    %e = gpu.subgroup_mma_elementwise addf %d, %c : (!c, !c) -> !c
    %f = gpu.subgroup_mma_elementwise minf %e, %d : (!c, !c) -> !c
    gpu.subgroup_mma_store_matrix %f, %m[%i, %i] {leadDimension = 64 : index} : !c, memref<64x64xf16>
    gpu.return
  }
}

// -----

!a = !gpu.mma_matrix<8x4xf64, "AOp">
!b = !gpu.mma_matrix<4x8xf64, "BOp">
!c = !gpu.mma_matrix<8x8xf64, "COp">
gpu.module @matrices {
  gpu.func @doubles(%m: memref<8x8xf64>, %i: index, %b: !b, %c: !c) -> !c {
    %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 8 : index} : memref<8x8xf64> -> !a
    %d = gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c
    gpu.return %d : !c
  }
}

// -----

gpu.module @vectors {
  gpu.func @square(%x: f32, %y: f32) -> vector<2x2xf32> {
    %0 = vector.from_elements %x, %y, %y, %x : vector<2x2xf32>
    gpu.return %0 : vector<2x2xf32>
  }
}
