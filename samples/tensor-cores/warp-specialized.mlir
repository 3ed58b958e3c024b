// C = A * B on Hopper. A is 64 by 256, and B is 256 by 64.
// One warp loads tiles with the tensor memory accelerator, while a warpgroup multiplies those that have come.
// Each of the two stages has an mbarrier that says "full", and one that says "empty".

!tile = memref<64x64xf16, #gpu.address_space<workgroup>>
!map = !nvgpu.tensormap.descriptor<tensor = !tile, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>
!barriers = !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>, num_barriers = 2>
!factor = !nvgpu.warpgroup.descriptor<tensor = !tile>
!sums = !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>

gpu.module @kernels [#nvvm.target<chip = "sm_90a", features = "+ptx80">] {
  // mlir-lens run: --shared-memory 32768 --arg random:1@64x256 --arg random:2@256x64 --arg zeros
  gpu.func @matmul(%a: !map, %b: !map, %c: memref<64x64xf32>) kernel
      attributes {known_block_size = array<i32: 160, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %steps = arith.constant 4 : index
    %c64 = arith.constant 64 : index
    %c128 = arith.constant 128 : index
    %tile_bytes = arith.constant 8192 : index
    %stage_bytes = arith.constant 16384 : index
    %ticks = arith.constant 10000000 : index
    %true = arith.constant true
    %thread = gpu.thread_id x
    %memory = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>

    %full = nvgpu.mbarrier.create -> !barriers
    %empty = nvgpu.mbarrier.create -> !barriers
    %is_first = arith.cmpi eq, %thread, %c0 : index
    scf.for %each = %c0 to %c2 step %c1 {
      nvgpu.mbarrier.init %full[%each], %c1, predicate = %is_first : !barriers
      nvgpu.mbarrier.init %empty[%each], %c128, predicate = %is_first : !barriers
    }
    gpu.barrier

    %multiplies = arith.cmpi ult, %thread, %c128 : index
    scf.if %multiplies {
      %zeros = nvgpu.warpgroup.mma.init.accumulator -> !sums
      %total = scf.for %step = %c0 to %steps step %c1 iter_args(%so_far = %zeros) -> !sums {
        %stage = arith.remui %step, %c2 : index
        %round = arith.divui %step, %c2 : index
        %parity = arith.index_cast %round : index to i1
        nvgpu.mbarrier.try_wait.parity %full[%stage], %parity, %ticks : !barriers
        %a_start = arith.muli %stage, %stage_bytes : index
        %b_start = arith.addi %a_start, %tile_bytes : index
        %a_tile = memref.view %memory[%a_start][] : memref<?xi8, #gpu.address_space<workgroup>> to !tile
        %b_tile = memref.view %memory[%b_start][] : memref<?xi8, #gpu.address_space<workgroup>> to !tile
        %left = nvgpu.warpgroup.generate.descriptor %a_tile, %a : !tile, !map -> !factor
        %right = nvgpu.warpgroup.generate.descriptor %b_tile, %b : !tile, !map -> !factor
        %sums = nvgpu.warpgroup.mma %left, %right, %so_far {transposeB} : !factor, !factor, !sums -> !sums
        nvvm.wgmma.wait.group.sync.aligned 0
        %token = nvgpu.mbarrier.arrive %empty[%stage] : !barriers -> !nvgpu.mbarrier.token
        scf.yield %sums : !sums
      }
      nvgpu.warpgroup.mma.store %total, %c : !sums to memref<64x64xf32>
    } else {
      %is_elected = nvvm.elect.sync -> i1
      scf.if %is_elected {
        scf.for %step = %c0 to %steps step %c1 {
          %stage = arith.remui %step, %c2 : index
          %round = arith.divui %step, %c2 : index
          %parity = arith.index_cast %round : index to i1
          // In the first round this does not wait: a new mbarrier counts the phase before its first as over.
          %previous = arith.xori %parity, %true : i1
          nvgpu.mbarrier.try_wait.parity %empty[%stage], %previous, %ticks : !barriers
          %a_start = arith.muli %stage, %stage_bytes : index
          %b_start = arith.addi %a_start, %tile_bytes : index
          %a_tile = memref.view %memory[%a_start][] : memref<?xi8, #gpu.address_space<workgroup>> to !tile
          %b_tile = memref.view %memory[%b_start][] : memref<?xi8, #gpu.address_space<workgroup>> to !tile
          %k = arith.muli %step, %c64 : index
          nvgpu.mbarrier.arrive.expect_tx %full[%stage], %stage_bytes : !barriers
          nvgpu.tma.async.load %a[%k, %c0], %full[%stage] to %a_tile : !map, !barriers -> !tile
          nvgpu.tma.async.load %b[%c0, %k], %full[%stage] to %b_tile : !map, !barriers -> !tile
        }
      }
    }
    gpu.return
  }
}
