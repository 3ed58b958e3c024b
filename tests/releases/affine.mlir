// ACCEPTED: 20 21 22 23
func.func @f(%i: index) {
  %0:3 = affine.delinearize_index %i into (%i, %i) : index, index, index
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%i: index) {
  %0 = affine.delinearize_index %i into () : index
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%i: index) {
  %0:2 = affine.delinearize_index %i into (2, 4) : index, index
  return
}

// -----
// ACCEPTED: 23
func.func @f(%i: vector<2xindex>) {
  %0:2 = affine.delinearize_index %i into (2, 4) : vector<2xindex>, vector<2xindex>
  %1 = affine.linearize_index disjoint [%0#0, %0#1] by (2, 4) : vector<2xindex>
  return
}

// -----
// ACCEPTED:
func.func @f(%i: vector<2xindex>, %j: index) {
  %0 = "affine.linearize_index"(%i, %j) <{static_basis = array<i64: 2, 4>, operandSegmentSizes = array<i32: 2, 0>}> : (vector<2xindex>, index) -> vector<2xindex>
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f() {
  %0 = affine.linearize_index [] by () : index
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%i: index) {
  %0 = affine.linearize_index [%i] by () : index
  return
}

// -----
// ACCEPTED: 19
func.func @f() {
  %0 = affine.min affine_map<() -> ()>()
  return
}

// -----
// ACCEPTED: 19 20
func.func @f() {
  affine.for %i = 0 to 4 {
    %0 = affine.apply affine_map<()[s] -> (s)>()[%i]
  }
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f() {
  affine.for %i = 0 to 4 step 0 { }
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %0 = affine.load %m[symbol(%i)] : memref<4xf32>
  }
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%m: memref<4xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %j = arith.addi %n, %n : index
    %0 = affine.load %m[%j] : memref<4xf32>
  }
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    %j = arith.addi %n, %n : index
    affine.for %k = 0 to %j { }
  }
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    %j = affine.min affine_map<(d) -> (d, 2)>(%n)
    affine.for %k = 0 to %j { }
  }
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%m: memref<4xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %j:2 = affine.delinearize_index %i into (%n, %n) : index, index
    %0 = affine.load %m[%j#0] : memref<4xf32>
  }
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%m: memref<4xf32>, %n: index) {
  %r = affine.for %i = 0 to 4 iter_args(%a = %n) -> index {
    %0 = affine.load %m[%a] : memref<4xf32>
    affine.yield %a : index }
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %j = gpu.thread_id x
    %0 = affine.load %m[%j] : memref<4xf32>
  }
  return
}

// -----
// ACCEPTED: 20 21 22
func.func @f(%m: memref<4xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %j = arith.remsi %n, %n : index
    %0 = affine.load %m[%j] : memref<4xf32>
  }
  return
}

// -----
// ACCEPTED: 23
func.func @f(%f: f32) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("maxnumf") -> f32 { affine.yield %f : f32 }
  return
}

// -----
// ACCEPTED: 23
func.func @f(%f: i32) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("xori") -> i32 { affine.yield %f : i32 }
  return
}

// -----
// ACCEPTED: 19 20
func.func @f() {
  affine.for %i = max affine_map<() -> ()>() to 4 { }
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f() {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 0 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({ ^bb0(%i: index): affine.yield }) : () -> ()
  return
}

// -----
// ACCEPTED: 20 21 22
func.func @f(%m: memref<4xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %j = arith.remui %n, %n : index
    %0 = affine.load %m[%j] : memref<4xf32>
  }
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%m: memref<4xf32>, %tag: memref<1xi32>, %i: index) {
  affine.dma_start %m[%i], %m[%i + 1], %tag[0], %i : memref<4xf32>, memref<4xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %i : memref<1xi32>
  affine.if affine_set<(d) : (d >= 0)>(%i) {}
  return
}
