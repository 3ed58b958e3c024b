// expected-error @below {{The optimization level must be a number between 0 and 3.}}
gpu.module @kernels [#nvvm.target<O = 4>] {}

// -----

// expected-error @below {{The target triple cannot be empty.}}
gpu.module @kernels [#nvvm.target<triple = "">] {}

// -----

// expected-error @below {{The target chip cannot be empty.}}
gpu.module @kernels [#nvvm.target<chip = "">] {}

// -----

// expected-error @below {{All the elements in the `link` array must be strings.}}
gpu.module @kernels [#nvvm.target<link = ["a.bc", 2]>] {}

// -----

// expected-error @below {{Minimum NVVM target SM version is sm_20}}
gpu.module @kernels [#nvvm.target<chip = "sm_13">] {}

// -----

gpu.module @kernels [#nvvm.target<chip = "sm_80">] {
  func.func @f() {
    // expected-error @below {{'nvvm.cluster.wait' op is not supported on sm_80}}
    nvvm.cluster.wait
    return
  }
}

// -----

gpu.module @kernels [#nvvm.target<chip = "sm_90">] {
  func.func @f() {
    // expected-error @below {{is not supported on sm_90}}
    nvvm.wgmma.fence.aligned
    return
  }
}

// -----

gpu.module @kernels [#nvvm.target<chip = "sm_90a">, #nvvm.target<chip = "sm_100a">] {
  func.func @f() {
    // expected-error @below {{is not supported on sm_100a}}
    nvvm.wgmma.fence.aligned
    return
  }
}

// -----

// expected-error @below {{unknown attribute `chip` in dialect `nvvm`}}
module attributes {a.b = #nvvm.chip} {}

// -----

// expected-error @below {{dialect 'nvvm' provides no type parsing hook}}
func.func private @f(!nvvm.warp)
