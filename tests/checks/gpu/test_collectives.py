"""Guards that hold for whole blocks or subgroups, and the matrix ops."""

import random

import pytest

from tests.checks.gpu.marked import codes, kernel
from tests.simulator.programs import simulate

DIVERGENT = ["divergent-barrier"]
NUMBERS = (0, 1, 2, 5, 6, 8, 16, 17, 31, 32, 63, 64, 96, 100, 127, 128, 256, -64)
PRELUDE = [
    *(f"%c{number} = arith.constant {number} : index" for number in NUMBERS),
    *("%t = gpu.thread_id x", "%y = gpu.thread_id y", "%b = gpu.block_id x", "%g = gpu.global_id x"),
    *("%size = gpu.block_dim x", "%lane = gpu.lane_id", "%start = arith.muli %b, %size : index"),
    *("%i = arith.addi %start, %t : index", "%n64 = arith.muli %n, %c64 : index"),
]
MATRIX = '!gpu.mma_matrix<16x16xf16, "AOp">'
LOAD = f"%m = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {{leadDimension = 16 : index}} : memref<16x16xf16> -> {MATRIX}"


def program(*ops, block="64, 1, 1", arguments="%n: index, %a: memref<16x16xf16>", **options):
    known = f"known_block_size = array<i32: {block}>" if block else ""
    return kernel(*PRELUDE, *ops, arguments=arguments, attributes=known, **options)


def guarded(steps, op="gpu.barrier"):
    """The last step is a comparison, and each may use `%v`, the one before."""
    lines = []
    for at, step in enumerate(steps.split("; ")):
        name, rest = step.replace("%v", f"%v{at - 1}").split(" ", 1)
        head = f"cmpi {name}," if name[-2:] in ("lt", "le", "gt", "ge", "eq", "ne") else name
        lines.append(f"%v{at} = arith.{head} {rest} : index")
    return *lines, f"scf.if %v{len(lines) - 1} {{", op, "}"


@pytest.mark.parametrize(
    ("steps", "is_divided"),
    [
        *((each, False) for each in ("ult %g, %c128", "slt %i, %c128", "ugt %i, %c127", "uge %c127, %g")),
        *((each, False) for each in ("ult %g, %n64", "divui %g, %c64; eq %v, %n", "shrui %i, %c6; ult %v, %n")),
        *((each, False) for each in ("subi %g, %t; eq %v, %n", "remui %g, %c256; ult %v, %c128")),
        *((each, False) for each in ("andi %g, %c64; eq %v, %c0", "andi %i, %c-64; ult %v, %n", "eq %g, %i")),
        *((each, False) for each in ("shli %b, %c6; ori %v, %t; ult %v, %c128", "ori %g, %c63; ult %v, %n")),
        *((each, False) for each in ("xori %g, %c1; ult %v, %c128", "xori %t, %t; eq %v, %n")),
        *((each, True) for each in ("xori %g, %c1; ult %v, %c100", "subi %g, %c128; divsi %v, %c64; eq %v, %n")),
        ("subi %c0, %t; ult %v, %c1", True),
        ("addi %n64, %t; muli %v, %c2; ult %v, %c256", False),
        *((each, True) for each in ("ult %g, %c100", "ule %g, %c128", "ult %g, %n", "eq %g, %c128", "ult %g, %c96")),
        *((each, True) for each in ("addi %g, %n; ult %v, %c128", "divui %g, %c32; eq %v, %n")),
        ("subi %g, %c1; ult %v, %c127", True),
    ],
)
def test_guards_of_a_barrier(steps, is_divided):
    assert codes(program(*guarded(steps))) == DIVERGENT * is_divided


def test_a_barrier_gets_no_warning_only_where_no_run_misses_it():
    rng, quiet = random.Random(1), 0
    for _ in range(120):
        names = "addi", "subi", "muli", "divui", "remui", "andi", "ori", "xori"
        steps = [f"{rng.choice(names)} {first}, %c{rng.choice([1, 2, 32, 63, 64, 64, 128])}" for first in ("%g", "%v")]
        test = f"{rng.choice(['ult', 'sle', 'ugt', 'sge', 'eq'])} %v, %c{rng.choice([0, 1, 63, 64, 127, 128])}"
        text = program(*guarded("; ".join([*steps, test])), arguments="%n: index")
        if not codes(text):
            quiet += 1
            simulate(text, 1, grid=6)
    assert quiet > 30


WHILE = """%r = scf.while (%at = %g) : (index) -> index {
  %more = arith.cmpi ult, %at, END : index
  scf.condition(%more) %at : index
} do {
^bb0(%now: index):
  gpu.barrier
  %next = arith.addi %now, %c128 : index
  scf.yield %next : index
}"""
BRANCHES = """cf.br ^head(%t : index)
^head(%at: index):
  gpu.barrier
  %next = arith.addi %at, %c64 : index
  %more = arith.cmpi ult, %next, END : index
  cf.cond_br %more, ^head(%next : index), ^done
^done:"""


@pytest.mark.parametrize(
    "loop",
    [
        "scf.for %at = %g to END step %c128 {\ngpu.barrier\n}",
        "scf.for %at = %t to END step %size {\ngpu.barrier\n}",
        "affine.for %at = %t to END step 64 {\ngpu.barrier\n}",
        "affine.if affine_set<()[s0, s1] : (s1 - s0 - 1 >= 0)>()[%g, END] {\ngpu.barrier\n}",
        WHILE,
        BRANCHES,
    ],
)
def test_loops_that_a_block_leaves_together(loop):
    assert codes(program(loop.replace("END", "%n64"))) == []
    assert codes(program(loop.replace("END", "%n"))) == DIVERGENT


def test_a_size_that_is_not_known_is_still_one_size():
    assert codes(program(*guarded("ult %t, %size"), block=None)) == []
    assert codes(program(*guarded("divui %i, %size; ult %v, %n"), block=None)) == []
    assert codes(program(*guarded("ult %g, %c128"), block=None)) == DIVERGENT


@pytest.mark.parametrize(("sizes", "is_divided"), [((64,), False), ((64, 32), False), ((64, 96), True)])
def test_launches_give_the_size(sizes, is_divided):
    launch = "gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%s{0}, %one, %one) args(%n : index)"
    lines = [f"%s{size} = arith.constant {size} : index\n{launch.format(size)}" for size in sizes]
    host = "\n".join(["func.func @main(%n: index) {", "%one = arith.constant 1 : index", *lines, "return", "}"])
    device = program(*guarded("ult %t, %c64"), block=None, arguments="%n: index")
    assert codes(f"module attributes {{gpu.container_module}} {{\n{device}{host}\n}}") == DIVERGENT * is_divided


@pytest.mark.parametrize(
    ("steps", "block", "is_divided"),
    [
        ("ult %t, %c8", "32, 1, 1", True),
        ("eq %lane, %c0", None, True),
        ("ult %y, %c1", "16, 4, 1", True),
        ("ult %y, %c2", "16, 4, 1", False),
        ("ult %y, %n", None, False),
        ("divui %i, %c32; ult %v, %n", None, False),
        ("divui %g, %c32; ult %v, %n", "128, 1, 1", False),
        ("subi %t, %lane; ult %v, %n", "128, 1, 1", False),
        ("remui %t, %c64; divui %v, %c32; eq %v, %n", "128, 1, 1", False),
        ("muli %y, %c16; addi %v, %t; shrui %v, %c5; eq %v, %n", "16, 16, 1", False),
    ],
)
def test_guards_of_a_matrix_op(steps, block, is_divided):
    assert codes(program(*guarded(steps, LOAD), block=block), "sm_80") == DIVERGENT * is_divided


def test_a_guard_of_whole_warps_is_wrong_only_on_a_named_chip_with_wider_ones():
    vote = "%s = gpu.subgroup_reduce add %k uniform : (i32) -> i32"
    for op in (LOAD, vote):
        text = program("%k = arith.constant 1 : i32", *guarded("divui %i, %c32; ult %v, %n", op), block=None)
        assert codes(text) == []
    assert codes(text, "gfx942") == DIVERGENT


@pytest.mark.parametrize(
    ("part", "op", "is_divided"),
    [(0, "gpu.barrier", False), (1, "gpu.barrier", True), (1, LOAD, False), (2, LOAD, True)],
)
def test_an_id_that_is_split_by_a_basis(part, op, is_divided):
    joined = "%flat = affine.linearize_index [%b, %y, %t] by (2, 64) : index"
    split = "%part:3 = affine.delinearize_index %flat into (4, 32) : index, index, index"
    text = program(joined, split, *guarded(f"ult %part#{part}, %n", op), block="64, 2, 1")
    assert codes(text, "sm_80") == DIVERGENT * is_divided


def test_one_thread_cannot_diverge():
    count = "%old = memref.atomic_rmw addi %n, %a[] : (index, memref<index>) -> index".replace("index", "i32")
    ops = count, "%ticket = arith.index_cast %old : i32 to index", *guarded("eq %ticket, %c0")
    for block, wanted in (("1, 1, 1", []), ("2, 1, 1", DIVERGENT)):
        known = f"known_block_size = array<i32: {block}>"
        text = kernel(PRELUDE[0], *ops, arguments="%n: i32, %a: memref<i32>", attributes=known)
        assert codes(text) == wanted


SHARED = "memref<16x16xf16, 3>"
COOPERATIVE = "!spirv.coopmatrix<16x16xf16, Subgroup, MatrixAcc>"


@pytest.mark.parametrize(
    ("arguments", "op"),
    [
        (
            f"%a: {SHARED}",
            f"%m = nvgpu.ldmatrix %a[%c0, %c0] {{numTiles = 1 : i32, transpose = false}} : {SHARED} -> vector<1x2xf16>",
        ),
        ("%p: !llvm.ptr<3>", "nvvm.wgmma.fence.aligned"),
        (
            "%f: f32, %s: vector<32xf32>",
            "%m = amdgpu.mfma 32x32x1 %f * %f + %s {blocks = 2 : i32} blgp = none : f32, f32, vector<32xf32>",
        ),
        ("%p: !llvm.ptr<3>", "%m = rocdl.ds.read.tr16.b64 %p : !llvm.ptr<3> -> vector<4xf16>"),
        (
            f"%s: {COOPERATIVE}, %p: !spirv.ptr<f16, Workgroup>, %k: i32",
            f"spirv.KHR.CooperativeMatrixStore %p, %s, %k, <RowMajor> : !spirv.ptr<f16, Workgroup>, {COOPERATIVE}, i32",
        ),
    ],
)
def test_each_dialect_has_matrix_ops(arguments, op):
    for steps, wanted in (("ult %t, %c8", DIVERGENT), ("ult %t, %c64", [])):
        assert codes(program(*guarded(steps, op), block="128, 1, 1", arguments=f"%n: index, {arguments}")) == wanted


@pytest.mark.parametrize(
    ("shape", "indices", "attributes", "is_outside"),
    [
        ("32x16", "%c16, %c0", "16 : index", False),
        ("32x16", "%c17, %c0", "16 : index", True),
        ("32x32", "%c0, %c17", "32 : index", True),
        ("32x16", "%c0, %c0", "32 : index", False),
        ("32x16", "%c2, %c0", "32 : index", True),
        ("1x16", "%c0, %c0", "0 : index", False),
        ("256", "%c0", "16 : index", False),
        ("256", "%c1", "16 : index", True),
        ("2x8x16", "%c0, %c0, %c0", "16 : index", False),
        ("?x16", "%c100, %c0", "16 : index", False),
        ("64x16", "%t, %c0", "16 : index, transpose", True),
    ],
)
def test_a_tile_stays_in_its_memref(shape, indices, attributes, is_outside):
    type = f"memref<{shape}xf16>"
    load = f"%m = gpu.subgroup_mma_load_matrix %a[{indices}] {{leadDimension = {attributes}}} : {type} -> {MATRIX}"
    assert codes(program(load, arguments=f"%n: index, %a: {type}")) == ["out-of-bounds"] * is_outside


ARRAY = "!spirv.ptr<!spirv.array<264 x f16>, Workgroup>"


@pytest.mark.parametrize(
    "access",
    [
        f"%m = nvgpu.ldmatrix %a[%c0, AT] {{numTiles = 4 : i32, transpose = false}} : {SHARED} -> vector<4x2xf16>",
        f"%m = nvgpu.device_async_copy %h[%c0], %a[%c0, AT], 8 : memref<8xf16> to {SHARED}",
        f"%k = arith.constant 16 : i32\n%at = arith.index_cast AT : index to i32\n"
        f"%p = spirv.AccessChain %array[%at] : {ARRAY}, i32 -> !spirv.ptr<f16, Workgroup>\n"
        f"%m = spirv.KHR.CooperativeMatrixLoad %p, %k, <RowMajor> : !spirv.ptr<f16, Workgroup>, i32 -> {COOPERATIVE}",
        "%k = arith.constant 16 : i32\n%at = arith.index_cast AT : index to i32\n"
        "%base = llvm.mlir.addressof @tile : !llvm.ptr<3>\n"
        "%p = llvm.getelementptr %base[%at] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, f16\n"
        "%m = nvvm.wmma.load %p, %k {eltype = #nvvm.mma_type<f16>, frag = #nvvm.mma_frag<c>, k = 16 : i32, "
        "layout = #nvvm.mma_layout<row>, m = 16 : i32, n = 16 : i32} : (!llvm.ptr<3>) -> "
        f"!llvm.struct<({', '.join(['vector<2xf16>'] * 4)})>",
    ],
)
def test_other_matrix_accesses_stay_inside(access):
    tile = "llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<264 x f16>\n  gpu.func"
    for at, wanted in ((8, []), (9, ["out-of-bounds"])):
        ops = f"%column = arith.constant {at} : index", access.replace("AT", "%column")
        text = program(*ops, arguments=f"%n: index, %a: {SHARED}, %h: memref<8xf16>, %array: {ARRAY}")
        assert codes(text.replace("gpu.func", tile)) == wanted
