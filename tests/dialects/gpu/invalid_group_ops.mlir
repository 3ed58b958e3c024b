func.func @integer_reduction_of_floats(%x: f32) {
  // expected-error @below {{`maxui` reduction operation is not compatible with type 'f32'}}
  %0 = gpu.all_reduce maxui %x {} : (f32) -> f32
  return
}

// -----

func.func @float_reduction_of_integers(%x: vector<2xi8>) {
  // expected-error @below {{`minimumf` reduction operation is not compatible with type 'vector<2xi8>'}}
  %0 = gpu.subgroup_reduce minimumf %x : (vector<2xi8>) -> vector<2xi8>
  return
}

// -----

func.func @unknown_reduction(%x: f32) {
  // expected-error @below {{custom op 'gpu.subgroup_reduce' invalid op kind}}
  %0 = gpu.subgroup_reduce total %x : (f32) -> f32
  return
}

// -----

func.func @subgroup_without_reduction(%x: f32) {
  // expected-error @below {{'gpu.subgroup_reduce' op requires attribute 'op'}}
  %0 = gpu.subgroup_reduce %x : (f32) -> f32
  return
}

// -----

func.func @neither_reduction_nor_body(%x: f32) {
  // expected-error @below {{expected either an op attribute or a non-empty body}}
  %0 = gpu.all_reduce %x {} : (f32) -> f32
  return
}

// -----

func.func @both_reduction_and_body(%x: f32) {
  // expected-error @below {{expected either an op attribute or a non-empty body}}
  %0 = gpu.all_reduce and %x {
  ^bb0(%a: f32, %b: f32):
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}

// -----

func.func @body_takes_three(%x: f32) {
  // expected-error @below {{expected two region arguments}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32, %c: f32):
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}

// -----

func.func @body_takes_another_type(%x: f32) {
  // expected-error @below {{incorrect region argument type}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f16):
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}

// -----

func.func @body_yields_nothing(%x: f32) {
  // expected-error @below {{expected one gpu.yield operand}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    gpu.yield
  } : (f32) -> f32
  return
}

// -----

func.func @body_yields_another_type(%x: f32) {
  // expected-error @below {{incorrect gpu.yield type}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    %id = gpu.lane_id
    gpu.yield %id : index
  } : (f32) -> f32
  return
}

// -----

func.func @body_never_yields(%x: f32) {
  // expected-error @below {{expected gpu.yield op in region}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    cf.br ^again
  ^again:
    cf.br ^again
  } : (f32) -> f32
  return
}

// -----

func.func @odd_cluster(%x: f32) {
  // expected-error @below {{'gpu.subgroup_reduce' op cluster size 6 is not a power of two}}
  %0 = gpu.subgroup_reduce add %x cluster(size = 6) : (f32) -> f32
  return
}

// -----

func.func @negative_cluster(%x: f32) {
  // expected-error @below {{'gpu.subgroup_reduce' op cluster size 4294967292 is not a power of two}}
  %0 = gpu.subgroup_reduce add %x cluster(size = -4) : (f32) -> f32
  return
}

// -----

func.func @odd_stride(%x: f32) {
  // expected-error @below {{'gpu.subgroup_reduce' op cluster stride 0 is not a power of two}}
  %0 = gpu.subgroup_reduce add %x cluster(size = 4, stride = 0) : (f32) -> f32
  return
}

// -----

func.func @stride_alone(%x: f32) {
  // expected-error @below {{'gpu.subgroup_reduce' op cluster stride can only be specified if cluster size is specified}}
  %0 = gpu.subgroup_reduce add %x {cluster_stride = 4 : i32} : (f32) -> f32
  return
}

// -----

func.func @rotate_too_far(%x: f32) {
  // expected-error @below {{'gpu.rotate' op offset must be in the range [0, 8)}}
  %0, %1 = gpu.rotate %x, 8, 8 : f32
  return
}

// -----

func.func @rotate_backwards(%x: f32) {
  // expected-error @below {{'gpu.rotate' op attribute 'offset' failed to satisfy constraint: 32-bit signless integer attribute whose minimum value is 0}}
  %0, %1 = gpu.rotate %x, -1, 8 : f32
  return
}

// -----

func.func @rotate_odd_width(%x: f32) {
  // expected-error @below {{'gpu.rotate' op attribute 'width' failed to satisfy constraint: 32-bit signless integer attribute whose value is a power of two > 0}}
  %0, %1 = gpu.rotate %x, 1, 12 : f32
  return
}

// -----

func.func @shuffle_a_matrix(%x: vector<2x2xf32>, %n: i32) {
  // expected-error @below {{'gpu.shuffle' op operand #0 must be Integer or Float or fixed-length vector of Integer or Float values of ranks 1, but got 'vector<2x2xf32>'}}
  %0, %1 = gpu.shuffle up %x, %n, %n : vector<2x2xf32>
  return
}

// -----

func.func @broadcast_without_lane(%x: f32) {
  // expected-error @below {{'gpu.subgroup_broadcast' op lane must be specified for `specific_lane` broadcast}}
  %0 = gpu.subgroup_broadcast %x, specific_lane : f32
  return
}

// -----

func.func @broadcast_with_needless_lane(%x: f32, %lane: i32) {
  // expected-error @below {{'gpu.subgroup_broadcast' op lane can only be specified for `specific_lane` broadcast}}
  %0 = gpu.subgroup_broadcast %x, first_active_lane %lane : f32
  return
}

// -----

func.func @warp_argument_not_taken(%lane: index) {
  // expected-error @below {{'gpu.warp_execute_on_lane_0' op expected same number op arguments and block arguments.}}
  gpu.warp_execute_on_lane_0(%lane)[32] args(%lane : index) {
  }
  return
}

// -----

func.func @warp_yields_too_many(%lane: index) {
  // expected-error @below {{'gpu.warp_execute_on_lane_0' op expected same number of yield operands and return values.}}
  gpu.warp_execute_on_lane_0(%lane)[32] {
    gpu.yield %lane : index
  }
  return
}

// -----

func.func @warp_changes_a_scalar(%lane: index) {
  // expected-error @below {{'gpu.warp_execute_on_lane_0' op expected vector type for distributed operands.}}
  %0 = gpu.warp_execute_on_lane_0(%lane)[32] -> i32 {
    gpu.yield %lane : index
  }
  return
}

// -----

func.func @warp_changes_the_element(%lane: index, %v: vector<32xf32>) {
  // expected-error @below {{'gpu.warp_execute_on_lane_0' op expected distributed vectors to have same rank and element type.}}
  %0 = gpu.warp_execute_on_lane_0(%lane)[32] -> vector<1xf16> {
    gpu.yield %v : vector<32xf32>
  }
  return
}

// -----

func.func @warp_splits_unevenly(%lane: index, %v: vector<32xf32>) {
  // expected-error @below {{'gpu.warp_execute_on_lane_0' op expected expanded vector dimension #0 (32) to be a multipler of the distributed vector dimension (5)}}
  %0 = gpu.warp_execute_on_lane_0(%lane)[32] -> vector<5xf32> {
    gpu.yield %v : vector<32xf32>
  }
  return
}

// -----

func.func @warp_splits_among_too_few(%lane: index, %part: vector<2xf32>) {
  // expected-error @below {{'gpu.warp_execute_on_lane_0' op incompatible distribution dimensions from 'vector<32xf32>' to 'vector<2xf32>' with warp size = 32}}
  gpu.warp_execute_on_lane_0(%lane)[32] args(%part : vector<2xf32>) {
  ^bb0(%whole: vector<32xf32>):
  }
  return
}
