func.func @alloc(%i: index) {
  %0 = memref.alloc(%i)[%i] {alignment = 16} : memref<?x4xf32, strided<[4, 1], offset: ?>>
  return
}

func.func @alloca(%i: index) {
  %0 = memref.alloca(%i) : memref<2x?xi8, 5>
  return
}

func.func @alloca_scope(%a: f32) {
  %0 = memref.alloca_scope -> (f32) {
    memref.alloca_scope.return %a : f32
  } {tag}
  return
}

func.func @bare_alloca_scope() {
  memref.alloca_scope {
  }
  return
}

func.func @realloc(%a: memref<4xf32>, %i: index) {
  %0 = memref.realloc %a(%i) : memref<4xf32> to memref<?xf32>
  return
}

func.func @realloc_unit_stride(%a: memref<4xf32, strided<[1]>>) {
  %0 = memref.realloc %a : memref<4xf32, strided<[1]>> to memref<8xf32>
  return
}

func.func @assume_alignment(%a: memref<4xf32>) {
  %0 = memref.assume_alignment %a, 8 : memref<4xf32>
  return
}

func.func @distinct_objects(%a: memref<4xf32>, %b: memref<?xi8>) {
  %0:2 = memref.distinct_objects %a, %b : memref<4xf32>, memref<?xi8>
  return
}

func.func @access(%a: memref<4x?xf32>, %b: f32, %i: index) {
  %0 = memref.load %a[%i, %i] : memref<4x?xf32>
  memref.store %b, %a[%i, %i] : memref<4x?xf32>
  return
}

func.func @prefetch(%a: memref<4xf32>, %i: index) {
  memref.prefetch %a[%i], write, locality<2>, instr : memref<4xf32>
  memref.prefetch %a[%i], read, locality<0>, data : memref<4xf32>
  return
}

func.func @atomic_rmw(%a: memref<4xf32>, %b: f32, %c: memref<i8>, %d: i8, %i: index) {
  %0 = memref.atomic_rmw maxnumf %b, %a[%i] : (f32, memref<4xf32>) -> f32
  %1 = memref.atomic_rmw xori %d, %c[] : (i8, memref<i8>) -> i8
  return
}

func.func @maxnumf_is_unchecked(%a: memref<4xi8>, %b: i8, %i: index) {
  %0 = memref.atomic_rmw maxnumf %b, %a[%i] : (i8, memref<4xi8>) -> i8
  return
}

func.func @generic_atomic_rmw(%a: memref<4xf32>, %i: index) {
  %0 = memref.generic_atomic_rmw %a[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    %new = arith.addf %old, %old : f32
    memref.atomic_yield %new : f32
  } {tag}
  return
}

func.func @dma(%a: memref<4x2xf32>, %b: memref<8xf32, 1>, %c: memref<1xi32>, %i: index) {
  memref.dma_start %a[%i, %i], %b[%i], %i, %c[%i], %i, %i : memref<4x2xf32>, memref<8xf32, 1>, memref<1xi32>
  memref.dma_wait %c[%i], %i : memref<1xi32>
  return
}

func.func @cast(%a: memref<4x2xf32>) {
  %0 = memref.cast %a : memref<4x2xf32> to memref<?x2xf32, strided<[?, 1], offset: ?>>
  %1 = memref.cast %a : memref<4x2xf32> to memref<*xf32>
  return
}

func.func @memory_space_cast(%a: memref<4xf32>, %b: memref<*xf32>) {
  %0 = memref.memory_space_cast %a : memref<4xf32> to memref<4xf32, 3>
  %1 = memref.memory_space_cast %b : memref<*xf32> to memref<*xf32, 3>
  return
}

func.func @reinterpret_cast(%a: memref<*xf32>, %i: index) {
  %0 = memref.reinterpret_cast %a to offset: [3], sizes: [%i, 2], strides: [4, 1] : memref<*xf32> to memref<?x2xf32, strided<[4, 1], offset: 3>>
  return
}

func.func @subview(%a: memref<8x6xf32>) {
  %0 = memref.subview %a[2, 1] [3, 2] [2, 1] : memref<8x6xf32> to memref<3x2xf32, strided<[12, 1], offset: 13>>
  return
}

func.func @dynamic_subview(%a: memref<?x?xf32, 3>, %i: index) {
  %0 = memref.subview %a[%i, 0] [1, %i] [1, %i] : memref<?x?xf32, 3> to memref<?xf32, strided<[?], offset: ?>, 3>
  return
}

func.func @strides_choose_the_dropped_dimension(%a: memref<4x5x6xf32>) {
  %0 = memref.subview %a[0, 0, 0] [1, 1, 6] [1, 1, 1] : memref<4x5x6xf32> to memref<1x6xf32, strided<[6, 1]>>
  %1 = memref.subview %a[0, 0, 0] [1, 1, 6] [1, 1, 1] : memref<4x5x6xf32> to memref<1x6xf32, strided<[30, 1]>>
  return
}

func.func @view(%a: memref<64xi8>, %i: index) {
  %0 = memref.view %a[%i][%i] : memref<64xi8> to memref<?x2xf32>
  return
}

func.func @transpose(%a: memref<2x3xf32>, %b: memref<?x?xf32>) {
  %0 = memref.transpose %a (i, j) -> (j, i) {tag} : memref<2x3xf32> to memref<3x2xf32, affine_map<(d0, d1) -> (d0 + d1 * 3)>>
  %1 = memref.transpose %b (i, j) -> (j, i) : memref<?x?xf32> to memref<?x?xf32, strided<[1, ?]>>
  return
}

func.func @reshape(%a: memref<*xf32>, %b: memref<2xi32>) {
  %0 = memref.reshape %a(%b) : (memref<*xf32>, memref<2xi32>) -> memref<?x2xf32>
  return
}

func.func @expand_shape(%a: memref<6x?xf32, strided<[?, 2], offset: 1>>, %i: index) {
  %0 = memref.expand_shape %a [[0, 1], [2, 3]] output_shape [2, 3, %i, 4] : memref<6x?xf32, strided<[?, 2], offset: 1>> into memref<2x3x?x4xf32, strided<[?, ?, 8, 2], offset: 1>>
  return
}

func.func @expand_a_scalar(%a: memref<f32, strided<[], offset: 2>>) {
  %0 = memref.expand_shape %a [] output_shape [1, 1] : memref<f32, strided<[], offset: 2>> into memref<1x1xf32, strided<[1, 1], offset: 2>>
  return
}

func.func @collapse_shape(%a: memref<2x1x3x?xf32, strided<[30, 99, 10, 1]>>) {
  %0 = memref.collapse_shape %a [[0, 1, 2], [3]] : memref<2x1x3x?xf32, strided<[30, 99, 10, 1]>> into memref<6x?xf32, strided<[10, 1]>>
  return
}

func.func @collapse_a_dynamic_size(%a: memref<2x?xf32, strided<[?, 1]>>) {
  %0 = memref.collapse_shape %a [[0, 1]] : memref<2x?xf32, strided<[?, 1]>> into memref<?xf32, strided<[?]>>
  return
}

func.func @metadata(%a: memref<2x?xf32, 1>) {
  %0:6 = memref.extract_strided_metadata %a : memref<2x?xf32, 1> -> memref<f32, 1>, index, index, index, index, index
  return
}

memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 8}
memref.global @scratch : memref<4xf32, 3> = uninitialized
memref.global @outside : memref<f32>
%0 = memref.get_global @table : memref<2xi32>
