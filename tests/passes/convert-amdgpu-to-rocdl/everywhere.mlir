// TEXT-OF-MLIR-OPT: --convert-amdgpu-to-rocdl=chipset=gfx908
// TEXT-OF-MLIR-OPT: --convert-amdgpu-to-rocdl=chipset=gfx942
// TEXT-OF-MLIR-OPT: --convert-amdgpu-to-rocdl=chipset=gfx1030
// TEXT-OF-MLIR-OPT: --convert-amdgpu-to-rocdl=chipset=gfx1100
// TEXT-OF-MLIR-OPT: --convert-amdgpu-to-rocdl=chipset=gfx1201
// SAME-AS-MLIR-OPT: --convert-amdgpu-to-rocdl=chipset=gfx1250

!any = memref<?x8xf32, strided<[?, 1], offset: ?>>
!fat = memref<?xf32, #amdgpu.address_space<fat_raw_buffer>>

func.func @buffers(%m: !any, %s: memref<4x8xf16>, %i: i32, %pair: vector<2xf16>, %h: f16)
    -> (vector<2xf32>, vector<8xf16>, f16) {
  %a = amdgpu.raw_buffer_load {indexOffset = 2 : i32} %m[%i, %i] sgprOffset %i : !any, i32, i32 -> vector<2xf32>
  %b = amdgpu.raw_buffer_load %s[%i, %i] : memref<4x8xf16>, i32, i32 -> vector<8xf16>
  amdgpu.raw_buffer_store %pair -> %s[%i, %i] : vector<2xf16> -> memref<4x8xf16>, i32, i32
  amdgpu.raw_buffer_atomic_fadd {boundsCheck = false} %pair -> %s[%i, %i] : vector<2xf16> -> memref<4x8xf16>, i32, i32
  %c = amdgpu.raw_buffer_atomic_cmpswap %h, %h -> %s[%i, %i] : f16 -> memref<4x8xf16>, i32, i32
  return %a, %b, %c : vector<2xf32>, vector<8xf16>, f16
}

func.func @fat_pointers(%m: memref<?xf32>, %n: i64, %stride: i14)
    -> (!fat, !fat) {
  %a = amdgpu.fat_raw_buffer_cast %m validBytes(%n) cacheSwizzleStride(%stride) : memref<?xf32> to !fat
  %b = amdgpu.fat_raw_buffer_cast %m resetOffset : memref<?xf32> to !fat
  return %a, %b : !fat, !fat
}

func.func @waits() {
  amdgpu.lds_barrier
  amdgpu.sched_barrier allow = <valu|salu>
  amdgpu.memory_counter_wait load(20) store(2) ds(3)
  amdgpu.memory_counter_wait exp(4)
  return
}

func.func @lanes(%h: f16, %d: f64, %v: vector<4xf16>)
    -> (f16, f64, vector<4xf16>) {
  %a = amdgpu.dpp %h %h row_shl(1 : i32) : f16
  %b = amdgpu.dpp %d %d quad_perm([1 : i32, 0 : i32, 3 : i32, 2 : i32]) {bound_ctrl = true} : f64
  %c = amdgpu.swizzle_bitmode %v 1 2 4 : vector<4xf16>
  return %a, %b, %c : f16, f64, vector<4xf16>
}
