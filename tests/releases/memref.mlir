// ACCEPTED: 19 20 21 22
func.func @f(%m: memref<4xf32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<4xf32> { ^bb0(%a: f32): memref.atomic_yield %a : f32 }
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f(%m: memref<4xf32>, %i: index) {
  %0 = memref.load %m[%i] {alignment = 3} : memref<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21
func.func @f() {
  %0 = memref.alloc() {alignment = 3} : memref<2xf32>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%m: memref<4xf32>, %i: index) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<4xf32> to memref<4xf32>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%m: memref<4xf32>, %i: index) {
  %0 = memref.reinterpret_cast %m to offset: [%i], sizes: [4], strides: [1] : memref<4xf32> to memref<4xf32>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%m: memref<4xf32>, %i: index) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%i] : memref<4xf32> to memref<4xf32>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%m: memref<1x4xf32, strided<[8,1]>>) {
  %0 = memref.cast %m : memref<1x4xf32, strided<[8,1]>> to memref<1x4xf32, strided<[4,1]>>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%m: memref<1x4xf32, strided<[8,1]>>) {
  %0 = memref.cast %m : memref<1x4xf32, strided<[8,1]>> to memref<?x4xf32, strided<[4,1]>>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%m: memref<?x4xf32, strided<[8,1]>>) {
  %0 = memref.cast %m : memref<?x4xf32, strided<[8,1]>> to memref<1x4xf32>
  return
}

// -----
// ACCEPTED: 23
func.func @f(%m: memref<*xf32>) {
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%m: memref<4xf32>) {
  %0 = memref.subview %m[3][4][1] : memref<4xf32> to memref<4xf32, strided<[1], offset: 3>>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%m: memref<4xf32>) {
  %0 = memref.subview %m[4][0][1] : memref<4xf32> to memref<0xf32, strided<[1], offset: 4>>
  return
}

// -----
// ACCEPTED: 20 21 22 23
func.func @f(%m: memref<4xf32>) {
  %0 = memref.subview %m[0][4][0] : memref<4xf32> to memref<4xf32, strided<[0]>>
  return
}

// -----
// ACCEPTED: 19 20
func.func @f(%m: memref<0xf32>) {
  %0 = memref.subview %m[0][0][1] : memref<0xf32> to memref<0xf32, strided<[1]>>
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @f(%m: memref<4xf32>) {
  %0 = memref.assume_alignment %m, 16 : memref<4xf32>
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%m: memref<?xf32>) {
  %0 = memref.expand_shape %m [[0,1]] output_shape [2,4] : memref<?xf32> into memref<?x4xf32>
  return
}
