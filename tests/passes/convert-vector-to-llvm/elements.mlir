// TEXT-OF-MLIR-OPT: --convert-vector-to-llvm

!row = vector<4xf32>
!tile = vector<2x4xf32>
!bits = vector<4xi1>

func.func @positions(%t: !tile, %r: !row, %x: f32, %i: index, %z: vector<f32>)
    -> (f32, !tile, !tile, f32, vector<2x2xf32>) {
  %a = vector.extract %t[1, %i] : f32 from !tile
  %b = vector.insert %x, %t[0, 2] : f32 into !tile
  %c = vector.insert %r, %t[1] : !row into !tile
  %d = vector.extract %z[] : f32 from vector<f32>
  %e:8 = vector.to_elements %t : !tile
  %f = vector.from_elements %x, %e#5, %e#0, %x : vector<2x2xf32>
  return %a, %b, %c, %d, %f : f32, !tile, !tile, f32, vector<2x2xf32>
}

func.func @broadcasts(%x: f32, %r: !row, %column: vector<2x1xf32>)
    -> (!tile, !tile, !tile, vector<f32>, vector<3xindex>) {
  %a = vector.broadcast %x : f32 to !tile
  %b = vector.broadcast %r : !row to !tile
  %c = vector.broadcast %column : vector<2x1xf32> to !tile
  %d = vector.broadcast %x : f32 to vector<f32>
  %e = vector.step : vector<3xindex>
  return %a, %b, %c, %d, %e : !tile, !tile, !tile, vector<f32>, vector<3xindex>
}

func.func @shuffles(%t: !tile, %r: !row, %p: vector<2xf32>)
    -> (vector<3xf32>, !tile, vector<2x8xf32>, vector<2x2xf32>, vector<2x2xf32>, vector<2x8xi16>) {
  %a = vector.shuffle %r, %p [5, 0, 3] : !row, vector<2xf32>
  %b = vector.shuffle %t, %t [3, 0] : !tile, !tile
  %c = vector.interleave %t, %t : !tile -> vector<2x8xf32>
  %d:2 = vector.deinterleave %t : !tile -> vector<2x2xf32>
  %e = vector.bitcast %t : !tile to vector<2x8xi16>
  return %a, %b, %c, %d#0, %d#1, %e : vector<3xf32>, !tile, vector<2x8xf32>, vector<2x2xf32>, vector<2x2xf32>, vector<2x8xi16>
}

func.func @reshapes(%t: !tile, %u: vector<2x3xf32>)
    -> (vector<4x2xf32>, vector<3x2xf32>, vector<4x2xf32>, vector<1x2xf32>, !tile) {
  %a = vector.shape_cast %t : !tile to vector<4x2xf32>
  %b = vector.shape_cast %u : vector<2x3xf32> to vector<3x2xf32>
  %c = vector.transpose %t, [1, 0] : !tile to vector<4x2xf32>
  %d = vector.extract_strided_slice %t {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : !tile to vector<1x2xf32>
  %e = vector.insert_strided_slice %u, %t {offsets = [0, 1], strides = [1, 1]} : vector<2x3xf32> into !tile
  return %a, %b, %c, %d, %e : vector<4x2xf32>, vector<3x2xf32>, vector<4x2xf32>, vector<1x2xf32>, !tile
}

func.func @scalable(%s: vector<[4]xf32>, %t: vector<2x[4]xf32>, %n: index)
    -> (vector<[8]xf32>, vector<2x[2]xf32>, vector<[8]xf32>, vector<[2]xf32>, vector<[2]xf32>, vector<[4]xindex>, vector<[4]xi1>, index) {
  %a = vector.shape_cast %t : vector<2x[4]xf32> to vector<[8]xf32>
  %b = vector.shape_cast %s : vector<[4]xf32> to vector<2x[2]xf32>
  %c = vector.interleave %s, %s : vector<[4]xf32> -> vector<[8]xf32>
  %d:2 = vector.deinterleave %s : vector<[4]xf32> -> vector<[2]xf32>
  %e = vector.step : vector<[4]xindex>
  %f = vector.create_mask %n : vector<[4]xi1>
  %g = vector.vscale
  return %a, %b, %c, %d#0, %d#1, %e, %f, %g : vector<[8]xf32>, vector<2x[2]xf32>, vector<[8]xf32>, vector<[2]xf32>, vector<[2]xf32>, vector<[4]xindex>, vector<[4]xi1>, index
}

func.func @printing(%x: f16, %b: i1, %i: index) {
  vector.print %x : f16 punctuation <comma>
  vector.print %b : i1
  vector.print %i : index punctuation <no_punctuation>
  vector.print str "one"
  vector.print str "two"
  return
}
