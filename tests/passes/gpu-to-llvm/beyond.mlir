// RUN: mlir-lens opt --gpu-to-llvm %s | FileCheck %s

// CHECK-LABEL: @in_an_address_space
// CHECK: %[[MEMORY:.*]] = llvm.call @mgpuMemAlloc
// CHECK: llvm.addrspacecast %[[MEMORY]] : !llvm.ptr to !llvm.ptr<1>
// CHECK: %[[GENERIC:.*]] = llvm.addrspacecast %{{.*}} : !llvm.ptr<1> to !llvm.ptr
// CHECK: llvm.call @mgpuMemFree(%[[GENERIC]]
func.func @in_an_address_space(%t0: !gpu.async.token) {
  %buffer, %t1 = gpu.alloc async [%t0] () : memref<4xf32, 1>
  %t2 = gpu.dealloc async [%t1] %buffer : memref<4xf32, 1>
  return
}

// CHECK-LABEL: @strided_target
// CHECK: gpu.memcpy
func.func @strided_target(%t0: !gpu.async.token, %to: memref<4xf32, strided<[2]>>, %from: memref<4xf32>) {
  %t1 = gpu.memcpy async [%t0] %to, %from : memref<4xf32, strided<[2]>>, memref<4xf32>
  return
}
