// TEXT-OF-MLIR-OPT: --lower-affine

func.func @arithmetic(%i: index, %n: index) -> (index, index, index, index) {
  %a = affine.apply affine_map<(d)[s] -> (d floordiv 3 + s ceildiv 5 + d mod 7 + d * s)>(%i)[%n]
  %b = affine.min affine_map<(d)[s] -> (d, s * 2, 64)>(%i)[%n]
  %c = affine.max affine_map<(d) -> (d - 1, 0)>(%i)
  %five = arith.constant 5 : index
  %d = affine.apply affine_map<(d) -> (-d floordiv 2)>(%five)
  return %a, %b, %c, %d : index, index, index, index
}

func.func @bases(%i: index, %n: index, %out: memref<?xindex>) {
  %four = arith.constant 4 : index
  affine.for %j = 0 to 8 {
    %p:3 = affine.delinearize_index %j into (2, %n, %four) : index, index, index
    %flat = affine.linearize_index disjoint [%p#2, %i, %p#1] by (%n, 3) : index
    memref.store %flat, %out[%p#0] : memref<?xindex>
  }
  return
}

func.func @loops(%m: memref<?x?xf32>, %n: index, %zero: f32) -> f32 {
  %half = affine.apply affine_map<()[s] -> (s floordiv 2)>()[%n]
  %sum = affine.for %i = max affine_map<()[s] -> (0, 2, s)>()[%half] to min affine_map<()[s] -> (s * 2 + s mod 4, 99)>()[%half] step 2 iter_args(%s = %zero) -> f32 {
    %next = affine.apply affine_map<(d) -> (d + 1)>(%i)
    %x = affine.if affine_set<(d)[s] : (s - d >= 0, d mod 2 == 0)>(%next)[%n] -> f32 {
      %v = affine.load %m[%i, symbol(%n) - 1] : memref<?x?xf32>
      affine.yield %v : f32
    } else {
      affine.yield %zero : f32
    }
    %t = arith.addf %s, %x : f32
    affine.yield %t : f32
  }
  %unchanged = affine.for %i = 4 to 4 iter_args(%s = %sum) -> f32 {
    affine.yield %zero : f32
  }
  return %unchanged : f32
}

func.func @parallel(%m: memref<8x8xf32>, %n: index) -> (f32, f32) {
  %r:2 = affine.parallel (%i, %j) = (0, 1) to (8, min(symbol(%n), 8)) step (1, 2) reduce ("addf", "maximumf") -> (f32, f32) {
    %v = affine.load %m[%i, %j] : memref<8x8xf32>
    affine.yield %v, %v : f32, f32
  }
  return %r#0, %r#1 : f32, f32
}

func.func @memory(%a: memref<64xf32>, %b: memref<64xf32, 2>, %tag: memref<1xi32>, %i: index, %x: f32) {
  %any = memref.cast %a : memref<64xf32> to memref<?xf32>
  affine.store %x, %any[%i + 1] : memref<?xf32>
  affine.prefetch %a[%i * 2], write, locality<1>, data : memref<64xf32>
  %v = affine.vector_load %a[%i] : memref<64xf32>, vector<4xf32>
  affine.vector_store %v, %a[%i + 4] : memref<64xf32>, vector<4xf32>
  affine.dma_start %a[%i], %b[%i + 2], %tag[0], %i, %i, %i : memref<64xf32>, memref<64xf32, 2>, memref<1xi32>
  affine.dma_wait %tag[0], %i : memref<1xi32>
  return
}

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>

func.func @constants() -> (i32, index, index) {
  %table = memref.get_global @table : memref<2x2xi32>
  %v = affine.load %table[1, 0] : memref<2x2xi32>
  %c = arith.constant -7 : index
  %p:2 = affine.delinearize_index %c into (4) : index, index
  %flat = affine.linearize_index [%p#1, %p#0] by (8, 9) : index
  return %v, %p#0, %flat : i32, index, index
}
