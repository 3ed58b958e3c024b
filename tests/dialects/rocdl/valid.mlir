func.func @buffers(%buffer: vector<4xi32>, %offset: i32, %flags: i32, %x: f32, %n: i32) {
  %pair = rocdl.raw.buffer.load %buffer, %offset, %offset, %flags : vector<2xf32>
  rocdl.raw.buffer.store %pair, %buffer, %offset, %offset, %flags : vector<2xf32>
  rocdl.raw.buffer.atomic.fadd %x, %buffer, %offset, %offset, %flags : f32
  rocdl.raw.buffer.atomic.fmax %x, %buffer, %offset, %offset, %flags : f32
  rocdl.raw.buffer.atomic.smax %n, %buffer, %offset, %offset, %flags : i32
  rocdl.raw.buffer.atomic.umin %n, %buffer, %offset, %offset, %flags : i32
  return
}

func.func @ballots(%holds: i1) {
  %narrow = rocdl.ballot %holds : i32
  %wide = rocdl.ballot %holds : i64
  return
}

llvm.func @kernel() attributes {rocdl.kernel, rocdl.flat_work_group_size = "64,256"}

gpu.module @kernels [#rocdl.target, #rocdl.target<O = 3, chip = "gfx942", abi = "500", link = ["ocml.bc"]>] {}

gpu.module @unchecked_target [#rocdl.target<O = 7, abi = "1">] {}

"rocdl.added_later"() : () -> ()
