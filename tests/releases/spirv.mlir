// ACCEPTED: 23
func.func private @newer_capability() attributes {needs = #spirv.vce<v1.0, [LongCompositesINTEL], []>}

// -----
// ACCEPTED: 19 20
func.func private @older_capability() attributes {needs = #spirv.vce<v1.0, [MeshShadingNV], []>}

// -----
// ACCEPTED: 19 20
func.func private @older_decoration(!spirv.struct<(f32 [PerViewNV, NonWritable])>)

// -----
// ACCEPTED: 22 23
func.func private @decorated_struct(!spirv.struct<(f32 [0]), Block>)

// -----
// ACCEPTED: 19 20 21 22 23
func.func private @decoration_value(!spirv.struct<(!spirv.matrix<2 x vector<3xf32>> [0, MatrixStride=16])>)

// -----
// ACCEPTED: 23
func.func private @opaque_types(!spirv.ptr<!spirv.sampler, UniformConstant>, !spirv.named_barrier)

// -----
// ACCEPTED: 21 22 23
func.func private @tensor(!spirv.arm.tensor<2xf32>)

// -----
// ACCEPTED: 21 22 23
func.func private @brain_float(!spirv.array<2 x bf16>)

// -----
// ACCEPTED: 19 20 21 22
func.func private @wide_float(!spirv.array<2 x f128>)

// -----
// ACCEPTED: 19 20 21 22
func.func private @one_element(!spirv.array<2 x vector<1xf32>>)

// -----
// ACCEPTED: 19 20 21 22
func.func private @vector_of_indices(!spirv.array<2 x vector<2xindex>>)

// -----
// ACCEPTED: 19 20 21 22
func.func private @foreign_member(!spirv.struct<(index)>)

// -----
// ACCEPTED: 19 20 21
func.func private @sampled_buffer(!spirv.sampled_image<!spirv.image<f32, Buffer, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>)

// -----
// ACCEPTED: 23
func.func @byte_floats(%v: vector<4xf8E5M2>) {
  %0 = spirv.CompositeExtract %v[1 : i32] : vector<4xf8E5M2>
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @comparison(%v: vector<2xi32>) {
  %0 = spirv.IEqual %v, %v : vector<2xi32>
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @matrices(%m: !spirv.matrix<2 x vector<3xf32>>, %x: f32) {
  %0 = spirv.MatrixTimesScalar %m, %x : !spirv.matrix<2 x vector<3xf32>>, f32
  %1 = spirv.Transpose %m : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<3 x vector<2xf32>>
  return
}

// -----
// ACCEPTED:
func.func @not_transposed(%m: !spirv.matrix<2 x vector<3xf32>>) {
  %0 = spirv.Transpose %m : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<2 x vector<3xf32>>
  return
}

// -----
// ACCEPTED:
func.func @other_scalar(%m: !spirv.matrix<2 x vector<3xf32>>, %x: f16) {
  %0 = spirv.MatrixTimesScalar %m, %x : !spirv.matrix<2 x vector<3xf32>>, f16
  return
}

// -----
// ACCEPTED: 23
func.func @outer_product(%a: vector<3xf32>, %b: vector<2xf32>) {
  %0 = spirv.OuterProduct %a, %b : vector<3xf32>, vector<2xf32> -> !spirv.matrix<2 x vector<3xf32>>
  return
}

// -----
// ACCEPTED: 23
func.func @new_math(%x: f32, %n: i32) {
  %0 = spirv.GL.SmoothStep %x, %x, %x : f32
  %1 = spirv.CL.pown %x, %n : f32, i32 -> f32
  return
}

// -----
// ACCEPTED:
func.func @one_exponent(%x: vector<2xf32>, %n: i32) {
  %0 = spirv.CL.rootn %x, %n : vector<2xf32>, i32 -> vector<2xf32>
  return
}

// -----
// ACCEPTED: 23
func.func @atomics(%p: !spirv.ptr<f32, StorageBuffer>) {
  %0 = spirv.AtomicLoad <Device> <Acquire> %p : !spirv.ptr<f32, StorageBuffer>
  spirv.AtomicStore <Device> <Release> %p, %0 : !spirv.ptr<f32, StorageBuffer>
  return
}

// -----
// ACCEPTED: 23
func.func @named_barrier(%n: i32) {
  %0 = spirv.NamedBarrierInitialize %n : i32 -> !spirv.named_barrier
  spirv.MemoryNamedBarrier %0, <Workgroup>, <Acquire> : !spirv.named_barrier
  return
}

// -----
// ACCEPTED:
func.func @two_orderings(%b: !spirv.named_barrier) {
  spirv.MemoryNamedBarrier %b, <Workgroup>, <Acquire|Release> : !spirv.named_barrier
  return
}

// -----
// ACCEPTED: 23
func.func @sampling(%m: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, %s: !spirv.sampler) {
  %0 = spirv.SampledImage %m, %s : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, !spirv.sampler -> !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
  return
}

// -----
// ACCEPTED: 23
func.func @fetch_a_level(%m: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, %at: vector<2xi32>, %l: i32) {
  %0 = spirv.ImageFetch %m, %at ["Lod"], %l : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, vector<2xi32>, i32 -> vector<4xf32>
  return
}

// -----
// ACCEPTED:
func.func @fetch_a_fraction(%m: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, %at: vector<2xi32>, %l: f32) {
  %0 = spirv.ImageFetch %m, %at ["Lod"], %l : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, vector<2xi32>, f32 -> vector<4xf32>
  return
}

// -----
// ACCEPTED:
func.func @fetch_multisampled(%m: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, MultiSampled, NeedSampler, Unknown>, %at: vector<2xi32>, %l: i32) {
  %0 = spirv.ImageFetch %m, %at ["Lod"], %l : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, MultiSampled, NeedSampler, Unknown>, vector<2xi32>, i32 -> vector<4xf32>
  return
}

// -----
// ACCEPTED: 19 20
func.func @older_gather(%m: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %at: vector<2xf32>, %d: f32) {
  %0 = spirv.ImageDrefGather %m : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %at : vector<2xf32>, %d : f32 -> vector<4xf32>
  return
}

// -----
// ACCEPTED:
func.func @gather_in_3d(%m: !spirv.sampled_image<!spirv.image<f32, Dim3D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %at: vector<2xf32>, %d: f32) {
  %0 = spirv.ImageDrefGather %m : !spirv.sampled_image<!spirv.image<f32, Dim3D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %at : vector<2xf32>, %d : f32 -> vector<4xf32>
  return
}

// -----
// ACCEPTED: 23
func.func @quad_swap(%x: f32) {
  %0 = spirv.GroupNonUniformQuadSwap <Subgroup> <Vertical> %x : f32
  return
}

// -----
// ACCEPTED: 23
func.func @struct_constant() {
  %0 = spirv.Constant [1 : i32, 2.0 : f32] : !spirv.struct<(i32, f32)>
  return
}

// -----
// ACCEPTED:
func.func @short_struct_constant() {
  %0 = spirv.Constant [1 : i32] : !spirv.struct<(i32, f32)>
  return
}

// -----
// ACCEPTED:
func.func @undecorated_variable() {
  %0 = spirv.Variable : !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Function>
  return
}

// -----
// ACCEPTED: 19 20 21
spirv.module @initialized_by_a_variable Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<f32, Private>
  spirv.GlobalVariable @b initializer(@a) built_in("FragDepth") : !spirv.ptr<f32, Private>
}

// -----
// ACCEPTED: 19 20 21 22
spirv.module @initialized_import Logical GLSL450 {
  spirv.SpecConstant @one = 1.0 : f32
  spirv.GlobalVariable @b initializer(@one) {linkage_attributes = #spirv.linkage_attributes<linkage_name = "b", linkage_type = <Import>>} : !spirv.ptr<f32, Private>
}

// -----
// ACCEPTED: 23
spirv.module @size_by_id Logical GLSL450 {
  spirv.SpecConstant @size = 8 : i32
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.ExecutionModeId @main "LocalSizeId" @size, @size, @size
}

// -----
// ACCEPTED:
spirv.module @mode_takes_literals Logical GLSL450 {
  spirv.SpecConstant @size = 8 : i32
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.ExecutionModeId @main "LocalSize" @size
}

// -----
// ACCEPTED:
spirv.module @unknown_size Logical GLSL450 {
  spirv.SpecConstant @size = 8 : i32
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.ExecutionModeId @main "LocalSizeId" @other
}

// -----
// ACCEPTED: 19 20 21 22
spirv.module @undecorated_global Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Private>
}

// -----
// ACCEPTED: 19 20 21 22 23
spirv.module @known_constituent Logical GLSL450 {
  spirv.SpecConstant @one = 1.0 : f32
  spirv.SpecConstantComposite @c (@one) : !spirv.array<1 x f32>
}

// -----
// ACCEPTED: 21 22 23
func.func @splat_matrix() {
  %0 = spirv.Constant dense<1.0> : !spirv.coopmatrix<4x4xf32, Subgroup, MatrixA>
  return
}

// -----
// ACCEPTED: 23
func.func @gather(%p: vector<2x!spirv.ptr<f32, StorageBuffer>>, %a: i32, %m: vector<2xi1>, %f: vector<2xf32>) {
  %0 = spirv.INTEL.MaskedGather %p, %a, %m, %f : vector<2x!spirv.ptr<f32, StorageBuffer>>, i32, vector<2xi1>, vector<2xf32> -> vector<2xf32>
  return
}

// -----
// ACCEPTED:
func.func @gather_another_type(%p: vector<2x!spirv.ptr<f32, StorageBuffer>>, %a: i32, %m: vector<2xi1>, %f: vector<2xi32>) {
  %0 = spirv.INTEL.MaskedGather %p, %a, %m, %f : vector<2x!spirv.ptr<f32, StorageBuffer>>, i32, vector<2xi1>, vector<2xi32> -> vector<2xi32>
  return
}

// -----
// ACCEPTED: 21 22 23
func.func @selection_result(%x: i32) {
  %0 = spirv.mlir.selection -> i32 {
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge %x : i32
  }
  return
}

// -----
// ACCEPTED: 21 22
func.func @merges_another_type(%x: i32) {
  %0 = spirv.mlir.selection -> f32 {
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge %x : i32
  }
  return
}

// -----
// ACCEPTED:
func.func @merge_too_early() {
  spirv.mlir.selection {
    spirv.mlir.merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// -----
// ACCEPTED:
func.func @aligned_load(%p: !spirv.ptr<f32, StorageBuffer>, %n: i32) {
  %0 = spirv.KHR.CooperativeMatrixLoad %p, %n, <RowMajor>, <Aligned> : !spirv.ptr<f32, StorageBuffer>, i32 -> !spirv.coopmatrix<4x4xf32, Subgroup, MatrixA>
  return
}

// -----
// ACCEPTED:
func.func @other_length(%v: vector<2xf32>) {
  %0 = spirv.INTEL.ConvertFToBF16 %v : vector<2xf32> to vector<4xi16>
  return
}

// -----
// ACCEPTED: 19
func.func @older_chain(%p: !spirv.ptr<!spirv.struct<(i32, !spirv.array<4 x f32>)>, Function>, %q: !spirv.ptr<f32, StorageBuffer>, %i: i32) {
  %one = spirv.Constant 1 : i32
  %0 = spirv.AccessChain %p[%one, %i] : !spirv.ptr<!spirv.struct<(i32, !spirv.array<4 x f32>)>, Function>, i32, i32
  %1 = spirv.Load "Function" %0 : f32
  %2 = spirv.PtrAccessChain %q[%i] : !spirv.ptr<f32, StorageBuffer>, i32
  return
}

// -----
// ACCEPTED:
func.func @chain_too_long(%q: !spirv.ptr<f32, StorageBuffer>, %i: i32) {
  %0 = spirv.AccessChain %q[%i] : !spirv.ptr<f32, StorageBuffer>, i32
  return
}

// -----
// ACCEPTED: 19
func.func @older_reduction(%x: f32) {
  %four = spirv.Constant 4 : i32
  %0 = spirv.GroupNonUniformFAdd "Subgroup" "ClusteredReduce" %x cluster_size(%four) : f32
  return
}

// -----
// ACCEPTED: 19
func.func @older_block_read(%p: !spirv.ptr<i32, StorageBuffer>) {
  %0 = spirv.INTEL.SubgroupBlockRead "StorageBuffer" %p : vector<2xi32>
  return
}

// -----
// ACCEPTED: 19
func.func @joint_matrix(%p: !spirv.ptr<i32, Workgroup>, %n: i32) {
  %0 = spirv.INTEL.JointMatrixLoad <Subgroup> <RowMajor> %p, %n : (!spirv.ptr<i32, Workgroup>, i32) -> !spirv.jointmatrix<8x8xi32, RowMajor, Subgroup>
  %1 = spirv.CompositeExtract %0[1 : i32] : !spirv.jointmatrix<8x8xi32, RowMajor, Subgroup>
  %2 = spirv.CompositeConstruct %1 : (i32) -> !spirv.jointmatrix<8x8xi32, RowMajor, Subgroup>
  return
}

// -----
// ACCEPTED:
func.func @joint_matrix_in_a_buffer(%p: !spirv.ptr<f32, StorageBuffer>, %n: i32) {
  %0 = spirv.INTEL.JointMatrixLoad <Subgroup> <RowMajor> %p, %n : (!spirv.ptr<f32, StorageBuffer>, i32) -> !spirv.jointmatrix<8x8xf32, RowMajor, Subgroup>
  return
}

// -----
// ACCEPTED: 19
func.func @joint_product(%a: !spirv.jointmatrix<8x4xi8, RowMajor, Subgroup>, %b: !spirv.jointmatrix<4x8xi8, RowMajor, Subgroup>, %c: !spirv.jointmatrix<8x8xi32, RowMajor, Subgroup>) {
  %0 = spirv.INTEL.JointMatrixMad <Subgroup> %a, %b, %c : !spirv.jointmatrix<8x4xi8, RowMajor, Subgroup>, !spirv.jointmatrix<4x8xi8, RowMajor, Subgroup> -> !spirv.jointmatrix<8x8xi32, RowMajor, Subgroup>
  return
}

// -----
// ACCEPTED:
func.func @joint_sizes_differ(%a: !spirv.jointmatrix<8x4xi8, RowMajor, Subgroup>, %b: !spirv.jointmatrix<2x8xi8, RowMajor, Subgroup>, %c: !spirv.jointmatrix<8x8xi32, RowMajor, Subgroup>) {
  %0 = spirv.INTEL.JointMatrixMad <Subgroup> %a, %b, %c : !spirv.jointmatrix<8x4xi8, RowMajor, Subgroup>, !spirv.jointmatrix<2x8xi8, RowMajor, Subgroup> -> !spirv.jointmatrix<8x8xi32, RowMajor, Subgroup>
  return
}

// -----
// ACCEPTED:
func.func @joint_elements_differ(%a: !spirv.jointmatrix<8x4xi8, RowMajor, Subgroup>, %b: !spirv.jointmatrix<4x8xi16, RowMajor, Subgroup>, %c: !spirv.jointmatrix<8x8xi32, RowMajor, Subgroup>) {
  %0 = spirv.INTEL.JointMatrixMad <Subgroup> %a, %b, %c : !spirv.jointmatrix<8x4xi8, RowMajor, Subgroup>, !spirv.jointmatrix<4x8xi16, RowMajor, Subgroup> -> !spirv.jointmatrix<8x8xi32, RowMajor, Subgroup>
  return
}

// -----
// ACCEPTED:
func.func @merge_in_a_function() {
  spirv.mlir.merge
}

// -----
// ACCEPTED:
!a = !spirv.coopmatrix<4x4xf32, Subgroup, MatrixA>
!b = !spirv.coopmatrix<4x4xf32, Subgroup, MatrixB>
func.func @other_use(%a: !a, %b: !b) {
  %0 = "spirv.FAdd"(%a, %b) : (!a, !b) -> !a
  return
}
