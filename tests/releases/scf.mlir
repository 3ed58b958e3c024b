// ACCEPTED: 22 23
func.func @f(%i: i32) {
  scf.for unsigned %j = %i to %i step %i : i32 { }
  return
}

// -----
// ACCEPTED: 22 23
func.func @f() {
  scf.execute_region no_inline { scf.yield }
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
// Before 22 these are discardable attributes, which have no keyword.
func.func @f(%i: i32) {
  scf.for %j = %i to %i step %i : i32 {} {unsignedCmp}
  scf.execute_region { scf.yield } {no_inline}
  return
}

// -----
// ACCEPTED: 19 20 21 22 23
func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %o[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return %0 : tensor<4xf32>
}
