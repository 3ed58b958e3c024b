// RUN: mlir-lens opt --pass-pipeline=builtin.module(gpu.module(gpu.func(gpu-promote-workgroup-memory))) %s | FileCheck %s

// mlir-opt leaves the view in the old memory space, and cannot promote in a function of several blocks.
// CHECK: workgroup(%[[COPY:.*]] : memref<8xf32, #gpu.address_space<workgroup>>)
// CHECK: gpu.barrier
// CHECK: memref.subview %[[COPY]]{{.*}} to memref<4xf32, strided<[1]>, #gpu.address_space<workgroup>>
// CHECK: gpu.barrier
// CHECK: memref.load %[[COPY]]
gpu.module @kernels {
  gpu.func @view(%data: memref<8xf32> {gpu.promote_workgroup}, %x: f32, %i: index) kernel {
    %half = memref.subview %data[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
    cf.br ^work
  ^work:
    memref.store %x, %half[%i] : memref<4xf32, strided<[1]>>
    gpu.return
  }
}
