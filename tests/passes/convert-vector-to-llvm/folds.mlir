// TEXT-OF-MLIR-OPT: --convert-vector-to-llvm

!row = vector<4xf32>
!tile = vector<2x4xf32>

func.func @extractions(%t: !tile, %r: !row, %x: f32)
    -> (f32, !row, f32, f32, f32, f32, f32, vector<2xf32>) {
  %inserted = vector.insert %r, %t[0] : !row into !tile
  %turned = vector.transpose %inserted, [1, 0] : !tile to vector<4x2xf32>
  %a = vector.extract %turned[3, 1] : f32 from vector<4x2xf32>
  %b = vector.extract %inserted[0] : !row from !tile
  %stretched = vector.broadcast %r : !row to !tile
  %c = vector.extract %stretched[1, 2] : f32 from !tile
  %flat = vector.shape_cast %t : !tile to vector<8xf32>
  %d = vector.extract %flat[6] : f32 from vector<8xf32>
  %mixed = vector.shuffle %r, %r [7, 1] : !row, !row
  %e = vector.extract %mixed[0] : f32 from vector<2xf32>
  %pair = vector.from_elements %x, %a : vector<2xf32>
  %f = vector.extract %pair[0] : f32 from vector<2xf32>
  %patched = vector.insert_strided_slice %pair, %r {offsets = [1], strides = [1]} : vector<2xf32> into !row
  %g = vector.extract %patched[2] : f32 from !row
  %h = vector.extract_strided_slice %patched {offsets = [1], sizes = [2], strides = [1]} : !row to vector<2xf32>
  return %a, %b, %c, %d, %e, %f, %g, %h : f32, !row, f32, f32, f32, f32, f32, vector<2xf32>
}

func.func @constants()
    -> (vector<2xi8>, vector<2x2xi8>, vector<3xi8>, vector<2x1xi8>, vector<1xi32>) {
  %t = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %nine = arith.constant 9 : i8
  %one = arith.constant 1 : index
  %a = vector.extract %t[%one] : vector<2xi8> from vector<2x2xi8>
  %b = vector.insert %nine, %t[0, 1] : i8 into vector<2x2xi8>
  %c = vector.shuffle %a, %a [1, 2, 2] : vector<2xi8>, vector<2xi8>
  %d = vector.extract_strided_slice %t {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : vector<2x2xi8> to vector<2x1xi8>
  %nines = vector.broadcast %nine : i8 to vector<4xi8>
  %e = vector.bitcast %nines : vector<4xi8> to vector<1xi32>
  return %a, %b, %c, %d, %e : vector<2xi8>, vector<2x2xi8>, vector<3xi8>, vector<2x1xi8>, vector<1xi32>
}
