// ACCEPTED: 19 20 21 22 23
gpu.module @kernels <#gpu.select_object<1>> [#nvvm.target] attributes {tuned} {
  gpu.func @fill() kernel {
    gpu.return
  }
}

// -----
// ACCEPTED: 19 20 21 22 23
gpu.module @kernels {
  gpu.func @fill() workgroup(%tile: memref<4xf32, 3>) attributes {gpu.kernel} {
    gpu.return
  }
}

// -----
// ACCEPTED: 19
gpu.module @kernels {
  gpu.module_end
}

// -----
// ACCEPTED: 19 20 21 22
gpu.module @kernels {
  gpu.func @fill() attributes {known_block_size = array<i32: 0, 1, 1>} {
    gpu.return
  }
}

// -----
// ACCEPTED: 19 20 21
gpu.module @kernels {
  gpu.func @fill() attributes {gpu.known_cluster_size = 1} {
    gpu.return
  }
}

// -----
// ACCEPTED: 19 20 21 22 23
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @fill() kernel {
      gpu.return
    }
  }
  func.func @run(%n: index, %ready: !gpu.async.token, %stream: i64) {
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----
// ACCEPTED: 23
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @fill() attributes {kernel} {
      gpu.return
    }
  }
  func.func @run(%n: index, %ready: !gpu.async.token, %stream: i64) {
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----
// ACCEPTED: 19 20 21 22
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @fill() kernel {
      gpu.return
    }
  }
  func.func @run(%n: index, %ready: !gpu.async.token, %stream: i64) {
    gpu.launch_func [%ready] <%stream : i64> @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @run(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return
}

// -----
// ACCEPTED: 22 23
func.func @run(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) module(@kernels) function(@fill) {
    gpu.terminator
  }
  return
}

// -----
// ACCEPTED: 23
func.func @run(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) cooperative workgroup(%tile: memref<4xf32, 3>) {
    gpu.terminator
  }
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @run(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  } {kernelFunc = @fill, module = @kernels}
  return
}

// -----
// ACCEPTED: 23
func.func @f() {
  gpu.barrier memfence [#gpu.address_space<workgroup>]
  gpu.barrier memfence [] scope <cluster>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%count: i32) {
  %some = gpu.initialize_named_barrier %count : i32 -> !gpu.named_barrier
  gpu.barrier named(%some : !gpu.named_barrier)
  return
}

// -----
// ACCEPTED:
func.func @f(%some: !gpu.named_barrier) {
  gpu.barrier named(%some : !gpu.named_barrier) scope <subgroup>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%table: memref<4xf32, #gpu.address_space<constant>>) {
  return
}

// -----
// ACCEPTED: 22 23
func.func @f(%a: !gpu.mma_matrix<8x4xf64, "AOp">) {
  return
}

// -----
// ACCEPTED: 21
func.func @f(%x: f32) {
  %offset = arith.constant 1 : i32
  %width = arith.constant 16 : i32
  %y, %valid = gpu.rotate %x, %offset, %width : f32
  return
}

// -----
// ACCEPTED:
func.func @f(%x: f32) {
  %offset = arith.constant 1 : i32
  %width = arith.constant 12 : i32
  %y, %valid = gpu.rotate %x, %offset, %width : f32
  return
}

// -----
// ACCEPTED:
func.func @f(%x: f32) {
  %offset = arith.constant 16 : i32
  %width = arith.constant 16 : i32
  %y, %valid = gpu.rotate %x, %offset, %width : f32
  return
}

// -----
// ACCEPTED:
func.func @f(%x: f32, %n: i32) {
  %y, %valid = gpu.rotate %x, %n, %n : f32
  return
}

// -----
// ACCEPTED: 22 23
func.func @f(%x: f32) {
  %y, %valid = gpu.rotate %x, 1, 16 : f32
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%x: f32) {
  %sum = gpu.subgroup_reduce add %x : (f32) -> f32
  return
}

// -----
// ACCEPTED: 19
func.func @f(%x: f32) {
  %sum = gpu.subgroup_reduce add %x {cluster_size = 3 : i32} : (f32) -> f32
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
gpu.binary @kernels [#gpu.object<#nvvm.target, properties = {O = 3}, assembly = "ret;">]

// -----
// ACCEPTED: 19 20
gpu.module @kernels [#nvvm.target<chip = "sm_10">] {
  gpu.func @fill() {
    gpu.return
  }
}

// -----
// ACCEPTED:
func.func @f(%x: vector<[4]xf32>) {
  %sum = gpu.subgroup_reduce add %x : (vector<[4]xf32>) -> vector<[4]xf32>
  return
}

// -----
// ACCEPTED:
func.func @f(%n: index) {
  "gpu.launch"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({
  ^entry(%block: index):
    gpu.terminator
  }) : (index, index, index, index, index, index) -> ()
  return
}

// -----
// ACCEPTED: 23 not-trunk
func.func @fence_of_nothing_stated() {
  gpu.barrier memfence scope <subgroup>
  return
}
