func.func @f() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.alloc() : memref<?x4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{symbol operand count does not equal memref symbol count: expected 1, got 0}}
  %0 = memref.alloca() : memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{along control flow edge from Operation memref.alloca_scope.return to parent: successor operand type #0 'f32' should match successor input type #0 'i32'}}
  %0 = memref.alloca_scope -> (i32) {
    // expected-note @below {{region branch point}}
    memref.alloca_scope.return %a : f32
  }
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{along control flow edge from Operation memref.alloca_scope.return to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  %0 = memref.alloca_scope -> (f32) {
  }
  return
}

// -----

func.func @f(%a: memref<4xf32, strided<[2]>>) {
  // expected-error @below {{unsupported layout for source memref type 'memref<4xf32, strided<[2]>>'}}
  %0 = memref.realloc %a : memref<4xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{unsupported layout for result memref type 'memref<8xf32, strided<[2]>>'}}
  %0 = memref.realloc %a : memref<4xf32> to memref<8xf32, strided<[2]>>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{different memory spaces specified for source memref type 'memref<4xf32>' and result memref type 'memref<8xf32, 1>'}}
  %0 = memref.realloc %a : memref<4xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{different element types specified for source memref type 'memref<4xf32>' and result memref type 'memref<8xi32>'}}
  %0 = memref.realloc %a : memref<4xf32> to memref<8xi32>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{missing dimension operand for result type 'memref<?xf32>'}}
  %0 = memref.realloc %a : memref<4xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>, %i: index) {
  // expected-error @below {{unnecessary dimension operand for result type 'memref<8xf32>'}}
  %0 = memref.realloc %a(%i) : memref<4xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{alignment must be power of 2}}
  %0 = memref.assume_alignment %a, 12 : memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{operand types and result types must match}}
  %0 = "memref.distinct_objects"(%a) : (memref<4xf32>) -> memref<8xf32>
  return
}

// -----

func.func @f(%a: memref<4x2xf32>, %i: index) {
  // expected-error @below {{incorrect number of indices for load, expected 2 but got 1}}
  %0 = memref.load %a[%i] : memref<4x2xf32>
  return
}

// -----

func.func @f(%a: memref<4x2xf32>, %b: f32, %i: index) {
  // expected-error @below {{store index operand count not equal to memref rank}}
  memref.store %b, %a[%i] : memref<4x2xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{too few indices}}
  memref.prefetch %a[], read, locality<2>, data : memref<4xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>, %i: index) {
  // expected-error @below {{rw specifier has to be 'read' or 'write'}}
  memref.prefetch %a[%i], load, locality<2>, data : memref<4xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>, %i: index) {
  // expected-error @below {{cache type has to be 'data' or 'instr'}}
  memref.prefetch %a[%i], read, locality<2>, l1 : memref<4xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: f32) {
  // expected-error @below {{expects the number of subscripts to be equal to memref rank}}
  %0 = memref.atomic_rmw addf %b, %a[] : (f32, memref<4xf32>) -> f32
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: f32, %i: index) {
  // expected-error @below {{with kind 'xori' expects an integer type}}
  %0 = memref.atomic_rmw xori %b, %a[%i] : (f32, memref<4xf32>) -> f32
  return
}

// -----

func.func @f(%a: memref<4xi8>, %b: i8, %i: index) {
  // expected-error @below {{with kind 'mulf' expects a floating-point type}}
  %0 = memref.atomic_rmw mulf %b, %a[%i] : (i8, memref<4xi8>) -> i8
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: f32, %i: index) {
  // expected-error @below {{expected single number of entry block arguments}}
  %0 = memref.generic_atomic_rmw %a[%i] : memref<4xf32> {
    memref.atomic_yield %b : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: f32, %i: index) {
  // expected-error @below {{expected block argument of the same type result type}}
  %0 = memref.generic_atomic_rmw %a[%i] : memref<4xf32> {
  ^bb0(%old: f16):
    memref.atomic_yield %b : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %i: index) {
  %0 = memref.generic_atomic_rmw %a[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    // expected-error @below {{body of 'memref.generic_atomic_rmw' should contain only operations with no side effects}}
    %new = memref.load %a[%i] : memref<4xf32>
    memref.atomic_yield %new : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %i: index) {
  %0 = memref.generic_atomic_rmw %a[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    // expected-error @below {{types mismatch between yield op: 'index' and its parent: 'f32'}}
    memref.atomic_yield %i : index
  }
  return
}

// -----

func.func @f(%a: memref<f32>, %i: index) {
  // expected-error @below {{expected two stride related operands}}
  memref.dma_start %a[], %a[], %i, %a[], %i : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%a: memref<f32>, %i: index) {
  // expected-error @below {{fewer/more types expected}}
  memref.dma_start %a[], %a[], %i, %a[] : memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%a: memref<f32>, %i: index) {
  // expected-error @below {{expected source to be of memref type}}
  memref.dma_start %i[], %a[], %i, %a[] : index, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%a: memref<f32>, %b: memref<2xf32>, %i: index) {
  // expected-error @below {{expected at least 5 operands}}
  memref.dma_start %a[], %a[], %i, %b[] : memref<f32>, memref<f32>, memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<f32>, %i: index) {
  // expected-error @below {{incorrect number of operands}}
  memref.dma_start %a[], %a[], %i, %a[%i] : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%a: memref<f32>, %b: memref<2xf32>, %i: index) {
  // expected-error @below {{expected source indices to be of index type}}
  memref.dma_start %b[], %a[], %i, %b[%i] : memref<2xf32>, memref<f32>, memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<f32>) {
  // expected-error @below {{expected num elements to be of index type}}
  "memref.dma_start"(%a, %a, %a, %a) : (memref<f32>, memref<f32>, memref<f32>, memref<f32>) -> ()
  return
}

// -----

func.func @f(%a: memref<f32>, %i: index) {
  // expected-error @below {{expected stride and num elements per stride to be of type index}}
  "memref.dma_start"(%a, %a, %i, %a, %i, %a) : (memref<f32>, memref<f32>, index, memref<f32>, index, memref<f32>) -> ()
  return
}

// -----

func.func @f(%a: memref<2xi32>, %i: index) {
  // expected-error @below {{expected tagIndices to have the same number of elements as the tagMemRef rank, expected 1, but got 0}}
  memref.dma_wait %a[], %i : memref<2xi32>
  return
}

// -----

// expected-error @below {{type should be static shaped memref, but got 'memref<?xi32>'}}
memref.global @g : memref<?xi32>

// -----

// expected-error @below {{initial value should be a unit or elements attribute}}
memref.global @g : memref<2xi32> = "text"

// -----

// expected-error @below {{type should be static shaped memref, but got 'memref<?xi32>'}}
"memref.global"() <{sym_name = "g", type = memref<?xi32>}> : () -> ()

// -----

// expected-error @below {{initial value should be a unit or elements attribute, but got 1 : i64}}
"memref.global"() <{sym_name = "g", type = memref<2xi32>, initial_value = 1}> : () -> ()

// -----

// expected-error @below {{initial value element expected to be of type 'i32', but was of type 'i8'}}
"memref.global"() <{sym_name = "g", type = memref<2xi32>, initial_value = dense<1> : tensor<2xi8>}> : () -> ()

// -----

// expected-error @below {{initial value shape expected to be 2, 3 but was 6}}
"memref.global"() <{sym_name = "g", type = memref<2x3xi32>, initial_value = dense<1> : tensor<6xi32>}> : () -> ()

// -----

// expected-error @below {{'g' does not reference a valid global memref}}
%0 = memref.get_global @g : memref<2xi32>

// -----

memref.global @g : memref<3xi32>
// expected-error @below {{result type 'memref<2xi32>' does not match type 'memref<3xi32>' of the global memref @g}}
%0 = memref.get_global @g : memref<2xi32>

// -----

// expected-error @below {{requires an ancestor op with AutomaticAllocationScope trait}}
%0 = memref.alloca() : memref<2xi32>
