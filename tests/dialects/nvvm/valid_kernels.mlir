llvm.func @kernel(!llvm.ptr {llvm.byval = f32, nvvm.grid_constant}) attributes {
  nvvm.kernel, nvvm.blocksareclusters, nvvm.reqntid = array<i32: 32, 4>, nvvm.cluster_dim = array<i32: 2, 1, 1>,
  nvvm.maxntid = array<i32: 128>, nvvm.minctasm = 2, nvvm.maxnreg = 64 : i32, nvvm.cluster_max_blocks = 8
}

gpu.module @hopper [#nvvm.target<O = 3, chip = "sm_90a", flags = {fast}, link = ["libdevice.bc"]>] {
  func.func @f() {
    nvvm.wgmma.fence.aligned
    nvvm.cluster.wait
    %every = nvvm.read.ptx.sreg.tid.x range <i32, -1, -1> : i32
    %some = nvvm.read.ptx.sreg.tid.y range <i32, 0, 4> : i32
    return
  }
}

gpu.module @unchecked [#nvvm.target<chip = "sm_13", verifyTarget = false>, #rocdl.target] {
  func.func @f() {
    nvvm.wgmma.fence.aligned
    return
  }
}

"nvvm.added_later"() : () -> ()
