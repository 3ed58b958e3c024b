!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>, %f: f32) {
  // expected-error @below {{the Image Operands should encode what operands follow, as per Image Operands}}
  %r = spirv.ImageSampleImplicitLod %t, %f2, %f : !texture, vector<2xf32>, f32 -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>) {
  // expected-error @below {{custom op 'spirv.ImageSampleImplicitLod' invalid image_operands attribute specification: "Blur"}}
  %r = spirv.ImageSampleImplicitLod %t, %f2 ["Blur"] : !texture, vector<2xf32> -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>, %f: f32) {
  // expected-error @below {{too many image operand arguments have been provided}}
  %r = spirv.ImageSampleImplicitLod %t, %f2 ["None"], %f : !texture, vector<2xf32>, f32 -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>) {
  // expected-error @below {{Bias operand requires 1 argument}}
  %r = spirv.ImageSampleImplicitLod %t, %f2 ["Bias"] : !texture, vector<2xf32> -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>, %i: i32) {
  // expected-error @below {{Bias must be a floating-point type scalar}}
  %r = spirv.ImageSampleImplicitLod %t, %f2 ["Bias"], %i : !texture, vector<2xf32>, i32 -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>, %f: f32) {
  // expected-error @below {{Lod is only valid with explicit-lod and fetch instructions}}
  %r = spirv.ImageSampleImplicitLod %t, %f2 ["Lod"], %f : !texture, vector<2xf32>, f32 -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>) {
  // expected-error @below {{Grad is only valid with explicit-lod instructions}}
  %r = spirv.ImageSampleImplicitLod %t, %f2 ["Grad"] : !texture, vector<2xf32> -> vector<4xf32>
  return
}

// -----

!rect = !spirv.sampled_image<!spirv.image<f32, Rect, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%rect: !rect, %f2: vector<2xf32>, %f: f32) {
  // expected-error @below {{Bias must only be used with an image type that has a dim operand of 1D, 2D, 3D, or Cube}}
  %r = spirv.ImageSampleImplicitLod %rect, %f2 ["Bias"], %f : !rect, vector<2xf32>, f32 -> vector<4xf32>
  return
}

// -----

!rect = !spirv.sampled_image<!spirv.image<f32, Rect, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%rect: !rect, %f2: vector<2xf32>, %f: f32) {
  // expected-error @below {{Lod must only be used with an image type that has a dim operand of 1D, 2D, 3D, or Cube}}
  %r = spirv.ImageSampleExplicitLod %rect, %f2 ["Lod"], %f : !rect, vector<2xf32>, f32 -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>) {
  // expected-error @below {{'spirv.ImageSampleExplicitLod' op failed to verify that either Lod or Grad image operands must be present}}
  %r = spirv.ImageSampleExplicitLod %t, %f2 ["None"] : !texture, vector<2xf32> -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>) {
  // expected-error @below {{it is invalid to set both the Lod and Grad bits}}
  %r = spirv.ImageSampleExplicitLod %t, %f2 ["Lod|Grad"] : !texture, vector<2xf32> -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>) {
  // expected-error @below {{Bias is only valid with implicit-lod instructions}}
  %r = spirv.ImageSampleExplicitLod %t, %f2 ["Lod|Bias"] : !texture, vector<2xf32> -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>) {
  // expected-error @below {{Lod operand requires 1 argument}}
  %r = spirv.ImageSampleExplicitLod %t, %f2 ["Lod"] : !texture, vector<2xf32> -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>, %i: i32) {
  // expected-error @below {{for sampling operations, Lod must be a floating-point type scalar}}
  %r = spirv.ImageSampleExplicitLod %t, %f2 ["Lod"], %i : !texture, vector<2xf32>, i32 -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>, %f: f32) {
  // expected-error @below {{Grad operand requires 2 arguments (scalars or vectors)}}
  %r = spirv.ImageSampleExplicitLod %t, %f2 ["Grad"], %f : !texture, vector<2xf32>, f32 -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>, %f: f32) {
  // expected-error @below {{number of components of each Grad argument must equal the number of components in coordinate, minus the array layer component, if present}}
  %r = spirv.ImageSampleExplicitLod %t, %f2 ["Grad"], %f, %f : !texture, vector<2xf32>, f32, f32 -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>, %f: f32) {
  // expected-error @below {{Grad arguments must be a scalar or vector of floating-point type}}
  %r = spirv.ImageSampleExplicitLod %t, %f2 ["Grad"], %f2, %f : !texture, vector<2xf32>, vector<2xf32>, f32 -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>, %i2: vector<2xi32>) {
  // expected-error @below {{Grad arguments must be a vector of floating-point type}}
  %r = spirv.ImageSampleExplicitLod %t, %f2 ["Grad"], %i2, %i2 : !texture, vector<2xf32>, vector<2xi32>, vector<2xi32> -> vector<4xf32>
  return
}

// -----

!texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
func.func @f(%t: !texture, %f2: vector<2xf32>, %f: f32) {
  // expected-error @below {{'spirv.ImageSampleExplicitLod' op failed to verify that the result component type must match the image sampled type}}
  %r = spirv.ImageSampleExplicitLod %t, %f2 ["Lod"], %f : !texture, vector<2xf32>, f32 -> vector<4xf16>
  return
}

// -----

!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
func.func @f(%image: !image, %i2: vector<2xi32>, %i: i32) {
  // expected-error @below {{Lod is only valid with explicit-lod and fetch instructions}}
  %r = spirv.ImageFetch %image, %i2 ["Lod"], %i : !image, vector<2xi32>, i32 -> vector<4xf32>
  return
}

// -----

!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
func.func @f(%image: !image) {
  // expected-error @below {{if Dim is 1D, 2D, 3D, or Cube, it must also have either an MS of 1 or a Sampled of 0 or 2}}
  %r = spirv.ImageQuerySize %image : !image -> vector<2xi32>
  return
}

// -----

func.func @f(%pass: !spirv.image<f32, SubpassData, NoDepth, Arrayed, SingleSampled, NoSampler, Unknown>) {
  // expected-error @below {{the Dim operand of the image type must be 1D, 2D, 3D, Buffer, Cube, or Rect}}
  %r = spirv.ImageQuerySize %pass : !spirv.image<f32, SubpassData, NoDepth, Arrayed, SingleSampled, NoSampler, Unknown> -> i32
  return
}

// -----

func.func @f(%layers: !spirv.image<f32, Cube, NoDepth, Arrayed, SingleSampled, NoSampler, Unknown>) {
  // expected-error @below {{expected the result to have 3 component(s), but found 1 component(s)}}
  %r = spirv.ImageQuerySize %layers : !spirv.image<f32, Cube, NoDepth, Arrayed, SingleSampled, NoSampler, Unknown> -> i32
  return
}
