func.func @cp_async_bulk_shared_cluster_global(%dst_mem: !llvm.ptr<3>, %src_mem: !llvm.ptr<1>, %mbar: !llvm.ptr<3>, %size: i32) {
  nvvm.cp.async.bulk.shared.cluster.global %dst_mem, %src_mem, %mbar, %size : !llvm.ptr<3>, <1>
  return
}

func.func @cp_async_bulk_tensor_global_shared_cta(%tma_descriptor: !llvm.ptr, %src_mem: !llvm.ptr<3>, %coordinates: i32) {
  nvvm.cp.async.bulk.tensor.global.shared.cta %tma_descriptor, %src_mem, box[%coordinates] : !llvm.ptr, <3>
  return
}

func.func @cp_async_bulk_tensor_prefetch(%tma_descriptor: !llvm.ptr, %coordinates: i32) {
  nvvm.cp.async.bulk.tensor.prefetch %tma_descriptor, box[%coordinates] : !llvm.ptr
  return
}

func.func @cp_async_bulk_tensor_reduce(%tma_descriptor: !llvm.ptr<3>, %src_mem: !llvm.ptr<3>, %coordinates: i32) {
  nvvm.cp.async.bulk.tensor.reduce %tma_descriptor, %src_mem, box[%coordinates] {redKind = #nvvm.tma_redux_kind<min>} : <3>, <3>
  return
}

func.func @cp_async_bulk_tensor_shared_cluster_global(%dst_mem: !llvm.ptr<7>, %tma_descriptor: !llvm.ptr, %coordinates: i32, %mbar: !llvm.ptr<3>) {
  nvvm.cp.async.bulk.tensor.shared.cluster.global %dst_mem, %tma_descriptor, %mbar, box[%coordinates] : !llvm.ptr<7>, !llvm.ptr
  return
}

func.func @cp_async_shared_global(%dst: !llvm.ptr<3>, %src: !llvm.ptr<1>) {
  nvvm.cp.async.shared.global %dst, %src, 4, cache = ca : !llvm.ptr<3>, !llvm.ptr<1>
  return
}

func.func @prefetch(%addr: !llvm.ptr) {
  nvvm.prefetch tensormap, %addr : !llvm.ptr
  return
}

func.func @st_bulk(%addr: !llvm.ptr, %size: i64) {
  nvvm.st.bulk %addr, size = %size : !llvm.ptr
  return
}
