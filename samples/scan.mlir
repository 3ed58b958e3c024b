// Running totals (an inclusive prefix sum) over each run of 32 elements:
//
//   input    3  1  4  1  5 ...
//   output   3  4  8  9 14 ...
//
// Launch one block a run, with 32 threads in x. The block is then one whole subgroup of 32
// lanes, or the first half of a subgroup of 64, and the kernel is correct on both.
//
// mlir-opt 22's own ROCDL lowering of `shuffle up` calls a source below lane 0 valid, so
// this kernel gives wrong totals when it is lowered that way.

gpu.module @kernels {
  gpu.func @prefix_sum(%input: memref<?xi32>, %output: memref<?xi32>) kernel
      attributes {known_block_size = array<i32: 32, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c32 = arith.constant 32 : index
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %steps = arith.constant 5 : i32
    %width = arith.constant 32 : i32

    %block = gpu.block_id x
    %lane = gpu.lane_id
    %run_start = arith.muli %block, %c32 : index
    %i = arith.addi %run_start, %lane : index
    %length = memref.dim %input, %c0 : memref<?xi32>
    %in_bounds = arith.cmpi ult, %i, %length : index

    // Lanes past the end must still take part in the shuffles, so they carry a zero.
    %own = scf.if %in_bounds -> (i32) {
      %element = memref.load %input[%i] : memref<?xi32>
      scf.yield %element : i32
    } else {
      scf.yield %zero : i32
    }

    // Add the total of the lane 1, 2, 4, 8 and then 16 places below. Each step doubles
    // the stretch of elements that a lane's total covers.
    %total = scf.for %step = %zero to %steps step %one iter_args(%so_far = %own) -> (i32) : i32 {
      %distance = arith.shli %one, %step : i32
      %below, %valid = gpu.shuffle up %so_far, %distance, %width : i32

      // The first %distance lanes have nobody that far below. For them %valid is false
      // and %below is poison, so they add zero instead.
      %addend = arith.select %valid, %below, %zero : i32
      %next = arith.addi %so_far, %addend : i32
      scf.yield %next : i32
    }

    scf.if %in_bounds {
      memref.store %total, %output[%i] : memref<?xi32>
    }
    gpu.return
  }
}
