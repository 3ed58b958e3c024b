// TEXT-OF-MLIR-OPT: --gpu-map-parallel-loops
// TEXT-OF-MLIR-OPT: --gpu-map-parallel-loops=mapping-policy=innermost-first
// TEXT-OF-MLIR-OPT: --gpu-map-parallel-loops --convert-parallel-loops-to-gpu

func.func @deep(%a: index, %n: index, %s: index) {
  scf.parallel (%i, %j, %k, %l) = (%a, %a, %a, %a) to (%n, %n, %n, %n) step (%s, %s, %s, %s) {
    scf.parallel (%p, %q) = (%a, %a) to (%n, %n) step (%s, %s) {
      scf.parallel (%r) = (%p) to (%n) step (%s) {
        "my.use"(%i, %j, %k, %l, %q, %r) : (index, index, index, index, index, index) -> ()
      }
    } {note = 1}
  }
  return
}

func.func @last_tile_is_short(%n: index, %x: f32, %out: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  scf.parallel (%tile) = (%c0) to (%n) step (%c8) {
    %c2 = arith.constant 2 : index
    %rest = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%tile)[%n]
    %capped = arith.minsi %n, %c8 : index
    %doubled = arith.muli %capped, %c2 : index
    scf.parallel (%i, %j) = (%c0, %c0) to (%rest, %doubled) step (%c2, %c2) {
      memref.store %x, %out[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

func.func @row_sums(%n: index, %in: memref<?x64xf32>, %out: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %zero = arith.constant 0.0 : f32
  scf.parallel (%row) = (%c0) to (%n) step (%c1) {
    %sum = scf.parallel (%i) = (%c0) to (%c64) step (%c1) init (%zero) -> f32 {
      %x = memref.load %in[%row, %i] : memref<?x64xf32>
      scf.reduce(%x : f32) {
      ^bb0(%left: f32, %right: f32):
        %both = arith.addf %left, %right : f32
        scf.reduce.return %both : f32
      }
    }
    memref.store %sum, %out[%row] : memref<?xf32>
  }
  return
}

func.func @stay(%a: index, %n: index, %s: index, %x: f32, %out: memref<?xf32>) {
  scf.parallel (%i) = (%a) to (%n) step (%s) {
    scf.parallel (%j) = (%a) to (%i) step (%s) {
      memref.store %x, %out[%j] : memref<?xf32>
    }
  }
  scf.parallel (%i) = (%a) to (%n) step (%s) {
    memref.store %x, %out[%i] : memref<?xf32>
    scf.parallel (%j) = (%a) to (%n) step (%s) {
      memref.store %x, %out[%j] : memref<?xf32>
    }
  }
  scf.parallel (%i) = (%a) to (%n) step (%s) {
    scf.parallel (%j) = (%a) to (%n) step (%s) {
      "my.use"(%j) : (index) -> ()
    }
    scf.parallel (%j) = (%a) to (%n) step (%s) {
      "my.use"(%j) : (index) -> ()
    }
  }
  return
}

func.func @own_mapping(%a: index, %n: index, %s: index) {
  scf.parallel (%i) = (%a) to (%n) step (%s) {
    "my.use"(%i) : (index) -> ()
  } {mapping = [#gpu.loop_dim_map<processor = thread_z, map = (d0) -> (d0 * 2), bound = (d0) -> (d0 ceildiv 2)>]}
  return
}
