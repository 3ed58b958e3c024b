// Sums each row of a matrix with shuffles: no workgroup memory and no barrier.
//
// Launch one block a row, with 32 threads in x. The block is then one whole subgroup of 32
// lanes, or the first half of a subgroup of 64, and the kernel is correct on both.

gpu.module @kernels {
  gpu.func @row_sums(%matrix: memref<?x?xf32>, %sums: memref<?xf32>) kernel
      attributes {known_block_size = array<i32: 32, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %zero = arith.constant 0.0 : f32
    %row = gpu.block_id x
    %lane = gpu.lane_id
    %columns = memref.dim %matrix, %c1 : memref<?x?xf32>

    // Each lane first sums every 32nd column. Neighbouring lanes read neighbouring
    // addresses, which the hardware merges into a few wide loads.
    %own = scf.for %column = %lane to %columns step %c32 iter_args(%so_far = %zero) -> (f32) {
      %element = memref.load %matrix[%row, %column] : memref<?x?xf32>
      %next = arith.addf %so_far, %element : f32
      scf.yield %next : f32
    }

    // The butterfly: trade with the lane whose id differs in one bit, and add. Each step
    // doubles the number of lanes in the sum. A partner is always one of the 32, so the
    // valid flags are all true and can be ignored.
    %width = arith.constant 32 : i32
    %bit0 = arith.constant 1 : i32
    %bit1 = arith.constant 2 : i32
    %bit2 = arith.constant 4 : i32
    %bit3 = arith.constant 8 : i32
    %bit4 = arith.constant 16 : i32

    %other1, %valid1 = gpu.shuffle xor %own, %bit0, %width : f32
    %sum2 = arith.addf %own, %other1 : f32
    %other2, %valid2 = gpu.shuffle xor %sum2, %bit1, %width : f32
    %sum4 = arith.addf %sum2, %other2 : f32
    %other4, %valid4 = gpu.shuffle xor %sum4, %bit2, %width : f32
    %sum8 = arith.addf %sum4, %other4 : f32
    %other8, %valid8 = gpu.shuffle xor %sum8, %bit3, %width : f32
    %sum16 = arith.addf %sum8, %other8 : f32
    %other16, %valid16 = gpu.shuffle xor %sum16, %bit4, %width : f32
    %sum32 = arith.addf %sum16, %other16 : f32

    // Every lane now holds the total, and one is enough to store it. The shuffles must stay
    // outside this branch: they need all 32 lanes.
    %is_first = arith.cmpi eq, %lane, %c0 : index
    scf.if %is_first {
      memref.store %sum32, %sums[%row] : memref<?xf32>
    }
    gpu.return
  }
}
