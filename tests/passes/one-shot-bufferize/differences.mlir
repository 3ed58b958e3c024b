// RUN: mlir-lens opt --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops' %s | FileCheck %s

func.func @table() -> tensor<2xf32> {
  %table = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  return %table : tensor<2xf32>
}

// CHECK-LABEL: @writes_to_a_returned_constant
// CHECK: call @table
// CHECK: memref.copy
// CHECK: memref.store
func.func @writes_to_a_returned_constant(%x: f32, %i: index) -> tensor<2xf32> {
  %table = call @table() : () -> tensor<2xf32>
  %changed = tensor.insert %x into %table[%i] : tensor<2xf32>
  return %changed : tensor<2xf32>
}

func.func @twice(%x: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %pair = tensor.from_elements %x, %x : tensor<2xf32>
  return %pair, %pair : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @writes_to_one_of_two_results
// CHECK: call @twice
// CHECK: memref.copy
// CHECK: memref.store
func.func @writes_to_one_of_two_results(%x: f32, %y: f32, %i: index) -> (tensor<2xf32>, tensor<2xf32>) {
  %one, %other = call @twice(%x) : (f32) -> (tensor<2xf32>, tensor<2xf32>)
  %changed = tensor.insert %y into %one[%i] : tensor<2xf32>
  return %changed, %other : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @yields_one_tensor_twice
// CHECK: memref.copy
// CHECK: scf.yield
func.func @yields_one_tensor_twice(%a: tensor<2xf32>, %b: tensor<2xf32>, %x: f32, %i: index, %n: index) -> tensor<2xf32> {
  %results:2 = scf.for %k = %i to %n step %n iter_args(%one = %a, %other = %b) -> (tensor<2xf32>, tensor<2xf32>) {
    %changed = tensor.insert %x into %one[%k] : tensor<2xf32>
    %p = tensor.extract %changed[%i] : tensor<2xf32>
    %q = tensor.extract %other[%k] : tensor<2xf32>
    %new = tensor.from_elements %p, %q : tensor<2xf32>
    scf.yield %new, %new : tensor<2xf32>, tensor<2xf32>
  }
  return %results#0 : tensor<2xf32>
}

// CHECK-LABEL: @writes_in_a_later_block
// CHECK: memref.copy
// CHECK: memref.store
func.func @writes_in_a_later_block(%t: tensor<2xf32>, %x: f32, %i: index) -> (tensor<2xf32>, f32) {
  cf.br ^later
^later:
  %changed = tensor.insert %x into %t[%i] : tensor<2xf32>
  %old = tensor.extract %t[%i] : tensor<2xf32>
  return %changed, %old : tensor<2xf32>, f32
}

// CHECK-LABEL: @writes_in_an_affine_loop
// CHECK: affine.for
// CHECK: memref.copy
// CHECK: memref.store
func.func @writes_in_an_affine_loop(%t: tensor<2xf32>, %x: f32, %first: index, %out: memref<2xf32>) {
  affine.for %i = 0 to 2 {
    %changed = tensor.insert %x into %t[%i] : tensor<2xf32>
    %element = tensor.extract %changed[%first] : tensor<2xf32>
    affine.store %element, %out[%i] : memref<2xf32>
  }
  return
}

// CHECK-LABEL: @writes_to_the_result_of_a_switch
// CHECK: scf.index_switch
// CHECK: memref.copy
// CHECK: memref.store
func.func @writes_to_the_result_of_a_switch(%t: tensor<2xf32>, %x: f32, %i: index) -> (tensor<2xf32>, f32) {
  %same = scf.index_switch %i -> tensor<2xf32>
  default {
    scf.yield %t : tensor<2xf32>
  }
  %changed = tensor.insert %x into %same[%i] : tensor<2xf32>
  %old = tensor.extract %t[%i] : tensor<2xf32>
  return %changed, %old : tensor<2xf32>, f32
}

// CHECK-LABEL: @writes_only_a_diagonal
// CHECK: memref.copy
// CHECK: linalg.generic
func.func @writes_only_a_diagonal(%v: tensor<2xf32>) -> tensor<2x2xf32> {
  %ones = arith.constant dense<1.0> : tensor<2x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%v : tensor<2xf32>) outs(%ones : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<2x2xf32>
  return %result : tensor<2x2xf32>
}

func.func private @takes_rows(%t: tensor<?x?xf32> {bufferization.access = "read"})

// CHECK-LABEL: @passes_rows_that_are_apart
// CHECK: memref.copy
// CHECK: call @takes_rows
func.func @passes_rows_that_are_apart(%t: tensor<?x?xf32>, %n: index) {
  %corner = tensor.extract_slice %t[0, 0] [%n, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  call @takes_rows(%corner) : (tensor<?x?xf32>) -> ()
  return
}
