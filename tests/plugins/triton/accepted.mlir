// Triton 3.9.0 accepts each module. test_mistakes.py makes its mistakes in them.

#tile = #ttg.blocked<{sizePerThread = [1, 4], threadsPerWarp = [8, 4], warpsPerCTA = [4, 1], order = [1, 0]}>
#respelt = #ttg.blocked<{order=[1,0], warpsPerCTA=[4,1], threadsPerWarp=[8,4], sizePerThread=[1,4], CGALayout=[]}>
#turned = #ttg.blocked<{sizePerThread = [4, 1], threadsPerWarp = [4, 8], warpsPerCTA = [1, 4], order = [0, 1]}>
#pairs = #ttg.blocked<{sizePerThread = [1, 4, 2], threadsPerWarp = [8, 4, 1], warpsPerCTA = [4, 1, 1], order = [2, 1, 0]}>
#line = #ttg.blocked<{sizePerThread = [4], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]}>
#bases = #ttg.linear<{register = [[0, 1], [0, 2]], lane = [[0, 4], [0, 8], [1, 0], [2, 0], [4, 0]], warp = [[8, 0], [16, 0]], block = []}>
#rows = #ttg.slice<{dim = 1, parent = #tile}>
#columns = #ttg.slice<{dim = 0, parent = #tile}>
module attributes {"ttg.num-ctas" = 1 : i32, "ttg.num-warps" = 4 : i32, "ttg.threads-per-warp" = 32 : i32} {
  tt.func public @shapes(%base: !tt.ptr<f32>, %flag: i1, %count: i32) -> tensor<32x16xf32, #tile> {
    %range = tt.make_range {end = 32 : i32, start = 0 : i32} : tensor<32xi32, #rows>
    %column = tt.expand_dims %range {axis = 1 : i32} : tensor<32xi32, #rows> -> tensor<32x1xi32, #respelt>
    %offsets = tt.broadcast %column : tensor<32x1xi32, #tile> -> tensor<32x16xi32, #tile>
    %bases = tt.splat %base : !tt.ptr<f32> -> tensor<32x16x!tt.ptr<f32>, #tile>
    %places = tt.addptr %bases, %offsets : tensor<32x16x!tt.ptr<f32>, #tile>, tensor<32x16xi32, #respelt>
    %mask = arith.cmpi ne, %offsets, %offsets : tensor<32x16xi32, #tile>
    %x = tt.load %places, %mask : tensor<32x16x!tt.ptr<f32>, #tile>
    %other = ttg.convert_layout %x : tensor<32x16xf32, #tile> -> tensor<32x16xf32, #turned>
    %other_mask = arith.cmpf one, %other, %other : tensor<32x16xf32, #turned>
    %same = ttg.convert_layout %x : tensor<32x16xf32, #tile> -> tensor<32x16xf32, #bases>
    %half = arith.truncf %x : tensor<32x16xf32, #respelt> to tensor<32x16xf16, #tile>
    %bits = tt.bitcast %x : tensor<32x16xf32, #tile> -> tensor<32x16xi32, #respelt>
    %turned = tt.trans %same {order = array<i32: 1, 0>} : tensor<32x16xf32, #bases> -> tensor<16x32xf32, #turned>
    %flat = tt.reshape %x : tensor<32x16xf32, #tile> -> tensor<512xf32, #line>
    %both = tt.join %x, %x : tensor<32x16xf32, #tile> -> tensor<32x16x2xf32, #pairs>
    %even, %odd = tt.split %both : tensor<32x16x2xf32, #pairs> -> tensor<32x16xf32, #respelt>
    %picked = tt.gather %other[%offsets] {axis = 0 : i32} : (tensor<32x16xf32, #turned>, tensor<32x16xi32, #tile>) -> tensor<32x16xf32, #tile>
    %sums = "tt.reduce"(%x) <{axis = 0 : i32}> ({
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      tt.reduce.return %sum : f32
    }) : (tensor<32x16xf32, #tile>) -> tensor<16xf32, #columns>
    %last = scf.for %i = %count to %count step %count iter_args(%carried = %x) -> tensor<32x16xf32, #tile> : i32 {
      %chosen = arith.select %mask, %carried, %even : tensor<32x16xi1, #tile>, tensor<32x16xf32, #respelt>
      scf.yield %chosen : tensor<32x16xf32, #tile>
    }
    tt.store %places, %last, %mask : tensor<32x16x!tt.ptr<f32>, #respelt>
    tt.return %odd : tensor<32x16xf32, #respelt>
  }
}

// -----

#mfma = #ttg.amd_mfma<{version = 3, warpsPerCTA = [2, 2], instrShape = [32, 32, 8], isTransposed = true}>
#reordered = #ttg.amd_mfma<{isTransposed = true, version = 3, warpsPerCTA = [2, 2], instrShape = [32, 32, 8], elementBitWidth = 32}>
#left = #ttg.dot_op<{opIdx = 0, parent = #mfma, kWidth = 4}>
#right = #ttg.dot_op<{opIdx = 1, parent = #reordered, kWidth = 4}>
#staged = #ttg.swizzled_shared<{vec = 4, perPhase = 2, maxPhase = 8, order = [1, 0]}>
#memory = #ttg.shared_memory
module attributes {"ttg.num-warps" = 4 : i32, "ttg.threads-per-warp" = 64 : i32} {
  tt.func public @product(%y: f16, %stage: i32) {
    %zero = arith.constant dense<0.0> : tensor<64x64xf32, #mfma>
    %stages = ttg.local_alloc : () -> !ttg.memdesc<3x64x32xf16, #staged, #memory, mutable>
    %buffer = ttg.memdesc_index %stages[%stage] : !ttg.memdesc<3x64x32xf16, #staged, #memory, mutable> -> !ttg.memdesc<64x32xf16, #staged, #memory, mutable>
    %a = ttg.local_load %buffer : !ttg.memdesc<64x32xf16, #staged, #memory, mutable> -> tensor<64x32xf16, #left>
    %b = tt.splat %y : f16 -> tensor<32x64xf16, #right>
    %c = tt.dot %a, %b, %zero : tensor<64x32xf16, #left> * tensor<32x64xf16, #right> -> tensor<64x64xf32, #reordered>
    tt.return
  }
}

// -----

#four = #ttg.blocked<{sizePerThread = [1], threadsPerWarp = [32], warpsPerCTA = [4], order = [0], CGALayout = [[1]]}>
#two = #ttg.blocked<{sizePerThread = [1], threadsPerWarp = [32], warpsPerCTA = [2], order = [0], CGALayout = [[1]]}>
#one = #ttg.blocked<{sizePerThread = [1], threadsPerWarp = [32], warpsPerCTA = [1], order = [0], CGALayout = [[0]]}>
module attributes {"ttg.num-ctas" = 2 : i32, "ttg.num-warps" = 4 : i32} {
  tt.func private @helper(%h: f32) attributes {noinline = true, "ttg.num-warps" = 1 : i32} {
    %in_helper = tt.splat %h : f32 -> tensor<256xf32, #one>
    tt.return
  }
  tt.func public @jobs(%x: f32) {
    %unchecked = arith.constant dense<0.0> : tensor<8x8xf32, #two>
    ttg.warp_specialize(%x)
    default {
      %in_default = tt.splat %x : f32 -> tensor<256xf32, #four>
      ttg.warp_yield
    }
    partition0(%y: f32) num_warps(2) {
      %in_first = tt.splat %y : f32 -> tensor<256xf32, #two>
      ttg.warp_return
    }
    partition1(%y: f32) num_warps(1) {
      %in_second = tt.splat %y : f32 -> tensor<256xf32, #one>
      ttg.warp_return
    } : (f32) -> ()
    "ttg.warp_specialize"() <{partitionNumWarps = array<i32: 2>}> ({
      "ttg.warp_yield"() : () -> ()
    }, {
      "ttg.warp_specialize.partitions"() ({
        %in_generic = "tt.make_range"() <{end = 256 : i32, start = 0 : i32}> : () -> tensor<256xi32, #two>
        "ttg.warp_return"() : () -> ()
      }) : () -> ()
    }) : () -> ()
    tt.return
  }
}

// -----

#mma = #ttg.nvidia_mma<{versionMajor = 3, versionMinor = 0, warpsPerCTA = [4, 1], instrShape = [16, 64, 16]}>
#left = #ttg.dot_op<{opIdx = 0, parent = #mma, kWidth = 2}>
#boxes = #ttg.nvmma_shared<{swizzlingByteWidth = 128, transposed = false, elementBitWidth = 16}>
module attributes {"ttg.num-warps" = 4 : i32, ttg.target = "cuda:90"} {
  tt.func public @hopper(%in_registers: tensor<64x64xf16, #left>, %b: !ttg.memdesc<64x64xf16, #boxes, #ttg.shared_memory>) {
    %start = arith.constant dense<0.0> : tensor<64x64xf32, #mma>
    %d = ttng.warp_group_dot %in_registers, %b, %start : tensor<64x64xf16, #left> * !ttg.memdesc<64x64xf16, #boxes, #ttg.shared_memory> -> tensor<64x64xf32, #mma>
    tt.return
  }
}
// -----
#along = #ttg.blocked<{sizePerThread = [1, 8], threadsPerWarp = [4, 8], warpsPerCTA = [4, 1], order = [1, 0]}>
#down = #ttg.blocked<{sizePerThread = [8, 1], threadsPerWarp = [32, 1], warpsPerCTA = [4, 1], order = [0, 1]}>
#across = #ttg.blocked<{sizePerThread = [1, 1], threadsPerWarp = [2, 16], warpsPerCTA = [2, 2], order = [1, 0]}>
#by_rows = #ttg.swizzled_shared<{vec = 8, perPhase = 1, maxPhase = 4, order = [1, 0]}>
#by_columns = #ttg.swizzled_shared<{vec = 8, perPhase = 1, maxPhase = 4, order = [0, 1]}>
#described = #ttg.swizzled_shared<{vec = 8, perPhase = 1, maxPhase = 2, order = [1, 0]}>
#flat = #ttg.swizzled_shared<{vec = 1, perPhase = 1, maxPhase = 1, order = [0]}>
#padded = #ttg.padded_shared<[64:+8] {order = [1, 0], shape = [64, 64]}>
#smem = #ttg.shared_memory
module attributes {"ttg.num-warps" = 4 : i32} {
  tt.func public @flows(%seed: f16, %more: i1, %n: i32, %base: !tt.ptr<f16>, %d: !tt.tensordesc<64x64xf16, #described>) {
    %line = tt.splat %n : i32 -> tensor<64xi32, #ttg.slice<{dim = 0, parent = #across}>>
    %plane = tt.splat %n : i32 -> tensor<64x64xi32, #across>
    %v = tt.splat %seed : f16 -> tensor<64x64xf16, #along>
    %w = arith.constant dense<0.0> : tensor<64x64xf16, #down>
    %sum = arith.addf %v, %v : tensor<64x64xf16, #along>
    %product = arith.mulf %sum, %v : tensor<64x64xf16, #along>
    %looped = scf.while (%before = %sum) : (tensor<64x64xf16, #along>) -> tensor<64x64xf16, #along> {
      scf.condition(%more) %before : tensor<64x64xf16, #along>
    } do {
    ^bb0(%after: tensor<64x64xf16, #along>):
      scf.yield %after : tensor<64x64xf16, #along>
    }
    %back = tt.call @called(%sum) : (tensor<64x64xf16, #along>) -> tensor<64x64xf16, #down>
    tt.print "both" {hex = false, isSigned = array<i32: 0, 0>} : %sum, %w : tensor<64x64xf16, #along>, tensor<64x64xf16, #down>
    ttg.warp_specialize(%sum)
    default {
      ttg.warp_yield
    }
    partition0(%captured: tensor<64x64xf16, #along>) num_warps(4) {
      ttg.warp_return
    } : (tensor<64x64xf16, #along>) -> ()
    %ring = ttg.local_alloc : () -> !ttg.memdesc<2x64x64xf16, #padded, #smem, mutable>
    %stage = ttg.memdesc_index %ring[%n] : !ttg.memdesc<2x64x64xf16, #padded, #smem, mutable> -> !ttg.memdesc<64x64xf16, #padded, #smem, mutable>
    %kept = ttg.local_alloc : () -> !ttg.memdesc<64x64xf16, #by_rows, #smem, mutable>
    %view = ttg.memdesc_trans %kept {order = array<i32: 1, 0>} : !ttg.memdesc<64x64xf16, #by_rows, #smem, mutable> -> !ttg.memdesc<64x64xf16, #by_columns, #smem, mutable>
    ttg.local_store %sum, %kept : tensor<64x64xf16, #along> -> !ttg.memdesc<64x64xf16, #by_rows, #smem, mutable>  // stored
    %fixed = ttg.local_alloc %w : (tensor<64x64xf16, #down>) -> !ttg.memdesc<64x64xf16, #by_columns, #smem>
    %places = arith.constant dense<0> : tensor<64x64xi32, #along>
    %got = amdg.buffer_load %base[%places] : !tt.ptr<f16> -> tensor<64x64xf16, #along>
    cf.br ^next(%got : tensor<64x64xf16, #along>)
  ^next(%passed: tensor<64x64xf16, #along>):
    tt.return
  }
  tt.func private @called(%given: tensor<64x64xf16, #along>) -> tensor<64x64xf16, #down> {
    %converted = ttg.convert_layout %given : tensor<64x64xf16, #along> -> tensor<64x64xf16, #down>
    tt.return %converted : tensor<64x64xf16, #down>
  }
}
