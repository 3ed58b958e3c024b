"""mbarriers, tensor copies and warpgroup products: in the nvgpu dialect, in the nvvm dialect and as inline PTX."""

import numpy as np
import pytest

from tests.simulator.programs import NVVM, differences, fault, kernel, simulate
from tests.support import SAMPLES, mlir_opt, our_opt

TO_NVVM = ["--convert-nvgpu-to-nvvm"]
LEVELS = {"nvgpu": [], "nvvm": TO_NVVM, "ptx": [*TO_NVVM, "--convert-nvvm-to-llvm"]}
SAMPLE = (SAMPLES / "tensor-cores/warp-specialized.mlir").read_text()
SAMPLE_ARGUMENTS = ("random:1@64x256", "random:2@256x64", "zeros")
BARRIERS = "!barriers = !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>"


def lowered(text, level, opt=our_opt):
    return opt(*LEVELS[level], stdin=text).checked() if LEVELS[level] else text


def map_type(tile, swizzle="none", oob="zero"):
    options = f"swizzle = {swizzle}, l2promo = none, oob = {oob}, interleave = none"
    return f"!nvgpu.tensormap.descriptor<tensor = {tile}, {options}>"


def host(aliases, parameters, before, body, threads=32):
    numbers = "\n".join(f"%c{each} = arith.constant {each} : index" for each in (0, 1, 2, 8, 16, 32, 64, 128, 256))
    return f"""{BARRIERS}
{aliases}
!bytes = memref<?xi8, #gpu.address_space<workgroup>>
func.func @main({parameters}) {{
  {numbers}
  %false = arith.constant false
  %size = arith.constant 65536 : i32
  {before}
  gpu.launch blocks(%x, %y, %z) in (%gx = %c1, %gy = %c1, %gz = %c1)
      threads(%t, %u, %v) in (%bx = %c{threads}, %by = %c1, %bz = %c1) dynamic_shared_memory_size %size {{
    %memory = gpu.dynamic_shared_memory : !bytes
    %is_first = arith.cmpi eq, %t, %c0 : index
    %full = nvgpu.mbarrier.create -> !barriers
    nvgpu.mbarrier.init %full[%c0], %c1, predicate = %is_first : !barriers
    gpu.barrier
    {body}
    gpu.terminator
  }}
  return
}}
"""


WAIT = "nvgpu.mbarrier.try_wait.parity %full[%c0], %false, %c256 : !barriers"


def round_trip(columns=8, swizzle="none", oob="zero", corner=(0, 0)):
    """Loads a box of 16 rows, copies its bytes to `%raw`, and stores it at the same corner of `%back`."""
    tile = f"memref<16x{columns}xf32, #gpu.address_space<workgroup>>"
    before = "\n".join(
        f"""%{name}_any = memref.cast %{name} : memref<20x40xf32> to memref<*xf32>
  %{name}_map = nvgpu.tma.create.descriptor %{name}_any box[%c16, %c{columns}] : memref<*xf32> -> !map"""
        for name in ("source", "back")
    )
    body = f"""%row = arith.constant {corner[0]} : index
    %column = arith.constant {corner[1]} : index
    %bytes = arith.constant {64 * columns} : index
    %tile = memref.view %memory[%c0][] : !bytes to !tile
    nvgpu.mbarrier.arrive.expect_tx %full[%c0], %bytes, predicate = %is_first : !barriers
    nvgpu.tma.async.load %source_map[%column, %row], %full[%c0] to %tile, predicate = %is_first
      : !map, !barriers -> !tile
    {WAIT}
    scf.for %j = %t to %c{columns} step %c32 {{
      scf.for %i = %c0 to %c16 step %c1 {{
        %element = memref.load %tile[%i, %j] : !tile
        memref.store %element, %raw[%i, %j] : memref<16x{columns}xf32>
      }}
    }}
    nvgpu.tma.async.store %tile to %back_map[%column, %row], predicate = %is_first : !tile -> !map
    nvvm.cp.async.bulk.commit.group
    nvvm.cp.async.bulk.wait_group 0 {{read}}
    gpu.barrier
    %zero = arith.constant 0.0 : f32
    memref.store %zero, %tile[%c0, %c1] : !tile"""
    parameters = f"%source: memref<20x40xf32>, %back: memref<20x40xf32>, %raw: memref<16x{columns}xf32>"
    return host(f"!tile = {tile}\n!map = {map_type('!tile', swizzle, oob)}", parameters, before, body)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("columns", "swizzle", "oob", "exchanges"),
    [
        (8, "none", "nan", [0] * 8),
        (8, "swizzle_32b", "zero", [0, 0, 0, 0, 1, 1, 1, 1]),
        (16, "swizzle_64b", "zero", [0, 0, 1, 1, 2, 2, 3, 3]),
        (32, "swizzle_128b", "zero", range(8)),
    ],
)
def test_a_box_is_swizzled_and_cut_at_the_edge_of_its_tensor(level, columns, swizzle, oob, exchanges):
    left = 44 - columns
    found = simulate(lowered(round_trip(columns, swizzle, oob, (7, left)), level), "iota", -1, 0)
    source, back, raw = found.values()
    box = np.pad(source, (0, 8), constant_values=np.nan if oob == "nan" else 0)[7:23, left:44].reshape(16, -1, 4)
    expected = [[box[row, unit ^ exchanges[row % 8]] for unit in range(columns // 4)] for row in range(16)]
    assert np.array_equal(raw, np.reshape(expected, raw.shape), equal_nan=True)
    assert np.array_equal(back[7:, left:], source[7:, left:])
    assert np.count_nonzero(back != -1) == source[7:, left:].size


@pytest.mark.parametrize(
    ("old", "new", "message", "op"),
    [
        (WAIT, "", "may still be writing", "memref.load"),
        (WAIT, f"{WAIT}\n{WAIT.replace('%false', '%is_first')}", "deadlock: waits for phase 1", "%is_first"),
        ("constant 512", "constant 1024", "lacks 512 bytes that no copy brings", "try_wait"),
        ("constant 512", "constant 256", "gets 256 bytes more than it expects", "async.load"),
        ("%bytes, predicate = %is_first", "%bytes", "arrives too often", "expect_tx"),
        ("%c1, predicate", "%c2, predicate", "lacks 1 of its 2 arrivals", "try_wait"),
        ("%c1, predicate = %is_first", "%c1, predicate = %false", "not initialized", "expect_tx"),
        ("%full[%c0] to", "%full[%c1] to", "index 1 in %full", "async.load"),
        ("%memory[%c0]", "%memory[%c64]", "not at a multiple of 128", "async.load"),
        ("20x40", "20x41", "stride of 164 bytes", "create.descriptor"),
        ("wait_group 0", "wait_group 1", "may still be reading", "memref.store %zero"),
    ],
)
def test_misuse_of_a_tensor_copy_stops_at_its_line(old, new, message, op):
    said, line, *_ = fault(round_trip().replace(old, new), "iota", -1, 0)
    assert message in said
    assert op in line


def test_a_multicast_reaches_each_block_of_the_cluster():
    body = f"""%block = gpu.block_id x
    %rank = gpu.cluster_block_id x
    %c512 = arith.constant 512 : index
    %false = arith.constant false
    %c256 = arith.constant 256 : index
    %both = arith.constant 3 : i16
    %full = nvgpu.mbarrier.create -> !barriers
    nvgpu.mbarrier.init %full[%c0], %c1 : !barriers
    nvgpu.mbarrier.arrive.expect_tx %full[%c0], %c512 : !barriers
    nvvm.cluster.arrive
    nvvm.cluster.wait
    %sends = arith.cmpi eq, %rank, %c1 : index
    nvgpu.tma.async.load %map[%c0, %block], %full[%c0] to %tile multicast_mask = %both, predicate = %sends
      : !map, !barriers -> !tile
    {WAIT}
    %got = memref.load %tile[%c0, %c1] : !tile
    memref.store %got, %out[%block] : memref<4xf32>"""
    text = kernel("%map: !map, %out: memref<4xf32>", body, "workgroup(%tile: !tile)", 1)
    text = text.replace("attributes {", "attributes {nvvm.cluster_dim = array<i32: 2, 1, 1>, ")
    text = f"{BARRIERS}\n!tile = memref<16x8xf32, 3>\n!map = {map_type('!tile')}\n{text}"
    assert simulate(text, "iota@20x8", 0, grid=4)["out"].tolist() == [9, 9, 25, 25]


def product(rows, columns, depth, transposes, threads=128, element="f16"):
    """A and B are given as they lie in memory, and come in tiles of 64 columns. Each warpgroup has its own result."""
    shapes = {
        "a": (depth, rows) if "A" in transposes else (rows, depth),
        "b": (depth, columns) if "B" in transposes else (columns, depth),
    }
    aliases, before, body, start = (
        [f"!sums = !nvgpu.warpgroup.accumulator<fragmented = vector<{rows}x{columns}xf32>>"],
        [],
        [],
        0,
    )
    for (name, (height, width)), stated in zip(shapes.items(), (f"{rows}x{depth}", f"{depth}x{columns}"), strict=True):
        aliases += [
            f"!{name} = memref<{height}x{width}x{element}>",
            f"!{name}_tile = memref<{height}x64x{element}, #gpu.address_space<workgroup>>",
            f"!{name}_map = {map_type(f'!{name}_tile', 'swizzle_128b')}",
            f"!{name}_factor = !nvgpu.warpgroup.descriptor<tensor = memref<{stated}x{element}, 3>>",
        ]
        before += [
            f"%{name}_any = memref.cast %{name} : !{name} to memref<*x{element}>",
            f"%{name}_map = nvgpu.tma.create.descriptor %{name}_any box[%c{height}, %c64]"
            f" : memref<*x{element}> -> !{name}_map",
        ]
        for left in range(0, width, 64):
            body += [
                f"%at{start} = arith.constant {start} : index",
                f"%{name}{left} = memref.view %memory[%at{start}][] : !bytes to !{name}_tile",
                f"nvgpu.tma.async.load %{name}_map[%c{left}, %c0], %full[%c0] to %{name}{left}, predicate = %is_first"
                f" : !{name}_map, !barriers -> !{name}_tile",
            ]
            start += 128 * height
        body += [
            f"%{name}_factor = nvgpu.warpgroup.generate.descriptor %{name}0, %{name}_map"
            f" : !{name}_tile, !{name}_map -> !{name}_factor"
        ]
    whole, own = f"memref<2x{rows}x{columns}xf32>", f"memref<{rows}x{columns}xf32, strided<[{columns}, 1], offset: ?>>"
    flags = ", ".join(f"transpose{each}" for each in transposes)
    body += [
        f"""%bytes = arith.constant {start} : index
    nvgpu.mbarrier.arrive.expect_tx %full[%c0], %bytes, predicate = %is_first : !barriers
    {WAIT}
    %zeros = nvgpu.warpgroup.mma.init.accumulator -> !sums
    %sums = nvgpu.warpgroup.mma %a_factor, %b_factor, %zeros {{{flags}}} : !a_factor, !b_factor, !sums -> !sums
    nvvm.wgmma.wait.group.sync.aligned 0
    %group = arith.divui %t, %c128 : index
    %own = memref.subview %c[%group, 0, 0] [1, {rows}, {columns}] [1, 1, 1] : {whole} to {own}
    nvgpu.warpgroup.mma.store %sums, %own : !sums to {own}"""
    ]
    return host("\n".join(aliases), f"%a: !a, %b: !b, %c: {whole}", "\n".join(before), "\n".join(body), threads)


def assert_multiplies(text, transposes, groups=1):
    a, b, c = (each.astype(float) for each in simulate(text, "random:1", "random:2", 0).values())
    expected = (a.T if "A" in transposes else a) @ (b if "B" in transposes else b.T)
    assert np.allclose(c[:groups], expected, atol=1e-4)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("shape", "transposes", "element"),
    [((128, 128, 64), "B", "f16"), ((64, 16, 128), "", "bf16"), ((128, 64, 32), "AB", "f16")],
)
def test_two_warpgroups_multiply(level, shape, transposes, element):
    assert_multiplies(lowered(product(*shape, transposes, 256, element), level), transposes, 2)


def test_what_mlir_opt_makes_of_a_product_gives_the_same():
    assert_multiplies(lowered(product(128, 128, 64, "B"), "ptx", mlir_opt), "B")


@pytest.mark.parametrize("level", LEVELS)
def test_an_accumulator_cannot_be_read_before_the_wait(level):
    text = product(64, 8, 64, "").replace("aligned 0", "aligned 1")
    message, line, note = fault(lowered(text, level), 1, 1, 0)
    assert "reads an accumulator that an asynchronous product may still be writing" in message
    assert "store" in line
    assert "mma" in note


def test_the_whole_warpgroup_must_run_a_product():
    half = "%is_low = arith.cmpi ult, %t, %c64 : index\nscf.if %is_low {\n%zeros ="
    text = product(64, 8, 64, "").replace("%zeros =", half).replace("gpu.terminator", "}\ngpu.terminator")
    message, line = fault(text, 1, 1, 0)
    assert "needs all 128 lanes, and 64 reach it" in message
    assert "nvgpu.warpgroup.mma %a" in line


def test_a_warp_polls_an_mbarrier_until_the_copies_of_another_have_come():
    body = """%c32 = arith.constant 32 : index
    %c64 = arith.constant 64 : index
    %false = arith.constant false
    %ready = nvgpu.mbarrier.create -> !barriers
    nvgpu.mbarrier.init %ready[%c0], %c64 : !barriers
    gpu.barrier
    %polls = arith.cmpi ult, %t, %c32 : index
    %lane = arith.remui %t, %c32 : index
    scf.if %polls {
      %token = nvgpu.mbarrier.arrive %ready[%c0] : !barriers -> !nvgpu.mbarrier.token
      scf.while : () -> () {
        %is_over = nvgpu.mbarrier.test.wait %ready[%c0], %token : !barriers, !nvgpu.mbarrier.token
        %waits = arith.cmpi eq, %is_over, %false : i1
        scf.condition(%waits)
      } do {
        scf.yield
      }
      %got = memref.load %box[%lane] : memref<32xf32, 3>
      memref.store %got, %out[%lane] : memref<32xf32>
    } else {
      %copy = nvgpu.device_async_copy %in[%lane], %box[%lane], 1 : memref<32xf32> to memref<32xf32, 3>
      %number = nvgpu.mbarrier.get %ready[%c0] : !barriers -> i32
      %pointer = llvm.inttoptr %number : i32 to !llvm.ptr<3>
      nvvm.cp.async.mbarrier.arrive %pointer {noinc = true} : !llvm.ptr<3>
    }"""
    text = kernel("%in: memref<32xf32>, %out: memref<32xf32>", body, "workgroup(%box: memref<32xf32, 3>)", 64)
    assert simulate(f"{BARRIERS}\n{text}", "iota", 0)["out"].tolist() == list(range(32))


def test_bytes_make_a_round_trip_in_bulk_copies():
    text = """llvm.mlir.global private @buffer() {addr_space = 3 : i32} : !llvm.array<9 x i64>
    llvm.func @kernel(%in: !llvm.ptr<1>, %out: !llvm.ptr<1>) attributes {nvvm.kernel} {
      %zero = llvm.mlir.constant(0 : i32) : i32
      %one = llvm.mlir.constant(1 : i32) : i32
      %size = llvm.mlir.constant(64 : i32) : i32
      %near = llvm.mlir.addressof @buffer : !llvm.ptr<3>
      %full = llvm.getelementptr %near[8] : (!llvm.ptr<3>) -> !llvm.ptr<3>, i64
      nvvm.mbarrier.init %full, %one : !llvm.ptr<3>, i32
      nvvm.mbarrier.expect_tx %full, %size : !llvm.ptr<3>, i32
      nvvm.cp.async.bulk.shared.cluster.global %near, %in, %full, %size : !llvm.ptr<3>, !llvm.ptr<1>
      nvvm.mbarrier.arrive %full : !llvm.ptr<3>
      nvvm.mbarrier.try_wait.parity %full, %zero, %size : !llvm.ptr<3>, i32, i32
      nvvm.cp.async.bulk.global.shared.cta %out, %near, %size : !llvm.ptr<1>, !llvm.ptr<3>
      nvvm.cp.async.bulk.commit.group
      nvvm.cp.async.bulk.wait_group 0
      llvm.return
    }"""
    assert simulate(text, "iota@16xi32", "0@16xi32", block=1)["out"].tolist() == list(range(16))
    assert "multiple of 16" in fault(text.replace("(64 :", "(60 :"), "iota@16xi32", "0@16xi32", block=1)[0]


def test_a_warp_specialized_kernel_multiplies_before_and_after_lowering():
    a, b, c = (each.astype(float) for each in simulate(SAMPLE, *SAMPLE_ARGUMENTS, shared_bytes=32768).values())
    assert np.allclose(c, a @ b, atol=1e-4)
    assert not differences(SAMPLE, *SAMPLE_ARGUMENTS, shared_bytes=32768, variants=[NVVM])


@pytest.mark.parametrize(
    ("old", "new", "message", "op"),
    [
        ("aligned 0", "aligned 1", "which another thread read asynchronously", "async.load"),
        ("%empty[%stage], %previous", "%empty[%stage], %parity", "deadlock: waits for phase 0", "try_wait"),
        ("nvgpu.mbarrier.try_wait.parity %full[%stage], %parity, %ticks : !barriers", "", "uninit", "warpgroup.mma"),
    ],
)
def test_misuse_in_a_warp_specialized_kernel_stops_at_its_line(old, new, message, op):
    said, line, *_ = fault(SAMPLE.replace(old, new), *SAMPLE_ARGUMENTS, shared_bytes=32768)
    assert message in said
    assert op in line
