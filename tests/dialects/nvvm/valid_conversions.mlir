func.func @convert_bf16x2_to_f8x2(%a: vector<2xbf16>) {
  %result = nvvm.convert.bf16x2.to.f8x2 %a {rnd = #nvvm.fp_rnd_mode<rp>} : vector<2xbf16> -> vector<2xi8>(f8E8M0FNU)
  return
}

func.func @convert_f16x2_to_f8x2(%a: vector<2xf16>) {
  %result = nvvm.convert.f16x2.to.f8x2 %a : vector<2xf16> -> i16(f8E5M2)
  return
}

func.func @convert_f32x2_to_bf16x2(%src_hi: f32, %src_lo: f32) {
  %result = nvvm.convert.f32x2.to.bf16x2 %src_hi, %src_lo {rnd = #nvvm.fp_rnd_mode<rn>} : vector<2xbf16>
  return
}

func.func @convert_f32x2_to_f16x2(%src_hi: f32, %src_lo: f32) {
  %result = nvvm.convert.f32x2.to.f16x2 %src_hi, %src_lo {rnd = #nvvm.fp_rnd_mode<rn>} : vector<2xf16>
  return
}

func.func @convert_f32x2_to_f4x2(%a: f32, %b: f32) {
  %result = nvvm.convert.f32x2.to.f4x2 %a, %b : i8(f4E2M1FN)
  return
}

func.func @convert_f32x2_to_f6x2(%a: f32, %b: f32) {
  %result = nvvm.convert.f32x2.to.f6x2 %a, %b : i16(f6E2M3FN)
  return
}

func.func @convert_f32x2_to_f8x2(%a: f32, %b: f32) {
  %result = nvvm.convert.f32x2.to.f8x2 %a, %b {rnd = #nvvm.fp_rnd_mode<rp>} : vector<2xi8>(f8E8M0FNU)
  return
}

func.func @convert_f32x4_to_f4x4(%src: vector<4xf32>, %rbits: i32) {
  %result = nvvm.convert.f32x4.to.f4x4 %src, %rbits : vector<4xf32> -> i16(f4E2M1FN)
  return
}

func.func @convert_f32x4_to_f6x4(%src: vector<4xf32>, %rbits: i32) {
  %result = nvvm.convert.f32x4.to.f6x4 %src, %rbits : vector<4xf32> -> vector<4xi8>(f6E2M3FN)
  return
}

func.func @convert_f32x4_to_f8x4(%src: vector<4xf32>, %rbits: i32) {
  %result = nvvm.convert.f32x4.to.f8x4 %src, %rbits : vector<4xf32> -> vector<4xi8>(f8E5M2)
  return
}

func.func @convert_f4x2_to_f16x2(%src: i8) {
  %result = nvvm.convert.f4x2.to.f16x2 %src : i8(f4E2M1FN) -> vector<2xf16>
  return
}

func.func @convert_f6x2_to_f16x2(%src: vector<2xi8>) {
  %result = nvvm.convert.f6x2.to.f16x2 %src : vector<2xi8>(f6E2M3FN) -> vector<2xf16>
  return
}

func.func @convert_f8x2_to_bf16x2(%src: vector<2xi8>) {
  %result = nvvm.convert.f8x2.to.bf16x2 %src : vector<2xi8>(f8E8M0FNU) -> vector<2xbf16>
  return
}

func.func @convert_f8x2_to_f16x2(%src: vector<2xi8>) {
  %result = nvvm.convert.f8x2.to.f16x2 %src : vector<2xi8>(f8E5M2) -> vector<2xf16>
  return
}

func.func @convert_float_to_tf32(%src: f32) {
  %result = nvvm.convert.float.to.tf32 %src {rnd = #nvvm.fp_rnd_mode<rn>}
  return
}
