// TEXT-OF-MLIR-OPT: --gpu-to-llvm

func.func @round_trip(%host: memref<?x4x?xf32>, %n: index, %x: f32, %h: i16, %device: i32) {
  gpu.set_default_device %device
  %any = memref.cast %host : memref<?x4x?xf32> to memref<*xf32>
  gpu.host_register %any : memref<*xf32>
  %start = gpu.wait async
  %buffer, %t0 = gpu.alloc async [%start] (%n, %n) : memref<?x4x?xf32>
  %shared = gpu.alloc host_shared () : memref<8xi16>
  %t1 = gpu.memset async [%t0] %buffer, %x : memref<?x4x?xf32>, f32
  %t2 = gpu.memset async [%t1] %shared, %h : memref<8xi16>, i16
  %other = gpu.wait async
  %joined = gpu.wait async [%t1, %other]
  %t3 = gpu.memcpy async [%joined] %host, %buffer : memref<?x4x?xf32>, memref<?x4x?xf32>
  %t4 = gpu.dealloc async [%t3] %buffer : memref<?x4x?xf32>
  gpu.wait [%t4, %t2]
  gpu.host_unregister %any : memref<*xf32>
  return
}

// -----

func.func @what_stays(%a: memref<4xf64>, %b: memref<4xf64, 1>, %x: f64, %event: !gpu.async.token) {
  gpu.memcpy %a, %b : memref<4xf64>, memref<4xf64, 1>
  %start = gpu.wait async [%event]
  %t0 = gpu.memcpy async [%start] %a, %b : memref<4xf64>, memref<4xf64, 1>
  %t1 = gpu.memset async [%t0] %a, %x : memref<4xf64>, f64
  gpu.wait [%t1]
  return
}

// -----

func.func @vectors(%m: memref<8xf32>, %i: index, %x: f32) -> vector<2x1xf32> {
  %v = vector.transfer_read %m[%i], %x {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
  %w = arith.addf %v, %v : vector<4xf32>
  vector.transfer_write %w, %m[%i] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  %y = arith.negf %x : f32
  %pair = vector.from_elements %x, %y : vector<2x1xf32>
  return %pair : vector<2x1xf32>
}
