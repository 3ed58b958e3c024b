func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{expected "iterator_types" array attribute}}
  %0 = vector.contract {indexing_maps = []} %a, %a, %b : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{unexpected iterator_type (window)}}
  %0 = vector.contract {iterator_types = ["window"]} %a, %a, %b : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{expected zero or exactly 2 vector mask operands}}
  %0 = vector.contract {iterator_types = ["parallel", "reduction"]} %a, %a, %b, %a : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2xui8>, %b: ui8) {
  // expected-error @below {{only supports signless integer types}}
  %0 = vector.contract {indexing_maps = [], iterator_types = ["parallel", "reduction"]} %a, %a, %b : vector<2xui8>, vector<2xui8> into ui8
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{expected an indexing map for each vector operand}}
  %0 = vector.contract {indexing_maps = [], iterator_types = ["parallel", "reduction"]} %a, %a, %b : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{expected indexing map 0 to have no symbols}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, k)[s] -> (k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> ()>], iterator_types = ["parallel", "reduction"]} %a, %a, %b : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{expected indexing map 1 to have 2 number of inputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(i, k) -> ()>], iterator_types = ["parallel", "reduction"]} %a, %a, %b : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{expected indexing map 2 to have 0 number of outputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %a, %b : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{expected indexing map 0 to be a projected permutation of its inputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> ()>], iterator_types = ["parallel", "reduction"]} %a, %a, %b : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{expected at least one contracting dimension pair}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> ()>], iterator_types = ["parallel", "reduction"]} %a, %a, %b : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: f32) {
  // expected-error @below {{invalid indexing maps are non-invertible: ((d0, d1) -> (d1, d1))}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> ()>], iterator_types = ["parallel", "reduction"]} %a, %a, %b : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<2xf32>) {
  // expected-error @below {{invalid contracting dimension map}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %b : vector<2x3xf32>, vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<4x3xf32>, %c: vector<2xf32>) {
  // expected-error @below {{invalid batch dimension map}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<4x3xf32> into vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: f32) {
  // expected-error @below {{invalid accumulator/result vector shape}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> ()>], iterator_types = ["parallel", "reduction"]} %a, %a, %b : vector<2x3xf32>, vector<2x3xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<3xf32>) {
  // expected-error @below {{invalid accumulator/result vector shape, expected: 'vector<2xf32>'}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %b : vector<2x3xf32>, vector<3xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<2xf32>) {
  // expected-error @below {{unsupported contraction type}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<xor>} %a, %a, %b : vector<2x3xf32>, vector<2x3xf32> into vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{expected at least 2 operands}}
  %0 = vector.outerproduct %a : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{expected vector type for operand #1}}
  %0 = vector.outerproduct %a, %a : f32, f32
  return
}

// -----

func.func @f(%a: vector<2x2xf32>, %b: f32) {
  // expected-error @below {{expected 1-d vector for operand #1}}
  %0 = vector.outerproduct %a, %b : vector<2x2xf32>, f32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<2x2xf32>) {
  // expected-error @below {{expected 1-d vector for operand #2}}
  %0 = vector.outerproduct %a, %b : vector<2xf32>, vector<2x2xf32>
  return
}

// -----

func.func @f(%a: vector<[2]xf32>, %b: vector<2xf32>) {
  // expected-error @below {{expected either both or only #2 operand dim to be scalable}}
  %0 = vector.outerproduct %a, %b : vector<[2]xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{unsupported outerproduct type}}
  %0 = vector.outerproduct %a, %a {kind = #vector.kind<and>} : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{expected 2-d vector result}}
  %0 = "vector.outerproduct"(%a, %a) : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{expected #2 operand dim to match result dim #2}}
  %0 = "vector.outerproduct"(%a, %a) : (vector<2xf32>, vector<2xf32>) -> vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{expected operand #3 of same type as result type}}
  %0 = "vector.outerproduct"(%a, %a, %a) : (vector<2xf32>, vector<2xf32>, vector<2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @f(%a: vector<2x2xf32>) {
  // expected-error @below {{unsupported reduction rank: 2}}
  %0 = vector.reduction <add>, %a : vector<2x2xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2xi32>) {
  // expected-error @below {{unsupported reduction type ''i32'' for kind 'minnumf'}}
  %0 = vector.reduction <minnumf>, %a : vector<2xi32> into i32
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<2xf32>) {
  // expected-error @below {{destination type 'vector<2xf32>' is incompatible with source type 'vector<2x3xf32>'}}
  %0 = vector.multi_reduction <add>, %a, %b [0] : vector<2x3xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<2xf32>) {
  // expected-error @below {{reduction dimension 2 has to be less than 2}}
  %0:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 2} : vector<2x3xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @below {{initial value rank 2 has to be equal to 1}}
  %0:2 = vector.scan <add>, %a, %a {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<2xf32>) {
  // expected-error @below {{incompatible input/initial value shapes}}
  %0:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>, %b: vector<2xf32>) {
  // expected-error @below {{unsupported reduction type 'f32' for kind 'or'}}
  %0:2 = vector.scan <or>, %a, %b {inclusive = true, reduction_dim = 1} : vector<2x3xf32>, vector<2xf32>
  return
}
