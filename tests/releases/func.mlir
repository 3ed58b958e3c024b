// ACCEPTED: 19 20 21 22
func.func @f(%a: f32) -> i32 {
  llvm.return %a : f32
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%a: f32) {
  gpu.yield %a : f32
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%a: f32) -> i32 {
  spirv.ReturnValue %a : f32
}

// -----
// ACCEPTED: 19 20 21 22
func.func @f(%c: i1) -> i32 {
  spirv.Return
}
