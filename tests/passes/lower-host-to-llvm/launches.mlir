// SAME-AS-MLIR-OPT: --lower-host-to-llvm
// SAME-AS-MLIR-OPT: --lower-host-to-llvm --convert-spirv-to-llvm

!rows = !spirv.ptr<!spirv.struct<(!spirv.array<12 x f32, stride=4> [0])>, StorageBuffer>
!count = !spirv.ptr<!spirv.struct<(!spirv.array<1 x i32, stride=4> [0])>, StorageBuffer>

module attributes {gpu.container_module} {
  spirv.module @__spv__kernels Logical GLSL450 {
    spirv.GlobalVariable @count bind(0, 1) : !count
    spirv.GlobalVariable @rows bind(0, 0) : !rows
    spirv.func @tally() "None" {
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @tally
    spirv.ExecutionMode @tally "LocalSize", 1, 1, 1
  }

  gpu.module @kernels {
    gpu.func @tally(%rows: memref<3x4xf32>, %count: memref<1xi32>) kernel {
      gpu.return
    }
  }

  func.func @twice() {
    %one = arith.constant 1 : index
    %rows = memref.alloc() : memref<3x4xf32>
    %count = memref.alloc() : memref<1xi32>
    gpu.launch_func @kernels::@tally blocks in (%one, %one, %one) threads in (%one, %one, %one)
        args(%rows : memref<3x4xf32>, %count : memref<1xi32>)
    gpu.launch_func @kernels::@tally blocks in (%one, %one, %one) threads in (%one, %one, %one)
        args(%rows : memref<3x4xf32>, %count : memref<1xi32>)
    return
  }
}
