func.func @async_without_name(%t: !gpu.async.token) {
  // expected-error @below {{custom op 'gpu.wait' needs to be named when marked 'async'}}
  gpu.wait async [%t]
  return
}

// -----

func.func @dependency_is_no_token(%t: i32) {
  // expected-error @below {{'gpu.wait' op operand #0 must be variadic of async token type, but got 'i32'}}
  "gpu.wait"(%t) : (i32) -> ()
  return
}

// -----

func.func @launch_without_threads(%n: index) {
  // expected-error @below {{custom op 'gpu.launch' expected 'threads'}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) {
    gpu.terminator
  }
  return
}

// -----

func.func @launch_ends_in_yield(%n: index) {
  // expected-note @below {{in 'gpu.launch' body region}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    // expected-error @below {{expected 'gpu.terminator' or a terminator with successors}}
    gpu.yield
  }
  return
}

// -----

func.func @launch_in_nested_module(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             // expected-error @below {{custom op 'gpu.launch' invalid kind of attribute specified}}
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) module(@a::@b) {
    gpu.terminator
  }
  return
}

// -----

func.func @launch_with_misplaced_buffer(%n: index) {
  // expected-error @below {{'gpu.launch' op expected memory space private in attribution}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) private(%own : memref<1xf32, #gpu.address_space<workgroup>>) {
    gpu.terminator
  }
  return
}

// -----

func.func @launch_without_ids(%n: index) {
  // expected-error @below {{'gpu.launch' op unexpected number of region arguments}}
  "gpu.launch"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({
    gpu.terminator
  }) : (index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @launch_with_part_of_a_cluster(%n: index) {
  // expected-error @below {{'gpu.launch' op cluster size must be all present}}
  "gpu.launch"(%n, %n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 1, 0, 0>}> ({
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index, %i4: index, %i5: index, %i6: index, %i7: index, %i8: index, %i9: index, %i10: index, %i11: index):
    gpu.terminator
  }) : (index, index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @outside_a_container(%n: index) {
  // expected-error @below {{'gpu.launch_func' op expected the closest surrounding module to have the 'gpu.container_module' attribute}}
  gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----

module attributes {gpu.container_module} {
  func.func @no_such_container(%n: index) {
    // expected-error @below {{'gpu.launch_func' op kernel container 'kernels' is undefined}}
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  module @kernels {}
  func.func @container_is_a_plain_module(%n: index) {
    // expected-error @below {{'gpu.launch_func' op kernel module 'kernels' is undefined}}
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {}
  func.func @no_such_kernel(%n: index) {
    // expected-error @below {{'gpu.launch_func' op kernel function '@kernels::@k' is undefined}}
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    // expected-note @below {{see the kernel definition here}}
    builtin.module @k {}
  }
  func.func @kernel_is_no_function(%n: index) {
    // expected-error @below {{'gpu.launch_func' op referenced kernel '@kernels::@k' is not a function}}
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    func.func private @k()
  }
  func.func @function_is_no_kernel(%n: index) {
    // expected-error @below {{'gpu.launch_func' op kernel function is missing the 'gpu.kernel' attribute}}
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%x: f32) kernel {
      gpu.return
    }
  }
  func.func @too_few_arguments(%n: index) {
    // expected-error @below {{'gpu.launch_func' op got 0 kernel operands but expected 1}}
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%x: f32) kernel {
      gpu.return
    }
  }
  func.func @wrong_argument(%n: index) {
    // expected-error @below {{'gpu.launch_func' op type of function argument 0 does not match}}
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.binary @built [#gpu.object<#nvvm.target, "">]
  func.func @mixed_cluster_sizes(%n: index, %w: i32) {
    // expected-error @below {{'gpu.launch_func' op expects types of the cluster dimensions must be the same}}
    "gpu.launch_func"(%n, %n, %n, %n, %n, %n, %n, %n, %w) <{kernel = @built::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0>}>
      : (index, index, index, index, index, index, index, index, i32) -> ()
    return
  }
}

// -----

// expected-error @below {{expected 'gpu.container_module' attribute to be attached to 'builtin.module'}}
func.func private @function_as_container() attributes {gpu.container_module}

// -----

// expected-error @below {{'func.func' op gpu.known_grid_size must be a dense i32 array}}
func.func private @size_is_a_number() attributes {gpu.known_grid_size = 4}

// -----

// expected-error @below {{'func.func' op gpu.known_cluster_size must contain exactly 3 elements}}
func.func private @size_of_two() attributes {gpu.known_cluster_size = array<i32: 4, 4>}

// -----

gpu.module @unnamed_argument {
  // expected-error @below {{custom op 'gpu.func' gpu.func requires named arguments}}
  gpu.func @f(f32) {}
}

// -----

gpu.module @no_body {
  // expected-error @below {{'gpu.func' op expected body with at least one block}}
  gpu.func @f() {}
}

// -----

gpu.module @kernel_with_result {
  // expected-error @below {{'gpu.func' op expected void return type for kernel function}}
  gpu.func @f(%x: f32) -> f32 kernel {
    gpu.return %x : f32
  }
}

// -----

gpu.module @buffer_is_a_scalar {
  // expected-error @below {{'gpu.func' op expected memref type in attribution}}
  gpu.func @f() private(%x : f32) {
    gpu.return
  }
}

// -----

gpu.module @buffer_in_global_memory {
  // expected-error @below {{'gpu.func' op expected memory space workgroup in attribution}}
  gpu.func @f() workgroup(%x : memref<1xf32, #gpu.address_space<global>>) {
    gpu.return
  }
}

// -----

gpu.module @buffer_not_taken {
  // expected-error @below {{'gpu.func' op expected at least 1 arguments to body region}}
  "gpu.func"() <{function_type = () -> ()}> ({
    gpu.return
  }) {sym_name = "f", workgroup_attributions = 1} : () -> ()
}

// -----

gpu.module @body_takes_another_type {
  // expected-error @below {{'gpu.func' op expected body region argument #0 to be of type 'f32', got 'f16'}}
  "gpu.func"() <{function_type = (f32) -> ()}> ({
  ^bb0(%x: f16):
    gpu.return
  }) {sym_name = "f"} : () -> ()
}

// -----

gpu.module @returns_too_little {
  // expected-note @below {{return type declared here}}
  gpu.func @f() -> f32 {
    // expected-error @below {{'gpu.return' op expected 1 result operands}}
    gpu.return
  }
}

// -----

gpu.module @returns_another_type {
  gpu.func @f(%x: f16) -> f32 {
    // expected-error @below {{'gpu.return' op unexpected type `'f16'' for operand #0}}
    gpu.return %x : f16
  }
}

// -----

// expected-error @below {{'gpu.module' op attribute 'targets' failed to satisfy constraint: array of GPU target attributes with at least 1 elements}}
gpu.module @target_is_a_string ["sm_90"] {}

// -----

// expected-error @below {{'gpu.binary' op attribute 'offloadingHandler' failed to satisfy constraint: any attribute with the `OffloadingTranslationAttrTrait` trait.}}
gpu.binary @handler_is_a_target <#nvvm.target> [#gpu.object<#nvvm.target, "">]

// -----

// expected-error @below {{the object index must be positive}}
gpu.binary @negative_index <#gpu.select_object<-1>> [#gpu.object<#nvvm.target, "">]

// -----

// expected-error @below {{the target attribute must be a GPU Target attribute}}
gpu.binary @selects_by_name <#gpu.select_object<"a">> [#gpu.object<#nvvm.target, "">]

// -----

// expected-error @below {{the target attribute must implement or promise the `gpu::TargetAttrInterface`}}
gpu.binary @object_without_target [#gpu.object<unit, "">]

// -----

// expected-error @below {{expected keyword for GPU object format}}
gpu.binary @unknown_format [#gpu.object<#nvvm.target, zip = "">]

// -----

// expected-error @below {{the kernel name can't be empty}}
module attributes {a.nameless = #gpu.kernel_metadata<"", () -> ()>} {}

// -----

// expected-error @below {{all attributes in the array must be a dictionary attribute}}
module attributes {a.bad_argument = #gpu.kernel_metadata<"k", (i1) -> (), arg_attrs = [1]>} {}

// -----

// expected-error @below {{expected all kernels to be uniquely named}}
module attributes {a.twice = #gpu.kernel_table<[#gpu.kernel_metadata<"k", () -> ()>, #gpu.kernel_metadata<"k", (i1) -> ()>]>} {}

// -----

// expected-error @below {{unknown attribute `nothing` in dialect `gpu`}}
module attributes {a.unknown = #gpu.nothing} {}
