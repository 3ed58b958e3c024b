#blocked = #ttg.blocked<{sizePerThread = [1], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]}>
#here = loc("kernel.py":12:0)
module attributes {"ttg.num-warps" = 4 : i32} {
  tt.func public @kernel(%base: !tt.ptr<f32> {tt.divisibility = 16 : i32} loc("base"(#here)), %n: i32, %scale: f32) attributes {noinline = false} {
    %range = tt.make_range {end = 128 : i32, start = 0 : i32} : tensor<128xi32, #blocked> loc(#there)
    %limit = tt.splat %n : i32 -> tensor<128xi32, #blocked>
    %mask = arith.cmpi slt, %range, %limit : tensor<128xi32, #blocked>
    %total = "tt.reduce"(%range) <{axis = 0 : i32}> ({
    ^bb0(%a: i32, %b: i32):
      %sum = arith.addi %a, %b : i32
      tt.reduce.return %sum : i32
    }) : (tensor<128xi32, #blocked>) -> i32
    ttg.warp_specialize(%n, %scale)
    default {
      gpu.barrier
      ttg.warp_yield
    }
    partition0(%shared: i32, %n: f32) num_warps(4) {
      %doubled = arith.addi %shared, %shared : i32
      %limit = arith.negf %n : f32
      ttg.warp_return
    }
    partition1(%other: i32, %shared: f32) num_warps(1) {
      %doubled = arith.addf %shared, %shared : f32
      ttg.warp_return
    } : (i32, f32) -> ()
    tt.return
  } loc(#here)
}
#there = loc("kernel.py":13:4)
