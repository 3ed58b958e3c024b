// TEXT-OF-MLIR-OPT: --pass-pipeline=builtin.module(gpu.module(gpu.func(test-gpu-memory-promotion)))

gpu.module @kernels {
  gpu.func @several(%line: memref<7xi32> {gpu.test_promote_workgroup}, %plain: memref<3xf32>,
                    %deep: memref<2x3x4x5xf16> {gpu.test_promote_workgroup})
      workgroup(%old: memref<2xf32, #gpu.address_space<workgroup>>) private(%own: memref<1xf32, 5>) kernel {
    "my.use"(%line, %plain, %deep) : (memref<7xi32>, memref<3xf32>, memref<2x3x4x5xf16>) -> ()
    gpu.return
  }
}
