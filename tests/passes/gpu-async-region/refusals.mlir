// RUN: mlir-lens opt --gpu-async-region --verify-diagnostics %s

func.func @not_outlined(%n: index) {
  // expected-error @below {{replace with gpu.launch_func first}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return
}
