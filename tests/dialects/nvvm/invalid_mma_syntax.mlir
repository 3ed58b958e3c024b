func.func @f(%i: i32, %s: i16, %f: f32) {
  // expected-error @below {{expected 'B'}}
  %d = nvvm.mma.sync A[%i] C[%f] : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @f(%i: i32, %s: i16, %f: f32) {
  // expected-error @below {{expected 'selector'}}
  %d = nvvm.mma.sp.sync A[%i] B[%i] C[%f] sparseMetadata[%i] : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @f(%i: i32, %s: i16, %f: f32) {
  // expected-error @below {{expected one type for each operand segment but got 2 types}}
  %d = nvvm.mma.sp.sync A[%i] B[%i] C[%f] sparseMetadata[%i] selector[%i] : (i32, i32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @f(%i: i32, %s: i16, %f: f32) {
  // expected-error @below {{attribute multiplicandAPtxType is not provided explicitly and cannot be inferred}}
  %d = nvvm.mma.sp.sync A[%i] B[%i] C[%f] sparseMetadata[%i] selector[%i] : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @f(%i: i32, %s: i16, %f: f32) {
  // expected-error @below {{expected exactly 3 types}}
  %d = nvvm.mma.block_scale A[%i] B[%i] C[%f] scaleA[%i, %s, %s] scaleB[%i, %s, %s] : (i32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @f(%i: i32, %s: i16, %f: f32) {
  // expected-error @below {{got 1 operands and 3 types}}
  %d = nvvm.mma.block_scale A[%i] B[%i] C[%f] scaleA[%i] scaleB[%i, %s, %s] : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}
