func.func @ldmatrix(%ptr: !llvm.ptr<3>) {
  // expected-error @below {{expected element type to be b16 for 8x8 matrix}}
  %result = nvvm.ldmatrix %ptr {eltType = #nvvm.ld_st_matrix_elt_type<b8>, layout = #nvvm.mma_layout<col>, num = 4 : i32, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>} : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @ldmatrix(%ptr: !llvm.ptr<3>) {
  // expected-error @below {{expected num attribute to be 1, 2 or 4 for 8x8 matrix}}
  %result = nvvm.ldmatrix %ptr {eltType = #nvvm.ld_st_matrix_elt_type<b8>, layout = #nvvm.mma_layout<col>, num = 8 : i32, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>} : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @ldmatrix(%ptr: !llvm.ptr<3>) {
  // expected-error @below {{expected destination type is a structure of 2 elements of type i32}}
  %result = nvvm.ldmatrix %ptr {eltType = #nvvm.ld_st_matrix_elt_type<b16>, layout = #nvvm.mma_layout<col>, num = 2 : i32, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>} : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @ldmatrix(%ptr: !llvm.ptr<3>) {
  // expected-error @below {{expected shape to be 8x8, 8x16 or 16x16}}
  %result = nvvm.ldmatrix %ptr {eltType = #nvvm.ld_st_matrix_elt_type<b8>, layout = #nvvm.mma_layout<col>, num = 1 : i32, shape = #nvvm.ld_st_matrix_shape<m = 16, n = 8>} : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @ldmatrix(%ptr: !llvm.ptr<3>) {
  // expected-error @below {{expected layout to be row for 8x16 matrix}}
  %result = nvvm.ldmatrix %ptr {eltType = #nvvm.ld_st_matrix_elt_type<b8>, layout = #nvvm.mma_layout<col>, num = 1 : i32, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 16>} : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @ldmatrix(%ptr: !llvm.ptr<3>) {
  // expected-error @below {{expected element type to be b8x16.b4x16_p64 or b8x16.b6x16_p32 for 8x16 matrix}}
  %result = nvvm.ldmatrix %ptr {eltType = #nvvm.ld_st_matrix_elt_type<b8>, layout = #nvvm.mma_layout<row>, num = 1 : i32, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 16>} : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @ldmatrix(%ptr: !llvm.ptr<3>) {
  // expected-error @below {{expected num attribute to be 1 or 2 for 16x16 matrix}}
  %result = nvvm.ldmatrix %ptr {eltType = #nvvm.ld_st_matrix_elt_type<b16>, layout = #nvvm.mma_layout<col>, num = 0 : i32, shape = #nvvm.ld_st_matrix_shape<m = 16, n = 16>} : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @ldmatrix(%ptr: !llvm.ptr<3>) {
  // expected-error @below {{expected element type to be b8, b8x16.b4x16_p64 or b8x16.b6x16_p32 for 16x16 matrix}}
  %result = nvvm.ldmatrix %ptr {eltType = #nvvm.ld_st_matrix_elt_type<b16>, layout = #nvvm.mma_layout<col>, num = 1 : i32, shape = #nvvm.ld_st_matrix_shape<m = 16, n = 16>} : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @ldmatrix(%ptr: !llvm.ptr<3>) {
  // expected-error @below {{expected layout to be col for 16x16 matrix}}
  %result = nvvm.ldmatrix %ptr {eltType = #nvvm.ld_st_matrix_elt_type<b16>, layout = #nvvm.mma_layout<row>, num = 1 : i32, shape = #nvvm.ld_st_matrix_shape<m = 16, n = 16>} : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @ldmatrix(%ptr: !llvm.ptr<3>) {
  // expected-error @below {{expected destination type is i32}}
  %result = nvvm.ldmatrix %ptr {eltType = #nvvm.ld_st_matrix_elt_type<b16>, layout = #nvvm.mma_layout<col>, num = 1 : i32, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>} : (!llvm.ptr<3>) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

// -----

func.func @mma_block_scale(%a: f64, %b: i32, %c: f64, %scale_adata: i32, %byte_id_a: i16, %thread_id_a: i16, %scale_bdata: i32, %byte_id_b: i16, %thread_id_b: i16) {
  // expected-error @below {{unsupported MMATypes attribute for mma.m16n8k64.(mxf4nvf4|mxf4)}}
  %result = nvvm.mma.block_scale A[%a, %a] B[%b] C[%c] scaleA[%scale_adata, %byte_id_a, %thread_id_a] scaleB[%scale_bdata, %byte_id_b, %thread_id_b] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4nvf4>, multiplicandBPtxType = #nvvm.mma_type<e4m3>, scaleVecSize = #nvvm.scale_vec_size<x2>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (f64, i32, f64) -> !llvm.struct<(f64)>
  return
}

// -----

func.func @mma_block_scale(%a: vector<2xf16>, %b: vector<2xf16>, %c: f32, %scale_adata: i32, %byte_id_a: i16, %thread_id_a: i16, %scale_bdata: i32, %byte_id_b: i16, %thread_id_b: i16) {
  // expected-error @below {{unsupported Kind, ScaleVecSize and BlockScaleFormat attributes for mma.m16n8k32}}
  %result = nvvm.mma.block_scale A[%a, %a] B[%b, %b] C[%c, %c] scaleA[%scale_adata, %byte_id_a, %thread_id_a] scaleB[%scale_bdata, %byte_id_b, %thread_id_b] {blockScaleFormat = #nvvm.block_scale_format<ue4m3>, kind = #nvvm.block_scale_kind<mxf4>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x1>, shape = #nvvm.shape<m = 16, n = 8, k = 32>} : (vector<2xf16>, vector<2xf16>, f32) -> !llvm.struct<(i32, i32)>
  return
}

// -----

func.func @mma_block_scale(%a: vector<2xf16>, %b: vector<2xf16>, %c: i32, %scale_adata: i32, %byte_id_a: i16, %thread_id_a: i16, %scale_bdata: i32, %byte_id_b: i16, %thread_id_b: i16) {
  // expected-error @below {{unsupported Geom for mma with block scaling}}
  %result = nvvm.mma.block_scale A[%a, %a, %a, %a] B[%b, %b] C[%c, %c] scaleA[%scale_adata, %byte_id_a, %thread_id_a] scaleB[%scale_bdata, %byte_id_b, %thread_id_b] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x1>, shape = #nvvm.shape<m = 16, n = 8, k = 128>} : (vector<2xf16>, vector<2xf16>, i32) -> !llvm.struct<(i32)>
  return
}

// -----

func.func @mma_block_scale(%a: i32, %b: i32, %c: f64, %scale_adata: i32, %byte_id_a: i16, %thread_id_a: i16, %scale_bdata: i32, %byte_id_b: i16, %thread_id_b: i16) {
  // expected-error @below {{unsupported ScaleVecSize attribute for mma.m16n8k64.mxf4}}
  %result = nvvm.mma.block_scale A[%a, %a] B[%b, %b] C[%c] scaleA[%scale_adata, %byte_id_a, %thread_id_a] scaleB[%scale_bdata, %byte_id_b, %thread_id_b] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x4>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, f64) -> !llvm.struct<(i32)>
  return
}

// -----

func.func @mma_block_scale(%a: i32, %b: i32, %c: i32, %scale_adata: i32, %byte_id_a: i16, %thread_id_a: i16, %scale_bdata: i32, %byte_id_b: i16, %thread_id_b: i16) {
  // expected-error @below {{unsupported BlockScaleFormat attribute for mma.m16n8k64.mxf4}}
  %result = nvvm.mma.block_scale A[%a] B[%b] C[%c, %c] scaleA[%scale_adata, %byte_id_a, %thread_id_a] scaleB[%scale_bdata, %byte_id_b, %thread_id_b] {blockScaleFormat = #nvvm.block_scale_format<ue4m3>, kind = #nvvm.block_scale_kind<mxf4>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x2>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, i32) -> !llvm.struct<(i32, i32)>
  return
}

// -----

func.func @mma_block_scale(%a: f64, %b: f64, %c: f64, %scale_adata: i32, %byte_id_a: i16, %thread_id_a: i16, %scale_bdata: i32, %byte_id_b: i16, %thread_id_b: i16) {
  // expected-error @below {{unsupported ScaleVecSize and BlockScaleFormat attributes for mma.m16n8k64.mxf4nvf4}}
  %result = nvvm.mma.block_scale A[%a] B[%b] C[%c, %c] scaleA[%scale_adata, %byte_id_a, %thread_id_a] scaleB[%scale_bdata, %byte_id_b, %thread_id_b] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4nvf4>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x4>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
  return
}

// -----

func.func @mma_block_scale(%a: f64, %b: f64, %c: f64, %scale_adata: i32, %byte_id_a: i16, %thread_id_a: i16, %scale_bdata: i32, %byte_id_b: i16, %thread_id_b: i16) {
  // expected-error @below {{unsupported Kind attribute for mma.m16n8k64}}
  %result = nvvm.mma.block_scale A[%a] B[%b] C[%c, %c] scaleA[%scale_adata, %byte_id_a, %thread_id_a] scaleB[%scale_bdata, %byte_id_b, %thread_id_b] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x1>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
  return
}

// -----

func.func @mma_sp_block_scale(%a: i32, %b: f32, %c: i32, %sparse_metadata: i32, %sparsity_selector: i32, %scale_adata: i32, %byte_id_a: i16, %thread_id_a: i16, %scale_bdata: i32, %byte_id_b: i16, %thread_id_b: i16) {
  // expected-error @below {{unsupported Geom for sparse mma with block scaling}}
  %result = nvvm.mma.sp.block_scale A[%a] B[%b] C[%c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] scaleA[%scale_adata, %byte_id_a, %thread_id_a] scaleB[%scale_bdata, %byte_id_b, %thread_id_b] {blockScaleFormat = #nvvm.block_scale_format<ue4m3>, kind = #nvvm.block_scale_kind<mxf4nvf4>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, orderedMetadata, scaleVecSize = #nvvm.scale_vec_size<x1>, shape = #nvvm.shape<m = 16, n = 8, k = 32>} : (i32, f32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

// -----

func.func @mma_sp_sync(%a: f64, %b: f64, %c: f64, %sparse_metadata: i32, %sparsity_selector: i32) {
  // expected-error @below {{Could not match allowed types for the result; expected one of !llvm.struct<(f64, f64)> but got !llvm.struct<(i32)>}}
  %result = nvvm.mma.sp.sync A[%a] B[%b] C[%c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandBPtxType = #nvvm.mma_type<tf32>, orderedMetadata, shape = #nvvm.shape<m = 8, n = 8, k = 4>} : (f64, f64, f64) -> !llvm.struct<(i32)>
  return
}

// -----

func.func @mma_sp_sync(%a: f64, %b: i32, %c: f64, %sparse_metadata: i32, %sparsity_selector: i32) {
  // expected-error @below {{invalid shape or multiplicand type: f64}}
  %result = nvvm.mma.sp.sync A[%a, %a, %a, %a] B[%b] C[%c, %c, %c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandBPtxType = #nvvm.mma_type<e3m2>, shape = #nvvm.shape<m = 16, n = 8, k = 256>} : (f64, i32, f64) -> !llvm.struct<(f32)>
  return
}

// -----

func.func @mma_sp_sync(%a: i32, %b: f32, %c: f64, %sparse_metadata: i32, %sparsity_selector: i32) {
  // expected-error @below {{unimplemented variant for MMA shape <8, 8, 64>}}
  %result = nvvm.mma.sp.sync A[%a] B[%b, %b, %b, %b] C[%c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandAPtxType = #nvvm.mma_type<f64>, orderedMetadata, shape = #nvvm.shape<m = 8, n = 8, k = 64>} : (i32, f32, f64) -> !llvm.struct<(f64)>
  return
}

// -----

func.func @mma_sp_sync(%a: vector<2xf16>, %b: vector<2xf16>, %c: vector<2xf16>, %sparse_metadata: i32, %sparsity_selector: i32) {
  // expected-error @below {{Could not match types for the C operands; expected one of 2xvector<2xf16> 4xf32 but got vector<2xf16>}}
  %result = nvvm.mma.sp.sync A[%a, %a, %a, %a] B[%b, %b, %b, %b] C[%c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {orderedMetadata, shape = #nvvm.shape<m = 16, n = 8, k = 32>} : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>)>
  return
}

// -----

func.func @mma_sp_sync(%a: i32, %b: i32, %c: i32, %sparse_metadata: i32, %sparsity_selector: i32) {
  // expected-error @below {{op requires intOverflowBehavior attribute}}
  %result = nvvm.mma.sp.sync A[%a] B[%b] C[%c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandAPtxType = #nvvm.mma_type<s4>, multiplicandBPtxType = #nvvm.mma_type<u4>, shape = #nvvm.shape<m = 8, n = 8, k = 32>} : (i32, i32, i32) -> !llvm.struct<(i32, i32)>
  return
}

// -----

func.func @mma_sp_sync(%a: f32, %b: i32, %c: f32, %sparse_metadata: i32, %sparsity_selector: i32) {
  // expected-error @below {{Could not match types for the A operands; expected one of 2xi32 but got f32, f32, f32, f32, f32, f32, f32, f32}}
  %result = nvvm.mma.sp.sync A[%a, %a, %a, %a, %a, %a, %a, %a] B[%b, %b] C[%c, %c, %c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandBPtxType = #nvvm.mma_type<s8>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (f32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @mma_sp_sync(%a: i32, %b: f32, %c: f32, %sparse_metadata: i32, %sparsity_selector: i32) {
  // expected-error @below {{Could not match types for the B operands; expected one of 2xi32 but got f32, f32, f32, f32}}
  %result = nvvm.mma.sp.sync A[%a, %a] B[%b, %b, %b, %b] C[%c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandAPtxType = #nvvm.mma_type<tf32>, multiplicandBPtxType = #nvvm.mma_type<u4>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (i32, f32, f32) -> !llvm.struct<(f32)>
  return
}

// -----

func.func @mma_sp_sync(%a: i32, %b: f32, %c: i32, %sparse_metadata: i32, %sparsity_selector: i32) {
  // expected-error @below {{ctype does not match dtype}}
  %result = nvvm.mma.sp.sync A[%a] B[%b, %b, %b, %b] C[%c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandAPtxType = #nvvm.mma_type<e3m2>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, shape = #nvvm.shape<m = 16, n = 8, k = 256>} : (i32, f32, i32) -> !llvm.struct<(f64)>
  return
}

// -----

func.func @mma_sync(%a: i32, %b: i32, %c: i32) {
  // expected-error @below {{op requires b1Op attribute}}
  %result = nvvm.mma.sync A[%a, %a] B[%b] C[%c, %c, %c, %c] {layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<row>, multiplicandAPtxType = #nvvm.mma_type<b1>, shape = #nvvm.shape<m = 16, n = 8, k = 128>} : (i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

// -----

func.func @mma_sync(%a: f64, %b: f64, %c: f64) {
  // expected-error @below {{requires layoutA = #nvvm.mma_layout<row> and layoutB = #nvvm.mma_layout<col> for shape <8, 8, 4> with element types f64 and e4m3. Only m8n8k4 with f16 supports other layouts.}}
  %result = nvvm.mma.sync A[%a] B[%b] C[%c, %c] {b1Op = #nvvm.mma_b1op<none>, layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<col>, multiplicandBPtxType = #nvvm.mma_type<e4m3>, shape = #nvvm.shape<m = 8, n = 8, k = 4>} : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
  return
}

// -----

func.func @stmatrix(%ptr: !llvm.ptr<3>) {
  // expected-error @below {{expected num attribute to be 1, 2 or 4}}
  nvvm.stmatrix %ptr, {eltType = #nvvm.ld_st_matrix_elt_type<b8>, layout = #nvvm.mma_layout<col>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>} : !llvm.ptr<3>
  return
}

// -----

func.func @stmatrix(%ptr: !llvm.ptr<3>, %sources: i32) {
  // expected-error @below {{expected element type to be B16 for 8x8 matrix}}
  nvvm.stmatrix %ptr, %sources {eltType = #nvvm.ld_st_matrix_elt_type<b8>, layout = #nvvm.mma_layout<col>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>} : !llvm.ptr<3>, i32
  return
}

// -----

func.func @stmatrix(%ptr: !llvm.ptr<3>, %sources: i32) {
  // expected-error @below {{expected element type to be B8 for 16x8 matrix}}
  nvvm.stmatrix %ptr, %sources {eltType = #nvvm.ld_st_matrix_elt_type<b16>, layout = #nvvm.mma_layout<col>, shape = #nvvm.ld_st_matrix_shape<m = 16, n = 8>} : !llvm.ptr<3>, i32
  return
}

// -----

func.func @stmatrix(%ptr: !llvm.ptr<3>, %sources: i32) {
  // expected-error @below {{expected shape to be 8x8 or 16x8}}
  nvvm.stmatrix %ptr, %sources {eltType = #nvvm.ld_st_matrix_elt_type<b16>, layout = #nvvm.mma_layout<col>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 16>} : !llvm.ptr<3>, i32
  return
}

// -----

func.func @wgmma_mma_async(%inouts: !llvm.struct<(f32, f32)>, %descriptor_a: i64, %descriptor_b: i64) {
  // expected-error @below {{has s32 output, scaleA and scaleB cannot be neg}}
  %result = nvvm.wgmma.mma_async %descriptor_a, %descriptor_b, %inouts, <m = 64, n = 8, k = 32>, D[<s32>, <one>], A[<s8>, <neg>, <row>], B[<s8>, <one>, <row>] : !llvm.struct<(f32, f32)> -> !llvm.struct<(f32, f32)>
  return
}

// -----

func.func @wgmma_mma_async(%inouts: !llvm.struct<(f32, f32)>, %descriptor_a: i64, %descriptor_b: i64) {
  // expected-error @below {{shape 'k' must be 32 for input type u8}}
  %result = nvvm.wgmma.mma_async %descriptor_a, %descriptor_b, %inouts, <m = 64, n = 8, k = 4>, D[<s32>, <zero>], A[<u8>, <one>, <col>], B[<u8>, <one>, <col>] : !llvm.struct<(f32, f32)> -> !llvm.struct<(f32, f32)>
  return
}

// -----

func.func @wgmma_mma_async(%inouts: !llvm.struct<(f32, f32)>, %descriptor_a: i64, %descriptor_b: i64) {
  // expected-error @below {{results 4, however output struct has 2 elements}}
  %result = nvvm.wgmma.mma_async %descriptor_a, %descriptor_b, %inouts, <m = 64, n = 8, k = 32>, D[<s32>, <zero>], A[<u8>, <one>, <row>], B[<u8>, <one>, <col>] : !llvm.struct<(f32, f32)> -> !llvm.struct<(f32, f32)>
  return
}

// -----

func.func @wgmma_mma_async(%inouts: !llvm.struct<(f32, f32)>, %descriptor_a: i64, %descriptor_b: i64) {
  // expected-error @below {{does not support the given output type tf32}}
  %result = nvvm.wgmma.mma_async %descriptor_a, %descriptor_b, %inouts, <m = 64, n = 8, k = 32>, D[<tf32>, <zero>], A[<u8>, <one>, <row>], B[<u8>, <one>, <col>] : !llvm.struct<(f32, f32)> -> !llvm.struct<(f32, f32)>
  return
}

// -----

func.func @wgmma_mma_async(%inouts: !llvm.struct<(f32, f32)>, %descriptor_a: i64, %descriptor_b: i64) {
  // expected-error @below {{given layouts layout_a = row and layout_b = row for input types e5m2 and e5m2 requires transpose. However, this is only supported for: f16 and bf16}}
  %result = nvvm.wgmma.mma_async %descriptor_a, %descriptor_b, %inouts, <m = 64, n = 8, k = 32>, D[<f32>, <one>], A[<e5m2>, <one>, <row>], B[<e5m2>, <one>, <row>] : !llvm.struct<(f32, f32)> -> !llvm.struct<(f32, f32)>
  return
}

// -----

func.func @wgmma_mma_async(%inouts: !llvm.struct<(f32, f32, f32)>, %descriptor_a: i64, %descriptor_b: i64) {
  // expected-error @below {{has input type s8 n is set to 12, it is not supported.}}
  %result = nvvm.wgmma.mma_async %descriptor_a, %descriptor_b, %inouts, <m = 64, n = 12, k = 32>, D[<s32>, <one>], A[<s8>, <one>, <row>], B[<s8>, <one>, <col>] : !llvm.struct<(f32, f32, f32)> -> !llvm.struct<(f32, f32, f32)>
  return
}

// -----

func.func @wgmma_mma_async(%inouts: !llvm.struct<(f32, f32)>, %descriptor_a: i64, %descriptor_b: i64) {
  // expected-error @below {{s32 += s8 * b1, it is not supported.}}
  %result = nvvm.wgmma.mma_async %descriptor_a, %descriptor_b, %inouts, <m = 64, n = 8, k = 32>, D[<s32>, <one>, <satfinite>], A[<s8>, <one>, <row>], B[<b1>, <one>, <col>] : !llvm.struct<(f32, f32)> -> !llvm.struct<(f32, f32)>
  return
}

// -----

func.func @wgmma_mma_async(%inouts: !llvm.struct<(f32, f32)>, %descriptor_a: i64, %descriptor_b: i64) {
  // expected-error @below {{`satfinite` can be only used with s32 accumulator, however the current accumulator is f16}}
  %result = nvvm.wgmma.mma_async %descriptor_a, %descriptor_b, %inouts, <m = 64, n = 8, k = 16>, D[<f16>, <zero>, <satfinite>], A[<f16>, <one>, <row>], B[<f16>, <one>, <col>] : !llvm.struct<(f32, f32)> -> !llvm.struct<(f32, f32)>
  return
}

// -----

func.func @wgmma_mma_async(%inouts: !llvm.struct<(f32, f32, f32, f32)>, %descriptor_a: i64, %descriptor_b: i64) {
  // expected-error @below {{shape 'm' must be 64}}
  %result = nvvm.wgmma.mma_async %descriptor_a, %descriptor_b, %inouts, <m = 32, n = 16, k = 16>, D[<f16>, <zero>], A[<f16>, <one>, <row>], B[<f16>, <one>, <col>] : !llvm.struct<(f32, f32, f32, f32)> -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @wgmma_mma_async(%inouts: !llvm.struct<(f32, f32, f32, f32, i32)>, %descriptor_a: i64, %descriptor_b: i64) {
  // expected-error @below {{all elements in struct must be same type but there is 'i32'}}
  %result = nvvm.wgmma.mma_async %descriptor_a, %descriptor_b, %inouts, <m = 64, n = 8, k = 32>, D[<s32>, <zero>], A[<s8>, <one>, <row>], B[<s8>, <one>, <col>] : !llvm.struct<(f32, f32, f32, f32, i32)> -> !llvm.struct<(f32, f32, f32, f32, i32)>
  return
}

// -----

func.func @wmma_load(%ptr: !llvm.ptr, %stride: i32) {
  // expected-error @below {{invalid attribute combination}}
  %result = nvvm.wmma.load %ptr, %stride {eltype = #nvvm.mma_type<s8>, frag = #nvvm.mma_frag<b>, k = 4 : i32, layout = #nvvm.mma_layout<col>, m = 8 : i32, n = 8 : i32} : (!llvm.ptr) -> f64
  return
}

// -----

func.func @wmma_load(%ptr: !llvm.ptr<3>, %stride: i32) {
  // expected-error @below {{expected destination type is a structure of 8 elements of type 'vector<2xf16>'}}
  %result = nvvm.wmma.load %ptr, %stride {eltype = #nvvm.mma_type<f16>, frag = #nvvm.mma_frag<b>, k = 16 : i32, layout = #nvvm.mma_layout<row>, m = 16 : i32, n = 16 : i32} : (!llvm.ptr<3>) -> f64
  return
}

// -----

func.func @wmma_load(%ptr: !llvm.ptr<1>, %stride: i32) {
  // expected-error @below {{expected destination type to be f64}}
  %result = nvvm.wmma.load %ptr, %stride {eltype = #nvvm.mma_type<f64>, frag = #nvvm.mma_frag<a>, k = 4 : i32, layout = #nvvm.mma_layout<col>, m = 8 : i32, n = 8 : i32} : (!llvm.ptr<1>) -> !llvm.struct<(f64)>
  return
}

// -----

func.func @wmma_load(%ptr: !llvm.ptr<5>, %stride: i32) {
  // expected-error @below {{expected source pointer in memory space 0, 1, 3}}
  %result = nvvm.wmma.load %ptr, %stride {eltype = #nvvm.mma_type<u8>, frag = #nvvm.mma_frag<b>, k = 16 : i32, layout = #nvvm.mma_layout<col>, m = 32 : i32, n = 8 : i32} : (!llvm.ptr<5>) -> !llvm.struct<(i32)>
  return
}

// -----

func.func @wmma_mma(%args0: f64, %args1: i32) {
  // expected-error @below {{expected argument 1 to be of type 'f64'}}
  %result = nvvm.wmma.mma %args0, %args1, %args0, %args0 {eltypeA = #nvvm.mma_type<f64>, eltypeB = #nvvm.mma_type<f64>, k = 4 : i32, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, m = 8 : i32, n = 8 : i32} : (f64, i32, f64, f64) -> !llvm.struct<(f64, f64)>
  return
}

// -----

func.func @wmma_mma(%args0: i32, %args1: f32) {
  // expected-error @below {{expected 13 arguments}}
  %result = nvvm.wmma.mma %args0, %args0, %args0, %args0, %args0, %args1 {eltypeA = #nvvm.mma_type<s8>, eltypeB = #nvvm.mma_type<s32>, k = 16 : i32, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, m = 8 : i32, n = 32 : i32} : (i32, i32, i32, i32, i32, f32) -> !llvm.struct<(i32, i32)>
  return
}

// -----

func.func @wmma_store(%ptr: !llvm.ptr, %args: f32, %stride: i32) {
  // expected-error @below {{expected 8 data operands}}
  nvvm.wmma.store %ptr, %stride, %args {eltype = #nvvm.mma_type<s32>, k = 16 : i32, layout = #nvvm.mma_layout<row>, m = 8 : i32, n = 32 : i32} : !llvm.ptr, f32
  return
}

// -----

func.func @wmma_store(%ptr: !llvm.ptr<7>, %args: f64, %stride: i32) {
  // expected-error @below {{expected operands to be a source pointer in memory space 0, 1, 3}}
  nvvm.wmma.store %ptr, %stride, %args {eltype = #nvvm.mma_type<s8>, k = 4 : i32, layout = #nvvm.mma_layout<col>, m = 8 : i32, n = 8 : i32} : !llvm.ptr<7>, f64
  return
}

// -----

func.func @wmma_store(%ptr: !llvm.ptr<1>, %args: i32, %stride: i32) {
  // expected-error @below {{expected data operands of type 'vector<2xf16>'}}
  nvvm.wmma.store %ptr, %stride, %args, %args, %args, %args {eltype = #nvvm.mma_type<f16>, k = 16 : i32, layout = #nvvm.mma_layout<row>, m = 8 : i32, n = 32 : i32} : !llvm.ptr<1>, i32, i32, i32, i32
  return
}
