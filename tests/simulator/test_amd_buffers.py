"""AMD's buffer accesses, barriers and conversions, before and after they are lowered."""

import numpy as np
import pytest

from mlir_lens.ide.running.comparison import Variant
from mlir_lens.targets import chip_named
from tests.simulator.programs import columns, differences, fault, kernel, results, simulate
from tests.support import mlir_opt

FAT = "#amdgpu.address_space<fat_raw_buffer>"
LANE = "%lane = arith.index_cast %t : index to i32\n"


def on(*names):
    return [Variant("rocdl", (chip := chip_named(*name.split())).subgroup_size, chip) for name in names]


def everywhere(text, *arguments, chips=("gfx942", "gfx1100"), block):
    """What it gives on the first chip. Our lowering gives the same on each."""
    assert not differences(text, *arguments, variants=on(*chips), block=block)
    return {name: held.tolist() for name, held in simulate(text, *arguments, chip=chips[0], block=block).items()}


def copying(load, store="amdgpu.raw_buffer_store %x -> %out[%lane] : f32 -> memref<6xf32>, i32"):
    return kernel("%in: memref<4xf32>, %out: memref<6xf32>", f"{LANE}%two = arith.constant 2 : i32\n{load}\n{store}")


def test_a_load_out_of_bounds_gives_zero_and_a_store_is_dropped():
    text = copying("%x = amdgpu.raw_buffer_load {indexOffset = -1 : i32} %in[%lane] : memref<4xf32>, i32 -> f32")
    assert everywhere(text, [1, 2, 3, 4], [9] * 6, block=8)["out"] == [0, 1, 2, 3, 4, 0]


def test_only_rdna_can_leave_out_the_check():
    text = copying("%x = amdgpu.raw_buffer_load {boundsCheck = false} %in[%lane] : memref<4xf32>, i32 -> f32")
    assert everywhere(text, [1, 2, 3, 4], [9] * 6, chips=["gfx942"], block=6)["out"] == [1, 2, 3, 4, 0, 0]
    assert "thread (4, 0, 0): out of bounds" in fault(text, "zeros", "zeros", chip="gfx1100", block=6)[0]


def test_a_scalar_offset_that_leaves_the_buffer_gives_nothing_certain():
    text = copying("%x = amdgpu.raw_buffer_load %in[%lane] sgprOffset %two : memref<4xf32>, i32 -> f32")
    assert everywhere(text, [1, 2, 3, 4], [9] * 6, block=2)["out"] == [3, 4, 9, 9, 9, 9]
    message, _, note = fault(text, "zeros", "zeros", chip="gfx942", block=3)
    assert "thread (2, 0, 0): stores a value that is undefined" in message
    assert "raw_buffer_load" in note


@pytest.mark.parametrize(
    "load",
    [
        "%x = amdgpu.raw_buffer_load %in[%lane] : memref<5xf16>, i32 -> vector<4xf16>",
        f"""%fat = amdgpu.fat_raw_buffer_cast %in : memref<5xf16> to memref<5xf16, {FAT}>
            %x = vector.load %fat[%t] : memref<5xf16, {FAT}>, vector<4xf16>""",
    ],
)
def test_a_vector_is_checked_word_by_word(load):
    store = "vector.store %x, %out[%t, %c0] : memref<4x4xf16>, vector<4xf16>"
    text, arguments = (
        kernel("%in: memref<5xf16>, %out: memref<4x4xf16>", f"{LANE}{load}\n{store}"),
        ([1, 2, 3, 4, 5], "zeros"),
    )
    out = results(text, *arguments, chip="gfx942", block=4, keeps_undefined=True)[1]
    shown = np.where(out.is_undefined, -1, out.values).tolist()
    assert shown == [[1, 2, 3, 4], [2, 3, 4, 5], [3, 4, -1, -1], [4, 5, 0, 0]]
    assert not differences(text, *arguments, variants=on("gfx942"), block=4)


def test_a_store_of_half_a_word_in_bounds_is_refused():
    body = f"""{LANE}%x = arith.constant dense<1.0> : vector<2xf16>
        amdgpu.raw_buffer_store %x -> %out[%lane] : vector<2xf16> -> memref<1xf16>, i32"""
    assert "chips differ" in fault(kernel("%out: memref<1xf16>", body), "zeros", chip="gfx942", block=1)[0]


@pytest.mark.parametrize(
    ("kind", "type", "start", "left"),
    [("fadd", "f32", [1, 5], [4, 8]), ("fmax", "f32", [1, 5], [3, 5]), ("smax", "i32", [-1, 5], [3, 5]),
     ("umin", "i32", [-1, 2], [3, 2])],
)  # fmt: skip
def test_atomics_out_of_bounds_are_dropped(kind, type, start, left):
    body = f"{LANE}amdgpu.raw_buffer_atomic_{kind} %x -> %out[%lane] : {type} -> memref<2x{type}>, i32"
    assert everywhere(kernel(f"%x: {type}, %out: memref<2x{type}>", body), 3, start, block=4)["out"] == left


def test_an_atomic_adds_a_pair_of_halves():
    body = f"""{LANE}%x = arith.constant dense<[1.0, 10.0]> : vector<2xf16>
        %at = arith.andi %lane, %mask : i32
        amdgpu.raw_buffer_atomic_fadd %x -> %out[%at] : vector<2xf16> -> memref<4xf16>, i32"""
    text = kernel("%mask: i32, %out: memref<4xf16>", body)
    assert everywhere(text, 6, "zeros", chips=["gfx942"], block=8)["out"] == [2, 20, 2, 20]


def test_a_swap_compares_bits():
    text = copying(
        """%new = arith.constant 7.0 : f32
        %zero = arith.constant 0.0 : f32
        %x = amdgpu.raw_buffer_atomic_cmpswap %new, %zero -> %in[%lane] : f32 -> memref<4xf32>, i32"""
    )
    found = everywhere(text, [0.0, -0.0, 3.0, 0.0], [9] * 6, block=5)
    assert found == {"in": [7, 0, 3, 7], "out": [0, 0, 3, 0, 0, 9]}


ROW = "memref<4xi32, strided<[1], offset: ?>>"
FAT_ROW = f"memref<4xi32, {FAT}>"
ROWS = kernel(
    "%bytes: i64, %data: memref<3x4xi32>, %out: memref<3x6xi32>",
    f"""%block = gpu.block_id x
    %row = memref.subview %data[%block, 0] [1, 4] [1, 1] : memref<3x4xi32> to {ROW}
    %fat = amdgpu.fat_raw_buffer_cast %row validBytes(%bytes) resetOffset : {ROW} to {FAT_ROW}
    %x = memref.load %fat[%t] : {FAT_ROW}
    memref.store %x, %out[%block, %t] : memref<3x6xi32>
    %twice = arith.addi %x, %x : i32
    memref.store %twice, %fat[%t] : {FAT_ROW}
    %old = memref.atomic_rmw addi %x, %fat[%t] : (i32, {FAT_ROW}) -> i32""",
)


def test_each_block_has_its_own_fat_pointer():
    data = np.arange(1, 13).reshape(3, 4)
    arguments, launch = (12, data.tolist(), "zeros"), {"grid": 3, "block": 6}
    found = simulate(ROWS, *arguments, chip="gfx942", **launch)
    assert (found["data"] == data * [3, 3, 3, 1]).all()
    assert (found["out"] == np.pad(data[:, :3], ((0, 0), (0, 3)))).all()
    assert not differences(ROWS, *arguments, variants=on("gfx942", "gfx1100", "gfx1250"), **launch)


def test_valid_bytes_beyond_the_allocation_protect_nothing():
    assert "out of bounds" in fault(ROWS, 24, "zeros", "zeros", chip="gfx942", grid=3, block=6)[0]


def exchange(space, barrier="amdgpu.lds_barrier"):
    """Each thread reads what one in another wave has stored."""
    shared = "memref<128xindex, #gpu.address_space<workgroup>>"
    name, type = ("%shared", shared) if space == "workgroup" else ("%scratch", "memref<128xindex>")
    body = f"""%c64 = arith.constant 64 : index
        %other = arith.xori %t, %c64 : index
        memref.store %t, {name}[%t] : {type}
        amdgpu.sched_barrier allow = <none>
        {barrier}
        %x = memref.load {name}[%other] : {type}
        memref.store %x, %out[%t] : memref<128xindex>"""
    return kernel("%scratch: memref<128xindex>, %out: memref<128xindex>", body, f"workgroup(%shared: {shared})")


def test_the_lds_barrier_orders_workgroup_memory_only():
    found = everywhere(exchange("workgroup"), "zeros", "zeros", chips=["gfx908", "gfx1100", "gfx1200"], block=128)
    assert found["out"] == [at ^ 64 for at in range(128)]
    assert "does not fence this memory" in fault(exchange("global"), "zeros", "zeros", chip="gfx942", block=128)[0]


@pytest.mark.parametrize(
    ("chip", "counters", "is_ordered"),
    [("gfx942", "store(0)", True), ("gfx942", "load(1) store(0)", False), ("gfx1100", "store(0)", False),
     ("gfx1200", "store(0)", True), ("gfx1200", "load(0) ds(0)", False)],
)  # fmt: skip
def test_a_wait_for_stores_orders_global_memory(chip, counters, is_ordered):
    text = exchange("global", f"amdgpu.memory_counter_wait {counters}\namdgpu.lds_barrier")
    if is_ordered:
        assert everywhere(text, "zeros", "zeros", chips=[chip], block=128)["out"][0] == 64
    else:
        assert "race" in fault(text, "zeros", "zeros", chip=chip, block=128)[0]


def test_the_assembly_that_mlir_opt_writes_for_a_barrier():
    lowered = mlir_opt("--convert-gpu-to-rocdl=chipset=gfx908", stdin=exchange("workgroup")).checked()
    assert "llvm.inline_asm" in lowered
    out = results(lowered, "zeros@128xi64", "zeros@128xi64", chip="gfx908", block=128)[1]
    assert out.values.tolist() == [at ^ 64 for at in range(128)]


@pytest.mark.parametrize(
    ("chip", "type", "of_300"),
    [("gfx942", "f8E4M3FNUZ", np.nan), ("gfx942", "f8E5M2FNUZ", 320), ("gfx950", "f8E4M3FN", 288),
     ("gfx1200", "f8E5M2", 320)],
)  # fmt: skip
def test_floats_are_packed_into_bytes_and_back(chip, type, of_300):
    word = f"vector<4x{type}>"
    pack = f"""%low = amdgpu.packed_trunc_2xfp8 %x, undef into undef[word 0] : f32 to {word}
        %both = amdgpu.packed_trunc_2xfp8 %x, %y into %low[word 1] : f32 to {word} into {word}
        %last = vector.extract %both[3] : {type} from {word}"""
    steps = [
        f"%r = amdgpu.ext_packed_fp8 %both[0] : {word} to f32",
        f"%r = amdgpu.ext_packed_fp8 %last[0] : {type} to f32",
        f"%pair_ = amdgpu.ext_packed_fp8 %both[1] : {word} to vector<2xf32>\n"
        "%r = vector.extract %pair_[1] : f32 from vector<2xf32>",
    ]
    found = everywhere(columns("f32", steps, before=pack), [1.03] * 128, [300] * 128, "zeros", chips=[chip], block=1)
    np.testing.assert_array_equal(found["out"][0], [1, of_300, of_300])


def test_moves_between_lanes():
    steps = [
        "%r = amdgpu.swizzle_bitmode %x 31 0 5 : f16",
        "%r = amdgpu.dpp %y %x row_shl(1 : i32) : f16",
        "%r = amdgpu.dpp %y %x quad_perm([1 : i32, 0 : i32, 3 : i32, 2 : i32]) {bank_mask = 1 : i32} : f16",
    ]
    found = everywhere(columns("f16", steps), list(range(128)), [-1] * 128, "zeros", block=64)["out"]
    assert (found[2], found[15]) == ([7, 3, 3], [10, -1, -1])
