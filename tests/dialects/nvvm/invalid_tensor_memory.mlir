func.func @tcgen05_cp(%taddr: !llvm.ptr<6>, %smem_desc: i64) {
  // expected-error @below {{Shape 32x128b requires multicast warpx4 for tcgen05.cp Op}}
  nvvm.tcgen05.cp %taddr, %smem_desc {shape = #nvvm.tcgen05_cp_shape<shape_32x128b>}
  return
}

// -----

func.func @tcgen05_cp(%taddr: !llvm.ptr<6>, %smem_desc: i64) {
  // expected-error @below {{Shape 64x128b requires multicast warpx2_01_23 or warpx2_02_13 for tcgen05.cp Op}}
  nvvm.tcgen05.cp %taddr, %smem_desc {shape = #nvvm.tcgen05_cp_shape<shape_64x128b>}
  return
}

// -----

func.func @tcgen05_cp(%taddr: !llvm.ptr<6>, %smem_desc: i64) {
  // expected-error @below {{Invalid multicast type for tcgen05.cp Op}}
  nvvm.tcgen05.cp %taddr, %smem_desc {multicast = #nvvm.tcgen05_cp_multicast<warpx4>, shape = #nvvm.tcgen05_cp_shape<shape_128x128b>}
  return
}

// -----

func.func @tcgen05_ld(%tmem_addr: !llvm.ptr<6>) {
  // expected-error @below {{invalid result type length 1 for shape shape_16x128b in tcgen05.ld Op}}
  %result = nvvm.tcgen05.ld %tmem_addr {shape = #nvvm.tcgen05_ldst_shape<shape_16x128b>} : i32
  return
}

// -----

func.func @tcgen05_ld(%tmem_addr: !llvm.ptr<6>) {
  // expected-error @below {{invalid result type length 1 for shape shape_16x256b in tcgen05.ld Op}}
  %result = nvvm.tcgen05.ld %tmem_addr {shape = #nvvm.tcgen05_ldst_shape<shape_16x256b>} : i32
  return
}

// -----

func.func @tcgen05_ld(%tmem_addr: !llvm.ptr<6>) {
  // expected-error @below {{shape 16x32bx2 requires offset argument}}
  %result = nvvm.tcgen05.ld %tmem_addr {shape = #nvvm.tcgen05_ldst_shape<shape_16x32bx2>} : i32
  return
}

// -----

func.func @tcgen05_ld(%tmem_addr: !llvm.ptr<6>, %offset: i64) {
  // expected-error @below {{offset argument is only supported for shape 16x32bx2}}
  %result = nvvm.tcgen05.ld %tmem_addr, %offset {shape = #nvvm.tcgen05_ldst_shape<shape_16x64b>} : i32
  return
}

// -----

func.func @tcgen05_mma(%matrix_d: !llvm.ptr<6>, %matrix_a: i64, %matrix_b: i64, %idesc: i32, %enable_input_d: i1) {
  // expected-error @below {{A-shift can be applied only when matrix A is in tensor memory}}
  nvvm.tcgen05.mma %matrix_d, %matrix_a, %matrix_b, %idesc, %enable_input_d {aShift, ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.tcgen05_mma_kind<f16>} : (!llvm.ptr<6>, i64, i64, i32, i1)
  return
}

// -----

func.func @tcgen05_mma(%matrix_d: !llvm.ptr<6>, %matrix_a: i64, %matrix_b: i64, %idesc: i32, %enable_input_d: i1, %disable_output_lane: vector<8xi32>) {
  // expected-error @below {{Disable Output Lane of length 8 is incompatible with CtaGroupAttr}}
  nvvm.tcgen05.mma %matrix_d, %matrix_a, %matrix_b, %idesc, %enable_input_d mask = %disable_output_lane {ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.tcgen05_mma_kind<tf32>} : (!llvm.ptr<6>, i64, i64, i32, i1, vector<8xi32>)
  return
}

// -----

func.func @tcgen05_mma(%matrix_d: !llvm.ptr<6>, %matrix_a: !llvm.ptr<6>, %matrix_b: i64, %idesc: i32, %enable_input_d: i1) {
  // expected-error @below {{Cannot use collector buffer operation fill or use with ashift}}
  nvvm.tcgen05.mma %matrix_d, %matrix_a, %matrix_b, %idesc, %enable_input_d {aShift, collectorOp = #nvvm.tcgen05_mma_collectorop<use>, ctaGroup = #nvvm.cta_group<cta_2>, kind = #nvvm.tcgen05_mma_kind<f16>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1)
  return
}

// -----

func.func @tcgen05_mma_block_scale(%matrix_d: !llvm.ptr<6>, %matrix_a: i64, %matrix_b: i64, %idesc: i32, %enable_input_d: i1, %scale_a: !llvm.ptr<6>, %scale_b: !llvm.ptr<6>) {
  // expected-error @below {{mxf4nvf4 requires block scale attribute}}
  nvvm.tcgen05.mma.block_scale %matrix_d, %matrix_a, %matrix_b, %idesc, %enable_input_d, %scale_a, %scale_b {ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.block_scale_kind<mxf4nvf4>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>)
  return
}

// -----

func.func @tcgen05_mma_block_scale(%matrix_d: !llvm.ptr<6>, %matrix_a: i64, %matrix_b: i64, %idesc: i32, %enable_input_d: i1, %scale_a: !llvm.ptr<6>, %scale_b: !llvm.ptr<6>) {
  // expected-error @below {{mxf4 kind does not support block16 attribute}}
  nvvm.tcgen05.mma.block_scale %matrix_d, %matrix_a, %matrix_b, %idesc, %enable_input_d, %scale_a, %scale_b {blockScale = #nvvm.tcgen05_mma_block_scale<block16>, ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.block_scale_kind<mxf4>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>)
  return
}

// -----

func.func @tcgen05_mma_block_scale(%matrix_d: !llvm.ptr<6>, %matrix_a: !llvm.ptr<6>, %matrix_b: i64, %idesc: i32, %enable_input_d: i1, %scale_a: !llvm.ptr<6>, %scale_b: !llvm.ptr<6>) {
  // expected-error @below {{mxf8f6f4 kind does not support block16 attribute}}
  nvvm.tcgen05.mma.block_scale %matrix_d, %matrix_a, %matrix_b, %idesc, %enable_input_d, %scale_a, %scale_b {blockScale = #nvvm.tcgen05_mma_block_scale<block16>, ctaGroup = #nvvm.cta_group<cta_2>, kind = #nvvm.block_scale_kind<mxf8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>)
  return
}

// -----

func.func @tcgen05_st(%tmem_addr: !llvm.ptr<6>, %val: i32) {
  // expected-error @below {{invalid input length 1 for shape shape_16x128b in tcgen05.st Op}}
  nvvm.tcgen05.st %tmem_addr, %val {shape = #nvvm.tcgen05_ldst_shape<shape_16x128b>} : i32
  return
}

// -----

func.func @tcgen05_st(%tmem_addr: !llvm.ptr<6>, %val: i32) {
  // expected-error @below {{invalid input length 1 for shape shape_16x256b in tcgen05.st Op}}
  nvvm.tcgen05.st %tmem_addr, %val {shape = #nvvm.tcgen05_ldst_shape<shape_16x256b>} : i32
  return
}
