// TEXT-OF-MLIR-OPT: --gpu-async-region

func.func private @host_work()

func.func @chain(%host: memref<8xf32>, %zero: f32, %again: i1) {
  %device = gpu.alloc () : memref<8xf32>
  gpu.memset %device, %zero : memref<8xf32>, f32
  %pure = arith.addf %zero, %zero : f32
  gpu.memset %device, %pure : memref<8xf32>, f32
  call @host_work() : () -> ()
  scf.if %again {
    gpu.memcpy %host, %device : memref<8xf32>, memref<8xf32>
  }
  %own = gpu.wait async
  %copied = gpu.memcpy async [%own] %host, %device : memref<8xf32>, memref<8xf32>
  gpu.dealloc %device : memref<8xf32>
  gpu.wait
  return
}

func.func @tasks(%device: memref<8xf32>, %zero: f32) {
  %first = "async.execute"() <{operandSegmentSizes = array<i32: 0, 0>}> ({
    gpu.memset %device, %zero : memref<8xf32>, f32
    async.yield
  }) : () -> !async.token
  %idle = "async.execute"(%first) <{operandSegmentSizes = array<i32: 1, 0>}> ({
    async.yield
  }) : (!async.token) -> !async.token
  %second = "async.execute"(%idle) <{operandSegmentSizes = array<i32: 1, 0>}> ({
    gpu.memset %device, %zero : memref<8xf32>, f32
    async.yield
  }) : (!async.token) -> !async.token
  "async.await"(%second) : (!async.token) -> ()
  return
}

func.func @fork(%device: memref<8xf32>, %zero: f32) {
  %root = "async.execute"() <{operandSegmentSizes = array<i32: 0, 0>}> ({
    gpu.memset %device, %zero : memref<8xf32>, f32
    async.yield
  }) : () -> !async.token
  %left = "async.execute"(%root) <{operandSegmentSizes = array<i32: 1, 0>}> ({
    gpu.memset %device, %zero : memref<8xf32>, f32
    async.yield
  }) : (!async.token) -> !async.token
  %right = "async.execute"(%root) <{operandSegmentSizes = array<i32: 1, 0>}> ({
    gpu.dealloc %device : memref<8xf32>
    func.call @host_work() : () -> ()
    async.yield
  }) : (!async.token) -> !async.token
  "async.await"(%right) : (!async.token) -> ()
  return
}
