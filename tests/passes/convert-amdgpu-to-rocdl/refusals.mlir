// RUN: mlir-lens opt --convert-amdgpu-to-rocdl=chipset=gfx942 --split-input-file --verify-diagnostics %s

func.func @supported(%x: f8E5M2FNUZ) -> f32 {
  %r = amdgpu.ext_packed_fp8 %x[0] : f8E5M2FNUZ to f32
  return %r : f32
}

// -----

func.func @too_old(%x: f32) -> f32 {
  // expected-error @below {{needs a chip from gfx950 on, and the target is gfx942}}
  %r = amdgpu.permlane_swap %x 16 : f32
  return %r : f32
}

// -----

func.func @other_format(%x: f8E5M2) -> f32 {
  // expected-error @below {{gfx942 has no instructions for 'f8E5M2'}}
  %r = amdgpu.ext_packed_fp8 %x[0] : f8E5M2 to f32
  return %r : f32
}

// -----

func.func @too_wide(%m: memref<64xf32>, %i: i32) -> vector<8xf32> {
  // expected-error @below {{a buffer access moves at most 128 bits}}
  %r = amdgpu.raw_buffer_load %m[%i] : memref<64xf32>, i32 -> vector<8xf32>
  return %r : vector<8xf32>
}
