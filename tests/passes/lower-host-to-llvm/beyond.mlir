// RUN: mlir-lens opt --lower-host-to-llvm --split-input-file --verify-diagnostics %s | FileCheck %s

// The elements start at the aligned pointer. mlir-opt copies from the allocated one.
// CHECK-LABEL: llvm.func @aligned
// CHECK: %[[ELEMENTS:.*]] = llvm.extractvalue %{{.*}}[1]
// CHECK: "llvm.intr.memcpy"(%{{.*}}, %[[ELEMENTS]],
module attributes {gpu.container_module} {
  spirv.module @__spv__kernels Logical GLSL450 {
    spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>
    spirv.func @run() "None" {
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @run
  }
  gpu.module @kernels {
    gpu.func @run(%data: memref<i32>) kernel {
      gpu.return
    }
  }
  func.func @aligned(%n: index, %data: memref<i32>) {
    gpu.launch_func @kernels::@run blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%data : memref<i32>)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @run() kernel {
      gpu.return
    }
  }
  func.func @not_lowered(%n: index) {
    // expected-error @below {{SPIR-V kernel module '__spv__kernels' is not found}}
    gpu.launch_func @kernels::@run blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

// expected-error @below {{exactly one entry point}}
spirv.module Logical GLSL450 {
}
