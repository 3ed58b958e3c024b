// C = A * B on tensor cores, where A and B are 256x256 matrices of f16, and the sums are f32.
// A block of four subgroups makes a 32x32 tile of C, and each subgroup a 16x16 quarter of that.
//
// Launch 128 threads a block, and 8x8 blocks. A subgroup must have 32 lanes.

// The rows are padded by eight elements, which spreads them over the banks and keeps each
// aligned to the 16 bytes that a matrix load needs.
!tile = memref<32x40xf16, #gpu.address_space<workgroup>>
!left = !gpu.mma_matrix<16x16xf16, "AOp">
!right = !gpu.mma_matrix<16x16xf16, "BOp">
!sums = !gpu.mma_matrix<16x16xf32, "COp">

gpu.module @kernels {
  // mlir-lens run: --grid 8,8 --arg random:1 --arg random:2 --arg zeros
  gpu.func @matmul(%a: memref<256x256xf16>, %b: memref<256x256xf16>, %c: memref<256x256xf32>)
      workgroup(%a_tile : !tile {llvm.align = 32 : i64}, %b_tile : !tile {llvm.align = 32 : i64}) kernel
      attributes {known_block_size = array<i32: 128, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %c16 = arith.constant 16 : index
    %c32 = arith.constant 32 : index
    %depth = arith.constant 256 : index
    %zero = arith.constant 0.0 : f32

    %thread = gpu.thread_id x
    %block_x = gpu.block_id x
    %block_y = gpu.block_id y
    %first_column = arith.muli %block_x, %c32 : index
    %first_row = arith.muli %block_y, %c32 : index

    // Each thread fetches eight neighbouring elements of each tile.
    %fetch_row = arith.divui %thread, %c4 : index
    %part = arith.remui %thread, %c4 : index
    %fetch_column = arith.muli %part, %c8 : index
    %a_row = arith.addi %first_row, %fetch_row : index
    %b_column = arith.addi %first_column, %fetch_column : index

    // All lanes of a subgroup must name the same quarter.
    %subgroup = arith.divui %thread, %c32 : index
    %down = arith.divui %subgroup, %c2 : index
    %across = arith.remui %subgroup, %c2 : index
    %own_row = arith.muli %down, %c16 : index
    %own_column = arith.muli %across, %c16 : index

    %zeros = gpu.subgroup_mma_constant_matrix %zero : !sums
    %result = scf.for %tile_start = %c0 to %depth step %c32 iter_args(%so_far = %zeros) -> (!sums) {
      %a_column = arith.addi %tile_start, %fetch_column : index
      %b_row = arith.addi %tile_start, %fetch_row : index
      scf.for %i = %c0 to %c8 step %c4 {
        %to = arith.addi %fetch_column, %i : index
        %a_from = arith.addi %a_column, %i : index
        %b_from = arith.addi %b_column, %i : index
        %from_a = vector.load %a[%a_row, %a_from] : memref<256x256xf16>, vector<4xf16>
        %from_b = vector.load %b[%b_row, %b_from] : memref<256x256xf16>, vector<4xf16>
        vector.store %from_a, %a_tile[%fetch_row, %to] : !tile, vector<4xf16>
        vector.store %from_b, %b_tile[%fetch_row, %to] : !tile, vector<4xf16>
      }
      gpu.barrier

      %with_tile = scf.for %k = %c0 to %c32 step %c16 iter_args(%sum = %so_far) -> (!sums) {
        %left = gpu.subgroup_mma_load_matrix %a_tile[%own_row, %k] {leadDimension = 40 : index} : !tile -> !left
        %right = gpu.subgroup_mma_load_matrix %b_tile[%k, %own_column] {leadDimension = 40 : index} : !tile -> !right
        %next = gpu.subgroup_mma_compute %left, %right, %sum : !left, !right -> !sums
        scf.yield %next : !sums
      }

      // Nobody overwrites the tiles until every subgroup has read them.
      gpu.barrier
      scf.yield %with_tile : !sums
    }

    %row = arith.addi %first_row, %own_row : index
    %column = arith.addi %first_column, %own_column : index
    gpu.subgroup_mma_store_matrix %result, %c[%row, %column] {leadDimension = 256 : index}
        : !sums, memref<256x256xf32>
    gpu.return
  }
}
