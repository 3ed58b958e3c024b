func.func @ldmatrix(%ptr: !llvm.ptr<3>) {
  %result = nvvm.ldmatrix %ptr {eltType = #nvvm.ld_st_matrix_elt_type<b16>, layout = #nvvm.mma_layout<row>, num = 1 : i32, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>} : (!llvm.ptr<3>) -> i32
  return
}

func.func @mma_block_scale(%a: i32, %b: i32, %c: f32, %scale_adata: i32, %byte_id_a: i16, %thread_id_a: i16, %scale_bdata: i32, %byte_id_b: i16, %thread_id_b: i16) {
  %result = nvvm.mma.block_scale A[%a] B[%b] C[%c] scaleA[%scale_adata, %byte_id_a, %thread_id_a] scaleB[%scale_bdata, %byte_id_b, %thread_id_b] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x2>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, f32) -> !llvm.struct<(i32, i32)>
  return
}

func.func @mma_sp_block_scale(%a: f32, %b: i32, %c: i32, %sparse_metadata: i32, %sparsity_selector: i32, %scale_adata: i32, %byte_id_a: i16, %thread_id_a: i16, %scale_bdata: i32, %byte_id_b: i16, %thread_id_b: i16) {
  %result = nvvm.mma.sp.block_scale A[%a] B[%b] C[%c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] scaleA[%scale_adata, %byte_id_a, %thread_id_a] scaleB[%scale_bdata, %byte_id_b, %thread_id_b] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x2>, shape = #nvvm.shape<m = 16, n = 8, k = 128>} : (f32, i32, i32) -> !llvm.struct<(i32, i32)>
  return
}

func.func @mma_sp_sync(%a: f64, %b: f64, %c: f64, %sparse_metadata: i32, %sparsity_selector: i32) {
  %result = nvvm.mma.sp.sync A[%a] B[%b] C[%c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandBPtxType = #nvvm.mma_type<e2m1>, shape = #nvvm.shape<m = 8, n = 8, k = 4>} : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
  return
}

func.func @mma_sp_sync_bf16(%a: i32, %b: i32, %c: f32, %sparse_metadata: i32, %sparsity_selector: i32) {
  %result = nvvm.mma.sp.sync A[%a, %a] B[%b, %b] C[%c, %c, %c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandAPtxType = #nvvm.mma_type<bf16>, multiplicandBPtxType = #nvvm.mma_type<f64>, shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

func.func @mma_sp_sync_e2m1(%a: i32, %b: i32, %c: f32, %sparse_metadata: i32, %sparsity_selector: i32) {
  %result = nvvm.mma.sp.sync A[%a, %a] B[%b, %b] C[%c, %c, %c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

func.func @mma_sp_sync_e4m3(%a: i32, %b: i32, %c: f32, %sparse_metadata: i32, %sparsity_selector: i32) {
  %result = nvvm.mma.sp.sync A[%a, %a] B[%b, %b] C[%c, %c, %c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandAPtxType = #nvvm.mma_type<e4m3>, multiplicandBPtxType = #nvvm.mma_type<bf16>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

func.func @mma_sp_sync_e3m2(%a: i32, %b: i32, %c: vector<2xf16>, %sparse_metadata: i32, %sparsity_selector: i32) {
  %result = nvvm.mma.sp.sync A[%a, %a] B[%b, %b] C[%c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandAPtxType = #nvvm.mma_type<e3m2>, multiplicandBPtxType = #nvvm.mma_type<f32>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  return
}

func.func @mma_sp_sync_e5m2(%a: i32, %b: i32, %c: f32, %sparse_metadata: i32, %sparsity_selector: i32) {
  %result = nvvm.mma.sp.sync A[%a, %a] B[%b, %b] C[%c, %c, %c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandAPtxType = #nvvm.mma_type<e5m2>, multiplicandBPtxType = #nvvm.mma_type<b1>, orderedMetadata, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

func.func @mma_sp_sync_tf32(%a: i32, %b: i32, %c: f32, %sparse_metadata: i32, %sparsity_selector: i32) {
  %result = nvvm.mma.sp.sync A[%a, %a] B[%b, %b] C[%c, %c, %c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandAPtxType = #nvvm.mma_type<tf32>, multiplicandBPtxType = #nvvm.mma_type<f64>, orderedMetadata, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

func.func @mma_sp_sync_e2m3(%a: i32, %b: i32, %c: f32, %sparse_metadata: i32, %sparsity_selector: i32) {
  %result = nvvm.mma.sp.sync A[%a, %a] B[%b, %b] C[%c, %c, %c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {multiplicandAPtxType = #nvvm.mma_type<e2m3>, multiplicandBPtxType = #nvvm.mma_type<e2m3>, orderedMetadata, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

func.func @mma_sp_sync_s4(%a: i32, %b: i32, %c: i32, %sparse_metadata: i32, %sparsity_selector: i32) {
  %result = nvvm.mma.sp.sync A[%a] B[%b] C[%c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {intOverflowBehavior = #nvvm.mma_int_overflow<satfinite>, multiplicandAPtxType = #nvvm.mma_type<s4>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, shape = #nvvm.shape<m = 8, n = 8, k = 32>} : (i32, i32, i32) -> !llvm.struct<(i32, i32)>
  return
}

func.func @mma_sp_sync_s8(%a: i32, %b: i32, %c: i32, %sparse_metadata: i32, %sparsity_selector: i32) {
  %result = nvvm.mma.sp.sync A[%a, %a] B[%b, %b] C[%c, %c, %c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {intOverflowBehavior = #nvvm.mma_int_overflow<wrapped>, multiplicandAPtxType = #nvvm.mma_type<s8>, multiplicandBPtxType = #nvvm.mma_type<s8>, shape = #nvvm.shape<m = 16, n = 8, k = 32>} : (i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

func.func @mma_sp_sync_u4(%a: i32, %b: i32, %c: i32, %sparse_metadata: i32, %sparsity_selector: i32) {
  %result = nvvm.mma.sp.sync A[%a, %a] B[%b, %b] C[%c, %c, %c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {intOverflowBehavior = #nvvm.mma_int_overflow<satfinite>, multiplicandAPtxType = #nvvm.mma_type<u4>, multiplicandBPtxType = #nvvm.mma_type<f32>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

func.func @mma_sp_sync_u8(%a: i32, %b: i32, %c: i32, %sparse_metadata: i32, %sparsity_selector: i32) {
  %result = nvvm.mma.sp.sync A[%a, %a, %a, %a] B[%b, %b, %b, %b] C[%c, %c, %c, %c] sparseMetadata[%sparse_metadata] selector[%sparsity_selector] {intOverflowBehavior = #nvvm.mma_int_overflow<satfinite>, multiplicandAPtxType = #nvvm.mma_type<u8>, multiplicandBPtxType = #nvvm.mma_type<f64>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

func.func @mma_sync(%a: f64, %b: f64, %c: f64) {
  %result = nvvm.mma.sync A[%a] B[%b] C[%c, %c] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandBPtxType = #nvvm.mma_type<bf16>, shape = #nvvm.shape<m = 8, n = 8, k = 4>} : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
  return
}

func.func @mma_sync_tf32(%a: i32, %b: i32, %c: f32) {
  %result = nvvm.mma.sync A[%a, %a] B[%b] C[%c, %c, %c, %c] {b1Op = #nvvm.mma_b1op<xor_popc>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<tf32>, shape = #nvvm.shape<m = 16, n = 8, k = 4>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

func.func @mma_sync_s8(%a: i32, %b: i32, %c: i32) {
  %result = nvvm.mma.sync A[%a] B[%b] C[%c, %c] {b1Op = #nvvm.mma_b1op<none>, intOverflowBehavior = #nvvm.mma_int_overflow<satfinite>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<s8>, shape = #nvvm.shape<m = 8, n = 8, k = 16>} : (i32, i32, i32) -> !llvm.struct<(i32, i32)>
  return
}

func.func @mma_sync_u4(%a: i32, %b: i32, %c: i32) {
  %result = nvvm.mma.sync A[%a, %a, %a, %a] B[%b, %b] C[%c, %c, %c, %c] {intOverflowBehavior = #nvvm.mma_int_overflow<wrapped>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<u4>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

func.func @mma_sync_bf16(%a: i32, %b: i32, %c: f32) {
  %result = nvvm.mma.sync A[%a, %a] B[%b] C[%c, %c, %c, %c] {b1Op = #nvvm.mma_b1op<and_popc>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<bf16>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

func.func @mma_sync_b1(%a: i32, %b: i32, %c: i32) {
  %result = nvvm.mma.sync A[%a, %a, %a, %a] B[%b, %b] C[%c, %c, %c, %c] {b1Op = #nvvm.mma_b1op<none>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<b1>, multiplicandBPtxType = #nvvm.mma_type<f32>, shape = #nvvm.shape<m = 16, n = 8, k = 256>} : (i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

func.func @mma_sync_u8(%a: i32, %b: i32, %c: i32) {
  %result = nvvm.mma.sync A[%a, %a] B[%b] C[%c, %c, %c, %c] {intOverflowBehavior = #nvvm.mma_int_overflow<wrapped>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<u8>, multiplicandBPtxType = #nvvm.mma_type<u4>, shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

func.func @mma_sync_s4(%a: i32, %b: i32, %c: i32) {
  %result = nvvm.mma.sync A[%a, %a] B[%b] C[%c, %c, %c, %c] {intOverflowBehavior = #nvvm.mma_int_overflow<satfinite>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<s4>, multiplicandBPtxType = #nvvm.mma_type<u8>, shape = #nvvm.shape<m = 16, n = 8, k = 32>} : (i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

func.func @stmatrix(%ptr: !llvm.ptr<3>, %sources: i32) {
  nvvm.stmatrix %ptr, %sources {eltType = #nvvm.ld_st_matrix_elt_type<b16>, layout = #nvvm.mma_layout<row>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>} : !llvm.ptr<3>, i32
  return
}

func.func @wgmma_mma_async(%inouts: !llvm.struct<(f32, f32)>, %descriptor_a: i64, %descriptor_b: i64) {
  %result = nvvm.wgmma.mma_async %descriptor_a, %descriptor_b, %inouts, <m = 64, n = 8, k = 16>, D[<f16>, <one>], A[<bf16>, <one>, <col>], B[<bf16>, <one>, <row>] : !llvm.struct<(f32, f32)> -> !llvm.struct<(f32, f32)>
  return
}

func.func @wmma_load_f64(%ptr: !llvm.ptr, %stride: i32) {
  %result = nvvm.wmma.load %ptr, %stride {eltype = #nvvm.mma_type<f64>, frag = #nvvm.mma_frag<a>, k = 4 : i32, layout = #nvvm.mma_layout<col>, m = 8 : i32, n = 8 : i32} : (!llvm.ptr) -> f64
  return
}

func.func @wmma_load_s8(%ptr: !llvm.ptr, %stride: i32) {
  %result = nvvm.wmma.load %ptr, %stride {eltype = #nvvm.mma_type<s8>, frag = #nvvm.mma_frag<a>, k = 16 : i32, layout = #nvvm.mma_layout<col>, m = 8 : i32, n = 32 : i32} : (!llvm.ptr) -> !llvm.struct<(i32)>
  return
}

func.func @wmma_load_u8(%ptr: !llvm.ptr, %stride: i32) {
  %result = nvvm.wmma.load %ptr, %stride {eltype = #nvvm.mma_type<u8>, frag = #nvvm.mma_frag<a>, k = 16 : i32, layout = #nvvm.mma_layout<col>, m = 8 : i32, n = 32 : i32} : (!llvm.ptr) -> !llvm.struct<(i32)>
  return
}

func.func @wmma_load_tf32(%ptr: !llvm.ptr, %stride: i32) {
  %result = nvvm.wmma.load %ptr, %stride {eltype = #nvvm.mma_type<tf32>, frag = #nvvm.mma_frag<a>, k = 8 : i32, layout = #nvvm.mma_layout<col>, m = 16 : i32, n = 16 : i32} : (!llvm.ptr) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

func.func @wmma_load_f32(%ptr: !llvm.ptr, %stride: i32) {
  %result = nvvm.wmma.load %ptr, %stride {eltype = #nvvm.mma_type<f32>, frag = #nvvm.mma_frag<c>, k = 16 : i32, layout = #nvvm.mma_layout<col>, m = 32 : i32, n = 8 : i32} : (!llvm.ptr) -> !llvm.struct<(f32, f32, f32, f32, f32, f32, f32, f32)>
  return
}

func.func @wmma_load_s32(%ptr: !llvm.ptr, %stride: i32) {
  %result = nvvm.wmma.load %ptr, %stride {eltype = #nvvm.mma_type<s32>, frag = #nvvm.mma_frag<c>, k = 16 : i32, layout = #nvvm.mma_layout<col>, m = 32 : i32, n = 8 : i32} : (!llvm.ptr) -> !llvm.struct<(i32, i32, i32, i32, i32, i32, i32, i32)>
  return
}

func.func @wmma_load_f16(%ptr: !llvm.ptr, %stride: i32) {
  %result = nvvm.wmma.load %ptr, %stride {eltype = #nvvm.mma_type<f16>, frag = #nvvm.mma_frag<c>, k = 16 : i32, layout = #nvvm.mma_layout<col>, m = 32 : i32, n = 8 : i32} : (!llvm.ptr) -> !llvm.struct<(vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>)>
  return
}

func.func @wmma_mma_f64(%args: f64) {
  %result = nvvm.wmma.mma %args, %args, %args, %args {eltypeA = #nvvm.mma_type<f64>, eltypeB = #nvvm.mma_type<f64>, k = 4 : i32, layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<row>, m = 8 : i32, n = 8 : i32} : (f64, f64, f64, f64) -> !llvm.struct<(f64, f64)>
  return
}

func.func @wmma_mma_s8(%args: i32) {
  %result = nvvm.wmma.mma %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args {eltypeA = #nvvm.mma_type<s8>, eltypeB = #nvvm.mma_type<s32>, k = 16 : i32, layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<col>, m = 16 : i32, n = 16 : i32} : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32, i32, i32, i32, i32)>
  return
}

func.func @wmma_mma_u8(%args: i32) {
  %result = nvvm.wmma.mma %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args {eltypeA = #nvvm.mma_type<u8>, eltypeB = #nvvm.mma_type<s32>, k = 16 : i32, layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<col>, m = 16 : i32, n = 16 : i32} : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32, i32, i32, i32, i32)>
  return
}

func.func @wmma_mma_tf32(%args0: i32, %args1: f32) {
  %result = nvvm.wmma.mma %args0, %args0, %args0, %args0, %args0, %args0, %args0, %args0, %args1, %args1, %args1, %args1, %args1, %args1, %args1, %args1 {eltypeA = #nvvm.mma_type<tf32>, eltypeB = #nvvm.mma_type<f32>, k = 8 : i32, layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<col>, m = 16 : i32, n = 16 : i32} : (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, f32, f32, f32, f32) -> !llvm.struct<(f32, f32, f32, f32, f32, f32, f32, f32)>
  return
}

func.func @wmma_mma_f16(%args: vector<2xf16>) {
  %result = nvvm.wmma.mma %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args, %args {eltypeA = #nvvm.mma_type<f16>, eltypeB = #nvvm.mma_type<f16>, k = 16 : i32, layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<col>, m = 32 : i32, n = 8 : i32} : (vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>)>
  return
}

func.func @wmma_store_f64(%ptr: !llvm.ptr, %args: f64, %stride: i32) {
  nvvm.wmma.store %ptr, %stride, %args, %args {eltype = #nvvm.mma_type<f64>, k = 4 : i32, layout = #nvvm.mma_layout<col>, m = 8 : i32, n = 8 : i32} : !llvm.ptr, f64, f64
  return
}

func.func @wmma_store_f16(%ptr: !llvm.ptr, %args: vector<2xf16>, %stride: i32) {
  nvvm.wmma.store %ptr, %stride, %args, %args, %args, %args {eltype = #nvvm.mma_type<f16>, k = 16 : i32, layout = #nvvm.mma_layout<col>, m = 32 : i32, n = 8 : i32} : !llvm.ptr, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>
  return
}

func.func @wmma_store_f32(%ptr: !llvm.ptr, %args: f32, %stride: i32) {
  nvvm.wmma.store %ptr, %stride, %args, %args, %args, %args, %args, %args, %args, %args {eltype = #nvvm.mma_type<f32>, k = 16 : i32, layout = #nvvm.mma_layout<col>, m = 32 : i32, n = 8 : i32} : !llvm.ptr, f32, f32, f32, f32, f32, f32, f32, f32
  return
}

func.func @wmma_store_s32(%ptr: !llvm.ptr, %args: i32, %stride: i32) {
  nvvm.wmma.store %ptr, %stride, %args, %args, %args, %args, %args, %args, %args, %args {eltype = #nvvm.mma_type<s32>, k = 16 : i32, layout = #nvvm.mma_layout<col>, m = 32 : i32, n = 8 : i32} : !llvm.ptr, i32, i32, i32, i32, i32, i32, i32, i32
  return
}
