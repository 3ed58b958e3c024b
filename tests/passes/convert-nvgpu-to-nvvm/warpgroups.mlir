// TEXT-OF-MLIR-OPT: --convert-nvgpu-to-nvvm

!map = !nvgpu.tensormap.descriptor<tensor = memref<128x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>
!left = !nvgpu.warpgroup.descriptor<tensor = memref<128x64xf16, 3>>
!right = !nvgpu.warpgroup.descriptor<tensor = memref<64x128xf16, 3>>
!sums = !nvgpu.warpgroup.accumulator<fragmented = vector<128x128xf32>>
func.func @product(%map: !map, %a: memref<128x64xf16, 3>, %right: !right, %out: memref<128x128xf32, 3>) {
  %left = nvgpu.warpgroup.generate.descriptor %a, %map : memref<128x64xf16, 3>, !map -> !left
  %zeros = nvgpu.warpgroup.mma.init.accumulator -> !sums
  %sums = nvgpu.warpgroup.mma %left, %right, %zeros {transposeB} : !left, !right, !sums -> !sums
  nvgpu.warpgroup.mma.store %sums, %out : !sums to memref<128x128xf32, 3>
  return
}
