func.func @constants() {
  %flag = spirv.Constant true
  %minus = spirv.Constant -3 : si16
  %pair = spirv.Constant dense<[1.0, 2.0]> : vector<2xf32>
  %grid = spirv.Constant dense<7> : tensor<6xi8> : !spirv.array<2 x !spirv.array<3 x i8>>
  %list = spirv.Constant [1 : i32, 2 : i32] : !spirv.array<2 x i32>
  %tile = spirv.Constant dense<0.0> : !spirv.coopmatrix<4x4xf16, Subgroup, MatrixAcc>
  %wide = spirv.FConvert %tile : !spirv.coopmatrix<4x4xf16, Subgroup, MatrixAcc> to !spirv.coopmatrix<4x4xf32, Subgroup, MatrixAcc>
  %tensor = spirv.Constant dense<[1, 2]> : !spirv.arm.tensor<2xi8>
  %ones = spirv.EXT.ConstantCompositeReplicate [1 : i8] : !spirv.array<2 x vector<2xi8>>
  return
}

func.func @arithmetic(%f: f32, %h: f16, %i: i32, %v: vector<2xi32>) {
  %clamped = spirv.GL.FClamp %f, %f, %f {note} : f32
  %fused = spirv.GL.Fma (%f, %f, %f) : (f32, f32, f32) -> f32
  %sum = spirv.IAddCarry {note} %v, %v : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
  %carry = spirv.CompositeExtract %sum[1 : i32, 0 : i32] : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
  %with = spirv.CompositeInsert %carry, %v[1 : i32] : i32 into vector<2xi32>
  %three = spirv.CompositeConstruct %with, %i : (vector<2xi32>, i32) -> vector<3xi32>
  %some = spirv.VectorShuffle [3 : i32, 0xffffffff : i32] %v, %v : vector<2xi32>, vector<2xi32> -> vector<2xi32>
  %equal = spirv.IEqual %v, %some : vector<2xi32>
  %chosen = spirv.Select %equal, %v, %some : vector<2xi1>, vector<2xi32>
  %dot = spirv.SDot %i, %i, <PackedVectorFormat4x8Bit> : i32 -> i32
  %four = spirv.Constant 4 : i32
  %most = spirv.GroupNonUniformFMax <Subgroup> <ClusteredReduce> %h cluster_size(%four) : f16, i32 -> f16
  return
}

func.func @memory(%p: !spirv.ptr<!spirv.struct<(f32, !spirv.array<4 x i32>)>, Workgroup>, %i: i32, %v: vector<2xi32>) {
  %one = spirv.Constant 1 : i32
  %cell = spirv.AccessChain %p[%one, %i] : !spirv.ptr<!spirv.struct<(f32, !spirv.array<4 x i32>)>, Workgroup>, i32, i32 -> !spirv.ptr<i32, Workgroup>
  %local = spirv.Variable init(%one) {note} : !spirv.ptr<i32, Function>
  %old = spirv.AtomicIAdd <Workgroup> <Acquire|WorkgroupMemory> %cell, %one : !spirv.ptr<i32, Workgroup>
  %read = spirv.Load "Workgroup" %cell ["Aligned|Volatile", 4] {note} : i32
  spirv.Store "Function" %local, %read ["Nontemporal"] : i32
  spirv.CopyMemory "Function" %local, "Workgroup" %cell ["Aligned", 4], ["Aligned", 8] : i32 {note}
  spirv.CopyMemory "Function" %local, "Workgroup" %cell, ["Volatile"] : i32
  spirv.INTEL.SubgroupBlockWrite "Workgroup" %cell, %v : vector<2xi32>
  return
}

// -----

!layers = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NeedSampler, Unknown>>

func.func @images(%t: !layers, %at: vector<3xf32>, %step: vector<2xf32>, %bias: f32) {
  %plain = spirv.ImageSampleImplicitLod %t, %at : !layers, vector<3xf32> -> vector<4xf32>
  %biased = spirv.ImageSampleImplicitLod %t, %at ["Bias"], %bias : !layers, vector<3xf32>, f32 -> vector<4xf32>
  %sloped = spirv.ImageSampleExplicitLod %t, %at ["Grad"], %step, %step : !layers, vector<3xf32>, vector<2xf32>, vector<2xf32> -> vector<4xf32>
  %image = spirv.Image %t : !layers
  return
}

// -----

spirv.func @control_flow(%go: i1, %n: i32) -> i32 "None" {
  spirv.mlir.selection {
  }
  %last = spirv.mlir.loop control(DontUnroll) -> i32 {
    spirv.Branch ^header(%n : i32)
  ^header(%count: i32):
    spirv.BranchConditional %go [9, 1], ^continue(%count : i32), ^merge
  ^continue(%next: i32):
    spirv.Branch ^header(%next : i32)
  ^merge:
    spirv.mlir.merge %count : i32
  }
  spirv.mlir.selection control(Flatten) {
    spirv.Switch %n : i32, [default: ^merge, -1: ^early(%last : i32), 2: ^never]
  ^early(%result: i32):
    spirv.ReturnValue %result : i32
  ^never:
    spirv.Unreachable
  ^merge:
    spirv.mlir.merge
  }
  spirv.ReturnValue %last : i32
}
