// SAME-AS-MLIR-OPT: --gpu-kernel-outlining
// SAME-AS-MLIR-OPT: --gpu-launch-sink-index-computations --gpu-kernel-outlining
// SAME-AS-MLIR-OPT: '--gpu-kernel-outlining=data-layout-str=#dlti.dl_spec<#dlti.dl_entry<index,32:i32>>'

memref.global "private" @table : memref<4xf32>
func.func private @leaf()
func.func @helper() {
  call @leaf() : () -> ()
  return
}

func.func @everything(%n: index, %data: memref<?xf32>, %bytes: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %ready = gpu.wait async
  %done = gpu.launch async [%ready] clusters(%cx, %cy, %cz) in (%kx = %c2, %ky = %c1, %kz = %c1)
      blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1)
      dynamic_shared_memory_size %bytes module(@shared) function(@first)
      workgroup(%tile: memref<4xf32, 3>) private(%own: memref<4xf32, 5>) {
    scf.for %i = %c1 to %n step %c2 {
      "my.use"(%data, %cx, %cy, %gy, %sz, %by, %tz, %tile, %own)
        : (memref<?xf32>, index, index, index, index, index, index, memref<4xf32, 3>, memref<4xf32, 5>) -> ()
    }
    %table = memref.get_global @table : memref<4xf32>
    "my.use"(%table) : (memref<4xf32>) -> ()
    func.call @helper() : () -> ()
    gpu.terminator
  }
  gpu.wait [%done]
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) module(@shared) function(@first) {
    func.call @leaf() : () -> ()
    gpu.terminator
  }
  return
}

func.func @twice(%n: index, %data: memref<?xf32>, %flag: i1) {
  %c0 = arith.constant 0 : index
  %size = memref.dim %data, %c0 : memref<?xf32>
  %chosen = arith.select %flag, %size, %n : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    "my.use"(%size, %data, %chosen) : (index, memref<?xf32>, index) -> ()
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    cf.cond_br %flag, ^work, ^skip
  ^work:
    "my.use"(%size) : (index) -> ()
    gpu.terminator
  ^skip:
    gpu.terminator
  }
  return
}
