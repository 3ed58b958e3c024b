func.func @barrier() {
  // expected-error @below {{reduction predicate and reduction operation must be specified together}}
  nvvm.barrier #nvvm.reduction<or>
  return
}

// -----

func.func @barrier(%barrier_id: i32) {
  // expected-error @below {{reduction are only available when id is 0}}
  "nvvm.barrier"(%barrier_id) <{reductionOp = #nvvm.reduction<or>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
  return
}

// -----

func.func @barrier(%number_of_threads: i32) {
  // expected-error @below {{barrier id is missing, it should be set between 0 to 15}}
  nvvm.barrier number_of_threads = %number_of_threads
  return
}

// -----

func.func @fence_proxy() {
  // expected-error @below {{generic proxy not a supported proxy kind}}
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<generic>}
  return
}

// -----

func.func @fence_proxy() {
  // expected-error @below {{tensormap proxy is not a supported proxy kind}}
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<tensormap>}
  return
}

// -----

func.func @fence_proxy() {
  // expected-error @below {{async_shared fence requires space attribute}}
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<async.shared>}
  return
}

// -----

func.func @fence_proxy() {
  // expected-error @below {{only async_shared fence can have space attribute}}
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<alias>, space = #nvvm.shared_space<cta>}
  return
}

// -----

func.func @fence_proxy_acquire(%addr: !llvm.ptr, %size: i32) {
  // expected-error @below {{uni-directional proxies only support tensormap for to_proxy attribute}}
  nvvm.fence.proxy.acquire <cta> %addr, %size to_proxy = <alias>
  return
}

// -----

func.func @fence_proxy_acquire(%addr: !llvm.ptr, %size: i32) {
  // expected-error @below {{uni-directional proxies only support generic for from_proxy attribute}}
  nvvm.fence.proxy.acquire <cta> %addr, %size from_proxy = <alias>
  return
}

// -----

func.func @fence_proxy_sync_restrict() {
  // expected-error @below {{only acquire and release semantics are supported}}
  nvvm.fence.proxy.sync_restrict {order = #nvvm.mem_order<sc>}
  return
}

// -----

func.func @fence_proxy_sync_restrict() {
  // expected-error @below {{only async is supported for to_proxy attribute}}
  nvvm.fence.proxy.sync_restrict {order = #nvvm.mem_order<acquire>, toProxy = #nvvm.proxy_kind<alias>}
  return
}

// -----

func.func @fence_proxy_sync_restrict() {
  // expected-error @below {{only generic is support for from_proxy attribute}}
  nvvm.fence.proxy.sync_restrict {fromProxy = #nvvm.proxy_kind<alias>, order = #nvvm.mem_order<acquire>}
  return
}

// -----

func.func @mbarrier_arrive(%addr: !llvm.ptr<7>) {
  // expected-error @below {{mbarrier in shared_cluster space cannot return any value}}
  %result = nvvm.mbarrier.arrive %addr : !llvm.ptr<7> -> i64
  return
}

// -----

func.func @mbarrier_arrive(%addr: !llvm.ptr) {
  // expected-error @below {{mbarrier scope must be either CTA or Cluster}}
  nvvm.mbarrier.arrive %addr {scope = #nvvm.mem_scope<gpu>} : !llvm.ptr
  return
}

// -----

func.func @mbarrier_arrive_expect_tx(%addr: !llvm.ptr<7>, %txcount: i32, %predicate: i1) {
  // expected-error @below {{mbarrier in shared_cluster space is not supported when using predicate}}
  nvvm.mbarrier.arrive.expect_tx %addr, %txcount, predicate = %predicate : !llvm.ptr<7>, i32, i1
  return
}

// -----

func.func @mbarrier_arrive_expect_tx(%addr: !llvm.ptr, %txcount: i32, %predicate: i1) {
  // expected-error @below {{return-value is not supported when using predicate}}
  %result = nvvm.mbarrier.arrive.expect_tx %addr, %txcount, predicate = %predicate : !llvm.ptr, i32, i1 -> i64
  return
}

// -----

func.func @mbarrier_arrive_expect_tx(%addr: !llvm.ptr, %txcount: i32, %predicate: i1) {
  // expected-error @below {{mbarrier with relaxed semantics is not supported when using predicate}}
  nvvm.mbarrier.arrive.expect_tx %addr, %txcount, predicate = %predicate {relaxed = true} : !llvm.ptr, i32, i1
  return
}

// -----

func.func @mbarrier_arrive_expect_tx(%addr: !llvm.ptr, %txcount: i32, %predicate: i1) {
  // expected-error @below {{mbarrier scope must be CTA when using predicate}}
  nvvm.mbarrier.arrive.expect_tx %addr, %txcount, predicate = %predicate {scope = #nvvm.mem_scope<sys>} : !llvm.ptr, i32, i1
  return
}
