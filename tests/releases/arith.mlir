// ACCEPTED:
func.func @f(%f: f32) {
  %0 = arith.convertf %f : f32 to f16
  return
}

// -----
// ACCEPTED:
func.func @f(%f: f32) {
  %0 = arith.convertf %f : f32 to f32
  return
}

// -----
// ACCEPTED: 23
func.func @f(%f: f16) {
  %0 = arith.convertf %f downward fastmath<fast> : f16 to bf16
  %1 = arith.flush_denormals %f : f16
  return
}

// -----
// ACCEPTED: 23
func.func @f(%f: i32) {
  %0:2 = arith.subui_extended %f, %f : i32, i1
  return
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f() {
  %0 = arith.constant dense<1> : vector<2xsi32>
  return
}

// -----
// ACCEPTED: 19
func.func @f(%i: index) {
  %0 = arith.bitcast %i : index to index
  return
}

// -----
// ACCEPTED: 22 23
func.func @f(%i: i32) {
  %0 = arith.divsi %i, %i exact : i32
  return
}
