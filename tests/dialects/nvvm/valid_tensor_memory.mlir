func.func @tcgen05_cp(%taddr: !llvm.ptr<6>, %smem_desc: i64) {
  nvvm.tcgen05.cp %taddr, %smem_desc {shape = #nvvm.tcgen05_cp_shape<shape_4x256b>}
  return
}

func.func @tcgen05_ld(%tmem_addr: !llvm.ptr<6>) {
  %result = nvvm.tcgen05.ld %tmem_addr {shape = #nvvm.tcgen05_ldst_shape<shape_16x64b>} : i32
  return
}

func.func @tcgen05_mma(%matrix_d: !llvm.ptr<6>, %matrix_a: i64, %matrix_b: i64, %idesc: i32, %enable_input_d: i1) {
  nvvm.tcgen05.mma %matrix_d, %matrix_a, %matrix_b, %idesc, %enable_input_d {ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.tcgen05_mma_kind<f16>} : (!llvm.ptr<6>, i64, i64, i32, i1)
  return
}

func.func @tcgen05_mma_block_scale(%matrix_d: !llvm.ptr<6>, %matrix_a: i64, %matrix_b: i64, %idesc: i32, %enable_input_d: i1, %scale_a: !llvm.ptr<6>, %scale_b: !llvm.ptr<6>) {
  nvvm.tcgen05.mma.block_scale %matrix_d, %matrix_a, %matrix_b, %idesc, %enable_input_d, %scale_a, %scale_b {ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.block_scale_kind<mxf4>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>)
  return
}

func.func @tcgen05_mma_sp(%matrix_d: !llvm.ptr<6>, %matrix_a: i64, %matrix_b: i64, %idesc: i32, %enable_input_d: i1, %sparse_metadata: !llvm.ptr<6>) {
  nvvm.tcgen05.mma.sp %matrix_d, %matrix_a, %matrix_b, %idesc, %enable_input_d, %sparse_metadata {ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.tcgen05_mma_kind<i8>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>)
  return
}

func.func @tcgen05_mma_sp_block_scale(%matrix_d: !llvm.ptr<6>, %matrix_a: i64, %matrix_b: i64, %idesc: i32, %enable_input_d: i1, %sparse_metadata: !llvm.ptr<6>, %scale_a: !llvm.ptr<6>, %scale_b: !llvm.ptr<6>) {
  nvvm.tcgen05.mma.sp.block_scale %matrix_d, %matrix_a, %matrix_b, %idesc, %enable_input_d, %sparse_metadata, %scale_a, %scale_b {ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.block_scale_kind<mxf4>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>, !llvm.ptr<6>)
  return
}

func.func @tcgen05_st(%tmem_addr: !llvm.ptr<6>, %val: i32) {
  nvvm.tcgen05.st %tmem_addr, %val {shape = #nvvm.tcgen05_ldst_shape<shape_16x64b>} : i32
  return
}
