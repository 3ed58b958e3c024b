// C = A * B, where A is MxK and B is KxN, staged through workgroup memory in 16x16 tiles.
// A block fetches each element it needs once and uses it 16 times.
//
// Launch 16x16 threads a block, and ceil(N / 16) x ceil(M / 16) blocks. Threads meet only at
// barriers, so any subgroup size will do.

!tile = memref<16x16xf32, #gpu.address_space<workgroup>>

gpu.module @kernels {
  gpu.func @matmul(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>)
      workgroup(%a_tile : !tile, %b_tile : !tile) kernel
      attributes {known_block_size = array<i32: 16, 16, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %tile_size = arith.constant 16 : index
    %zero = arith.constant 0.0 : f32
    %rows = memref.dim %a, %c0 : memref<?x?xf32>
    %depth = memref.dim %a, %c1 : memref<?x?xf32>
    %columns = memref.dim %b, %c1 : memref<?x?xf32>

    // Each thread owns one element of C. Columns go along x, so that neighbouring threads
    // touch neighbouring addresses.
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %block_x = gpu.block_id x
    %block_y = gpu.block_id y
    %first_column = arith.muli %block_x, %tile_size : index
    %first_row = arith.muli %block_y, %tile_size : index
    %column = arith.addi %first_column, %x : index
    %row = arith.addi %first_row, %y : index
    %row_exists = arith.cmpi ult, %row, %rows : index
    %column_exists = arith.cmpi ult, %column, %columns : index

    // Threads outside C cannot leave early: they fetch for the others, and every thread must
    // reach both barriers. The loop's bounds are the same for the whole block.
    %result = scf.for %tile_start = %c0 to %depth step %tile_size
        iter_args(%so_far = %zero) -> (f32) {
      // Fetch one element of each tile. Past the edge of a matrix, a zero adds nothing.
      %a_column = arith.addi %tile_start, %x : index
      %a_column_exists = arith.cmpi ult, %a_column, %depth : index
      %in_a = arith.andi %row_exists, %a_column_exists : i1
      %from_a = scf.if %in_a -> (f32) {
        %element = memref.load %a[%row, %a_column] : memref<?x?xf32>
        scf.yield %element : f32
      } else {
        scf.yield %zero : f32
      }
      memref.store %from_a, %a_tile[%y, %x] : !tile

      %b_row = arith.addi %tile_start, %y : index
      %b_row_exists = arith.cmpi ult, %b_row, %depth : index
      %in_b = arith.andi %b_row_exists, %column_exists : i1
      %from_b = scf.if %in_b -> (f32) {
        %element = memref.load %b[%b_row, %column] : memref<?x?xf32>
        scf.yield %element : f32
      } else {
        scf.yield %zero : f32
      }
      memref.store %from_b, %b_tile[%y, %x] : !tile

      // Nobody reads the tiles until everybody has written them.
      gpu.barrier

      %with_tile = scf.for %k = %c0 to %tile_size step %c1 iter_args(%sum = %so_far) -> (f32) {
        %left = memref.load %a_tile[%y, %k] : !tile
        %right = memref.load %b_tile[%k, %x] : !tile
        %product = arith.mulf %left, %right : f32
        %next = arith.addf %sum, %product : f32
        scf.yield %next : f32
      }

      // Nobody overwrites the tiles until everybody has read them. Without this barrier
      // the kernel often passes small tests and still races.
      gpu.barrier
      scf.yield %with_tile : f32
    }

    %in_c = arith.andi %row_exists, %column_exists : i1
    scf.if %in_c {
      memref.store %result, %c[%row, %column] : memref<?x?xf32>
    }
    gpu.return
  }
}
