func.func @cp_async_bulk_shared_cluster_global(%dst_mem: !llvm.ptr<3>, %src_mem: !llvm.ptr<1>, %mbar: !llvm.ptr<3>, %size: i32, %multicast_mask: i16) {
  // expected-error @below {{Multicast is not supported with shared::cta mode.}}
  nvvm.cp.async.bulk.shared.cluster.global %dst_mem, %src_mem, %mbar, %size multicast_mask = %multicast_mask : !llvm.ptr<3>, <1>
  return
}

// -----

func.func @cp_async_bulk_tensor_global_shared_cta(%tma_descriptor: !llvm.ptr, %src_mem: !llvm.ptr<3>) {
  // expected-error @below {{expects coordinates between 1 to 5 dimension}}
  nvvm.cp.async.bulk.tensor.global.shared.cta %tma_descriptor, %src_mem, box[] : !llvm.ptr, <3>
  return
}

// -----

func.func @cp_async_bulk_tensor_global_shared_cta(%tma_descriptor: !llvm.ptr, %src_mem: !llvm.ptr<3>) {
  // expected-error @below {{Scatter4 mode expects 5 coordinates}}
  nvvm.cp.async.bulk.tensor.global.shared.cta %tma_descriptor, %src_mem, box[] {mode = #nvvm.tma_store_mode<tile_scatter4>} : !llvm.ptr, <3>
  return
}

// -----

func.func @cp_async_bulk_tensor_global_shared_cta(%tma_descriptor: !llvm.ptr, %src_mem: !llvm.ptr<3>, %coordinates: i32) {
  // expected-error @below {{to use im2col mode, the tensor has to be at least 3-dimensional}}
  nvvm.cp.async.bulk.tensor.global.shared.cta %tma_descriptor, %src_mem, box[%coordinates] {mode = #nvvm.tma_store_mode<im2col>} : !llvm.ptr, <3>
  return
}

// -----

func.func @cp_async_bulk_tensor_global_shared_cta(%tma_descriptor: !llvm.ptr, %src_mem: !llvm.ptr<3>, %predicate: i1) {
  // expected-error @below {{Inline-ptx lowering supported only for Tile mode.}}
  nvvm.cp.async.bulk.tensor.global.shared.cta %tma_descriptor, %src_mem, box[], predicate = %predicate {mode = #nvvm.tma_store_mode<tile_scatter4>} : !llvm.ptr, <3>
  return
}

// -----

func.func @cp_async_bulk_tensor_global_shared_cta(%tma_descriptor: !llvm.ptr, %src_mem: !llvm.ptr<3>, %coordinates: i32, %l2_cache_hint: i64, %predicate: i1) {
  // expected-error @below {{Inline-ptx lowering unsupported with L2 cache-hint.}}
  nvvm.cp.async.bulk.tensor.global.shared.cta %tma_descriptor, %src_mem, box[%coordinates, %coordinates, %coordinates] l2_cache_hint = %l2_cache_hint, predicate = %predicate : !llvm.ptr, <3>
  return
}

// -----

func.func @cp_async_bulk_tensor_prefetch(%tma_descriptor: !llvm.ptr, %coordinates: i32, %im2col_offsets: i16) {
  // expected-error @below {{im2col offsets expected 0 (provided 1)}}
  nvvm.cp.async.bulk.tensor.prefetch %tma_descriptor, box[%coordinates] im2col[%im2col_offsets] : !llvm.ptr
  return
}

// -----

func.func @cp_async_bulk_tensor_prefetch(%tma_descriptor: !llvm.ptr, %coordinates: i32) {
  // expected-error @below {{to use im2col_w mode, the tensor has to be at least 3-dimensional}}
  nvvm.cp.async.bulk.tensor.prefetch %tma_descriptor, box[%coordinates] {mode = #nvvm.tma_load_mode<im2col_w>} : !llvm.ptr
  return
}

// -----

func.func @cp_async_bulk_tensor_prefetch(%tma_descriptor: !llvm.ptr, %coordinates: i32) {
  // expected-error @below {{to use im2col_w_128 mode, the tensor has to be at least 3-dimensional}}
  nvvm.cp.async.bulk.tensor.prefetch %tma_descriptor, box[%coordinates] {mode = #nvvm.tma_load_mode<im2col_w_128>} : !llvm.ptr
  return
}

// -----

func.func @cp_async_bulk_tensor_prefetch(%tma_descriptor: !llvm.ptr, %coordinates: i32) {
  // expected-error @below {{Gather4 mode expects 5 coordinates}}
  nvvm.cp.async.bulk.tensor.prefetch %tma_descriptor, box[%coordinates] {mode = #nvvm.tma_load_mode<tile_gather4>} : !llvm.ptr
  return
}

// -----

func.func @cp_async_bulk_tensor_reduce(%tma_descriptor: !llvm.ptr<5>, %src_mem: !llvm.ptr<3>) {
  // expected-error @below {{Scatter mode unsupported for CpAsyncBulkTensorReduceOp}}
  nvvm.cp.async.bulk.tensor.reduce %tma_descriptor, %src_mem, box[] {mode = #nvvm.tma_store_mode<tile_scatter4>, redKind = #nvvm.tma_redux_kind<dec>} : <5>, <3>
  return
}

// -----

func.func @cp_async_bulk_tensor_shared_cluster_global(%dst_mem: !llvm.ptr<7>, %tma_descriptor: !llvm.ptr, %coordinates: i32, %mbar: !llvm.ptr<3>) {
  // expected-error @below {{Shared::cta destination requires address-space 3.}}
  nvvm.cp.async.bulk.tensor.shared.cluster.global %dst_mem, %tma_descriptor, %mbar, box[%coordinates] {isCTAOnly = true} : !llvm.ptr<7>, !llvm.ptr
  return
}

// -----

func.func @cp_async_bulk_tensor_shared_cluster_global(%dst_mem: !llvm.ptr<3>, %tma_descriptor: !llvm.ptr, %mbar: !llvm.ptr<3>) {
  // expected-error @below {{Shared::cluster destination requires address-space 7.}}
  nvvm.cp.async.bulk.tensor.shared.cluster.global %dst_mem, %tma_descriptor, %mbar, box[] {mode = #nvvm.tma_load_mode<im2col>} : !llvm.ptr<3>, !llvm.ptr
  return
}

// -----

func.func @cp_async_bulk_tensor_shared_cluster_global(%dst_mem: !llvm.ptr<3>, %tma_descriptor: !llvm.ptr, %mbar: !llvm.ptr<3>, %predicate: i1) {
  // expected-error @below {{Predicate is supported only for shared::cluster mode.}}
  nvvm.cp.async.bulk.tensor.shared.cluster.global %dst_mem, %tma_descriptor, %mbar, box[] predicate = %predicate {isCTAOnly = true} : !llvm.ptr<3>, !llvm.ptr
  return
}

// -----

func.func @cp_async_bulk_tensor_shared_cluster_global(%dst_mem: !llvm.ptr<3>, %tma_descriptor: !llvm.ptr, %mbar: !llvm.ptr<3>, %im2col_offsets: i16) {
  // expected-error @below {{CTAGroup is not supported with shared::cta mode.}}
  nvvm.cp.async.bulk.tensor.shared.cluster.global %dst_mem, %tma_descriptor, %mbar, box[] im2col[%im2col_offsets] {group = #nvvm.cta_group<cta_2>, isCTAOnly = true} : !llvm.ptr<3>, !llvm.ptr
  return
}

// -----

func.func @cp_async_bulk_tensor_shared_cluster_global(%dst_mem: !llvm.ptr<3>, %tma_descriptor: !llvm.ptr, %coordinates: i32, %mbar: !llvm.ptr<3>, %predicate: i1) {
  // expected-error @below {{Predicate is supported only for Tile and Im2col modes.}}
  nvvm.cp.async.bulk.tensor.shared.cluster.global %dst_mem, %tma_descriptor, %mbar, box[%coordinates] predicate = %predicate {mode = #nvvm.tma_load_mode<im2col_w_128>} : !llvm.ptr<3>, !llvm.ptr
  return
}

// -----

func.func @cp_async_shared_global(%dst: !llvm.ptr<3>, %src: !llvm.ptr<1>) {
  // expected-error @below {{expected byte size to be either 4, 8 or 16.}}
  nvvm.cp.async.shared.global %dst, %src, 0, cache = ca : !llvm.ptr<3>, !llvm.ptr<1>
  return
}

// -----

func.func @cp_async_shared_global(%dst: !llvm.ptr<3>, %src: !llvm.ptr<1>) {
  // expected-error @below {{Only CG and CA cache modifiers are supported.}}
  nvvm.cp.async.shared.global %dst, %src, 0, cache = cv : !llvm.ptr<3>, !llvm.ptr<1>
  return
}

// -----

func.func @cp_async_shared_global(%dst: !llvm.ptr<3>, %src: !llvm.ptr<1>) {
  // expected-error @below {{CG cache modifier is only support for 16 bytes copy.}}
  nvvm.cp.async.shared.global %dst, %src, 4, cache = cg : !llvm.ptr<3>, !llvm.ptr<1>
  return
}

// -----

func.func @prefetch(%addr: !llvm.ptr) {
  // expected-error @below {{requires specification of either cache level or tensormap}}
  nvvm.prefetch %addr : !llvm.ptr
  return
}

// -----

func.func @prefetch(%addr: !llvm.ptr<1>) {
  // expected-error @below {{prefetch tensormap requires a generic or constant pointer}}
  nvvm.prefetch tensormap, %addr : !llvm.ptr<1>
  return
}

// -----

func.func @prefetch(%addr: !llvm.ptr<4>) {
  // expected-error @below {{prefetch to cache level requires a generic, global, or local pointer}}
  nvvm.prefetch level = L1, %addr : !llvm.ptr<4>
  return
}

// -----

func.func @prefetch(%addr: !llvm.ptr) {
  // expected-error @below {{unsupported cache level, the only supported uniform cache level is L1}}
  nvvm.prefetch level = L2 uniform, %addr : !llvm.ptr
  return
}

// -----

func.func @prefetch(%addr: !llvm.ptr) {
  // expected-error @below {{cannot specify both tensormap and cache level}}
  nvvm.prefetch level = L1, tensormap, %addr : !llvm.ptr
  return
}

// -----

func.func @prefetch(%addr: !llvm.ptr<1>) {
  // expected-error @below {{prefetch to uniform cache requires a generic pointer}}
  nvvm.prefetch level = L1 uniform, %addr : !llvm.ptr<1>
  return
}

// -----

func.func @prefetch(%addr: !llvm.ptr<4>) {
  // expected-error @below {{in_param_space can only be specified for a generic pointer}}
  nvvm.prefetch tensormap in_param_space, %addr : !llvm.ptr<4>
  return
}

// -----

func.func @prefetch(%addr: !llvm.ptr) {
  // expected-error @below {{prefetch tensormap does not support eviction priority}}
  nvvm.prefetch tensormap, evict_priority = evict_last, %addr : !llvm.ptr
  return
}

// -----

func.func @prefetch(%addr: !llvm.ptr, %predicate: i1) {
  // expected-error @below {{predicate supported only on prefetch tensormap}}
  nvvm.prefetch level = L1, %addr, predicate = %predicate : !llvm.ptr, i1
  return
}

// -----

func.func @prefetch(%addr: !llvm.ptr) {
  // expected-error @below {{cache eviction priority requires a global pointer}}
  nvvm.prefetch level = L2, evict_priority = evict_last, %addr : !llvm.ptr
  return
}

// -----

func.func @prefetch(%addr: !llvm.ptr) {
  // expected-error @below {{cache eviction priority supported only for cache level L2}}
  nvvm.prefetch level = L1, evict_priority = evict_first, %addr : !llvm.ptr
  return
}

// -----

func.func @prefetch(%addr: !llvm.ptr<1>) {
  // expected-error @below {{unsupported cache eviction priority, only evict_last and evict_normal are supported}}
  nvvm.prefetch level = L2, evict_priority = evict_first, %addr : !llvm.ptr<1>
  return
}

// -----

func.func @st_bulk(%addr: !llvm.ptr, %size: i64) {
  // expected-error @below {{only 0 is supported for initVal, got 1}}
  nvvm.st.bulk %addr, size = %size, init = 1 : !llvm.ptr
  return
}
