func.func @barrier() {
  nvvm.barrier
  return
}

func.func @fence_proxy() {
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<alias>}
  return
}

func.func @fence_proxy_acquire(%addr: !llvm.ptr, %size: i32) {
  nvvm.fence.proxy.acquire <cta> %addr, %size
  return
}

func.func @fence_proxy_release() {
  nvvm.fence.proxy.release <cta>
  return
}

func.func @fence_proxy_sync_restrict() {
  nvvm.fence.proxy.sync_restrict {order = #nvvm.mem_order<acquire>}
  return
}

func.func @fence_sync_restrict() {
  nvvm.fence.sync_restrict {order = #nvvm.mem_order<acquire>}
  return
}

func.func @mbarrier_arrive(%addr: !llvm.ptr) {
  nvvm.mbarrier.arrive %addr : !llvm.ptr
  return
}

func.func @mbarrier_arrive_expect_tx(%addr: !llvm.ptr, %txcount: i32) {
  nvvm.mbarrier.arrive.expect_tx %addr, %txcount : !llvm.ptr, i32
  return
}

func.func @mbarrier_arrive_drop(%addr: !llvm.ptr) {
  nvvm.mbarrier.arrive_drop %addr : !llvm.ptr
  return
}

func.func @mbarrier_arrive_drop_expect_tx(%addr: !llvm.ptr, %txcount: i32) {
  nvvm.mbarrier.arrive_drop.expect_tx %addr, %txcount : !llvm.ptr, i32
  return
}

func.func @mbarrier_complete_tx(%addr: !llvm.ptr<3>, %txcount: i32) {
  nvvm.mbarrier.complete_tx %addr, %txcount : !llvm.ptr<3>, i32
  return
}

func.func @mbarrier_expect_tx(%addr: !llvm.ptr<3>, %txcount: i32) {
  nvvm.mbarrier.expect_tx %addr, %txcount : !llvm.ptr<3>, i32
  return
}

func.func @mbarrier_test_wait(%addr: !llvm.ptr, %state_or_phase: i32) {
  %result = nvvm.mbarrier.test.wait %addr, %state_or_phase : !llvm.ptr, i32 -> i1
  return
}

func.func @mbarrier_try_wait(%addr: !llvm.ptr, %state_or_phase: i32) {
  %result = nvvm.mbarrier.try_wait %addr, %state_or_phase : !llvm.ptr, i32 -> i1
  return
}
