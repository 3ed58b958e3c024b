// TEXT-OF-MLIR-OPT: --expand-strided-metadata

!any = memref<?x?xf32, strided<[?, ?], offset: ?>>
!row = memref<?xf32, strided<[?], offset: ?>>

func.func @nested_subviews(%m: !any, %i: index, %n: index) -> !row {
  %tile = memref.subview %m[%i, 4] [%n, %n] [2, 1] : !any to !any
  %row = memref.subview %tile[3, %i] [1, %n] [1, %n] : !any to !row
  return %row : !row
}

func.func @reshapes(%m: memref<?x4x?xf32>, %n: index) -> (memref<?x?xf32>, memref<2x?x3x4x?xf32>) {
  %flat = memref.collapse_shape %m [[0], [1, 2]] : memref<?x4x?xf32> into memref<?x?xf32>
  %split = memref.expand_shape %m [[0, 1, 2], [3], [4]] output_shape [2, %n, 3, 4, %n] : memref<?x4x?xf32> into memref<2x?x3x4x?xf32>
  return %flat, %split : memref<?x?xf32>, memref<2x?x3x4x?xf32>
}

func.func @queries(%n: index) -> (memref<f32>, index, index, index, index) {
  %m = memref.alloc(%n) : memref<4x?xf32>
  %any = memref.cast %m : memref<4x?xf32> to !any
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %any : !any -> memref<f32>, index, index, index, index, index
  %row = memref.subview %any[1, 0] [1, %n] [1, 1] : !any to !row
  %address = memref.extract_aligned_pointer_as_index %row : !row -> index
  return %base, %offset, %sizes#0, %strides#0, %address : memref<f32>, index, index, index, index
}

func.func @memref_folds(%m: memref<4x8xf32>, %n: index) -> (index, index, memref<4x8xf32>, memref<4x8xf32>) {
  %one = arith.constant 1 : index
  %buffer = memref.alloca(%n) : memref<2x?xf32>
  %size = memref.dim %buffer, %one : memref<2x?xf32>
  %rank = memref.rank %m : memref<4x8xf32>
  %same = memref.reinterpret_cast %m to offset: [0], sizes: [4, 8], strides: [8, 1] : memref<4x8xf32> to memref<4x8xf32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  %back = memref.expand_shape %flat [[0, 1]] output_shape [4, 8] : memref<32xf32> into memref<4x8xf32>
  return %size, %rank, %same, %back : index, index, memref<4x8xf32>, memref<4x8xf32>
}

func.func @negated_condition(%c: i1, %m: memref<f32>, %x: f32, %y: f32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    memref.store %x, %m[] : memref<f32>
  } else {
    memref.store %y, %m[] : memref<f32>
  }
  return
}
