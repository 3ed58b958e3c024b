func.func private @arrays(!spirv.array<3xbf16>, !spirv.array<2 x !spirv.array<2 x vector<4xi8>, stride=4>, stride=8>,
                          !spirv.rtarray<i1>, !spirv.rtarray<f64, stride=16>)
func.func private @images(!spirv.image<i32, Cube, IsDepth, Arrayed, MultiSampled, NoSampler, R32i>,
                          !spirv.sampled_image<!spirv.image<f16, Rect, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>)
func.func private @matrices(!spirv.matrix<4xvector<2xf16>>, !spirv.coopmatrix<16x8xi8, Workgroup, MatrixB>)
func.func private @tensors(!spirv.arm.tensor<1x2xi8>, !spirv.arm.tensor<?x?xf32>, !spirv.arm.tensor<*xi1>)
func.func private @structs(!spirv.struct<()>, !spirv.struct<nothing, ()>, !spirv.struct<(index, i8 [])>,
                           !spirv.struct<(f32 [0, NonWritable, Location=2], i8 [4]), NonReadable, Block>,
                           !spirv.struct<kept, (f32 [NonWritable, Flat]), NonReadable, Block>)

// The order of a literal struct's decorations makes no difference.
func.func @same(%x: !spirv.struct<(i8 [NonWritable, Flat])>) -> !spirv.struct<(i8 [Flat, NonWritable])> {
  return %x : !spirv.struct<(i8 [Flat, NonWritable])>
}

// -----

!even = !spirv.struct<even, (!spirv.ptr<!spirv.struct<odd, (i8, !spirv.ptr<!spirv.struct<even>, Uniform>)>, Uniform>)>
!odd = !spirv.struct<odd, (i8, !spirv.ptr<!spirv.struct<even, (!spirv.ptr<!spirv.struct<odd>, Uniform>)>, Uniform>)>

func.func @walk_a_cycle(%even: !even) -> !spirv.ptr<!even, Uniform> {
  %link = spirv.CompositeExtract %even[0 : i32] : !even
  %odd = spirv.Load "Uniform" %link : !odd
  %back = spirv.CompositeExtract %odd[1 : i32] : !odd
  return %back : !spirv.ptr<!even, Uniform>
}

// -----

#bare = #spirv.vce<v1.0, [], []>
#limits = #spirv.resource_limits<subgroup_size = 64>

func.func private @attributes(
  f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), StorageBuffer>},
  memref<4xf32> {spirv.interface_var_abi = #spirv.interface_var_abi<(2, 3)>, spirv.decoration = #spirv.decoration<Flat>}
) attributes {
  spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 4, 1]>,
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader, Int8], [SPV_KHR_8bit_storage]>, #limits>,
  api = #spirv.target_env<#bare, api=OpenCL, #limits>,
  vendor = #spirv.target_env<#bare, Intel, #limits>,
  device = #spirv.target_env<#bare, api=Vulkan, AMD:DiscreteGPU:29631, #limits>
}
