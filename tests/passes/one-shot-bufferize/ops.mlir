// SAME-AS-MLIR-OPT: --one-shot-bufferize=bufferize-function-boundaries
// SAME-AS-MLIR-OPT: --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map buffer-alignment=16'
// SAME-AS-MLIR-OPT: --one-shot-bufferize='copy-before-write unknown-type-conversion=identity-layout-map dialect-filter=tensor,linalg,bufferization'
// TEXT-OF-MLIR-OPT: --one-shot-bufferize='bufferize-function-boundaries test-analysis-only'

func.func @tiles(%a: tensor<8x4xf32>, %b: tensor<4x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %result = scf.for %i = %c0 to %c8 step %c2 iter_args(%all = %c) -> tensor<8x8xf32> {
    %rows = tensor.extract_slice %a[%i, 0] [2, 4] [1, 1] : tensor<8x4xf32> to tensor<2x4xf32>
    %old = tensor.extract_slice %all[%i, 0] [2, 8] [1, 1] : tensor<8x8xf32> to tensor<2x8xf32>
    %new = linalg.matmul ins(%rows, %b : tensor<2x4xf32>, tensor<4x8xf32>) outs(%old : tensor<2x8xf32>) -> tensor<2x8xf32>
    %next = tensor.insert_slice %new into %all[%i, 0] [2, 8] [1, 1] : tensor<2x8xf32> into tensor<8x8xf32>
    scf.yield %next : tensor<8x8xf32>
  }
  return %result : tensor<8x8xf32>
}

func.func @read_afterwards(%a: tensor<8x4xf32>, %b: tensor<4x8xf32>, %c: tensor<8x8xf32>, %i: index) -> (tensor<8x8xf32>, f32) {
  %product = call @tiles(%a, %b, %c) : (tensor<8x4xf32>, tensor<4x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
  %old = tensor.extract %c[%i, %i] : tensor<8x8xf32>
  return %product, %old : tensor<8x8xf32>, f32
}

// -----

func.func @read_only(%t: tensor<?xf32> {bufferization.writable = false}, %x: f32, %i: index, %flag: i1) -> tensor<?xf32> {
  %table = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %changed = tensor.insert %x into %table[%i] : tensor<2xf32>
  %result = scf.if %flag -> tensor<?xf32> {
    %put = tensor.insert_slice %changed into %t[%i] [2] [1] : tensor<2xf32> into tensor<?xf32>
    scf.yield %put : tensor<?xf32>
  } else {
    scf.yield %t : tensor<?xf32>
  }
  return %result : tensor<?xf32>
}

// -----

func.func @shapes(%t: tensor<4x6xf32>, %x: f32) -> tensor<2x8xf32> {
  %part = tensor.extract_slice %t[0, 1] [4, 3] [1, 1] : tensor<4x6xf32> to tensor<4x3xf32>
  %flat = tensor.collapse_shape %part [[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
  %padded = tensor.pad %flat low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<12xf32> to tensor<14xf32>
  %pair = tensor.from_elements %x, %x : tensor<2xf32>
  %joined = tensor.concat dim(0) %padded, %pair : (tensor<14xf32>, tensor<2xf32>) -> tensor<16xf32>
  %rows = tensor.expand_shape %joined [[0, 1]] output_shape [2, 8] : tensor<16xf32> into tensor<2x8xf32>
  return %rows : tensor<2x8xf32>
}

// -----

func.func @threads(%in: tensor<8xf32>, %out: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %result = scf.forall (%i) = (0) to (8) step (4) shared_outs(%shared = %out) -> tensor<8xf32> {
    %v = vector.transfer_read %in[%i], %x : tensor<8xf32>, vector<4xf32>
    %part = tensor.extract_slice %shared[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %written = vector.transfer_write %v, %part[%c0] : vector<4xf32>, tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %written into %shared[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
    }
  }
  return %result : tensor<8xf32>
}
