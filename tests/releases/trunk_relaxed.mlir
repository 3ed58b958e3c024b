// ACCEPTED: trunk
func.func @scaled(%a: tensor<64xf8E5M2>, %scales: tensor<2xf8E8M0FNU>, %b: tensor<64xi8>, %scale: tensor<f16>,
                  %sum: tensor<f32>) {
  %0 = linalg.scaled_contract
    indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k floordiv 32)>, affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>, affine_map<(k) -> ()>]
    ins(%a, %scales, %b, %scale : tensor<64xf8E5M2>, tensor<2xf8E8M0FNU>, tensor<64xi8>, tensor<f16>)
    outs(%sum : tensor<f32>) -> tensor<f32>
  return
}

// -----
// ACCEPTED: trunk
func.func @float_reductions(%v: vector<4xf32>) {
  %0 = vector.reduction <maximumnumf>, %v : vector<4xf32> into f32
  return
}

// -----
// ACCEPTED: trunk
func.func @flushed_halves(%h2: vector<2xf16>) {
  %0 = nvvm.addf %h2, %h2 ftz = true : vector<2xf16>
  return
}

// -----
// ACCEPTED: trunk
func.func @bytes_rounded_to_zero(%f: f32) {
  %0 = nvvm.convert.f32x2.to.f8x2 %f, %f rnd = <rz> sat = <satfinite> : i16(f8E4M3FN)
  return
}

// -----
// ACCEPTED: trunk
func.func @same_width(%x: bf16) {
  %0 = spirv.FConvert %x : bf16 to f16
  return
}
