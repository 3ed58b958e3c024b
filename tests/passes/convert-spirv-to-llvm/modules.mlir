// TEXT-OF-MLIR-OPT: --convert-spirv-to-llvm
// TEXT-OF-MLIR-OPT: --convert-spirv-to-llvm=client-api=OpenCL

!record = !spirv.struct<(i32 [0], !spirv.array<8 x f32, stride=4> [4])>

spirv.module @shader Logical GLSL450 {
  spirv.GlobalVariable @data bind(1, 2) : !spirv.ptr<!record, StorageBuffer>
  spirv.GlobalVariable @scale {location = 4 : i32} : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @scratch : !spirv.ptr<!spirv.rtarray<i8>, Private>

  spirv.func @halve(%x: f32) -> f32 "Pure" {
    %half = spirv.Constant 0.5 : f32
    %result = spirv.FMul %x, %half : f32
    spirv.ReturnValue %result : f32
  }

  spirv.func @main(%at: i32) "DontInline" {
    %one = spirv.Constant 1 : i32
    %data = spirv.mlir.addressof @data : !spirv.ptr<!record, StorageBuffer>
    %scale = spirv.mlir.addressof @scale : !spirv.ptr<f32, Input>
    %element = spirv.AccessChain %data[%one, %at] : !spirv.ptr<!record, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %x = spirv.Load "Input" %scale ["Volatile"] : f32
    %y = spirv.FunctionCall @halve(%x) : (f32) -> f32
    spirv.Store "StorageBuffer" %element, %y ["Aligned", 4] : f32
    %counter = spirv.Variable init(%one) : !spirv.ptr<i32, Function>
    spirv.Store "Function" %counter, %at ["Nontemporal"] : i32
    spirv.Return
  }

  spirv.EntryPoint "GLCompute" @main, @data, @scale
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
  spirv.ExecutionMode @main "ContractionOff"
}

// -----

spirv.func @shared(!spirv.ptr<f32, Workgroup>, !spirv.ptr<f32, Generic>) "Const"

spirv.func @groups(%n: i64, %x: f16, %p: i1) "Inline" {
  %four = spirv.Constant 4 : i32
  spirv.ControlBarrier <Workgroup>, <Device>, <AcquireRelease|WorkgroupMemory>
  spirv.INTEL.ControlBarrierArrive <Workgroup> <Workgroup> <Release>
  spirv.INTEL.ControlBarrierWait <Workgroup> <Workgroup> <Acquire>
  %0 = spirv.GroupSMax <Workgroup> <InclusiveScan> %n : i64
  %1 = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %x cluster_size(%four) : f16, i32 -> f16
  %2 = spirv.GroupNonUniformLogicalOr <Subgroup> <Reduce> %p : i1 -> i1
  spirv.Return
}

// -----

spirv.func @sum_of_small(%limit: i32, %total: !spirv.ptr<i32, Function>) "None" {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  spirv.mlir.loop {
    spirv.Branch ^header(%zero : i32)
  ^header(%i: i32):
    %more = spirv.SLessThan %i, %limit : i32
    spirv.BranchConditional %more [9, 1], ^body, ^done
  ^body:
    %is_small = spirv.SLessThan %i, %one : i32
    spirv.mlir.selection {
      spirv.BranchConditional %is_small, ^add, ^skip
    ^add:
      spirv.Store "Function" %total, %i : i32
      spirv.Branch ^skip
    ^skip:
      spirv.mlir.merge
    }
    spirv.Branch ^latch
  ^latch:
    %next = spirv.IAdd %i, %one : i32
    spirv.Branch ^header(%next : i32)
  ^done:
    spirv.mlir.merge
  }
  spirv.mlir.selection {
  }
  spirv.Return
}
