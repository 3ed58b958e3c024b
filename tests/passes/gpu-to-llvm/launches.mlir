// TEXT-OF-MLIR-OPT: --gpu-to-llvm
// TEXT-OF-MLIR-OPT: --gpu-to-llvm=use-bare-pointers-for-kernels
// TEXT-OF-MLIR-OPT: --gpu-to-llvm=use-bare-pointers-for-host
// TEXT-OF-MLIR-OPT: --gpu-to-llvm="use-bare-pointers-for-kernels intersperse-sizes-for-kernels"

module attributes {gpu.container_module} {
  gpu.binary @kernels [#gpu.object<#nvvm.target, "">]

  func.func @launches(%m: memref<3x5xf16>, %n: index, %bytes: i32) {
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%m : memref<3x5xf16>)
    %t0 = gpu.launch_func async @kernels::@k clusters in (%n, %n, %n) blocks in (%n, %n, %n) threads in (%n, %n, %n)
        dynamic_shared_memory_size %bytes args(%m : memref<3x5xf16>)
    %t1 = gpu.launch_func async [%t0] @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    gpu.wait [%t1]
    return
  }
}
