// Copies the positive elements of %input to the front of %output, with one atomic a subgroup
// instead of one an element. Order is kept within a run of 32, but not between runs.
//
// Launch one block for each 32 elements, with 32 threads in x. The block is then one whole
// subgroup of 32 lanes, or the first half of a subgroup of 64, and the kernel is correct on
// both. %count[0] must start at zero, and ends as the number of elements kept.
//
// gpu.ballot is newer than MLIR 22: lower it before handing this file to mlir-opt 22.
// There, --convert-gpu-to-nvvm leaves math.ctpop for --convert-math-to-llvm.

gpu.module @kernels {
  gpu.func @keep_positive(%input: memref<?xf32>, %output: memref<?xf32>, %count: memref<1xi32>)
      kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c32 = arith.constant 32 : index
    %zero = arith.constant 0.0 : f32
    %first_lane = arith.constant 0 : i32
    %width = arith.constant 32 : i32
    %one = arith.constant 1 : i64

    %block = gpu.block_id x
    %lane = gpu.lane_id
    %run_start = arith.muli %block, %c32 : index
    %i = arith.addi %run_start, %lane : index
    %length = memref.dim %input, %c0 : memref<?xf32>
    %in_bounds = arith.cmpi ult, %i, %length : index

    // Lanes past the end still vote. They carry a zero, so they vote no.
    %value = scf.if %in_bounds -> (f32) {
      %element = memref.load %input[%i] : memref<?xf32>
      scf.yield %element : f32
    } else {
      scf.yield %zero : f32
    }
    %keep = arith.cmpf ogt, %value, %zero : f32

    // Bit k of the mask is lane k's vote. An i64 has room for either subgroup size.
    %votes = gpu.ballot %keep : i64

    // A lane's place among the keepers is the number of yes votes below its own bit.
    %lane_number = arith.index_cast %lane : index to i64
    %own_bit = arith.shli %one, %lane_number : i64
    %lower_bits = arith.subi %own_bit, %one : i64
    %votes_below = arith.andi %votes, %lower_bits : i64
    %rank = math.ctpop %votes_below : i64

    // Lane 0 reserves room for all the keepers. The atomic gives the old count, which is
    // where that room starts, and a shuffle tells the other lanes.
    %is_first = arith.cmpi eq, %lane, %c0 : index
    %reserved = scf.if %is_first -> (i32) {
      %keepers = math.ctpop %votes : i64
      %needed = arith.trunci %keepers : i64 to i32
      %old_count = memref.atomic_rmw addi %needed, %count[%c0] : (i32, memref<1xi32>) -> i32
      scf.yield %old_count : i32
    } else {
      %unread = arith.constant 0 : i32
      scf.yield %unread : i32
    }
    %start, %valid = gpu.shuffle idx %reserved, %first_lane, %width : i32

    scf.if %keep {
      %start_index = arith.index_cast %start : i32 to index
      %rank_index = arith.index_cast %rank : i64 to index
      %slot = arith.addi %start_index, %rank_index : index
      memref.store %value, %output[%slot] : memref<?xf32>
    }
    gpu.return
  }
}
