func.func @convert_bf16x2_to_f8x2(%a: vector<2xbf16>) {
  // expected-error @below {{Only 'f8E8M0FNU' type is supported for conversions from bf16x2 to f8x2.}}
  %result = nvvm.convert.bf16x2.to.f8x2 %a : vector<2xbf16> -> i16(f32)
  return
}

// -----

func.func @convert_bf16x2_to_f8x2(%a: vector<2xbf16>) {
  // expected-error @below {{Only RZ and RP rounding modes are supported for conversions from bf16x2 to f8x2.}}
  %result = nvvm.convert.bf16x2.to.f8x2 %a : vector<2xbf16> -> i16(f8E8M0FNU)
  return
}

// -----

func.func @convert_f16x2_to_f8x2(%a: vector<2xf16>) {
  // expected-error @below {{Only 'f8E4M3FN' and 'f8E5M2' types are supported for conversions from f16x2 to f8x2.}}
  %result = nvvm.convert.f16x2.to.f8x2 %a : vector<2xf16> -> i16(f32)
  return
}

// -----

func.func @convert_f32x2_to_bf16x2(%src_hi: f32, %src_lo: f32) {
  // expected-error @below {{Only RN, RZ, and RS rounding modes are supported for conversions from f32x2 to bf16x2.}}
  %result = nvvm.convert.f32x2.to.bf16x2 %src_hi, %src_lo : vector<2xbf16>
  return
}

// -----

func.func @convert_f32x2_to_bf16x2(%src_hi: f32, %src_lo: f32) {
  // expected-error @below {{random_bits is required for RS rounding mode.}}
  %result = nvvm.convert.f32x2.to.bf16x2 %src_hi, %src_lo {rnd = #nvvm.fp_rnd_mode<rs>} : vector<2xbf16>
  return
}

// -----

func.func @convert_f32x2_to_bf16x2(%src_hi: f32, %src_lo: f32, %random_bits: i32) {
  // expected-error @below {{random_bits not supported for RN and RZ rounding modes.}}
  %result = nvvm.convert.f32x2.to.bf16x2 %src_hi, %src_lo, %random_bits {relu = true, rnd = #nvvm.fp_rnd_mode<rn>} : vector<2xbf16>
  return
}

// -----

func.func @convert_f32x2_to_f16x2(%src_hi: f32, %src_lo: f32) {
  // expected-error @below {{Only RN, RZ, and RS rounding modes are supported for conversions from f32x2 to f16x2.}}
  %result = nvvm.convert.f32x2.to.f16x2 %src_hi, %src_lo : vector<2xf16>
  return
}

// -----

func.func @convert_f32x2_to_f16x2(%src_hi: f32, %src_lo: f32) {
  // expected-error @below {{random_bits is required for RS rounding mode.}}
  %result = nvvm.convert.f32x2.to.f16x2 %src_hi, %src_lo {rnd = #nvvm.fp_rnd_mode<rs>} : vector<2xf16>
  return
}

// -----

func.func @convert_f32x2_to_f16x2(%src_hi: f32, %src_lo: f32, %random_bits: i32) {
  // expected-error @below {{random_bits not supported for RN and RZ rounding modes.}}
  %result = nvvm.convert.f32x2.to.f16x2 %src_hi, %src_lo, %random_bits {rnd = #nvvm.fp_rnd_mode<rn>} : vector<2xf16>
  return
}

// -----

func.func @convert_f32x2_to_f4x2(%a: f32, %b: f32) {
  // expected-error @below {{Only 'f4E2M1FN' type is supported for conversions from f32x2 to f4x2.}}
  %result = nvvm.convert.f32x2.to.f4x2 %a, %b : i8(f32)
  return
}

// -----

func.func @convert_f32x2_to_f6x2(%a: f32, %b: f32) {
  // expected-error @below {{Only 'f6E2M3FN' and 'f6E3M2FN' types are supported for conversions from f32x2 to f6x2.}}
  %result = nvvm.convert.f32x2.to.f6x2 %a, %b : i16(f32)
  return
}

// -----

func.func @convert_f32x2_to_f8x2(%a: f32, %b: f32) {
  // expected-error @below {{Only 'f8E4M3FN', 'f8E5M2', and 'f8E8M0FNU' types are supported for conversions from f32x2 to f8x2}}
  %result = nvvm.convert.f32x2.to.f8x2 %a, %b : i16(f32)
  return
}

// -----

func.func @convert_f32x2_to_f8x2(%a: f32, %b: f32) {
  // expected-error @below {{Only RN rounding mode is supported for conversions from f32x2 to 'f8E4M3FN' and 'f8E5M2' types}}
  %result = nvvm.convert.f32x2.to.f8x2 %a, %b : i16(f8E5M2)
  return
}

// -----

func.func @convert_f32x2_to_f8x2(%a: f32, %b: f32) {
  // expected-error @below {{Only RZ and RP rounding modes are supported for conversions from f32x2 to 'f8E8M0FNU' type}}
  %result = nvvm.convert.f32x2.to.f8x2 %a, %b : i16(f8E8M0FNU)
  return
}

// -----

func.func @convert_f32x2_to_f8x2(%a: f32, %b: f32) {
  // expected-error @below {{relu not supported for conversions to 'f8E8M0FNU' type}}
  %result = nvvm.convert.f32x2.to.f8x2 %a, %b {relu = true, rnd = #nvvm.fp_rnd_mode<rp>} : vector<2xi8>(f8E8M0FNU)
  return
}

// -----

func.func @convert_f32x4_to_f4x4(%src: vector<4xf32>, %rbits: i32) {
  // expected-error @below {{Only 'f4E2M1FN' type is supported for conversions from f32x4 to f4x4.}}
  %result = nvvm.convert.f32x4.to.f4x4 %src, %rbits : vector<4xf32> -> i16(f32)
  return
}

// -----

func.func @convert_f32x4_to_f6x4(%src: vector<4xf32>, %rbits: i32) {
  // expected-error @below {{Only 'f6E2M3FN' and 'f6E3M2FN' types are supported for conversions from f32x4 to f6x4.}}
  %result = nvvm.convert.f32x4.to.f6x4 %src, %rbits : vector<4xf32> -> vector<4xi8>(f32)
  return
}

// -----

func.func @convert_f32x4_to_f8x4(%src: vector<4xf32>, %rbits: i32) {
  // expected-error @below {{Only 'f8E4M3FN' and 'f8E5M2' types are supported for conversions from f32x4 to f8x4.}}
  %result = nvvm.convert.f32x4.to.f8x4 %src, %rbits : vector<4xf32> -> vector<4xi8>(f32)
  return
}

// -----

func.func @convert_f4x2_to_f16x2(%src: i8) {
  // expected-error @below {{Only 'f4E2M1FN' type is supported for conversions from f4x2 to f16x2.}}
  %result = nvvm.convert.f4x2.to.f16x2 %src : i8(f32) -> vector<2xf16>
  return
}

// -----

func.func @convert_f6x2_to_f16x2(%src: vector<2xi8>) {
  // expected-error @below {{Only 'f6E2M3FN' and 'f6E3M2FN' types are supported for conversions from f6x2 to f16x2.}}
  %result = nvvm.convert.f6x2.to.f16x2 %src : vector<2xi8>(f32) -> vector<2xf16>
  return
}

// -----

func.func @convert_f8x2_to_bf16x2(%src: vector<2xi8>) {
  // expected-error @below {{Only 'f8E8M0FNU' type is supported for conversions from f8x2 to bf16x2.}}
  %result = nvvm.convert.f8x2.to.bf16x2 %src : vector<2xi8>(f32) -> vector<2xbf16>
  return
}

// -----

func.func @convert_f8x2_to_f16x2(%src: vector<2xi8>) {
  // expected-error @below {{Only 'f8E4M3FN' and 'f8E5M2' types are supported for conversions from f8x2 to f16x2.}}
  %result = nvvm.convert.f8x2.to.f16x2 %src : vector<2xi8>(f32) -> vector<2xf16>
  return
}

// -----

func.func @convert_float_to_tf32(%src: f32) {
  // expected-error @below {{Only {rn,rz,rna} rounding modes supported for ConvertFloatToTF32Op.}}
  %result = nvvm.convert.float.to.tf32 %src
  return
}

// -----

func.func @convert_float_to_tf32(%src: f32) {
  // expected-error @below {{Relu not supported with rna rounding mode.}}
  %result = nvvm.convert.float.to.tf32 %src {relu = true, rnd = #nvvm.fp_rnd_mode<rna>, sat = #nvvm.sat_mode<satfinite>}
  return
}
