// ACCEPTED: trunk
func.func @keys_and_values(%p: !llvm.ptr, %v: vector<4xf32>) {
  %0 = llvm.load %p <nontemporal, alignment = 4> {tag} : !llvm.ptr -> f32
  llvm.store %0, %p <alignment = 16, nontemporal = unit> : f32, !llvm.ptr
  %1 = nvgpu.truncf %v <sat = none, relu = true> : vector<4xf32> to vector<4xf16>
  return
}

// -----
// ACCEPTED: trunk
func.func @dictionary(%p: !llvm.ptr) {
  %0 = llvm.load %p <{alignment = 4}> : !llvm.ptr -> f32
  %1 = llvm.load %p <> : !llvm.ptr -> f32
  %2 = bufferization.alloc_tensor() <{memory_space = #gpu.address_space<workgroup>}> : tensor<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22 23 not-trunk
func.func @in_the_attribute_dictionary(%p: !llvm.ptr) {
  %0 = llvm.load %p {alignment = 4} : !llvm.ptr -> f32
  return
}

// -----
// ACCEPTED: 19 20 21 22 23 not-trunk
func.func @in_the_dictionary_of_a_hand_written_form() {
  %0 = bufferization.alloc_tensor() {memory_space = 1} : tensor<4xf32>
  return
}

// -----
// ACCEPTED: not-trunk
func.func @twice(%p: !llvm.ptr) {
  %0 = llvm.load %p <alignment = 4, alignment = 8> : !llvm.ptr -> f32
  return
}

// -----
// ACCEPTED: not-trunk
func.func @unknown_key(%p: !llvm.ptr) {
  %0 = llvm.load %p <aligned = 4> : !llvm.ptr -> f32
  return
}

// -----
// ACCEPTED: not-trunk
func.func @key_of_the_format(%p: !llvm.ptr) {
  %0 = llvm.load %p <{volatile_}> : !llvm.ptr -> f32
  return
}

// -----
// ACCEPTED: not-trunk
func.func @wrong_kind_of_value(%p: !llvm.ptr) {
  %0 = llvm.load %p <alignment = "4"> : !llvm.ptr -> f32
  return
}

// -----
// ACCEPTED: trunk
func.func @enum_attributes() {
  %0 = "gpu.thread_id"() <{dimension = #gpu.dim<y>}> : () -> index
  %1 = gpu.block_id z
  rocdl.sched.barrier valu|salu
  return
}

// -----
// ACCEPTED: 19 20 21 22 23 not-trunk
func.func @old_enum_attribute() {
  %0 = "gpu.thread_id"() <{dimension = #gpu<dim y>}> : () -> index
  return
}

// -----
// ACCEPTED: not-trunk
func.func @unknown_case() {
  %0 = gpu.thread_id w
  return
}

// -----
// ACCEPTED: trunk
module @inner <sym_visibility = "private"> {
  gpu.module "private" @kernels {
  }
}
