// TEXT-OF-MLIR-OPT: --convert-gpu-to-nvvm
// TEXT-OF-MLIR-OPT: --convert-gpu-to-nvvm=index-bitwidth=32
// TEXT-OF-MLIR-OPT: --convert-gpu-to-nvvm=use-bare-ptr-memref-call-conv
// TEXT-OF-MLIR-OPT: --convert-gpu-to-rocdl=chipset=gfx942
// TEXT-OF-MLIR-OPT: "--convert-gpu-to-rocdl=chipset=gfx1100 index-bitwidth=32 use-bare-ptr-memref-call-conv"

!shared = memref<8x4xf32, #gpu.address_space<workgroup>>
!own = memref<3xi16, #gpu.address_space<private>>
gpu.module @buffers {
  gpu.func @stage(%in: memref<8xf32, #gpu.address_space<global>> {llvm.readonly, llvm.noundef, llvm.align = 16},
                  %n: i16 {llvm.inreg, my.note})
      workgroup(%tile: !shared {llvm.align = 32}, %flags: memref<2xi1, 3>) private(%scratch: !own {llvm.align = 8})
      kernel attributes {known_block_size = array<i32: 8, 4, 2>, known_cluster_size = array<i32: 2, 1, 1>, my.tag} {
    %x = gpu.thread_id x
    %v = memref.load %in[%x] : memref<8xf32, #gpu.address_space<global>>
    memref.store %v, %tile[%x, %x] : !shared
    memref.store %n, %scratch[%x] : !own
    gpu.barrier
    gpu.return
  }
  gpu.func @both(%a: index, %m: memref<2xf32>) -> (index, memref<2xf32>) {
    gpu.return %a, %m : index, memref<2xf32>
  }
  func.func @helper(%a: f32) -> f32 {
    return %a : f32
  }
}

// -----

!bytes = memref<?xi8, #gpu.address_space<workgroup>>
gpu.module @dynamic {
  llvm.mlir.global internal @__dynamic_shmem__0() {addr_space = 3 : i32, alignment = 4} : !llvm.array<0 x i8>
  gpu.func @twice() kernel {
    %first = gpu.dynamic_shared_memory : !bytes
    %second = gpu.dynamic_shared_memory : !bytes
    "use.all"(%first, %second) : (!bytes, !bytes) -> ()
    gpu.return
  }
}

// -----

gpu.module @ids {
  gpu.func @bounded() kernel attributes {known_block_size = array<i32: 8, 4, 2>, known_grid_size = array<i32: 9, 5, 3>} {
    %0 = gpu.thread_id y
    %1 = gpu.block_dim z
    %2 = gpu.block_id x
    %3 = gpu.grid_dim y
    %4 = gpu.thread_id x upper_bound 5
    %5 = gpu.grid_dim x upper_bound 2147483647
    %6 = gpu.lane_id
    %7 = gpu.lane_id upper_bound 16
    %8 = gpu.global_id z
    "use.all"(%0, %1, %2, %3, %4, %5, %6, %7, %8) : (index, index, index, index, index, index, index, index, index) -> ()
    gpu.return
  }
  func.func @annotated() -> (index, index) attributes {gpu.known_block_size = array<i32: 64, 1, 1>} {
    %0 = gpu.thread_id x
    %1 = gpu.block_id x
    return %0, %1 : index, index
  }
}

// -----

gpu.module @shuffles {
  gpu.func @modes(%x: f32, %n: i32, %d: f64, %l: i64) {
    %width = arith.constant 16 : i32
    %0:2 = gpu.shuffle xor %x, %n, %width : f32
    %1:2 = gpu.shuffle down %n, %n, %width : i32
    %2:2 = gpu.shuffle idx %d, %n, %width : f64
    %3:2 = gpu.shuffle xor %l, %n, %width : i64
    "use.all"(%0#0, %0#1, %1#0, %2#0, %2#1, %3#0) : (f32, i1, i32, f64, i1, i64) -> ()
    gpu.return
  }
  gpu.func @total(%x: i32) kernel attributes {known_block_size = array<i32: 16, 8, 1>} {
    %0 = gpu.all_reduce maxui %x uniform {} : (i32) -> i32
    "use.all"(%0) : (i32) -> ()
    gpu.return
  }
}

// -----

gpu.module @math {
  gpu.func @scalars(%h: f16, %b: bf16, %x: f32, %d: f64, %n: i32) {
    %0 = math.sin %h : f16
    %1 = math.tanh %b : bf16
    %2 = math.exp %x fastmath<afn> : f32
    %3 = math.log %d : f64
    %4 = math.fpowi %x, %n : f32, i32
    %5 = math.isnan %d : f64
    %6 = math.absi %n : i32
    %7 = arith.remf %x, %2 : f32
    %8 = arith.maxnumf %h, %0 : f16
    %9:2 = math.sincos %h : f16
    %10 = math.clampf %x to [%2, %7] fastmath<nnan> : f32
    %11 = math.trunc %x : f32
    "use.all"(%1, %3, %4, %5, %6, %8, %9#0, %9#1, %10, %11) : (bf16, f64, f32, i1, i32, f16, f16, f16, f32, f32) -> ()
    gpu.return
  }
  gpu.func @vectors(%v: vector<2x2xf16>, %w: vector<2xf32>) -> (vector<2x2xf16>, vector<2xf32>) {
    %0 = math.powf %v, %v fastmath<fast> : vector<2x2xf16>
    %1 = math.exp %w : vector<2xf32>
    gpu.return %0, %1 : vector<2x2xf16>, vector<2xf32>
  }
}

// -----

// Equal blocks merge, and an argument that always gets one value goes.
gpu.module @blocks {
  gpu.func @either(%c: i1, %a: f32, %b: f32, %out: memref<f32>) {
    cf.cond_br %c, ^left, ^right
  ^left:
    memref.store %a, %out[] : memref<f32>
    cf.br ^join(%a : f32)
  ^right:
    memref.store %b, %out[] : memref<f32>
    cf.br ^join(%a : f32)
  ^never:
    %s = math.sin %a : f32
    cf.br ^join(%s : f32)
  ^join(%same: f32):
    "use.all"(%same) : (f32) -> ()
    gpu.return
  }
}
