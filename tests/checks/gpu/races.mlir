// With no size stated, the block is the smallest that fills the tile.
!tile = memref<64xf32, #gpu.address_space<workgroup>>
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>) workgroup(%tile: !tile) kernel {
    %c63 = arith.constant 63 : index
    %t = gpu.thread_id x
    %x = memref.load %data[%t] : memref<64xf32>
    memref.store %x, %tile[%t] : !tile  // ^
    %other = arith.subi %c63, %t : index
    %y = memref.load %tile[%other] : !tile  // ! race
    gpu.return
  }
}
// -----
// This may be written for 32 threads, so more are no evidence.
gpu.module @m {
  gpu.func @k(%data: memref<?xf32>) kernel {
    %c32 = arith.constant 32 : index
    %t = gpu.thread_id x
    %i = arith.addi %t, %c32 : index
    %x = memref.load %data[%t] : memref<?xf32>
    memref.store %x, %data[%i] : memref<?xf32>
    gpu.return
  }
}
// -----
// Nor are rows of more than 16 threads.
gpu.module @m {
  gpu.func @k(%out: memref<?xindex>) kernel {
    %c16 = arith.constant 16 : index
    %t = gpu.thread_id x
    %u = gpu.thread_id y
    %row = arith.muli %u, %c16 : index
    %i = arith.addi %row, %t : index
    memref.store %t, %out[%i] : memref<?xindex>
    gpu.return
  }
}
// -----
// An id that the kernel never reads is no evidence of a second thread or block.
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>) kernel {
    %c0 = arith.constant 0 : index
    %x = memref.load %data[%c0] : memref<64xf32>
    %y = arith.addf %x, %x : f32
    memref.store %y, %data[%c0] : memref<64xf32>
    gpu.return
  }
}
// -----
// A stated grid is.
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 2, 1, 1>} {
    %t = gpu.thread_id x
    %x = memref.load %data[%t] : memref<64xf32>  // ! race
    %y = arith.addf %x, %x : f32
    memref.store %y, %data[%t] : memref<64xf32>  // ^
    gpu.return
  }
}
// -----
// Threads and blocks may store the same value.
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>, %out: memref<64xf32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 2, 1, 1>} {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %t = gpu.thread_id x
    %half = arith.divui %t, %c2 : index
    %other = arith.xori %t, %c1 : index
    %x = memref.load %data[%t] : memref<64xf32>
    %y = memref.load %data[%other] : memref<64xf32>
    %sum = arith.addf %x, %y : f32
    memref.store %sum, %out[%half] : memref<64xf32>
    gpu.return
  }
}
// -----
// Also that of a reduction.
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>, %out: memref<f32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %x = memref.load %data[%t] : memref<64xf32>
    %sum = gpu.all_reduce add %x {} : (f32) -> f32
    memref.store %sum, %out[] : memref<f32>
    gpu.return
  }
}
// -----
// But each subgroup has its own.
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>, %out: memref<f32>) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %c48 = arith.constant 48 : index
    %t = gpu.thread_id x
    %i = arith.remui %t, %c48 : index
    %x = memref.load %data[%i] : memref<64xf32>
    %sum = gpu.subgroup_reduce add %x : (f32) -> f32
    memref.store %sum, %out[] : memref<f32>  // ! race
    gpu.return
  }
}
// -----
// No caller passes a stride that is shorter than the row.
gpu.module @m {
  gpu.func @k(%out: memref<?xindex>, %stride: index) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c64 = arith.constant 64 : index
    %c4096 = arith.constant 4096 : index
    %t = gpu.thread_id x
    %b = gpu.block_id x
    %row = arith.muli %b, %stride : index
    scf.for %j = %t to %c4096 step %c64 {
      %i = arith.addi %row, %j : index
      memref.store %j, %out[%i] : memref<?xindex>
    }
    gpu.return
  }
}
// -----
// A race that does not depend on the arguments is found with them.
gpu.module @m {
  gpu.func @k(%out: memref<?xindex>, %n: index) kernel {
    %t = gpu.thread_id x
    %i = gpu.global_id x
    %inside = arith.cmpi ult, %i, %n : index
    scf.if %inside {
      memref.store %i, %out[%t] : memref<?xindex>  // ! race
    }
    gpu.return
  }
}
// -----
// A guard that depends on data may let only one thread through.
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>, %out: memref<index>, %key: f32) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %x = memref.load %data[%t] : memref<64xf32>
    %found = arith.cmpf oeq, %x, %key : f32
    scf.if %found {
      memref.store %t, %out[] : memref<index>
    }
    gpu.return
  }
}
// -----
// After such a guard all threads run again.
!tile = memref<64xf32, #gpu.address_space<workgroup>>
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>, %key: f32) workgroup(%tile: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c32 = arith.constant 32 : index
    %t = gpu.thread_id x
    %x = memref.load %data[%t] : memref<64xf32>
    memref.store %x, %tile[%t] : !tile  // ^
    %found = arith.cmpf oeq, %x, %key : f32
    cf.cond_br %found, ^mark, ^join
    ^mark:
    memref.store %key, %data[%t] : memref<64xf32>
    cf.br ^join
    ^join:
    %other = arith.xori %t, %c32 : index
    %y = memref.load %tile[%other] : !tile  // ! race
    gpu.return
  }
}
// -----
// An assertion rules a size out.
gpu.module @m {
  gpu.func @k(%out: memref<index>) kernel {
    %c1 = arith.constant 1 : index
    %t = gpu.thread_id x
    %size = gpu.block_dim x
    %alone = arith.cmpi eq, %size, %c1 : index
    cf.assert %alone, "one thread"
    memref.store %t, %out[] : memref<index>
    gpu.return
  }
}
// -----
// An unknown op may be a barrier.
!tile = memref<64xf32, #gpu.address_space<workgroup>>
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>) workgroup(%tile: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c32 = arith.constant 32 : index
    %t = gpu.thread_id x
    %x = memref.load %data[%t] : memref<64xf32>
    memref.store %x, %tile[%t] : !tile
    "other.sync"() : () -> ()
    %other = arith.xori %t, %c32 : index
    %y = memref.load %tile[%other] : !tile
    gpu.return
  }
}
// -----
// So may a function that is only declared.
!tile = memref<64xf32, #gpu.address_space<workgroup>>
gpu.module @m {
  func.func private @sync()
  gpu.func @k(%data: memref<64xf32>) workgroup(%tile: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c32 = arith.constant 32 : index
    %t = gpu.thread_id x
    %x = memref.load %data[%t] : memref<64xf32>
    memref.store %x, %tile[%t] : !tile
    func.call @sync() : () -> ()
    %other = arith.xori %t, %c32 : index
    %y = memref.load %tile[%other] : !tile
    gpu.return
  }
}
// -----
// A barrier in a callee counts.
!tile = memref<64xf32, #gpu.address_space<workgroup>>
gpu.module @m {
  func.func @sync() {
    gpu.barrier
    func.return
  }
  gpu.func @k(%data: memref<64xf32>) workgroup(%tile: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c32 = arith.constant 32 : index
    %t = gpu.thread_id x
    %x = memref.load %data[%t] : memref<64xf32>
    memref.store %x, %tile[%t] : !tile
    func.call @sync() : () -> ()
    %other = arith.xori %t, %c32 : index
    %y = memref.load %tile[%other] : !tile
    gpu.return
  }
}
// -----
// So does one in a round that is left out.
!tile = memref<64xf32, #gpu.address_space<workgroup>>
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>) workgroup(%tile: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %c50000 = arith.constant 50000 : index
    %c100000 = arith.constant 100000 : index
    %t = gpu.thread_id x
    %x = memref.load %data[%t] : memref<64xf32>
    memref.store %x, %tile[%t] : !tile
    scf.for %i = %c0 to %c100000 step %c1 {
      %now = arith.cmpi eq, %i, %c50000 : index
      scf.if %now {
        gpu.barrier
      }
    }
    %other = arith.xori %t, %c32 : index
    %y = memref.load %tile[%other] : !tile
    gpu.return
  }
}
// -----
// The last round of a long loop reaches the first element of the next thread.
gpu.module @m {
  gpu.func @k(%out: memref<?xindex>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c1000 = arith.constant 1000 : index
    %c1001 = arith.constant 1001 : index
    %t = gpu.thread_id x
    %start = arith.muli %t, %c1000 : index
    scf.for %j = %c0 to %c1001 step %c1 {
      %i = arith.addi %start, %j : index
      memref.store %t, %out[%i] : memref<?xindex>  // ! race
    }
    gpu.return
  }
}
// -----
// This barrier orders workgroup memory only.
gpu.module @m [#rocdl.target<chip = "gfx942">] {
  gpu.func @k(%data: memref<128xf32>) kernel attributes {known_block_size = array<i32: 128, 1, 1>} {
    %c64 = arith.constant 64 : index
    %t = gpu.thread_id x
    %x = memref.load %data[%t] : memref<128xf32>
    %twice = arith.addf %x, %x : f32
    memref.store %twice, %data[%t] : memref<128xf32>  // ^
    amdgpu.lds_barrier
    %other = arith.xori %t, %c64 : index
    %y = memref.load %data[%other] : memref<128xf32>  // ! race
    gpu.return
  }
}
// -----
// A fence says which memory a bare barrier orders.
!tile = memref<64xf32, #gpu.address_space<workgroup>>
gpu.module @m [#rocdl.target<chip = "gfx1100">] {
  gpu.func @k(%data: memref<64xf32>) workgroup(%tile: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c32 = arith.constant 32 : index
    %t = gpu.thread_id x
    %x = memref.load %data[%t] : memref<64xf32>
    memref.store %x, %tile[%t] : !tile
    llvm.fence syncscope("workgroup") release
    rocdl.s.barrier
    llvm.fence syncscope("workgroup") acquire
    %other = arith.xori %t, %c32 : index
    %y = memref.load %tile[%other] : !tile
    gpu.return
  }
}
// -----
// Atomics do not race with each other.
gpu.module @m {
  gpu.func @k(%count: memref<i32>, %one: i32) kernel attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 2, 1, 1>} {
    %old = memref.atomic_rmw addi %one, %count[] : (i32, memref<i32>) -> i32
    gpu.return
  }
}
// -----
// But with a plain store.
gpu.module @m {
  gpu.func @k(%count: memref<i32>, %one: i32) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %t = gpu.thread_id x
    %is_first = arith.cmpi eq, %t, %c0 : index
    scf.if %is_first {
      memref.store %one, %count[] : memref<i32>  // ^
    }
    %old = memref.atomic_rmw addi %one, %count[] : (i32, memref<i32>) -> i32  // ! race
    gpu.return
  }
}
// -----
// A loop that waits for a flag may order two blocks.
gpu.module @m {
  gpu.func @k(%flag: memref<i32>, %out: memref<index>, %ticket: i32) kernel {
    %b = gpu.block_id x
    scf.while : () -> () {
      %seen = memref.load %flag[] : memref<i32>
      %waits = arith.cmpi ne, %seen, %ticket : i32
      scf.condition(%waits)
    } do {
      scf.yield
    }
    memref.store %b, %out[] : memref<index>
    gpu.return
  }
}
// -----
// A mask keeps these vectors apart.
gpu.module @m {
  gpu.func @k(%out: memref<256xindex>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c3 = arith.constant 3 : index
    %t = gpu.thread_id x
    %i = arith.muli %t, %c3 : index
    %v = vector.broadcast %t : index to vector<4xindex>
    %mask = vector.create_mask %c3 : vector<4xi1>
    vector.maskedstore %out[%i], %mask, %v : memref<256xindex>, vector<4xi1>, vector<4xindex>
    gpu.return
  }
}
// -----
// Without one they overlap.
gpu.module @m {
  gpu.func @k(%out: memref<256xindex>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c3 = arith.constant 3 : index
    %t = gpu.thread_id x
    %i = arith.muli %t, %c3 : index
    %v = vector.broadcast %t : index to vector<4xindex>
    vector.transfer_write %v, %out[%i] : vector<4xindex>, memref<256xindex>  // ! race
    gpu.return
  }
}
// -----
// A transfer stops at the end of its row.
gpu.module @m {
  gpu.func @k(%out: memref<64x3xindex>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %t = gpu.thread_id x
    %v = vector.broadcast %t : index to vector<4xindex>
    vector.transfer_write %v, %out[%t, %c0] : vector<4xindex>, memref<64x3xindex>
    gpu.return
  }
}
// -----
// Two views of the launch's workgroup memory overlap.
!tile = memref<64xf32, #gpu.address_space<workgroup>>
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c128 = arith.constant 128 : index
    %t = gpu.thread_id x
    %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %tile = memref.view %bytes[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to !tile
    %next = memref.view %bytes[%c128][] : memref<?xi8, #gpu.address_space<workgroup>> to !tile
    %x = memref.load %data[%t] : memref<64xf32>
    memref.store %x, %tile[%t] : !tile  // ^
    memref.store %x, %next[%t] : !tile  // ! race
    gpu.return
  }
}
// -----
// Different arguments do not overlap.
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%in: memref<64xf32>, %out: memref<64xf32>) kernel {
      %c1 = arith.constant 1 : index
      %t = gpu.thread_id x
      %i = arith.xori %t, %c1 : index
      %x = memref.load %in[%i] : memref<64xf32>
      memref.store %x, %out[%t] : memref<64xf32>
      gpu.return
    }
  }
  func.func @main(%a: memref<64xf32>, %z: memref<64xf32>) {
    %one = arith.constant 1 : index
    %threads = arith.constant 64 : index
    gpu.launch_func @m::@k blocks in (%one, %one, %one) threads in (%threads, %one, %one)
        args(%a : memref<64xf32>, %z : memref<64xf32>)
    return
  }
}
// -----
// Unless a launch passes one buffer twice.
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%in: memref<64xf32>, %out: memref<64xf32>) kernel {
      %c1 = arith.constant 1 : index
      %t = gpu.thread_id x
      %i = arith.xori %t, %c1 : index
      %x = memref.load %in[%i] : memref<64xf32>  // ^
      memref.store %x, %out[%t] : memref<64xf32>  // ! race
      gpu.return
    }
  }
  func.func @main(%a: memref<64xf32>, %z: memref<64xf32>) {
    %one = arith.constant 1 : index
    %threads = arith.constant 64 : index
    gpu.launch_func @m::@k blocks in (%one, %one, %one) threads in (%threads, %one, %one)
        args(%a : memref<64xf32>, %a : memref<64xf32>)
    return
  }
}
// -----
// This kernel is launched with one thread only.
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%in: memref<64xf32>, %out: memref<64xf32>) kernel {
      %c0 = arith.constant 0 : index
      %t = gpu.thread_id x
      %x = memref.load %in[%t] : memref<64xf32>
      memref.store %x, %out[%c0] : memref<64xf32>
      gpu.return
    }
  }
  func.func @main(%a: memref<64xf32>, %z: memref<64xf32>) {
    %one = arith.constant 1 : index
    %threads = arith.constant 1 : index
    gpu.launch_func @m::@k blocks in (%one, %one, %one) threads in (%threads, %one, %one)
        args(%a : memref<64xf32>, %z : memref<64xf32>)
    return
  }
}
// -----
// A kernel that reads the size of its block is tried with enough threads for a second round.
!tile = memref<64xf32, #gpu.address_space<workgroup>>
gpu.module @m {
  gpu.func @k(%data: memref<?xf32>) workgroup(%tile: !tile) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %t = gpu.thread_id x
    %size = gpu.block_dim x
    %x = memref.load %data[%t] : memref<?xf32>
    memref.store %x, %tile[%t] : !tile
    gpu.barrier
    %last = scf.while (%count = %size) : (index) -> index {
      %half = arith.shrui %count, %c1 : index
      %more = arith.cmpi ne, %half, %c0 : index
      scf.condition(%more) %half : index
    } do {
    ^bb0(%half: index):
      %works = arith.cmpi ult, %t, %half : index
      scf.if %works {
        %other = arith.addi %t, %half : index
        %y = memref.load %tile[%other] : !tile  // ! race
        memref.store %y, %tile[%t] : !tile  // ^
      }
      scf.yield %half : index
    }
    gpu.return
  }
}
// -----
// An index that is loaded is not known, and the witness loads zeros for it.
!tile = memref<64xf32, #gpu.address_space<workgroup>>
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>, %indices: memref<64xindex>) workgroup(%tile: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c32 = arith.constant 32 : index
    %t = gpu.thread_id x
    %i = memref.load %indices[%t] : memref<64xindex>
    %z = memref.load %data[%i] : memref<64xf32>
    %x = memref.load %data[%t] : memref<64xf32>
    memref.store %x, %tile[%t] : !tile
    %other = arith.xori %t, %c32 : index
    %y = memref.load %tile[%other] : !tile  // ! race
    gpu.return
  }
}
// -----
// A pointer that a kernel takes.
gpu.module @m {
  gpu.func @k(%out: !llvm.ptr) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %id = arith.index_cast %t : index to i32
    llvm.store %id, %out : i32, !llvm.ptr  // ! race
    gpu.return
  }
}
// -----
// An atomic whose result is ignored orders nothing.
gpu.module @m {
  gpu.func @k(%count: memref<i32>, %one: i32, %out: memref<index>) kernel {
    %b = gpu.block_id x
    %old = memref.atomic_rmw addi %one, %count[] : (i32, memref<i32>) -> i32
    memref.store %b, %out[] : memref<index>  // ! race
    gpu.return
  }
}
// -----
// The counter is not yet cleared when the others take their slots.
gpu.module @m {
  gpu.func @k(%count: memref<i32>, %zero: i32, %slots: memref<64xi32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %one = arith.constant 1 : i32
    %t = gpu.thread_id x
    %is_first = arith.cmpi eq, %t, %c0 : index
    scf.if %is_first {
      memref.store %zero, %count[] : memref<i32>  // ^
    }
    %slot = memref.atomic_rmw addi %one, %count[] : (i32, memref<i32>) -> i32  // ! race
    memref.store %slot, %slots[%t] : memref<64xi32>
    gpu.return
  }
}
// -----
// Reshaped views, a switch, and indices that are split.
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %row, %column = affine.delinearize_index %t into (8, 8) : index, index
    %square = memref.expand_shape %data [[0, 1]] output_shape [8, 8] : memref<64xf32> into memref<8x8xf32>
    %turned = memref.transpose %square (i, j) -> (j, i) : memref<8x8xf32> to memref<8x8xf32, strided<[1, 8]>>
    %x = memref.load %data[%t] : memref<64xf32>
    %y = arith.negf %x : f32
    memref.store %y, %turned[%column, %row] : memref<8x8xf32, strided<[1, 8]>>  // ^
    scf.index_switch %row
    case 3 {
      %z = memref.load %turned[%row, %column] : memref<8x8xf32, strided<[1, 8]>>  // ! race
      scf.yield
    }
    default {
      %z = memref.load %square[%row, %column] : memref<8x8xf32>
    }
    gpu.return
  }
}
// -----
// Each subgroup stores its matrix as one.
gpu.module @m {
  gpu.func @k(%in: memref<32x16xf16>, %out: memref<32x16xf16>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    %subgroup = gpu.subgroup_id : index
    %row = arith.muli %subgroup, %c16 : index
    %matrix = gpu.subgroup_mma_load_matrix %in[%row, %c0] {leadDimension = 16 : index} : memref<32x16xf16> -> !gpu.mma_matrix<16x16xf16, "COp">
    gpu.subgroup_mma_store_matrix %matrix, %out[%row, %c0] {leadDimension = 16 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<32x16xf16>
    gpu.return
  }
}
// -----
// What a thread allocates is its own, in whichever space.
gpu.module @m {
  gpu.func @k() kernel {
    %t = gpu.thread_id x
    %own = memref.alloc() : memref<index, 1>
    memref.store %t, %own[] : memref<index, 1>
    gpu.return
  }
}
// -----
// Two of 64 threads share one of 16 bins, whatever the keys are.
gpu.module @m {
  gpu.func @k(%keys: memref<64xindex>, %bins: memref<16xindex>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %key = memref.load %keys[%t] : memref<64xindex>
    %old = memref.load %bins[%key] : memref<16xindex>  // ^
    %one = arith.constant 1 : index
    %new = arith.addi %old, %one : index
    memref.store %new, %bins[%key] : memref<16xindex>  // ! race
    gpu.return
  }
}
// -----
// But they may store the same there.
gpu.module @m {
  gpu.func @k(%keys: memref<64xindex>, %bins: memref<16xindex>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %key = memref.load %keys[%t] : memref<64xindex>
    memref.store %key, %bins[%key] : memref<16xindex>
    gpu.return
  }
}
// -----
// These keys may be a permutation.
gpu.module @m {
  gpu.func @k(%keys: memref<64xindex>, %bins: memref<64xindex>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %key = memref.load %keys[%t] : memref<64xindex>
    memref.store %t, %bins[%key] : memref<64xindex>
    gpu.return
  }
}
// -----
// The loop needs a larger argument than the block to repeat.
!tile = memref<64xf32, #gpu.address_space<workgroup>>
gpu.module @m {
  gpu.func @k(%data: memref<?xf32>, %n: index) workgroup(%tile: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c64 = arith.constant 64 : index
    %t = gpu.thread_id x
    scf.for %k = %c0 to %n step %c64 {
      %i = arith.addi %k, %t : index
      %x = memref.load %data[%i] : memref<?xf32>
      memref.store %x, %tile[%t] : !tile  // ! race
      gpu.barrier
      %y = memref.load %tile[%c0] : !tile  // ^
      memref.store %y, %data[%i] : memref<?xf32>
    }
    gpu.return
  }
}
// -----
// Each buffer gets its warning, but for one that the same barrier mends.
!tile = memref<64xindex, #gpu.address_space<workgroup>>
gpu.module @m {
  gpu.func @k(%out: memref<index>) workgroup(%a: !tile, %b: !tile) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %count = gpu.num_subgroups : index
    memref.store %t, %a[%t] : !tile  // ^
    memref.store %t, %b[%t] : !tile
    %x = memref.load %a[%count] : !tile  // ! race
    %y = memref.load %b[%count] : !tile
    memref.store %t, %out[] : memref<index>  // ! race
    gpu.return
  }
}
// -----
// The mask is around the access.
gpu.module @m {
  gpu.func @k(%in: memref<8xf32>, %apart: memref<8xf32>, %near: memref<8xf32>) kernel attributes {known_block_size = array<i32: 2, 1, 1>} {
    %t = gpu.thread_id x
    %i = arith.addi %t, %t : index
    %v = vector.load %in[%t] : memref<8xf32>, vector<4xf32>
    %two = vector.constant_mask [2] : vector<4xi1>
    %three = vector.constant_mask [3] : vector<4xi1>
    vector.mask %two { vector.transfer_write %v, %apart[%i] : vector<4xf32>, memref<8xf32> } : vector<4xi1>
    vector.mask %three { vector.transfer_write %v, %near[%i] : vector<4xf32>, memref<8xf32> } : vector<4xi1>  // ! race
    gpu.return
  }
}
// -----
// An argument may be a mask, or the length of rows that are a constant apart.
gpu.module @m {
  gpu.func @ring(%out: memref<?xindex>, %mask: index) kernel {
    %t = gpu.thread_id x
    %i = arith.andi %t, %mask : index
    memref.store %t, %out[%i] : memref<?xindex>
    gpu.return
  }
  gpu.func @rows(%out: memref<?xindex>, %length: index) kernel attributes {known_block_size = array<i32: 32, 4, 1>} {
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %is_inside = arith.cmpi ult, %x, %length : index
    scf.if %is_inside {
      %i = affine.apply affine_map<(x, y) -> (y * 16 + x)>(%x, %y)
      memref.store %y, %out[%i] : memref<?xindex>
    }
    gpu.return
  }
}
// -----
// The last two arguments follow a memref of rank 1, and are no strides of one of rank 2.
gpu.module @m {
  llvm.func @k(%allocated: !llvm.ptr, %out: !llvm.ptr, %offset: i64, %size: i64, %stride: i64, %n: i64, %distance: i64) attributes {gpu.kernel, nvvm.kernel} {
    %id = nvvm.read.ptx.sreg.tid.x : i32
    %t = llvm.sext %id : i32 to i64
    %i = llvm.add %t, %distance : i64
    %first = llvm.getelementptr %out[%t] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %second = llvm.getelementptr %out[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %t, %first : i64, !llvm.ptr
    llvm.store %t, %second : i64, !llvm.ptr
    llvm.return
  }
}
