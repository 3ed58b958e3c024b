#vulkan = #spirv.target_env<#spirv.vce<v1.3, [Shader, Float64], []>, #spirv.resource_limits<>>
gpu.module @declared [#vulkan] {  // ^
  func.func @helper(%x: f64) -> f64 {
    %y = math.exp %x : f64  // ! unsupported-on-target
    return %y : f64
  }
  gpu.func @said_only_in_the_helper(%x: f64) kernel {
    %y = func.call @helper(%x) : (f64) -> f64
    gpu.return
  }
  gpu.func @wide(%n: i64) kernel {  // ! unsupported-on-target
    gpu.return
  }
  memref.global "private" @table : memref<4xf32> = dense<1.0>
  gpu.func @reads_a_table() kernel {
    %table = memref.get_global @table : memref<4xf32>  // ! unsupported-on-target
    gpu.return
  }
  gpu.func @fine(%x: f64) kernel {
    %y = math.sqrt %x : f64
    gpu.return
  }
  gpu.func @unknown(%x: f64) kernel {
    %y = "mine.op"(%x) : (f64) -> f64
    gpu.return
  }
}
gpu.module @for_any_target {
  gpu.func @kernel(%x: f64) kernel {
    %y = math.exp %x : f64
    gpu.return
  }
}

// -----
// Before SPIR-V 1.2 the host cannot set a block size, so a launch must give it.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @launched() kernel {
      gpu.return
    }
    gpu.func @of_no_size() kernel {  // ! unsupported-on-target
      gpu.return
    }
  }
  func.func @host() {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@launched blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
    return
  }
}

// -----
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int64], []>, #spirv.resource_limits<>>} {
  spirv.func @count(%x: i64) "None" {
    %y = spirv.BitCount %x : i64  // ! unsupported-on-target
    spirv.Return
  }
  spirv.func @said_once(%x: f32) "None" {
    %y = spirv.IsFinite %x : f32  // ! missing-capability
    spirv.Return
  }
}
