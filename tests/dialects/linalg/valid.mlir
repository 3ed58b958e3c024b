#identity = affine_map<(i, j) -> (i, j)>
#row_sum = {
  doc = "adds up each row",
  indexing_maps = [#identity, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i)>],
  iterator_types = ["parallel", "reduction"],
  my.note = 1
}

func.func @generic(%matrix: tensor<4x?xf32>, %scale: f32, %sums: tensor<4xf32>, %buffer: memref<2x2xindex>) {
  %0 = linalg.generic #row_sum ins(%matrix, %scale : tensor<4x?xf32>, f32) outs(%sums : tensor<4xf32>) attrs = {flag} {
  ^bb0(%element: f32, %factor: f32, %sum: f32):
    %scaled = arith.mulf %element, %factor : f32
    %next = arith.addf %sum, %scaled : f32
    linalg.yield %next : f32
  } -> tensor<4xf32>
  linalg.generic {indexing_maps = [#identity], iterator_types = ["parallel", "parallel"]} outs(%buffer : memref<2x2xindex>) {
  ^bb0(%old: index):
    %column = linalg.index 1 : index
    linalg.yield %column : index
  }
  return
}

// -----

!f = memref<4xf32>
!i = memref<4xi32>
!b = memref<4xi1>
!c = memref<4xcomplex<f32>>

func.func @pointwise(%f: !f, %i: !i, %b: !b, %c: !c, %one: f32, %wide: memref<4xcomplex<f64>>, %half: memref<4xf16>) {
  linalg.abs ins(%f : !f) outs(%f : !f)
  linalg.negf ins(%f : !f) outs(%f : !f)
  linalg.reciprocal ins(%f : !f) outs(%f : !f)
  linalg.square ins(%f : !f) outs(%f : !f)
  linalg.tanh ins(%f : !f) outs(%f : !f)
  linalg.add ins(%b, %b : !b, !b) outs(%b : !b)
  linalg.sub ins(%c, %c : !c, !c) outs(%c : !c)
  linalg.div ins(%i, %i : !i, !i) outs(%i : !i)
  linalg.div_unsigned ins(%i, %i : !i, !i) outs(%i : !i)
  linalg.max ins(%f, %f : !f, !f) outs(%f : !f)
  linalg.min ins(%i, %i : !i, !i) outs(%i : !i)
  linalg.powf ins(%f, %one : !f, f32) outs(%f : !f)
  linalg.select ins(%b, %f, %f : !b, !f, !f) outs(%f : !f)
  linalg.fill {my.note} ins(%one : f32) outs(%f : !f)
  linalg.copy ins(%f : !f) outs(%i : !i)
  linalg.copy ins(%half : memref<4xf16>) outs(%f : !f)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%b : !b) outs(%i : !i)
  linalg.copy ins(%i : !i) outs(%c : !c)
  linalg.copy ins(%wide : memref<4xcomplex<f64>>) outs(%c : !c)
  linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> ins(%i, %i : !i, !i) outs(%i : !i)
  linalg.elementwise kind=#linalg.elementwise_kind<exp>
      indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>] ins(%one : f32) outs(%f : !f)
  return
}

func.func @vectors(%lanes: vector<4xf32>, %buffer: memref<2xvector<4xf32>>) {
  linalg.fill ins(%lanes : vector<4xf32>) outs(%buffer : memref<2xvector<4xf32>>)
  return
}

func.func @random(%low: f64, %high: f64, %seed: i32, %out: tensor<2x2xf32>) {
  %0 = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%out : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

!a = tensor<2x3xi8>
!b = tensor<3x4xi8>
!c = tensor<2x4xi32>

func.func @contractions(%a: !a, %b: !b, %c: !c, %zero: i32, %k: tensor<3xi8>, %as: tensor<5x2x3xi8>, %bs: tensor<5x3x4xi8>) {
  %0 = linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c) -> !c
  %1 = linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      {cast = #linalg.type_fn<cast_unsigned>} ins(%k, %b : tensor<3xi8>, !b) outs(%c : !c) -> !c
  %2 = linalg.contract
      indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>]
      ins(%a, %b : !a, !b) outs(%c : !c) -> !c
  %3 = linalg.quantized_matmul ins(%a, %b, %zero, %zero : !a, !b, i32, i32) outs(%c : !c) -> !c
  %4 = linalg.batch_reduce_matmul ins(%as, %bs : tensor<5x2x3xi8>, tensor<5x3x4xi8>) outs(%c : !c) -> !c
  return
}

func.func @windows(%image: memref<1x9x7x3xf32>, %filter: memref<3x2x3x8xf32>, %out: memref<1x4x5x8xf32>,
                   %window: memref<3x3xf32>, %pooled: memref<1x7x5x3xf32>, %deep: memref<1x7x6x3x8xf32>) {
  linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : vector<2xi64>}
      ins(%image, %filter : memref<1x9x7x3xf32>, memref<3x2x3x8xf32>) outs(%out : memref<1x4x5x8xf32>)
  linalg.depthwise_conv_2d_nhwc_hwcm <{strides = dense<1> : tensor<2xi64>}>
      ins(%image, %filter : memref<1x9x7x3xf32>, memref<3x2x3x8xf32>) outs(%deep : memref<1x7x6x3x8xf32>)
  linalg.pooling_nhwc_max ins(%image, %window : memref<1x9x7x3xf32>, memref<3x3xf32>) outs(%pooled : memref<1x7x5x3xf32>)
  return
}

// -----

!m = tensor<2x4xf32>
!v = tensor<4xf32>

func.func @destinations(%m: !m, %v: !v, %t: tensor<4x2xf32>, %buffer: memref<4xf32>, %one: f32) {
  %0 = linalg.map { arith.subf {fastmath = #arith.fastmath<fast>} } ins(%m, %m : !m, !m) outs(%m : !m) {my.note}
  %1 = linalg.map ins(%m, %m : !m, !m) outs(%m : !m) (%a: f32, %b: f32, %old: f32) {
    %swapped = arith.subf %b, %a : f32
    linalg.yield %swapped : f32
  }
  linalg.map outs(%buffer : memref<4xf32>) (%old: f32) {
    linalg.yield %one : f32
  }
  %2 = linalg.reduce { arith.maximumf } ins(%m : !m) outs(%v : !v) dimensions = [0]
  %3:2 = linalg.reduce ins(%m, %m : !m, !m) outs(%v, %v : !v, !v) dimensions = [0] (%a: f32, %b: f32, %x: f32, %y: f32) {
    linalg.yield %a, %y : f32, f32
  }
  %4 = linalg.transpose ins(%m : !m) outs(%t : tensor<4x2xf32>) permutation = [1, 0] {my.note}
  %5 = linalg.broadcast ins(%v : !v) outs(%m : !m) dimensions = [0]
  %6 = linalg.softmax dimension(1) ins(%m : !m) outs(%m : !m) -> !m
  return
}

func.func @packing(%flat: tensor<7x6xf32>, %tiled: tensor<?x2x4x?xf32>, %zero: f32, %size: index) {
  %0 = linalg.pack %flat padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
      inner_tiles = [4, %size] into %tiled : tensor<7x6xf32> -> tensor<?x2x4x?xf32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %size]
      into %flat : tensor<?x2x4x?xf32> -> tensor<7x6xf32>
  return
}

func.func @winograd(%input: tensor<1x6x4x5xf32>, %tiles: tensor<4x4x2x1x1x5xf32>, %output: tensor<1x4x2x5xf32>) {
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%input : tensor<1x6x4x5xf32>)
      outs(%tiles : tensor<4x4x2x1x1x5xf32>) -> tensor<4x4x2x1x1x5xf32>
  %1 = linalg.winograd_output_transform fmr(F_2_3) ins(%0 : tensor<4x4x2x1x1x5xf32>)
      outs(%output : tensor<1x4x2x5xf32>) -> tensor<1x4x2x5xf32>
  return
}
