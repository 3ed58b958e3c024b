// RUN: mlir-lens opt --convert-gpu-to-spirv --split-input-file %s | FileCheck %s

// CHECK: spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|UniformMemory|WorkgroupMemory>
gpu.module @vulkan [#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>] {
  func.func @orders_buffers_too() {
    gpu.barrier
    return
  }
}

// -----

// CHECK: spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory|CrossWorkgroupMemory>
gpu.module @opencl [#spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses], []>, #spirv.resource_limits<>>] {
  func.func @orders_buffers_too() {
    gpu.barrier
    return
  }
}
