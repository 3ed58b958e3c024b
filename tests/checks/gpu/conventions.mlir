llvm.func amdgpu_kernelcc @entry() {  // ^
  llvm.return
}
llvm.func amdgpu_kernelcc @gives() -> i32  // ! calling-convention
llvm.func amdgpu_vscc @shader_gives() -> f32
llvm.func @marked(%p: !llvm.ptr {llvm.byval = i32}) attributes {rocdl.kernel} {  // ! calling-convention
  llvm.return
}
llvm.func amdgpu_gfxcc @callable()
llvm.func @caller() {
  llvm.call amdgpu_kernelcc @entry() : () -> ()  // ! calling-convention
  llvm.call @entry() : () -> ()  // ! calling-convention
  llvm.call amdgpu_gfxcc @callable() : () -> ()
  llvm.return
}

// -----
gpu.module @hsa [#rocdl.target<chip = "gfx1100">] {  // ^
  llvm.func amdgpu_vscc @vertex() {  // ! calling-convention
    llvm.return
  }
  llvm.func amdgpu_kernelcc @kernel() {
    llvm.return
  }
}
gpu.module @pal [#rocdl.target<triple = "amdgcn-amd-amdpal", chip = "gfx1100">] {
  llvm.func amdgpu_vscc @vertex() {
    llvm.return
  }
}
