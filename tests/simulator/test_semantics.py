"""What ops give, against NumPy, and then against their lowerings."""

import numpy as np
import pytest

from tests.benchmarks.simulation import REDUCTION, THREADS
from tests.simulator.programs import NVVM, SPIRV32, WAVE64, columns, differences, kernel, simulate
from tests.support import mlir_lens

LANE = np.arange(32)
ROW = "memref<32xi32>"
VECTOR = "vector<4xi32>"
THREE = [NVVM, WAVE64, SPIRV32]


def per_lane(body, parameters=""):
    """`%x` is the thread's id as an `i32`, and `%r` is stored."""
    lines = f"%x = arith.index_cast %t : index to i32\n{body}\nmemref.store %r, %out[%t] : {ROW}"
    return kernel(f"%out: {ROW}{parameters}", lines, block=32)


def shuffled(mode, offset, width):
    return f"""%offset = arith.constant {offset} : i32
        %width = arith.constant {width} : i32
        %none = arith.constant -1 : i32
        %moved, %valid = gpu.shuffle {mode} %x, %offset, %width : i32
        %r = arith.select %valid, %moved, %none : i32"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (shuffled("xor", 5, 32), LANE ^ 5),
        (shuffled("up", 2, 32), np.where(LANE < 2, -1, LANE - 2)),
        (shuffled("down", 3, 8), np.where(LANE < 5, LANE + 3, -1)),
        (shuffled("idx", 4, 6), np.where(LANE < 6, 4, -1)),
        ("%r, %valid = gpu.rotate %x, 3, 32 : i32", (LANE + 3) % 32),
        ("%odd = arith.trunci %x : i32 to i1\n%r = gpu.ballot %odd : i32", np.int32(-0x55555556)),
        ("%r = gpu.subgroup_reduce add %x cluster(size = 4) : (i32) -> i32", LANE // 4 * 16 + 6),
        ("%r = gpu.subgroup_reduce maxsi %x cluster(size = 2, stride = 4) : (i32) -> i32", LANE | 4),
        ("%r = spirv.GroupNonUniformIAdd <Subgroup> <ExclusiveScan> %x : i32 -> i32", LANE.cumsum() - LANE),
        ("%r = rocdl.update.dpp %x, %x with 273, 15, 15, true : i32", np.where(LANE % 16, LANE - 1, 0)),
        (
            "%all = arith.constant -1 : i32\n%r = nvvm.match.sync any %all, %x : i32 -> i32",
            (1 << LANE).astype(np.int32),
        ),
    ],
)
def test_lanes(body, expected):
    np.testing.assert_array_equal(simulate(per_lane(body))["out"], expected)


def test_lanes_meet_again_after_a_loop_and_despite_an_early_return():
    """The blocks are out of order on purpose, and the total counts the lanes that arrive together."""
    body = f"""%one = arith.constant 1 : i32
        %c8 = arith.constant 8 : index
        %c30 = arith.constant 30 : index
        %is_low = arith.cmpi ult, %t, %c8 : index
        cf.cond_br %is_low, ^loop(%c0 : index), ^high
      ^join(%turns: index):
        %together = gpu.subgroup_reduce add %one : (i32) -> i32
        memref.store %together, %counts[%t] : {ROW}
        memref.store %turns, %trips[%t] : memref<32xindex>
        cf.br ^end
      ^left:
        cf.br ^join(%next : index)
      ^loop(%i: index):
        %next = arith.addi %i, %c1 : index
        %again = arith.cmpi ult, %i, %t : index
        cf.cond_br %again, ^loop(%next : index), ^left
      ^high:
        %leaves = arith.cmpi uge, %t, %c30 : index
        cf.cond_br %leaves, ^end, ^join(%c0 : index)
      ^end:"""
    text = kernel(f"%counts: {ROW}, %trips: memref<32xindex>", body, block=32)
    found = simulate(text, "zeros", "zeros")
    np.testing.assert_array_equal(found["counts"], np.where(LANE < 30, 30, 0))
    np.testing.assert_array_equal(found["trips"], np.where(LANE < 8, LANE + 1, 0))
    assert not differences(text, "zeros", "zeros", variants=[NVVM, WAVE64])


STEPS = {
    "switch": (
        """%r = scf.index_switch %t -> i32
           case 2 { %a = arith.constant 7 : i32  scf.yield %a : i32 }
           default { scf.yield %x : i32 }""",
        np.where(LANE == 2, 7, LANE),
    ),
    "affine": (
        """%r = affine.for %i = 0 to 6 step 2 iter_args(%sum = %x) -> i32 {
             %v = affine.load %data[%i * 3 + symbol(%t) mod 4] : memref<64xi32>
             %w = affine.if affine_set<(i) : (i - 1 >= 0)>(%i) -> i32
                  { affine.yield %v : i32 } else { affine.yield %x : i32 }
             %next = arith.addi %sum, %w : i32
             affine.yield %next : i32
           }""",
        2 * LANE + 18 + 2 * (LANE % 4),
    ),
    "delinearize": (
        """%p:2 = affine.delinearize_index %t into (4, 8) : index, index
           %q = affine.linearize_index [%p#1, %p#0] by (8, 4) : index
           %r = memref.load %data[%q] : memref<64xi32>""",
        LANE % 8 * 4 + LANE // 8,
    ),
    "parallel": (
        """%r = scf.parallel (%i) = (%c0) to (%t) step (%c1) init (%x) -> i32 {
             %v = memref.load %data[%i] : memref<64xi32>
             scf.reduce(%v : i32) { ^bb(%a: i32, %b: i32): %c = arith.addi %a, %b : i32  scf.reduce.return %c : i32 }
           }""",
        LANE.cumsum(),
    ),
    "views": (
        """%rows = memref.expand_shape %data [[0, 1]] output_shape [32, 2] : memref<64xi32> into memref<32x2xi32>
           %column = memref.subview %rows[0, 1] [32, 1] [1, 1]
               : memref<32x2xi32> to memref<32xi32, strided<[2], offset: 1>>
           %r = memref.load %column[%t] : memref<32xi32, strided<[2], offset: 1>>""",
        2 * LANE + 1,
    ),
    "vectors": (
        f"""%v = vector.load %data[%t] : memref<64xi32>, {VECTOR}
            %w = vector.insert %x, %v[3] : i32 into {VECTOR}
            %r = vector.reduction <add>, %w : {VECTOR} into i32""",
        4 * LANE + 3,
    ),
    "transfer": (
        f"""%at = arith.addi %t, %t : index
            %v = vector.transfer_read %data[%at], %x : memref<64xi32>, {VECTOR}
            %r = vector.extract %v[2] : i32 from {VECTOR}""",
        np.where(LANE < 31, 2 * LANE + 2, LANE),
    ),
    "gather": (
        f"""%mask = vector.create_mask %t : vector<4xi1>
            %steps = arith.constant dense<[9, 5, 3, 1]> : {VECTOR}
            %v = vector.gather %data[%t] [%steps], %mask, %steps
                : memref<64xi32>, {VECTOR}, vector<4xi1>, {VECTOR} into {VECTOR}
            %r = vector.extract %v[2] : i32 from {VECTOR}""",
        np.where(LANE > 2, LANE + 3, 3),
    ),
    "atomics": ("%r = memref.atomic_rmw addi %x, %data[%c1] : (i32, memref<64xi32>) -> i32", 1 + LANE.cumsum() - LANE),
    "compare and swap": (
        """%old = memref.generic_atomic_rmw %data[%t] : memref<64xi32> {
             ^bb(%now: i32): %new = arith.muli %now, %x : i32  memref.atomic_yield %new : i32
           }
           %r = memref.load %data[%t] : memref<64xi32>""",
        LANE * LANE,
    ),
}
NOT_IN_SPIRV = ("gather", "compare and swap")


@pytest.mark.parametrize("name", STEPS)
def test_control_flow_and_memory(name):
    body, expected = STEPS[name]
    text = per_lane(body, ", %data: memref<64xi32>")
    np.testing.assert_array_equal(simulate(text, "zeros", "iota")["out"], expected)
    assert not differences(text, "zeros", "iota", variants=THREE[: 2 if name in NOT_IN_SPIRV else 3])


@pytest.mark.parametrize(("type", "total"), [("f16", 2048), ("bf16", 256), ("f32", 3000), ("i8", 3000 % 256 - 256)])
def test_each_atomic_addition_rounds_or_wraps(type, total):
    add = f"%old = memref.atomic_rmw add{type.lstrip('b')[0]} %one, %sum[] : ({type}, memref<{type}>) -> {type}"
    assert simulate(kernel(f"%sum: memref<{type}>, %one: {type}", add), 0, 1, grid=3, block=1000)["sum"] == total


def test_calls_and_printing():
    body = """%x = arith.index_cast %t : index to i32
        %twice = func.call @double(%x) : (i32) -> i32
        %f = arith.sitofp %twice : i32 to f32
        gpu.printf "%3d|%.1f|%x|100%%\\n", %x, %f, %twice : i32, f32, i32"""
    helper = "func.func @double(%x: i32) -> i32 {\n%y = arith.addi %x, %x : i32\nreturn %y : i32\n}\n  gpu.func"
    text = kernel("", body, block=7).replace("gpu.func", helper)
    assert mlir_lens("run", "-", stdin=text).checked() == "".join(
        f"{t:3d}|{2 * t:.1f}|{2 * t:x}|100%\n" for t in range(7)
    )
    assert not differences(text, variants=THREE)


def test_dynamic_workgroup_memory_and_globals():
    space = "#gpu.address_space<workgroup>"
    body = f"""%bytes = gpu.dynamic_shared_memory : memref<?xi8, {space}>
        %shared = memref.view %bytes[%c0][] : memref<?xi8, {space}> to memref<32xi32, {space}>
        %table = memref.get_global @table : memref<2xi32>
        %factor = memref.load %table[%c1] : memref<2xi32>
        %scaled = arith.muli %x, %factor : i32
        memref.store %scaled, %shared[%t] : memref<32xi32, {space}>
        gpu.barrier
        %other = arith.xori %t, %c1 : index
        %r = memref.load %shared[%other] : memref<32xi32, {space}>"""
    text = per_lane(body).replace("gpu.func", "memref.global constant @table : memref<2xi32> = dense<[5, 3]>\ngpu.func")
    np.testing.assert_array_equal(simulate(text, shared_bytes=128)["out"], 3 * (LANE ^ 1))
    assert not differences(text, shared_bytes=128, variants=THREE[:2])


@pytest.mark.parametrize("type", ["i1", "i8", "i16"])
def test_narrow_integers_on_a_vulkan_that_has_only_words(type):
    names = ("addi", "muli", "minsi", "maxui", "xori")
    steps = [f"%r = arith.{name} %x, %y : {type}" for name in names]
    steps += [
        f"%r = gpu.subgroup_reduce {kind} %x cluster(size = 4) : ({type}) -> {type}"
        for kind in ("add", "minsi", "maxui")
    ]
    capabilities = "[Shader, GroupNonUniformArithmetic, GroupNonUniformClustered]"
    triple = f"#spirv.vce<v1.3, {capabilities}, [SPV_KHR_storage_buffer_storage_class]>"
    target = f"#spirv.target_env<{triple}, #spirv.resource_limits<>>"
    text = columns(type, steps).replace("@kernels", f"@kernels attributes {{spirv.target_env = {target}}}")
    assert not differences(text, "random:1", "random:2", "zeros", block=128, variants=[SPIRV32])


def test_many_blocks_run_in_batches():
    found = simulate(REDUCTION, "random:1", "zeros", grid=THREADS // 256)
    assert found["total"].tolist() == [found["input"].sum()]
