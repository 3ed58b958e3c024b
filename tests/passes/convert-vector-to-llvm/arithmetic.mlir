// TEXT-OF-MLIR-OPT: --convert-vector-to-llvm
// TEXT-OF-MLIR-OPT: --convert-vector-to-llvm=reassociate-fp-reductions

!row = vector<4xf32>
!tile = vector<2x4xf32>
!bits = vector<4xi1>

func.func @integers(%v: vector<4xi32>, %start: i32)
    -> (i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %add = vector.reduction <add>, %v, %start : vector<4xi32> into i32
  %mul = vector.reduction <mul>, %v, %start : vector<4xi32> into i32
  %and = vector.reduction <and>, %v, %start : vector<4xi32> into i32
  %or = vector.reduction <or>, %v, %start : vector<4xi32> into i32
  %xor = vector.reduction <xor>, %v, %start : vector<4xi32> into i32
  %minsi = vector.reduction <minsi>, %v, %start : vector<4xi32> into i32
  %maxsi = vector.reduction <maxsi>, %v, %start : vector<4xi32> into i32
  %minui = vector.reduction <minui>, %v, %start : vector<4xi32> into i32
  %maxui = vector.reduction <maxui>, %v, %start : vector<4xi32> into i32
  return %add, %mul, %and, %or, %xor, %minsi, %maxsi, %minui, %maxui : i32, i32, i32, i32, i32, i32, i32, i32, i32
}

func.func @floats(%v: !row, %start: f32)
    -> (f32, f32, f32, f32, f32, f32) {
  %add = vector.reduction <add>, %v, %start : vector<4xf32> into f32
  %mul = vector.reduction <mul>, %v, %start : vector<4xf32> into f32
  %minnumf = vector.reduction <minnumf>, %v, %start : vector<4xf32> into f32
  %maxnumf = vector.reduction <maxnumf>, %v, %start : vector<4xf32> into f32
  %minimumf = vector.reduction <minimumf>, %v, %start : vector<4xf32> into f32
  %maximumf = vector.reduction <maximumf>, %v, %start : vector<4xf32> into f32
  return %add, %mul, %minnumf, %maxnumf, %minimumf, %maximumf : f32, f32, f32, f32, f32, f32
}

func.func @masked_integers(%v: vector<4xi32>, %k: !bits)
    -> (i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %add = vector.mask %k { vector.reduction <add>, %v : vector<4xi32> into i32 } : !bits -> i32
  %mul = vector.mask %k { vector.reduction <mul>, %v : vector<4xi32> into i32 } : !bits -> i32
  %and = vector.mask %k { vector.reduction <and>, %v : vector<4xi32> into i32 } : !bits -> i32
  %or = vector.mask %k { vector.reduction <or>, %v : vector<4xi32> into i32 } : !bits -> i32
  %xor = vector.mask %k { vector.reduction <xor>, %v : vector<4xi32> into i32 } : !bits -> i32
  %minsi = vector.mask %k { vector.reduction <minsi>, %v : vector<4xi32> into i32 } : !bits -> i32
  %maxsi = vector.mask %k { vector.reduction <maxsi>, %v : vector<4xi32> into i32 } : !bits -> i32
  %minui = vector.mask %k { vector.reduction <minui>, %v : vector<4xi32> into i32 } : !bits -> i32
  %maxui = vector.mask %k { vector.reduction <maxui>, %v : vector<4xi32> into i32 } : !bits -> i32
  return %add, %mul, %and, %or, %xor, %minsi, %maxsi, %minui, %maxui : i32, i32, i32, i32, i32, i32, i32, i32, i32
}

func.func @masked_floats(%v: !row, %k: !bits)
    -> (f32, f32, f32, f32) {
  %add = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : !bits -> f32
  %mul = vector.mask %k { vector.reduction <mul>, %v : vector<4xf32> into f32 } : !bits -> f32
  %minnumf = vector.mask %k { vector.reduction <minnumf>, %v : vector<4xf32> into f32 } : !bits -> f32
  %maxnumf = vector.mask %k { vector.reduction <maxnumf>, %v : vector<4xf32> into f32 } : !bits -> f32
  return %add, %mul, %minnumf, %maxnumf : f32, f32, f32, f32
}

func.func @products(%t: !tile, %r: !row, %p: vector<2xf32>, %x: f32, %k: vector<2x4xi1>)
    -> (!tile, !tile, !row, !tile) {
  %a = vector.fma %t, %t, %t : !tile
  %b = vector.outerproduct %p, %r, %t : vector<2xf32>, !row
  %c = vector.outerproduct %r, %x : !row, f32
  %d = vector.mask %k { vector.outerproduct %p, %r, %t {kind = #vector.kind<maxnumf>} : vector<2xf32>, !row } : vector<2x4xi1> -> !tile
  return %a, %b, %c, %d : !tile, !tile, !row, !tile
}

func.func @contractions(%t: !tile, %r: !row, %p: vector<2xf32>, %s: vector<2x2xf32>, %x: f32, %k: vector<2x4xi1>)
    -> (!tile, vector<2xf32>, f32, vector<2xf32>) {
  %matrices = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]} %s, %t, %t : vector<2x2xf32>, !tile into !tile
  %batch = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]} %t, %t, %p : !tile, !tile into vector<2xf32>
  %scalar = vector.contract {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]} %t, %t, %x : !tile, !tile into f32
  %masked = vector.mask %k { vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]} %t, %r, %p : !tile, !row into vector<2xf32> } : vector<2x4xi1> -> vector<2xf32>
  return %matrices, %batch, %scalar, %masked : !tile, vector<2xf32>, f32, vector<2xf32>
}
