// Six deliberate mistakes, one a function. mlir-opt stops at the first one it meets;
// mlir-lens shows them all at once.

gpu.module @kernels {
  gpu.func @type_mismatch(%x: f32, %scale: f16) -> f32 {
    // Wrong: %scale is an f16, and nothing converts implicitly. Widen it with arith.extf.
    %scaled = arith.mulf %x, %scale : f32
    gpu.return %scaled : f32
  }

  gpu.func @misspelt_op() -> index {
    // Wrong: the op is called gpu.thread_id.
    %thread = gpu.thread_idx x
    gpu.return %thread : index
  }

  gpu.func @undefined_value(%data: memref<64xf32>, %offset: index) -> f32 {
    // Wrong: nothing defines %ofset. The argument is %offset.
    %element = memref.load %data[%ofset] : memref<64xf32>
    gpu.return %element : f32
  }

  gpu.func @shuffle_of_index(%position: index) -> index {
    %offset = arith.constant 1 : i32
    %width = arith.constant 32 : i32
    // Wrong: a shuffle moves integers and floats, not an index. Use arith.index_cast first.
    %other, %valid = gpu.shuffle xor %position, %offset, %width : index
    gpu.return %other : index
  }

  gpu.func @odd_cluster(%x: f32) -> f32 {
    // Wrong: a cluster size must be a power of two, such as 4 or 8.
    %sum = gpu.subgroup_reduce add %x cluster(size = 6) : (f32) -> f32
    gpu.return %sum : f32
  }
}

spirv.module Logical GLSL450
    requires #spirv.vce<v1.3, [Shader, Linkage, GroupNonUniformBallot], []> {
  spirv.func @wrong_scope(%predicate: i1) -> vector<4xi32> "None" {
    // Wrong: a ballot cannot span the device. The scope should be Subgroup.
    %mask = spirv.GroupNonUniformBallot <Device> %predicate : vector<4xi32>
    spirv.ReturnValue %mask : vector<4xi32>
  }
}
