torch.class_type @net {
  torch.attr private "training" : !torch.bool
  torch.method "forward", @forward
}
%true = torch.constant.bool true
%net = torch.nn_module {
  torch.slot "training", %true : !torch.bool
} : !torch.nn.Module<"net">

torch.global_slot.module_initializer {
  %scale = torch.constant.float 1.000000e-05
  torch.initialize.global_slots [
    @scale(%scale : !torch.float)
  ]
}

func.func @forward(%x: !torch.vtensor<[?,3],f32>, %any: !torch.vtensor<*,unk>) -> !torch.vtensor<[?,3],f32> {
  %int-1 = torch.constant.int -1
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %yes = torch.constant.bool true
  %weights = torch.vtensor.literal(dense_resource<weights> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %0 = torch.aten.add.Tensor %x, %weights, %int-1 : !torch.vtensor<[?,3],f32>, !torch.vtensor<[3],f32>, !torch.int
      -> !torch.vtensor<[?,3],f32>
  %1 = torch.operator "onnx.Relu"(%0) {torch.onnx.axis = -1 : si64} : (!torch.vtensor<[?,3],f32>) -> !torch.vtensor<[?,3],f32>
  torch.bind_symbolic_shape %1, [%int-1], affine_map<()[s0] -> (s0, 3)> : !torch.vtensor<[?,3],f32>
  %2 = torch.prim.Loop %int-1, %yes, init(%1) {
  ^bb0(%i: !torch.int, %carried: !torch.vtensor<[?,3],f32>):
    torch.prim.Loop.condition %yes, iter(%carried : !torch.vtensor<[?,3],f32>)
  } : (!torch.int, !torch.bool, !torch.vtensor<[?,3],f32>) -> !torch.vtensor<[?,3],f32>
  %3 = torch.shape.calculate {
    torch.shape.calculate.yield %2 : !torch.vtensor<[?,3],f32>
  } shapes {
    %size = torch.aten.size %any : !torch.vtensor<*,unk> -> !torch.list<int>
    torch.shape.calculate.yield.shapes %size : !torch.list<int>
  } : !torch.vtensor<[?,3],f32>
  %builtin = torch_c.to_builtin_tensor %3 : !torch.vtensor<[?,3],f32> -> tensor<?x3xf32>
  %negated = arith.negf %builtin : tensor<?x3xf32>
  return %3 : !torch.vtensor<[?, 3], f32>
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000803F0000803F0000803F"
    },
    torch: {
      note: "anything"
    }
  }
#-}
