llvm.func @kernel(%i: i32, %f: f32, %global: !llvm.ptr<1>, %shared: !llvm.ptr<3>, %buffer: !llvm.ptr<8>,
                  %bytes: vector<4xi32>, %sums: vector<8xi32>, %four: vector<4xf32>)
    attributes {rocdl.kernel, rocdl.reqd_work_group_size = array<i32: 64, 1, 1>, rocdl.max_flat_work_group_size = 64,
                rocdl.waves_per_eu = 2, rocdl.unsafe_fp_atomics = true} {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %0 = rocdl.workitem.id.x range<i32, 0, 64> : i32
  %1 = rocdl.workgroup.dim.y range<i32, 1, 2> : i64
  %2 = rocdl.grid.dim.z : i64
  %3 = rocdl.mbcnt.lo %i, %zero {res_attrs = [{llvm.noundef}]} : (i32, i32) -> i32
  %4 = rocdl.ds_bpermute %i, %0 : (i32, i32) -> i32
  %5 = rocdl.update.dpp %f, %f with 273, 15, 15, true : f32
  %6 = rocdl.mfma.f32.16x16x4f32 %f, %f, %four, %zero, %zero, %zero
      : (f32, f32, vector<4xf32>, i32, i32, i32) -> vector<4xf32>
  %7 = rocdl.wmma.i32.16x16x16.iu8 %bytes, %bytes, %sums {signB = true}
      : (vector<4xi32>, vector<4xi32>, vector<8xi32>) -> vector<8xi32>
  rocdl.barrier
  rocdl.s.waitcnt 0
  rocdl.sched.group.barrier 8, 1, 0
  rocdl.raw.ptr.buffer.atomic.fadd %f, %buffer, %i, %zero, %zero : f32
  rocdl.global.load.lds %global, %shared, 4, 0, 0
  rocdl.cluster.load.async.to.lds.b32 %global, %shared, 0, 1, %i : !llvm.ptr<1>, !llvm.ptr<3>
  %8 = llvm.atomicrmw fadd %global, %f syncscope("agent") monotonic {rocdl.no_remote_memory} : !llvm.ptr<1>, f32
  llvm.return
}
