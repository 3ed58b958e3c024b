// RUN: mlir-lens opt --gpu-kernel-outlining %s | FileCheck %s

// mlir-opt puts the kernel into the outer module, where the launch cannot find it.
// CHECK: module @inner attributes {gpu.container_module}
// CHECK: gpu.launch_func @host_kernel::@host_kernel
// CHECK: {{^    }}gpu.module @host_kernel
module @outer {
  module @inner {
    func.func @host(%n: index) {
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
        gpu.terminator
      }
      return
    }
  }
}
