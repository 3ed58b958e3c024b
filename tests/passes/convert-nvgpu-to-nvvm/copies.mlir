// TEXT-OF-MLIR-OPT: --convert-nvgpu-to-nvvm

!shared = memref<4x32xf32, #gpu.address_space<workgroup>>
func.func @tokens_in_control_flow(%from: memref<?x32xf32>, %to: !shared, %i: index, %n: index, %p: i1) {
  %0 = nvgpu.device_async_copy %from[%i, %n], %to[%n, %i], 4 {bypassL1} : memref<?x32xf32> to !shared
  %last = scf.for %k = %i to %n step %n iter_args(%before = %0) -> !nvgpu.device.async.token {
    %1 = nvgpu.device_async_copy %from[%k, %i], %to[%k, %i], 2, %n : memref<?x32xf32> to !shared
    %2 = scf.if %p -> !nvgpu.device.async.token {
      %group = nvgpu.device_async_create_group %before, %1
      scf.yield %group : !nvgpu.device.async.token
    } else {
      scf.yield %1 : !nvgpu.device.async.token
    }
    nvgpu.device_async_wait %2 {numGroups = 1 : i32}
    scf.yield %2 : !nvgpu.device.async.token
  }
  %end = scf.while (%k = %i) : (index) -> index {
    %goes_on = arith.cmpi ult, %k, %n : index
    scf.condition(%goes_on) %k : index
  } do {
  ^body(%k: index):
    %next = arith.addi %k, %i : index
    scf.yield %next : index
  }
  %3 = nvgpu.device_async_copy %from[%end, %i], %to[%i, %i], 1 : memref<?x32xf32> to !shared
  nvgpu.device_async_wait %last
  return
}

// -----

!barriers = !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>, num_barriers = 3>
!map = !nvgpu.tensormap.descriptor<tensor = memref<8x32xf32, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>
func.func @barriers(%i: index, %n: index, %p: i1) -> (i1, i32) {
  %group = nvgpu.mbarrier.create -> !barriers
  %second = nvgpu.mbarrier.create -> !barriers
  nvgpu.mbarrier.init %group[%i], %n : !barriers
  nvgpu.mbarrier.init %second[%i], %n, predicate = %p : !barriers
  %token = nvgpu.mbarrier.arrive %group[%i] : !barriers -> !nvgpu.mbarrier.token
  %early = nvgpu.mbarrier.arrive.nocomplete %group[%i], %n : !barriers -> !nvgpu.mbarrier.token
  nvgpu.mbarrier.arrive.expect_tx %group[%i], %n, predicate = %p : !barriers
  %done = nvgpu.mbarrier.test.wait %group[%i], %token : !barriers, !nvgpu.mbarrier.token
  nvgpu.mbarrier.try_wait.parity %group[%i], %p, %n : !barriers
  %address = nvgpu.mbarrier.get %group[%i] : !barriers -> i32
  return %done, %address : i1, i32
}

func.func @tiles(%whole: memref<*xf32>, %tile: memref<8x32xf32, 3>, %group: !barriers, %i: index, %n: index, %p: i1, %mask: i16) {
  %map = nvgpu.tma.create.descriptor %whole box[%i, %n] : memref<*xf32> -> !map
  nvgpu.tma.prefetch.descriptor %map, predicate = %p : !map
  nvgpu.tma.fence.descriptor %map : !map
  nvgpu.tma.async.load %map[%i, %n], %group[%i] to %tile : !map, !barriers -> memref<8x32xf32, 3>
  nvgpu.tma.async.load %map[%i, %n], %group[%i] to %tile multicast_mask = %mask, predicate = %p : !map, !barriers -> memref<8x32xf32, 3>
  nvgpu.tma.async.store %tile to %map[%n, %i], predicate = %p : memref<8x32xf32, 3> -> !map
  return
}
