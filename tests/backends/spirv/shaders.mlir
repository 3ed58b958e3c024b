// Each module is valid SPIR-V, and means the same to MLIR's deserializer as the binary of mlir-translate.

!buffer = !spirv.ptr<!spirv.struct<(i32 [0], !spirv.rtarray<f32, stride=4> [4, NonWritable])>, StorageBuffer>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic], []> {
  spirv.GlobalVariable @id built_in("LocalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(1, 3) {restrict} : !buffer
  spirv.SpecConstant @rounds spec_id(7) = 12 : i32
  spirv.SpecConstant @is_fast = true
  spirv.SpecConstantComposite @twice (@rounds, @rounds) : vector<2xi32>

  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %start = spirv.Constant 0.0 : f32
    %data = spirv.mlir.addressof @data : !buffer
    %rounds = spirv.mlir.referenceof @rounds : i32
    %limit = spirv.SpecConstantOperation wraps "spirv.IAdd"(%rounds, %one) : (i32, i32) -> i32
    %total = spirv.Variable init(%start) : !spirv.ptr<f32, Function>
    spirv.mlir.loop control(Unroll) {
      spirv.Branch ^header(%zero : i32)
    ^header(%i: i32):
      %more = spirv.SLessThan %i, %limit : i32
      spirv.BranchConditional %more, ^body, ^done
    ^body:
      %at = spirv.AccessChain %data[%one, %i] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
      %x = spirv.Load "StorageBuffer" %at ["Aligned", 4] : f32
      %is_big = spirv.FOrdGreaterThan %x, %start : f32
      spirv.mlir.selection control(Flatten) {
        spirv.BranchConditional %is_big [3, 1], ^add, ^skip
      ^add:
        %root = spirv.FunctionCall @root(%x) : (f32) -> f32
        %sum = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %root : f32 -> f32
        spirv.Store "Function" %total, %sum : f32
        spirv.Branch ^skip
      ^skip:
        spirv.mlir.merge
      }
      %next = spirv.IAdd %i, %one : i32
      spirv.Branch ^header(%next : i32)
    ^done:
      spirv.mlir.merge
    }
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    spirv.Return
  }

  spirv.func @root(%x: f32) -> f32 "Inline|Const" {
    %root = spirv.GL.Sqrt %x : f32
    %square = spirv.FMul %root, %root {no_contraction} : f32
    spirv.ReturnValue %square : f32
  }

  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 32, 2, 1
}

// -----

spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage, Int8, Int64, Float64, GenericPointer], []> {
  spirv.func @choose(%key: i32, %any: !spirv.ptr<f64, Generic>) -> f64 "None" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "choose", linkage_type = <Export>>} {
    %small = spirv.Constant 200 : i8
    %wide = spirv.Constant -81985529216486895 : i64
    %third = spirv.Constant 0.333 : f64
    spirv.FunctionCall @report(%small, %wide) : (i8, i64) -> ()
    %global = spirv.GenericCastToPtrExplicit %any : !spirv.ptr<f64, Generic> to !spirv.ptr<f64, CrossWorkgroup>
    %chosen = spirv.mlir.selection -> f64 {
      spirv.Switch %key : i32, [default: ^other, 4: ^four]
    ^other:
      spirv.Branch ^end(%third : f64)
    ^four:
      %x = spirv.Load "CrossWorkgroup" %global : f64
      %power = spirv.CL.exp %x : f64
      spirv.Branch ^end(%power : f64)
    ^end(%either: f64):
      spirv.mlir.merge %either : f64
    }
    spirv.ReturnValue %chosen : f64
  }

  spirv.func @report(i8, i64) "None" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "report", linkage_type = <Import>>}
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
!node = !spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, PhysicalStorageBuffer> [0], i32 [8]), Block>

spirv.module PhysicalStorageBuffer64 GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, PhysicalStorageBufferAddresses], []> {
  spirv.GlobalVariable @texture bind(0, 0) : !spirv.ptr<!texture, UniformConstant>
  spirv.GlobalVariable @list bind(0, 1) : !spirv.ptr<!node, StorageBuffer>
  spirv.GlobalVariable @view bind(0, 2)
      : !spirv.ptr<!spirv.struct<(!spirv.matrix<4 x vector<4xf32>> [0, ColMajor, MatrixStride=16]), Block>, Uniform>

  spirv.func @composites() -> vector<2xsi32> "None" {
    %table = spirv.Constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32> : !spirv.array<2 x !spirv.array<3 x i32>>
    %pairs = spirv.Constant [dense<[-1, 2]> : vector<2xsi32>, dense<5> : vector<2xsi32>] : !spirv.array<2 x vector<2xsi32>>
    %entry = spirv.CompositeExtract %table[1 : i32, 2 : i32] : !spirv.array<2 x !spirv.array<3 x i32>>
    %pair = spirv.CompositeExtract %pairs[0 : i32] : !spirv.array<2 x vector<2xsi32>>
    %any = spirv.Undef : vector<2xsi32>
    %mixed = spirv.VectorShuffle [1 : i32, -1 : i32] %pair, %any : vector<2xsi32>, vector<2xsi32> -> vector<2xsi32>
    spirv.ReturnValue %mixed : vector<2xsi32>
  }
}
