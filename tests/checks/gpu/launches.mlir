module attributes {gpu.container_module} {
  gpu.module @nvidia [#nvvm.target<chip = "sm_80">] {
    gpu.func @any() kernel {
      gpu.return
    }
    gpu.func @fixed() kernel attributes {known_block_size = array<i32: 128, 1, 1>} {  // ^
      gpu.return
    }
    gpu.func @huge() kernel attributes {known_block_size = array<i32: 64, 32, 1>} {  // ! launch-size
      gpu.return
    }
  }
  gpu.module @amd [#rocdl.target<chip = "gfx90a">] {
    gpu.func @any() kernel {
      gpu.return
    }
  }
  func.func @host(%n: index) {
    %c0 = arith.constant 0 : index  // ^
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %c128 = arith.constant 128 : index  // ^
    %many = arith.constant 70000 : index
    %fits = arith.constant 65536 : i32
    %too_much = arith.constant 200000 : i32
    gpu.launch_func @nvidia::@any blocks in (%many, %n, %c1) threads in (%c128, %c8, %n)
    gpu.launch_func @nvidia::@any blocks in (%c0, %c1, %c1) threads in (%c1, %c1, %c1)  // ! launch-size
    gpu.launch_func @nvidia::@any blocks in (%c1, %c1, %c1) threads in (%c128, %c128, %n)  // ! launch-size
    gpu.launch_func @nvidia::@any blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c128)  // ! launch-size
    gpu.launch_func @nvidia::@any blocks in (%c1, %many, %c1) threads in (%c1, %c1, %c1)  // ! launch-size
    gpu.launch_func @amd::@any blocks in (%c1, %many, %c1) threads in (%c1, %c1, %c128)
    gpu.launch_func @nvidia::@fixed blocks in (%c1, %c1, %c1) threads in (%c128, %n, %c1)
    gpu.launch_func @nvidia::@fixed blocks in (%c1, %c1, %c1) threads in (%c8, %c1, %c1)  // ! launch-size
    gpu.launch_func @nvidia::@any clusters in (%c1, %c1, %c1)  // ! unsupported-on-target
        blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
    gpu.launch_func @nvidia::@any blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) dynamic_shared_memory_size %fits
    gpu.launch_func @nvidia::@any blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  // ! workgroup-memory
        dynamic_shared_memory_size %too_much
    gpu.launch blocks(%a, %b, %c) in (%d = %c1, %e = %c1, %f = %c1)  // ! launch-size
        threads(%x, %y, %z) in (%u = %many, %v = %c1, %w = %c1) {
      gpu.terminator
    }
    // Only NVIDIA's chips forbid this, and nothing says that it is for one.
    gpu.launch blocks(%a, %b, %c) in (%d = %c1, %e = %many, %f = %c1)
        threads(%x, %y, %z) in (%u = %c1, %v = %c1, %w = %c1) {
      gpu.terminator
    }
    return
  }
}

// -----
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.ExecutionMode @main "LocalSize", 32, 32, 1
  spirv.ExecutionMode @main "LocalSize", 32, 0, 1  // ! launch-size
}
