// EXACTLY-AS-MLIR-OPT: --canonicalize

func.func @extrema(%a: index, %b: index) -> (index, index) {
  %inner = affine.min affine_map<()[s0] -> (s0 * 2, 64, s0 * 2)>()[%a]
  %outer = affine.min affine_map<()[s0, s1] -> (s1 + 1, s0)>()[%inner, %b]
  %single = affine.max affine_map<()[s0] -> (s0 + 3)>()[%a]
  return %outer, %single : index, index
}

func.func @loop_bounds(%m: memref<?x?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to 64 step 16 {
    affine.for %j = 0 to 16 {
      affine.store %x, %m[(%i + %j) floordiv 16, (%i + %j) mod 16] : memref<?x?xf32>
      affine.store %x, %m[%j floordiv 16, %i mod 8] : memref<?x?xf32>
      affine.store %x, %m[(%j + 1) ceildiv 16, (%j * 2) mod 32] : memref<?x?xf32>
      affine.store %x, %m[(%i + %j) floordiv 32, (%i + %j) mod 4] : memref<?x?xf32>
      affine.for %k = max affine_map<(d0) -> (d0, 20)>(%j) to min affine_map<(d0)[s0] -> (d0 + 100, 90, s0)>(%j)[%n] {
        "use.all"(%k) : (index) -> ()
      }
    }
  }
  return
}

func.func @conditions(%a: index, %b: index) -> index {
  %c4 = arith.constant 4 : index
  %chosen = affine.if affine_set<(d0) : (d0 - 4 == 0)>(%c4) -> index {
    affine.yield %a : index
  } else {
    affine.yield %b : index
  }
  affine.if affine_set<() : (1 == 0)>() {
    "never.runs"() : () -> ()
  }
  affine.if affine_set<(d0) : (d0 >= 0)>(%a) {
    "may.run"() : () -> ()
  } else {
  }
  return %chosen : index
}

func.func @splits(%a: index, %b: index, %c: index, %n: index) {
  %joined = affine.linearize_index disjoint [%a, %b, %c] by (2, %n, 12) : index
  %same:2 = affine.delinearize_index %joined into (12) : index, index
  %finer:4 = affine.delinearize_index %joined into (2, %n, 3, 4) : index, index, index, index
  %ones:3 = affine.delinearize_index %a into (4, 1, 8) : index, index, index
  "use.all"(%same#0, %same#1, %finer#1, %finer#3, %ones#1, %ones#2) : (index, index, index, index, index, index) -> ()
  return
}

func.func @joins(%a: index, %b: index, %n: index) {
  %c0 = arith.constant 0 : index
  %p:3 = affine.delinearize_index %a into (2, %n, 4) : index, index, index
  %tail = affine.linearize_index [%b, %p#1, %p#2] by (5, %n, 4) : index
  %q:2 = affine.delinearize_index %b into (8) : index, index
  %whole = affine.linearize_index [%q#0, %q#1] by (8) : index
  %zeros = affine.linearize_index [%c0, %a, %c0, %b] by (7, 3, 1, 5) : index
  "use.all"(%tail, %p#2, %whole, %zeros) : (index, index, index, index) -> ()
  return
}
