// RUN: mlir-lens opt --gpu-kernel-outlining %s | FileCheck %s

// A launch's cluster size counts the blocks of a cluster, not the clusters of the grid.
// CHECK: %[[SIZE:.*]] = gpu.cluster_dim_blocks x
// CHECK: "my.use"(%[[SIZE]])
func.func @clustered(%n: index) {
  gpu.launch clusters(%cx, %cy, %cz) in (%kx = %n, %ky = %n, %kz = %n)
      blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    "my.use"(%kx) : (index) -> ()
    gpu.terminator
  }
  return
}
