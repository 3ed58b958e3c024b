// ACCEPTED: trunk
func.func @stream(%p: !llvm.ptr, %f: f32, %x: index) {
  gpu.launch <%p : !llvm.ptr> blocks(%bx, %by, %bz) in (%gx = %x, %gy = %x, %gz = %x)
                              threads(%tx, %ty, %tz) in (%sx = %x, %sy = %x, %sz = %x) {
    %0 = gpu.subgroup_reduce maximumnumf %f : (f32) -> f32
    gpu.terminator
  }
  return
}

// -----
// ACCEPTED: not-trunk
func.func @float_reduction_of_integers(%i: i32) {
  %0 = gpu.subgroup_reduce minimumnumf %i : (i32) -> i32
  return
}

// -----
// ACCEPTED: trunk
func.func @matrices(%x: index) {
  %0 = memref.alloca() : memref<16x16xf16>
  %1 = gpu.subgroup_mma_load_matrix %0[%x, %x] leadDimension 16 transpose : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
  return
}

// -----
// ACCEPTED: trunk
func.func @amd_products(%v: vector<4xf32>, %h4: vector<4xf16>) {
  %0 = amdgpu.mfma 16x16x16 %h4 * %h4 + %v : vector<4xf16>, vector<4xf16>, vector<4xf32>
  %1 = amdgpu.mfma blocks(16) 4x4x4 %h4 * %h4 + %v cbsz(1) abid(1) blgp(bcast_first_32) : vector<4xf16>, vector<4xf16>, vector<4xf32>
  %2 = rocdl.mfma.f32.16x16x16f16 %h4, %h4, %v, 0, 0, none : (vector<4xf16>, vector<4xf16>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----
// ACCEPTED: not-trunk
func.func @product_of_another_shape(%v: vector<4xf32>, %h4: vector<4xf16>) {
  %0 = amdgpu.mfma 32x32x8 %h4 * %h4 + %v : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----
// ACCEPTED: trunk
func.func @amd_buffers(%p: !llvm.ptr, %i: i32, %s: i16, %m: memref<4xf32>) {
  %0 = amdgpu.raw_buffer_load boundsCheck(false) %m[%i] sgprOffset(%i) indexOffset(1) : memref<4xf32>, i32 -> f32
  %1 = rocdl.make.buffer.rsrc %p, %s, %i, %i : !llvm.ptr, i32 to <8>
  %2 = rocdl.ptr.s.buffer.load %1, %i, 0 : f32
  rocdl.asyncmark stages = tensor
  rocdl.wait.asyncmark 0
  return
}

// -----
// ACCEPTED: not-trunk
func.func @records_counted_in_floats(%p: !llvm.ptr, %i: i32, %s: i16, %f: f32) {
  %0 = rocdl.make.buffer.rsrc %p, %s, %f, %i : !llvm.ptr, f32 to <8>
  return
}

// -----
// ACCEPTED: trunk
func.func @nvidia_modifiers(%p3: !llvm.ptr<3>, %p6: !llvm.ptr<6>, %i: i32, %l: i64, %b: i1, %f: f32) {
  %0 = nvvm.mulf %f, %f ftz = true rnd = <rz> : f32
  %1 = nvvm.shfl.sync bfly %i, %f, %i, %i return_value_and_is_valid : f32 -> !llvm.struct<(f32, i1)>
  %2 = nvvm.ldmatrix %p3, num = 1, layout = <row>, shape = <m = 8, n = 8>, element_type = <b16> : (!llvm.ptr<3>) -> i32
  nvvm.mbarrier.init %p3, %i layout = 1 : !llvm.ptr<3>, i32
  nvvm.memory.barrier gpu
  nvvm.tcgen05.mma %p6, %l, %l, %i, %b, kind = f16, cta_group = <cta_1> collector_b = fill : (!llvm.ptr<6>, i64, i64, i32, i1)
  return
}

// -----
// ACCEPTED: trunk
func.func @powers_of_halves(%h2: vector<2xf16>) {
  %0 = nvvm.ex2 %h2 : vector<2xf16>
  return
}

// -----
// ACCEPTED: not-trunk
func.func @powers_of_integers(%vi: vector<4xi32>) {
  %0 = nvvm.ex2 %vi : vector<4xi32>
  return
}

// -----
// ACCEPTED: not-trunk
func.func @powers_of_four_halves(%h4: vector<4xf16>) {
  %0 = nvvm.ex2 %h4 : vector<4xf16>
  return
}

// -----
// ACCEPTED: trunk
func.func @named_barrier() {
  %0 = llvm.mlir.zero : !llvm.ptr<15>
  rocdl.s.barrier.join %0 : !llvm.ptr<15>
  return
}

// -----
// ACCEPTED: not-trunk
func.func @doubles_have_no_flush(%d: f64) {
  %0 = nvvm.mulf %d, %d ftz = true : f64
  return
}

// -----
// ACCEPTED: trunk
func.func @mma(%h2: vector<2xf16>) {
  %0 = nvvm.mma.sync A[%h2, %h2] B[%h2] C[%h2, %h2] layout_b = col, shape = <m = 16, n = 8, k = 8>, layout_a = row
    : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  return
}

// -----
// ACCEPTED: not-trunk
func.func @mma_with_a_key_of_another_op(%h2: vector<2xf16>) {
  %0 = nvvm.mma.sync A[%h2, %h2] B[%h2] C[%h2, %h2] shape = <m = 16, n = 8, k = 8>, layout_a = row, layout_b = col, kind = mxf4
    : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  return
}

// -----
// ACCEPTED: trunk
func.func @new_copies(%p: !llvm.ptr, %p1: !llvm.ptr<1>, %p3: !llvm.ptr<3>, %p6: !llvm.ptr<6>, %p7: !llvm.ptr<7>, %i: i32, %l: i64, %s: i16, %b: i1, %vi: vector<4xi32>) {
  nvvm.store.async.global %p1, %i scope = sys mmio = true : <1>, i32
  nvvm.store.async.shared %p7, %l, mbarrier = %p7 : <7>, i64, <7>
  nvvm.prefetch.valid_addr level = L1, %p1 : !llvm.ptr<1>
  nvvm.cp.async.bulk.tensor.reduce.override %p, %p3, %p1, box[%i], reduction = add : !llvm.ptr, <3>, <1>
  nvvm.cp.async.bulk.tensor.global.shared.cta.override %p, %p3, %p1, box[%i] tensor_size[%s] : !llvm.ptr, <3>, <1>
  nvvm.tcgen05.mma.decompress_b %p6, %l, %l, %i, %b, %p6, mask = %vi cta_group = <cta_1> : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, vector<4xi32>)
  return
}

// -----
// ACCEPTED: 19 20 21 22 23 trunk
func.func @sum_of_a_workgroup(%i: i32) {
  %0 = spirv.GroupIAdd <Workgroup> <Reduce> %i : i32
  return
}

// -----
// ACCEPTED: 19 20 21 22 23 not-trunk
func.func @election_in_a_workgroup() {
  %0 = spirv.GroupNonUniformElect <Workgroup> : i1
  return
}

// -----
// ACCEPTED: not-trunk
func.func @store_of_a_block(%p1: !llvm.ptr<1>, %i: i32) {
  nvvm.store.async.global %p1, %i scope = cta : <1>, i32
  return
}

// -----
// ACCEPTED: trunk
spirv.module private @shaders Logical GLSL450 {
  spirv.GlobalVariable private @table : !spirv.ptr<!spirv.array<4 x f32>, Private>
  spirv.func private @clamped(%at: i32, %x: f32) "None" {
    %0 = spirv.mlir.addressof @table : !spirv.ptr<!spirv.array<4 x f32>, Private>
    %1 = spirv.InBoundsAccessChain %0[%at] : !spirv.ptr<!spirv.array<4 x f32>, Private>, i32 -> !spirv.ptr<f32, Private>
    %2 = spirv.CL.fclamp %x, %x, %x : f32
    spirv.Return
  }
}
