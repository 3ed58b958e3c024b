// TEXT-OF-MLIR-OPT: --convert-amdgpu-to-rocdl=chipset=gfx950

!word = vector<4xf8E4M3FN>
!long = vector<32xf8E5M2>
!sum = vector<4xf32>

func.func @packing(%a: f8E4M3FN, %b: vector<2xf8E5M2>, %f: f32, %old: !word, %i: i32, %q: vector<4xf4E2M1FN>, %one: vector<1xf32>)
    -> (f32, vector<2xf32>, !word, !word, vector<2xf16>, vector<8xf4E2M1FN>, !word) {
  %c = amdgpu.ext_packed_fp8 %a[0] : f8E4M3FN to f32
  %d = amdgpu.ext_packed_fp8 %b[0] : vector<2xf8E5M2> to vector<2xf32>
  %e = amdgpu.packed_trunc_2xfp8 %f, undef into undef[word 1] : f32 to !word
  %g = amdgpu.packed_stoch_round_fp8 %f + %i into %old[1] : f32 to !word into !word
  %h = amdgpu.scaled_ext_packed %q[1], %f : vector<4xf4E2M1FN> to vector<2xf16>
  %j = amdgpu.packed_scaled_trunc %h into undef[1], %f : vector<2xf16> to vector<8xf4E2M1FN>
  %k = amdgpu.packed_scaled_trunc %one into %old[1], %f : vector<1xf32> to !word into !word
  return %c, %d, %e, %g, %h, %j, %k : f32, vector<2xf32>, !word, !word, vector<2xf16>, vector<8xf4E2M1FN>, !word
}

func.func @local_memory(%global: memref<8xf32, 1>, %local: memref<8xf32, 3>, %bytes: memref<64xi8, 3>, %i: index, %f: f32)
    -> (vector<16xi6>, f32) {
  amdgpu.gather_to_lds %global[%i], %local[%i] : vector<4xf32>, memref<8xf32, 1>, memref<8xf32, 3>
  %a = amdgpu.transpose_load %bytes[%i] : memref<64xi8, 3> -> vector<16xi6>
  %b = amdgpu.permlane_swap %f 16 : f32
  return %a, %b : vector<16xi6>, f32
}

func.func @products(%b: vector<4xbf16>, %sum: !sum, %i: vector<8xi8>, %total: vector<4xi32>, %e: !long, %scale: f8E8M0FNU)
    -> (!sum, vector<4xi32>, !sum, !sum) {
  %c = amdgpu.mfma 16x16x16 %b * %b + %sum blgp = bcast_first_32 : vector<4xbf16>, vector<4xbf16>, !sum
  %d = amdgpu.mfma 16x16x32 %i * %i + %total blgp = none : vector<8xi8>, vector<8xi8>, vector<4xi32>
  %f = amdgpu.mfma 16x16x128 %e * %e + %sum blgp = none : !long, !long, !sum
  %g = amdgpu.scaled_mfma 16x16x128 (%scale[0] * %e) * (%scale[0] * %e) + %sum : f8E8M0FNU, !long, f8E8M0FNU, !long, !sum
  return %c, %d, %f, %g : !sum, vector<4xi32>, !sum, !sum
}
