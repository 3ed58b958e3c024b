func.func @f(%f: f32, %i: i32) {
  // expected-error @below {{'spirv.GroupBroadcast' op execution scope must be 'Workgroup' or 'Subgroup'}}
  %r = spirv.GroupBroadcast <Invocation> %f, %i : f32, i32
  return
}

// -----

func.func @f(%f: f32, %i4: vector<4xi32>) {
  // expected-error @below {{'spirv.GroupBroadcast' op localid is a vector and can be with only  2 or 3 components, actual number is 4}}
  %r = spirv.GroupBroadcast <Subgroup> %f, %i4 : f32, vector<4xi32>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{'spirv.GroupUMax' op execution scope must be 'Workgroup' or 'Subgroup'}}
  %r = spirv.GroupUMax <Device> <Reduce> %i : i32
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'spirv.KHR.GroupFMul' op execution scope must be 'Workgroup' or 'Subgroup'}}
  %r = spirv.KHR.GroupFMul <Device> <Reduce> %f : f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.GroupNonUniformElect' op execution scope must be 'Workgroup' or 'Subgroup'}}
  %r = spirv.GroupNonUniformElect <Device> : i1
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @below {{'spirv.GroupNonUniformBallot' op execution scope must be 'Workgroup' or 'Subgroup'}}
  %r = spirv.GroupNonUniformBallot <QueueFamily> %b : vector<4xi32>
  return
}

// -----

func.func @f(%i4: vector<4xi32>) {
  // expected-error @below {{'spirv.GroupNonUniformBallotFindLSB' op execution scope must be 'Workgroup' or 'Subgroup'}}
  %r = spirv.GroupNonUniformBallotFindLSB <Device> %i4 : vector<4xi32>, i32
  return
}

// -----

func.func @f(%f: f32, %i: i32) {
  // expected-error @below {{'spirv.GroupNonUniformBroadcast' op id must be the result of a constant op}}
  %r = spirv.GroupNonUniformBroadcast <Subgroup> %f, %i : f32, i32
  return
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [], []>, #spirv.resource_limits<>>} {
  func.func @outside_a_spirv_module(%i: i32) {
    // expected-error @below {{'spirv.GroupNonUniformBroadcast' op id must be the result of a constant op}}
    %r = spirv.GroupNonUniformBroadcast <Subgroup> %i, %i : i32, i32
    return
  }
}

// -----

func.func @f(%f: f32, %s: si32) {
  // expected-error @below {{'spirv.GroupNonUniformShuffleXor' op second operand must be a singless/unsigned integer}}
  %r = spirv.GroupNonUniformShuffleXor <Subgroup> %f, %s : f32, si32
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @below {{'spirv.GroupNonUniformLogicalXor' op execution scope must be 'Workgroup' or 'Subgroup'}}
  %r = spirv.GroupNonUniformLogicalXor <Device> <Reduce> %b : i1 -> i1
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'spirv.GroupNonUniformFMin' op cluster size operand must be provided for 'ClusteredReduce' group operation}}
  %r = spirv.GroupNonUniformFMin <Subgroup> <ClusteredReduce> %f : f32 -> f32
  return
}

// -----

func.func @f(%f: f32) {
  %n = arith.constant 4 : i32
  // expected-error @below {{'spirv.GroupNonUniformFMin' op cluster size operand must come from a constant op}}
  %r = spirv.GroupNonUniformFMin <Subgroup> <Reduce> %f cluster_size(%n) : f32, i32 -> f32
  return
}

// -----

func.func @f(%i: i32) {
  %n = spirv.Constant 6 : i32
  // expected-error @below {{'spirv.GroupNonUniformBitwiseOr' op cluster size operand must be a power of two}}
  %r = spirv.GroupNonUniformBitwiseOr <Subgroup> <ClusteredReduce> %i cluster_size(%n) : i32, i32 -> i32
  return
}

// -----

func.func @f(%i: i32) {
  %n = spirv.Constant 128 : ui8
  // expected-error @below {{'spirv.GroupNonUniformIMul' op cluster size operand must be a power of two}}
  %r = spirv.GroupNonUniformIMul <Subgroup> <ClusteredReduce> %i cluster_size(%n) : i32, ui8 -> i32
  return
}

// -----

func.func @f(%f: f32, %i: i32) {
  %n = spirv.Constant 0 : i32
  // expected-error @below {{'spirv.GroupNonUniformRotateKHR' op cluster size operand must be a power of two}}
  %r = spirv.GroupNonUniformRotateKHR <Subgroup> %f, %i, cluster_size(%n) : f32, i32, i32 -> f32
  return
}
