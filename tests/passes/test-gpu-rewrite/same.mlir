// TEXT-OF-MLIR-OPT: --test-gpu-rewrite

func.func @ids_and_halves(%d: f64, %n: i32) -> (index, index, f64, i1) {
  %0 = gpu.global_id y
  %1 = gpu.subgroup_id : index
  %2:2 = gpu.shuffle down %d, %n, %n : f64
  return %0, %1, %2#0, %2#1 : index, index, f64, i1
}

// -----

gpu.module @m {
  gpu.func @two(%x: f32, %n: i32) workgroup(%own: memref<2xf32, 3>) private(%scratch: memref<1xf32, 5>) kernel
      attributes {known_block_size = array<i32: 128, 1, 1>} {
    %0 = gpu.all_reduce mul %x uniform {} : (f32) -> f32
    %1 = gpu.all_reduce %n uniform {
    ^bb0(%a: i32, %b: i32):
      %difference = arith.subi %a, %b : i32
      gpu.yield %difference : i32
    } : (i32) -> i32
    "use.all"(%0, %1) : (f32, i32) -> ()
    gpu.return
  }
}

// -----

func.func @folds(%n: index, %x: f32, %from: memref<4xf32>, %to: memref<?xf32>) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %0 = gpu.subgroup_reduce add %x : (f32) -> f32
    "use.all"(%0) : (f32) -> ()
    gpu.terminator
  }
  %any = memref.cast %from : memref<4xf32> to memref<?xf32>
  gpu.memcpy %to, %any : memref<?xf32>, memref<?xf32>
  return
}
