gpu.module @edges {
  gpu.func @stored(%x: f32, %out: memref<?xf32>) kernel {
    %t = gpu.thread_id x
    %two = arith.constant 2 : i32
    %width = arith.constant 32 : i32
    %above, %ok = gpu.shuffle down %x, %two, %width : f32  // ! undefined-lane
    %sum = arith.addf %x, %above : f32
    memref.store %sum, %out[%t] : memref<?xf32>  // ^
    gpu.return
  }
  gpu.func @guard_one_short(%x: f32, %out: memref<?xf32>) kernel {
    %lane = gpu.lane_id
    %c1 = arith.constant 1 : index
    %two = arith.constant 2 : i32
    %width = arith.constant 32 : i32
    %below, %ok = gpu.shuffle up %x, %two, %width : f32  // ! undefined-lane
    %has = arith.cmpi uge, %lane, %c1 : index
    scf.if %has {
      memref.store %below, %out[%lane] : memref<?xf32>  // ^
    }
    gpu.return
  }
  gpu.func @scan_in_a_loop(%x: i32, %width: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %five = arith.constant 5 : i32
    %total = scf.for %step = %zero to %five step %one iter_args(%sum = %x) -> (i32) : i32 {
      %by = arith.shli %one, %step : i32
      %below, %ok = gpu.shuffle up %sum, %by, %width : i32  // ! undefined-lane
      %next = arith.addi %sum, %below : i32
      scf.yield %next : i32
    }
    gpu.return %total : i32  // ^
  }
}

// -----
gpu.module @near_misses {
  gpu.func @guarded(%x: f32, %out: memref<?xf32>, %p: i1) -> (f32, f32, f32, f32, f32) {
    %lane = gpu.lane_id
    %c2 = arith.constant 2 : index
    %zero = arith.constant 0 : i32
    %two = arith.constant 2 : i32
    %width = arith.constant 32 : i32
    %has = arith.cmpi uge, %lane, %c2 : index
    %a, %a_ok = gpu.shuffle up %x, %two, %width : f32
    %by_flag = arith.select %a_ok, %a, %x : f32
    %b, %b_ok = gpu.shuffle up %x, %two, %width : f32
    %by_lane = arith.select %has, %b, %x : f32
    %by_caller = arith.select %p, %b, %x : f32
    scf.if %has {
      memref.store %b, %out[%lane] : memref<?xf32>
    }
    %own, %own_ok = gpu.shuffle up %x, %zero, %width : f32
    %other, %other_ok = gpu.shuffle xor %x, %two, %width : f32
    %unused, %unused_ok = gpu.shuffle down %x, %two, %width : f32
    gpu.return %by_flag, %by_lane, %by_caller, %own, %other : f32, f32, f32, f32, f32
  }
  gpu.func @total_in_lane_0(%x: f32, %out: memref<?xf32>) -> f32 {
    %t = gpu.thread_id x
    %c0 = arith.constant 0 : index
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %width = arith.constant 4 : i32
    %far, %far_ok = gpu.shuffle down %x, %two, %width : f32
    %half = arith.addf %x, %far : f32
    %near, %near_ok = gpu.shuffle down %half, %one, %width : f32
    %sum = arith.addf %half, %near : f32
    %shared, %shared_ok = gpu.shuffle idx %sum, %zero, %width : f32
    memref.store %shared, %out[%t] : memref<?xf32>
    %is_first = arith.cmpi eq, %t, %c0 : index
    cf.cond_br %is_first, ^store, ^done
  ^store:
    memref.store %sum, %out[%c0] : memref<?xf32>
    cf.br ^done
  ^done:
    gpu.return %sum : f32
  }
}
