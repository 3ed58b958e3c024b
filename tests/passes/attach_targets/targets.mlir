// TEXT-OF-MLIR-OPT: --nvvm-attach-target
// TEXT-OF-MLIR-OPT: --nvvm-attach-target='module=^sc chip=sm_90a features=+ptx80 O=3 fast ftz l=a.bc,b.bc ptxas-cmd-options="-v --warn-on-spills"'
// TEXT-OF-MLIR-OPT: --rocdl-attach-target='module=duc chip=gfx90a' --nvvm-attach-target=chip=sm_80
// TEXT-OF-MLIR-OPT: --rocdl-attach-target='abi=500 wave64=false fast daz finite-only unsafe-math correct-sqrt=false'
// TEXT-OF-MLIR-OPT: --spirv-attach-target
// TEXT-OF-MLIR-OPT: --spirv-attach-target='ver=v1.3 caps=Shader,NoSuch,Float16 exts=SPV_KHR_16bit_storage client_api=Vulkan vendor=AMD device_type=DiscreteGPU device_id=7'

gpu.module @scan {
}
gpu.module @reduce [#nvvm.target] {
}
module @nested {
  gpu.module @inner {
  }
}
