sdy.mesh @mesh = <["data"=2, "model"=4]>

func.func @main(%x: tensor<8x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {?}]>},
                %bounded: tensor<?xf32, #stablehlo.bounds<16>>) -> tensor<8xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<8x4xf32>, tensor<f32>) -> tensor<8xf32>
  %1 = stablehlo.reduce(%x init: %zero) across dimensions = [1] : (tensor<8x4xf32>, tensor<f32>) -> tensor<8xf32>
  reducer(%a: tensor<f32>, %b: tensor<f32>) {
    %larger = arith.maximumf %a, %b : tensor<f32>
    stablehlo.return %larger : tensor<f32>
  }
  %2:2 = stablehlo.while(%step = %zero, %state = %1) : tensor<f32>, tensor<8xf32>
  attributes {mhlo.frontend_attributes = {name = "loop"}}
  cond {
    %more = stablehlo.compare  LT, %step, %zero,  FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = arith.addf %state, %0 : tensor<8xf32>
    stablehlo.return %step, %next : tensor<f32>, tensor<8xf32>
  }
  %3 = stablehlo.convolution(%x, %x)
  dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
  window = {
    stride = [1, 1], pad = [[0, 1], [0, 1]]
} {
    batch_group_count = 1 : i64
} :
  (tensor<8x4xf32>, tensor<8x4xf32>) ->
  tensor<8xf32>
  %4 = stablehlo.slice %3 [0:8:2] : (tensor<8xf32>) -> tensor<4xf32>
  %5 = stablehlo.dot_general %x, %4,
    contracting_dims = [1] x [0],
    algorithm = <
      lhs_precision_type = tf32,
      allow_imprecise_accumulation = false
    > : (tensor<8x4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %6 = "stablehlo.sort"(%5) <{dimension = 0 : i64}> ({
  ^bb0(%left: tensor<f32>, %right: tensor<f32>):
    %ordered = stablehlo.compare GT, %left, %right : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %ordered : tensor<i1>
  }) : (tensor<8xf32>) -> tensor<8xf32>
  %7 = sdy.manual_computation(%6) in_shardings=[<@mesh, [{"data"}]>] out_shardings=[<@mesh, [{"data"}]>]
      manual_axes={"data"} (%shard: tensor<4xf32>) {
    %root = math.sqrt %shard : tensor<4xf32>
    sdy.return %root : tensor<4xf32>
  } : (tensor<8xf32>) -> tensor<8xf32>
  stablehlo.custom_call @main(%2#1) {has_side_effect = true} : (tensor<8xf32>) -> ()
  check.expect_eq_const %7, dense<[1.0, 2.0]> : tensor<2xf32>
  func.return %7 : tensor<8xf32>
}

func.func @graph(%input: tensor<*x!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.string> {
  %result = tf_executor.graph {
    %name, %control = tf_executor.island wraps "tf.Const"() {value = dense<"text"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
    tf_executor.fetch %name : tensor<!tf_type.string>
  }
  return %result : tensor<!tf_type.string>
}
