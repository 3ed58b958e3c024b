"""Each lowering gives what the gpu level gives."""

import random

import pytest

from mlir_lens.passes.conversions.gpu_common import subgroups
from mlir_lens.passes.conversions.gpu_to_rocdl import shuffles
from mlir_lens.passes.conversions.gpu_to_spirv import lanes
from mlir_lens.targets import chip_named
from tests.simulator.programs import EVERYWHERE, NVVM, SPIRV32, SPIRV64, WAVE64, Variant, columns, differences, kernel
from tests.simulator.random_kernels import random_kernel

INPUTS = ("random:1", "random:2", "zeros")
MODES = ("xor", "up", "down", "idx")
INTEGER_KINDS = ("add", "mul", "minsi", "minui", "maxsi", "maxui", "and", "or", "xor")
FLOAT_KINDS = ("add", "mul", "minnumf", "maxnumf", "minimumf", "maximumf")
SPECIAL_FLOATS = (
    "[" + ", ".join(["1.5", "-2.5", "nan", "0.5", "inf", "3", "-inf", "-7", "0", "2.5", *["1"] * 6] * 8) + "]"
)


def kinds_of(type):
    return FLOAT_KINDS if "f" in type else INTEGER_KINDS


def by_size(size):
    return [variant for variant in EVERYWHERE if variant.subgroup_size == size]


def shuffle(mode, offset, width, type="i32"):
    """A lane whose source is not valid takes `%y`."""
    return f"""%offset_ = arith.constant {offset} : i32
        %width_ = arith.constant {width} : i32
        %moved_, %valid_ = gpu.shuffle {mode} %x, %offset_, %width_ : {type}
        %r = arith.select %valid_, %moved_, %y : {type}"""


def in_some_lanes(step, type):
    return f"""%r = scf.if %takes_part -> ({type}) {{
        {step.replace("%r", "%inner_")}
        scf.yield %inner_ : {type}
    }} else {{
        scf.yield %y : {type}
    }}"""


SOME_LANES = """%seven = arith.constant 7 : index
    %square = arith.muli %t, %t : index
    %rest = arith.remui %square, %seven : index
    %takes_part = arith.cmpi ugt, %rest, %c1 : index"""


@pytest.mark.parametrize("width", [1, 2, 6, 8, 13, 16, 32, 48, 64])
def test_shuffles_of_every_mode_and_width(width):
    steps = [shuffle(mode, offset, width) for mode in MODES for offset in (0, 1, 5, 16, 31)]
    variants = [variant for variant in EVERYWHERE if variant.subgroup_size >= width]
    assert not differences(columns("i32", steps), *INPUTS, block=128, variants=variants)


@pytest.mark.parametrize("size", [32, 64])
def test_shuffles_whose_offset_and_width_are_computed(size):
    before = f"""%limit = arith.constant {size - 1} : i32
        %offset = arith.andi %y, %limit : i32
        %threads = gpu.block_dim x
        %width = arith.index_cast %threads : index to i32"""
    steps = [
        f"%m_, %valid_ = gpu.shuffle {mode} %x, %offset, %width : i32\n%r = arith.select %valid_, %m_, %y : i32"
        for mode in MODES
    ]
    for block in (11, size):
        assert not differences(columns("i32", steps, before=before), *INPUTS, block=block, variants=by_size(size))


@pytest.mark.parametrize(
    "type",
    [
        "i1",
        "i8",
        "i16",
        "i64",
        "f16",
        "bf16",
        "f32",
        "f64",
        "vector<2xf16>",
        "vector<3xf16>",
        "vector<4xi8>",
        "vector<3xf32>",
    ],
)
def test_every_type_moves_between_lanes(type):
    steps = [
        *(shuffle(mode, 3, 32, type) for mode in MODES),
        f"%r, %valid_ = gpu.rotate %x, 3, 16 : {type}",
        f"%r = gpu.subgroup_broadcast %x, first_active_lane : {type}",
        f"%lane_ = arith.constant 5 : i32\n%r = gpu.subgroup_broadcast %x, specific_lane %lane_ : {type}",
    ]
    assert not differences(columns(type, steps), *INPUTS, block=64)


def test_the_swaps_of_gfx950():
    steps = [shuffle("xor", offset, 64) for offset in (1, 16, 32)]
    assert not differences(
        columns("i32", steps), *INPUTS, block=128, variants=[Variant("rocdl", 64, chip_named("gfx950"))]
    )


def test_ballots_and_broadcasts_in_some_lanes():
    steps = [
        "%yes_ = arith.cmpi slt, %x, %y : i64\n%r = gpu.ballot %yes_ : i64",
        "%yes_ = arith.cmpi slt, %x, %y : i64\n%low_ = gpu.ballot %yes_ : i32\n%r = arith.extui %low_ : i32 to i64",
        "%r = gpu.subgroup_broadcast %x, first_active_lane : i64",
    ]
    steps += [in_some_lanes(step, "i64") for step in steps]
    assert not differences(columns("i64", steps, before=SOME_LANES), *INPUTS, block=100)


def test_ids():
    names = ["lane_id", "subgroup_id : index", "subgroup_size : index", "num_subgroups : index"]
    names += [f"{name} {axis}" for name in ("thread_id", "block_dim", "grid_dim", "global_id") for axis in "xyz"]
    text = columns("index", [f"%r = gpu.{name}" for name in names])
    flat = """%tx = gpu.thread_id x
        %ty = gpu.thread_id y
        %tz = gpu.thread_id z
        %t = affine.apply affine_map<()[x, y, z] -> (x + 5 * y + 35 * z)>()[%tx, %ty, %tz]"""
    assert not differences(text.replace("%t = gpu.thread_id x", flat), *INPUTS, block=(5, 7, 3))


@pytest.mark.parametrize("type", ["i1", "i8", "i32", "i64", "f16", "f32", "f64", "vector<2xi16>"])
def test_subgroup_reductions_of_every_kind(type):
    steps = [f"%r = gpu.subgroup_reduce {kind} %x : ({type}) -> {type}" for kind in kinds_of(type)]
    assert not differences(columns(type, steps), *INPUTS, block=128)


@pytest.mark.parametrize("type", ["i32", "f32"])
def test_subgroup_reductions_in_some_lanes(type):
    steps = [f"%r = gpu.subgroup_reduce {kind} %x : ({type}) -> {type}" for kind in kinds_of(type)[::2]]
    steps = [steps[0], *(in_some_lanes(step, type) for step in steps)]
    assert not differences(columns(type, steps, before=SOME_LANES, block=100), *INPUTS)


def test_reductions_treat_nans_by_their_kind():
    steps = [f"%r = gpu.subgroup_reduce {kind} %x cluster(size = 4) : (f32) -> f32" for kind in FLOAT_KINDS[2:]]
    assert not differences(columns("f32", steps), SPECIAL_FLOATS, "zeros", "zeros", block=128)
    steps = [f"%r = gpu.subgroup_reduce {kind} %x : (f32) -> f32" for kind in FLOAT_KINDS[2:]]
    redux = Variant("nvvm", 32, chip_named("sm_100a"))
    assert not differences(columns("f32", steps), SPECIAL_FLOATS, "zeros", "zeros", block=128, variants=[redux])


@pytest.mark.parametrize("size", [32, 64])
def test_clusters_of_every_size_and_stride(size):
    def steps(strides):
        shapes = [(count, stride) for stride in strides for count in (1, 2, 4, 8, 16, 32, 64) if count * stride <= size]
        plain = [f"%r = gpu.subgroup_reduce add %x cluster(size = {n}, stride = {s}) : (i32) -> i32" for n, s in shapes]
        return columns("i32", plain + [in_some_lanes(step, "i32") for step in plain[2::4]], before=SOME_LANES)

    assert not differences(steps([1]), *INPUTS, block=128, variants=by_size(size))
    assert not differences(steps([2, 4, 16]), *INPUTS, block=128, variants=by_size(size)[:-1])


@pytest.mark.parametrize("block", [1, 6, 35, 64, 96, 128])
def test_block_reductions_in_blocks_of_any_size(block):
    body = "{\n^bb(%a_: i32, %b_: i32):\n%c_ = arith.xori %a_, %b_ : i32\ngpu.yield %c_ : i32\n}"
    steps = [
        "%r = gpu.all_reduce add %x uniform {} : (i32) -> i32",
        f"%r = gpu.all_reduce %x uniform {body} : (i32) -> i32",
        f"%r = gpu.all_reduce %x uniform {body.replace('xori', 'maxsi')} : (i32) -> i32",
    ]
    assert not differences(columns("i32", steps), *INPUTS, block=block)


@pytest.mark.parametrize("type", ["i32", "f32"])
def test_block_reductions_of_every_kind(type):
    steps = [f"%r = gpu.all_reduce {kind} %x uniform {{}} : ({type}) -> {type}" for kind in kinds_of(type)[1:]]
    assert not differences(columns(type, steps), *INPUTS, block=64, variants=[NVVM, WAVE64, SPIRV32])


def test_a_block_reduction_that_some_threads_skip_is_not_lowered_to_barriers():
    step = "%r = gpu.all_reduce add %x {} : (i32) -> i32"
    assert not differences(columns("i32", [step]), *INPUTS, block=64, variants=[NVVM, SPIRV32])
    found = differences(columns("i32", [in_some_lanes(step, "i32")], before=SOME_LANES), *INPUTS, block=64)
    assert ["which every thread must reach" in each for each in found] == [True] * len(EVERYWHERE)


@pytest.mark.parametrize("type", ["i8", "i32", "i64"])
def test_integer_arithmetic(type):
    names = "addi subi muli andi ori xori minsi minui maxsi maxui".split()  # noqa: SIM905
    steps = [f"%r = arith.{name} %x, %y : {type}" for name in names]
    divisions = ("divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi")
    steps += [f"%r = arith.{name} %x, %odd : {type}" for name in divisions]
    steps += [f"%r = arith.{name} %x, %few : {type}" for name in ("shli", "shrsi", "shrui")]
    steps += [f"%r = math.{name} %x : {type}" for name in ("absi", "ctpop", "ctlz", "cttz")]
    steps += [f"%low_, %r = arith.mul{sign}i_extended %x, %y : {type}" for sign in "su"]
    steps += [f"%s_, %c_ = arith.addui_extended %x, %y : {type}, i1\n%r = arith.extsi %c_ : i1 to {type}"]
    steps += [
        f"%c_ = arith.cmpi {test}, %x, %y : {type}\n%r = arith.extui %c_ : i1 to {type}" for test in ("slt", "uge")
    ]
    steps += [f"%f_ = arith.sitofp %x : {type} to f32\n%r = arith.fptosi %f_ : f32 to {type}"]
    before = f"""%one = arith.constant 1 : {type}
        %seven = arith.constant 7 : {type}
        %odd = arith.ori %y, %one : {type}
        %few = arith.andi %y, %seven : {type}"""
    assert not differences(columns(type, steps, before=before), *INPUTS, block=128, variants=[NVVM, WAVE64, SPIRV32])


@pytest.mark.parametrize("type", ["f16", "f32"])
def test_exact_float_arithmetic(type):
    binary = ("addf", "subf", "mulf", "divf", "remf", "minimumf", "maximumf", "minnumf", "maxnumf")
    steps = [f"%r = arith.{name} %x, %y : {type}" for name in binary]
    steps += [
        f"%r = math.{name} %x : {type}" for name in ("absf", "ceil", "floor", "round", "roundeven", "trunc", "sqrt")
    ]
    steps += [f"%r = math.copysign %x, %y : {type}"]
    tests = [f"arith.cmpf {test}, %x, %y" for test in ("oeq", "one", "olt", "ord", "une", "uge", "uno")]
    tests += [f"math.{name} %x" for name in ("isnan", "isinf", "isfinite")]
    steps += [f"%c_ = {test} : {type}\n%r = arith.uitofp %c_ : i1 to {type}" for test in tests]
    for inputs in ((SPECIAL_FLOATS, "random:2"), ("random:1", SPECIAL_FLOATS)):
        assert not differences(columns(type, steps), *inputs, "zeros", block=128, variants=[NVVM, WAVE64, SPIRV32])


def test_math_functions():
    names = "sin cos tan tanh asin acos atan sinh cosh exp exp2 expm1".split()  # noqa: SIM905
    steps = [f"%r = math.{name} %x : f32" for name in names]
    steps += [f"%r = math.{name} %size : f32" for name in ("log", "log2", "log10", "log1p", "rsqrt")]
    steps += ["%r = math.powf %size, %y : f32", "%r = math.fma %x, %y, %x : f32", "%s_, %r = math.sincos %x : f32"]
    steps += ["%n_ = arith.constant 3 : i32\n%r = math.fpowi %x, %n_ : f32, i32"]
    text = columns("f32", steps, before="%size = math.absf %x : f32")
    assert not differences(text, *INPUTS, block=128, variants=[NVVM, WAVE64, SPIRV32])


@pytest.mark.parametrize("seed", range(12))
def test_random_kernels(seed):
    text = random_kernel(random.Random(seed))
    assert not differences(text, f"random:{seed}", "zeros", "zeros", grid=2), text


def test_a_reduction_that_leaves_out_a_step_is_caught(monkeypatch):
    offsets = subgroups.butterfly_offsets
    monkeypatch.setattr(subgroups, "butterfly_offsets", lambda *arguments: offsets(*arguments)[:-1])
    text = columns("i64", ["%r = gpu.subgroup_reduce add %x : (i64) -> i64"])
    found = differences(text, "1", "zeros", "zeros", block=64, variants=[NVVM, SPIRV32])
    assert found == [
        "NVVM for sm_90, 32 lanes: lowered to NVVM for sm_90, 32 lanes: "
        "out[0, 0] is 16, and was 32 before (64 of 128 elements differ)"
    ]


def test_a_shuffle_in_the_wrong_direction_is_caught(monkeypatch):
    monkeypatch.setitem(shuffles._STEPS, "down", "llvm.sub")
    monkeypatch.setitem(lanes._SHUFFLES, "down", "ShuffleUp")
    found = differences(
        columns("i32", [shuffle("down", 1, 32)]), "iota", "zeros", "zeros", block=32, variants=[WAVE64, SPIRV64]
    )
    assert ["out[0, 0] is 0, and was 1" in found[0], "out[0, 0] is undefined, and was 1" in found[1]] == [True, True]


@pytest.mark.parametrize("in_bounds", ["true", "false"])
def test_transfers_of_a_column(in_bounds):
    """Matrix kernels read B and write their sums in this way. Out of bounds, the last two elements are left out."""
    rows, flags = (
        4 if in_bounds == "true" else 2,
        f"in_bounds = [{in_bounds}], permutation_map = affine_map<(r, c) -> (r)>",
    )
    type = f"memref<{rows + 1}x8xf32>"
    body = f"""%pad = arith.constant 7.0 : f32
        %column = vector.transfer_read %in[%c1, %t], %pad {{{flags}}} : {type}, vector<4xf32>
        %turned = vector.shuffle %column, %column [3, 0, 1, 2] : vector<4xf32>, vector<4xf32>
        vector.transfer_write %turned, %out[%c1, %t] {{{flags}}} : vector<4xf32>, {type}"""
    text = kernel(f"%in: {type}, %out: {type}", body)
    assert not differences(text, "random:1", "zeros", block=8, variants=[NVVM, WAVE64])
