gpu.module @threads {
  gpu.func @k(%a: memref<64xf32>, %half: memref<32xf32>, %n: index, %p: i1) kernel  // ^
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x  // ^
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %c64 = arith.constant 64 : index
    %own = memref.load %a[%t] : memref<64xf32>
    memref.store %own, %a[%c64] : memref<64xf32>  // ! out-of-bounds
    memref.store %own, %half[%t] : memref<32xf32>  // ! out-of-bounds
    %before = arith.subi %t, %c1 : index
    memref.store %own, %a[%before] : memref<64xf32>  // ! out-of-bounds
    affine.store %own, %a[symbol(%t) + 1] : memref<64xf32>  // ! out-of-bounds
    affine.store %own, %half[symbol(%t) floordiv 2] : memref<32xf32>
    %wrapped = arith.remui %t, %c32 : index
    memref.store %own, %half[%wrapped] : memref<32xf32>
    %none = arith.subi %t, %t : index
    memref.store %own, %half[%none] : memref<32xf32>
    memref.store %own, %half[%n] : memref<32xf32>
    %below = arith.cmpi ult, %t, %c32 : index
    scf.if %below {
      memref.store %own, %half[%t] : memref<32xf32>
    } else {
      %upper = arith.subi %t, %c32 : index
      memref.store %own, %half[%upper] : memref<32xf32>
    }
    %up_to = arith.cmpi ule, %t, %c32 : index
    scf.if %up_to {
      memref.store %own, %half[%t] : memref<32xf32>  // ! out-of-bounds
    }
    %wanted = arith.cmpi ult, %t, %n : index
    scf.if %wanted {
      memref.store %own, %half[%t] : memref<32xf32>
    }
    scf.if %p {
      memref.store %own, %half[%t] : memref<32xf32>  // ! out-of-bounds
    }
    scf.for %i = %t to %c32 step %c64 {
      memref.store %own, %half[%i] : memref<32xf32>
    }
    cf.cond_br %below, ^inside, ^done
  ^inside:
    memref.store %own, %half[%t] : memref<32xf32>
    cf.br ^done
  ^done:
    gpu.return
  }
  gpu.func @any_block(%a: memref<32xf32>, %placeholder: memref<0xf32, 3>) kernel {
    %t = gpu.thread_id x upper_bound 64
    %i = gpu.global_id x
    %own = memref.load %a[%t] : memref<32xf32>
    memref.store %own, %a[%i] : memref<32xf32>
    memref.store %own, %placeholder[%t] : memref<0xf32, 3>
    gpu.return
  }
}

// -----
func.func @loops(%a: memref<4x8xi32>, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c0 to %c9 step %c1 {  // ^
    memref.store %x, %a[%c0, %i] : memref<4x8xi32>  // ! out-of-bounds
    %wanted = arith.cmpi ult, %i, %n : index
    scf.if %wanted {
      memref.store %x, %a[%c0, %i] : memref<4x8xi32>
    }
  }
  scf.for %i = %c0 to %c9 step %c7 {
    memref.store %x, %a[%c0, %i] : memref<4x8xi32>
  }
  scf.for %i = %c9 to %c9 step %c1 {
    memref.store %x, %a[%c9, %i] : memref<4x8xi32>
  }
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to affine_map<(d0) -> (8 - d0)>(%i) {
      affine.store %x, %a[0, %i + %j] : memref<4x8xi32>
    }
    affine.if affine_set<(d0) : (3 - d0 >= 0)>(%i) {
      affine.store %x, %a[%i, 0] : memref<4x8xi32>
    }
  }
  return
}

// -----
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @fill(%a: memref<100xf32>, %x: f32) kernel {
      %i = gpu.global_id x
      memref.store %x, %a[%i] : memref<100xf32>  // ^
      gpu.return
    }
  }
  func.func @host(%a: memref<100xf32>, %x: f32, %n: index) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c25 = arith.constant 25 : index
    %c32 = arith.constant 32 : index
    gpu.launch_func @m::@fill blocks in (%c4, %c1, %c1) threads in (%c25, %c1, %c1) args(%a : memref<100xf32>, %x : f32)
    gpu.launch_func @m::@fill blocks in (%n, %c1, %c1) threads in (%c32, %c1, %c1) args(%a : memref<100xf32>, %x : f32)
    gpu.launch_func @m::@fill blocks in (%c4, %c1, %c1) threads in (%c32, %c1, %c1)  // ! out-of-bounds
        args(%a : memref<100xf32>, %x : f32)
    return
  }
}
