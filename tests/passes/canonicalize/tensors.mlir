// EXACTLY-AS-MLIR-OPT: --canonicalize

func.func @sizes(%t: tensor<4x?xf32>, %n: index, %shape: tensor<2xi32>, %x: f32) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %vague = tensor.cast %t : tensor<4x?xf32> to tensor<?x?xf32>
  %sharp = tensor.cast %vague : tensor<?x?xf32> to tensor<4x8xf32>
  %empty = tensor.empty(%c3, %n) : tensor<?x?xf32>
  %fixed = tensor.cast %empty : tensor<?x?xf32> to tensor<3x5xf32>
  %changed = tensor.insert %x into %vague[%c1, %n] : tensor<?x?xf32>
  %reshaped = tensor.reshape %t(%shape) : (tensor<4x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %a = tensor.dim %changed, %c1 : tensor<?x?xf32>
  %b = tensor.dim %reshaped, %c1 : tensor<?x?xf32>
  %c = tensor.dim %empty, %c1 : tensor<?x?xf32>
  %joined = tensor.concat dim(0) %vague, %sharp : (tensor<?x?xf32>, tensor<4x8xf32>) -> tensor<?x?xf32>
  %alone = tensor.concat dim(0) %t : (tensor<4x?xf32>) -> tensor<?x?xf32>
  %floats = tensor.bitcast %shape : tensor<2xi32> to tensor<2xf32>
  %bits = tensor.bitcast %floats : tensor<2xf32> to tensor<2xui32>
  "use.all"(%sharp, %fixed, %changed, %a, %b, %c, %joined, %alone, %bits) : (tensor<4x8xf32>, tensor<3x5xf32>, tensor<?x?xf32>, index, index, index, tensor<?x?xf32>, tensor<?x?xf32>, tensor<2xui32>) -> ()
  return
}

func.func @elements(%n: index, %x: index, %narrow: tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %listed = tensor.from_elements %n, %x : tensor<2xindex>
  %known = tensor.from_elements %c0, %c1 : tensor<2xindex>
  %splat = tensor.splat %c1 : tensor<3xindex>
  %squares = tensor.generate %c1 {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %wide = arith.index_cast %narrow : tensor<2xi32> to tensor<2xindex>
  %sparse = arith.constant sparse<[[0, 1], [1, 1]], [5, 6]> : tensor<2x2xi32>
  %a = tensor.extract %listed[%c1] : tensor<2xindex>
  %b = tensor.extract %squares[%n] : tensor<?xindex>
  %c = tensor.extract %wide[%n] : tensor<2xindex>
  %d = tensor.extract %sparse[%c1, %c1] : tensor<2x2xi32>
  %same = tensor.insert %c1 into %splat[%n] : tensor<3xindex>
  %column = tensor.expand_shape %listed [[0, 1]] output_shape [2, 1] : tensor<2xindex> into tensor<2x1xindex>
  %row = tensor.expand_shape %known [[0, 1]] output_shape [1, 2] : tensor<2xindex> into tensor<1x2xindex>
  "use.all"(%a, %b, %c, %d, %same, %column, %row, %squares) : (index, index, index, i32, tensor<3xindex>, tensor<2x1xindex>, tensor<1x2xindex>, tensor<?xindex>) -> ()
  return
}

func.func @slices(%t: tensor<8x8xf32>, %part: tensor<2x4xf32>, %n: index) {
  %c2 = arith.constant 2 : index
  %taken = tensor.extract_slice %t[%c2, %n] [1, %c2] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  %vague = tensor.cast %t : tensor<8x8xf32> to tensor<?x?xf32>
  %open = tensor.extract_slice %vague[0, 0] [%n, 4] [1, 1] : tensor<?x?xf32> to tensor<?x4xf32>
  %closed = tensor.cast %open : tensor<?x4xf32> to tensor<3x4xf32>
  %loose = tensor.cast %part : tensor<2x4xf32> to tensor<?x4xf32>
  %put = tensor.insert_slice %loose into %vague[%n, 0] [%n, 4] [1, 1] : tensor<?x4xf32> into tensor<?x?xf32>
  %once = tensor.insert_slice %part into %t[%c2, 0] [2, 4] [1, 1] : tensor<2x4xf32> into tensor<8x8xf32>
  %twice = tensor.insert_slice %part into %once[2, 0] [2, 4] [1, 1] : tensor<2x4xf32> into tensor<8x8xf32>
  %back = tensor.extract_slice %twice[2, 0] [2, 4] [1, 1] : tensor<8x8xf32> to tensor<2x4xf32>
  "use.all"(%taken, %closed, %put, %twice, %back) : (tensor<?xf32>, tensor<3x4xf32>, tensor<?x?xf32>, tensor<8x8xf32>, tensor<2x4xf32>) -> ()
  return
}

func.func @reshapes(%t: tensor<2x3x4x?xf32>, %flat: tensor<12xf32>, %open: tensor<?xf32>, %n: index) {
  %c3 = arith.constant 3 : index
  %three = tensor.collapse_shape %t [[0, 1], [2], [3]] : tensor<2x3x4x?xf32> into tensor<6x4x?xf32>
  %two = tensor.collapse_shape %three [[0, 1], [2]] : tensor<6x4x?xf32> into tensor<24x?xf32>
  %other = tensor.expand_shape %two [[0, 1], [2]] output_shape [2, 12, %n] : tensor<24x?xf32> into tensor<2x12x?xf32>
  %split = tensor.expand_shape %open [[0, 1, 2]] output_shape [%n, 2, 5] : tensor<?xf32> into tensor<?x2x5xf32>
  %partly = tensor.collapse_shape %split [[0, 1], [2]] : tensor<?x2x5xf32> into tensor<?x5xf32>
  %more = tensor.expand_shape %split [[0], [1, 2], [3]] output_shape [%n, 2, 1, 5] : tensor<?x2x5xf32> into tensor<?x2x1x5xf32>
  %vague = tensor.cast %flat : tensor<12xf32> to tensor<?xf32>
  %known = tensor.expand_shape %vague [[0, 1]] output_shape [%c3, 4] : tensor<?xf32> into tensor<?x4xf32>
  %loose = tensor.cast %t : tensor<2x3x4x?xf32> to tensor<?x3x4x?xf32>
  %tight = tensor.collapse_shape %loose [[0, 1], [2, 3]] : tensor<?x3x4x?xf32> into tensor<?x?xf32>
  "use.all"(%two, %other, %partly, %more, %known, %tight) : (tensor<24x?xf32>, tensor<2x12x?xf32>, tensor<?x5xf32>, tensor<?x2x1x5xf32>, tensor<?x4xf32>, tensor<?x?xf32>) -> ()
  return
}

func.func @paddings(%t: tensor<4xf32>, %x: f32, %n: index) {
  %c2 = arith.constant 2 : index
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %nothing = tensor.pad %t low[0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<4xf32>
  %known = tensor.pad %vague low[%c2] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %once = tensor.pad %t low[%n] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>
  %twice = tensor.pad %once low[3] high[%n] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %cast = tensor.cast %twice : tensor<?xf32> to tensor<16xf32>
  "use.all"(%nothing, %known, %cast) : (tensor<4xf32>, tensor<?xf32>, tensor<16xf32>) -> ()
  return
}

func.func @paddings_of_rows_and_columns(%t: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<8x4xf32> {
  %x = arith.constant 1.0 : f32
  %a = tensor.extract_slice %t[3, 0] [%rows, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %b = tensor.pad %a low[0, 0] high[%below, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<?x32xf32> to tensor<8x32xf32>
  %c = tensor.extract_slice %b[0, 5] [8, %columns] [1, 1] : tensor<8x32xf32> to tensor<8x?xf32>
  %d = tensor.pad %c low[0, 0] high[0, %right] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<8x?xf32> to tensor<8x4xf32>
  return %d : tensor<8x4xf32>
}

func.func @loops(%t: tensor<4xf32>, %u: tensor<4xf32>, %one: tensor<1xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %carried = scf.for %i = %c0 to %n step %c1 iter_args(%each = %vague) -> (tensor<?xf32>) {
    %next = "make.next"(%each) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  %shared:2 = scf.forall (%i, %j) = (%c0, 3) to (%n, 4) step (%c1, 1) shared_outs(%a = %vague, %b = %u) -> (tensor<?xf32>, tensor<4xf32>) {
    "use.all"(%j, %a, %b) : (index, tensor<?xf32>, tensor<4xf32>) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %a[%i] [1] [%c1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %shared#0, %c0 : tensor<?xf32>
  %once = scf.forall (%i) in (1) shared_outs(%a = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %a[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  scf.forall (%i, %j) in (1, 4) {
    "use.all"(%i, %j) : (index, index) -> ()
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  "use.all"(%carried, %shared#0, %shared#1, %size, %once) : (tensor<?xf32>, tensor<?xf32>, tensor<4xf32>, index, tensor<4xf32>) -> ()
  return
}
