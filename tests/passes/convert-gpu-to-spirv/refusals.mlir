// RUN: mlir-lens opt --convert-gpu-to-spirv --split-input-file --verify-diagnostics %s

// A module with nothing in it is fine.
gpu.module @empty {
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic, GroupNonUniformClustered], []>, #spirv.resource_limits<>>} {
  gpu.module @device {
    func.func @f(%x: f32) {
      // expected-error @below {{cannot have the stride 2}}
      %sum = gpu.subgroup_reduce add %x cluster(size = 4, stride = 2) : (f32) -> f32
      return
    }
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic, GroupNonUniformClustered], []>, #spirv.resource_limits<>>} {
  gpu.module @device {
    func.func @f(%x: f32) {
      // expected-error @below {{cluster size 64 is above the target's subgroup size 32}}
      %sum = gpu.subgroup_reduce add %x cluster(size = 64) : (f32) -> f32
      return
    }
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic, GroupNonUniformClustered], []>, #spirv.resource_limits<>>} {
  gpu.module @device {
    func.func @f(%x: f32) {
      // expected-error @below {{needs the capability GroupNonUniformRotateKHR}}
      %other, %valid = gpu.rotate %x, 1, 32 : f32
      return
    }
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic, GroupNonUniformClustered], []>, #spirv.resource_limits<>>} {
  gpu.module @device {
    func.func @f(%x: i32) {
      // expected-error @below {{its width must be a constant}}
      %other, %valid = gpu.shuffle xor %x, %x, %x : i32
      return
    }
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic, GroupNonUniformClustered], []>, #spirv.resource_limits<>>} {
  gpu.module @device {
    func.func @f(%x: f32) {
      // expected-error @below {{'f64' needs the capability Float64}}
      %wide = arith.extf %x : f32 to f64
      return
    }
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic, GroupNonUniformClustered], []>, #spirv.resource_limits<>>} {
  gpu.module @device {
    func.func @f() {
      // expected-error @below {{only OpenCL can print}}
      gpu.printf "hello"
      return
    }
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic, GroupNonUniformClustered], []>, #spirv.resource_limits<>>} {
  gpu.module @device {
    func.func @f() {
      // expected-error @below {{SPIR-V has no heap}}
      %buffer = memref.alloc() : memref<4xf32>
      return
    }
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic, GroupNonUniformClustered], []>, #spirv.resource_limits<>>} {
  gpu.module @device {
    func.func @f() {
      // expected-error @below {{can hold only SPIR-V ops}}
      "my.op"() : () -> ()
      return
    }
  }
}
