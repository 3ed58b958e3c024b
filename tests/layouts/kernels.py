"""Triton's IR, for the tests that show a layout."""

ROWS = "#ttg.blocked<{sizePerThread = [1, 4], threadsPerWarp = [8, 4], warpsPerCTA = [4, 1], order = [1, 0]}>"
MMA = "#ttg.nvidia_mma<{versionMajor = 2, versionMinor = 0, warpsPerCTA = [2, 2], instrShape = [16, 8]}>"
CUBE = (
    "#ttg.blocked<{sizePerThread = [1, 1, 2], threadsPerWarp = [1, 8, 4], warpsPerCTA = [4, 1, 1], order = [2, 1, 0]}>"
)
SWIZZLED = "#ttg.swizzled_shared<{vec = 8, perPhase = 1, maxPhase = 8, order = [1, 0]}>"

KERNEL = f"""\
#rows = {ROWS}
#mma = {MMA}
#cube = {CUBE}
#swizzled = {SWIZZLED}
#smem = #ttg.shared_memory
module attributes {{"ttg.num-warps" = 4 : i32, "ttg.threads-per-warp" = 32 : i32}} {{
  tt.func @tiles(%x: f16) {{
    %tile = tt.splat %x : f16 -> tensor<32x16xf16, #rows>
    %moved = ttg.convert_layout %tile : tensor<32x16xf16, #rows> -> tensor<32x16xf16, #mma>
    %large = tt.splat %x : f16 -> tensor<256x256xf16, #mma>
    %line = tt.splat %x : f16 -> tensor<64xf16, #ttg.slice<{{dim = 1, parent = #mma}}>>
    %stack = tt.splat %x : f16 -> tensor<4x8x8xf16, #cube>
    %huge = tt.splat %x : f16 -> tensor<2048x1024xf16, #rows>
    %buffer = ttg.local_alloc : () -> !ttg.memdesc<16x64xf16, #swizzled, #smem, mutable>
    tt.return
  }}
}}
"""
