#shifted = affine_map<(d0)[s0] -> (d0 + s0)>
#clamped = affine_map<(d0)[s0] -> (d0, s0, 16)>
#inside = affine_set<(d0)[s0] : (d0 >= 0, s0 - d0 == 1)>

func.func @arithmetic(%i: index, %n: index) {
  %0 = affine.apply #shifted(%i)[%n] {hoisted}
  %1 = affine.min #clamped(%i)[%n]
  %2 = affine.max #clamped(%i, %n)
  %3:3 = affine.delinearize_index %i into (%n, 4) : index, index, index
  %4 = affine.linearize_index disjoint [%3#0, %3#1] by (2, %n) : index
  return
}

func.func @accesses(%i: index, %n: index, %m: memref<?x8xf32>, %cell: memref<f32>, %tag: memref<1xi32>) {
  %0 = affine.load %m[symbol(%n) * %i - 1, (%i + %n) floordiv 2 mod 8] : memref<?x8xf32>
  affine.store %0, %cell[] {streaming} : memref<f32>
  %1 = affine.vector_load %m[%i, 0] : memref<?x8xf32>, vector<4xf32>
  affine.vector_store %1, %m[-%i, 4] : memref<?x8xf32>, vector<4xf32>
  affine.prefetch %m[%i + 1, 0], write, locality<3>, instr : memref<?x8xf32>
  affine.dma_start %m[%i, symbol(%n)], %cell[], %tag[0], %n : memref<?x8xf32>, memref<f32>, memref<1xi32>
  affine.dma_start %cell[], %m[0, %i], %tag[%i], %n, %i, %n : memref<f32>, memref<?x8xf32>, memref<1xi32>
  affine.dma_wait %tag[%i ceildiv 4], %n : memref<1xi32>
  return
}

func.func @control_flow(%n: index, %f: f32) {
  affine.for %i = -1 to %n step 2 {
    affine.for %j = max #clamped(%i)[%n] to min #clamped(%i)[%n] {
      affine.if #inside(%j)[%n] {
      }
    } {unroll}
    %last = affine.for %j = #shifted(%i)[%n] to 8 iter_args(%a = %f) -> f32 {
      %either = affine.if #inside(%j)[%n] -> f32 {
        affine.yield %a : f32
      } else {
        affine.yield %f : f32
      } {rare}
      affine.yield %either : f32
    }
  }
  return
}

func.func @parallel_loops(%i: index, %n: index, %f: f32, %u: ui8) {
  affine.parallel () = () to () {
  }
  affine.parallel (%x, %y) = (max(%i, 0), %n + %i) to (symbol(%n), min(%i + symbol(%n), %n, 9)) step (2, 1) {
  } {tiled}
  %total:2 = affine.parallel (%x) = (0) to (4) reduce ("addf", "maxu") -> (f32, ui8) {
    affine.yield %f, %u : f32, ui8
  }
  return
}

func.func @symbols_made_inside_a_loop(%n: index, %m: memref<?xf32>, %f: f32) {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %two = arith.constant 2 : index
    %half = arith.divui %n, %two : index
    %size = memref.dim %m, %zero : memref<?xf32>
    %sum = arith.addi %half, %size : index
    %local = memref.alloc(%sum) : memref<?xf32>
    %fixed = memref.cast %local : memref<?xf32> to memref<4xf32>
    %local_size = memref.dim %fixed, %zero : memref<4xf32>
    affine.store %f, %local[symbol(%local_size) - 1] : memref<?xf32>
  }
  return
}

func.func @dimensions_made_inside_a_loop(%n: index, %m: memref<?xf32>, %f: f32) {
  affine.parallel (%i) = (0) to (4) {
    %next = affine.apply #shifted(%i)[%n]
    %parts:2 = affine.delinearize_index %next into (2, 2) : index, index
    affine.store %f, %m[%parts#1] : memref<?xf32>
  }
  return
}

func.func @a_launch_is_a_scope_of_its_own(%n: index, %m: memref<?xf32>, %f: f32) {
  scf.for %i = %n to %n step %n {
    %free = affine.apply #shifted(%i)[%i]
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
               threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      affine.store %f, %m[symbol(%i) + symbol(%tx)] : memref<?xf32>
      gpu.terminator
    }
  }
  return
}
