"""The matrix ops of a warp whose layouts PTX gives. Those here are written out case by case, as its manual has them."""

import json

import numpy as np
import pytest

from tests.simulator.programs import NVVM, differences, fault, kernel, simulate
from tests.support import file_check, mlir_lens, upstream_test

GROUP, THREAD = (each[:, None] for each in np.divmod(np.arange(32), 4))
SHARED = "#gpu.address_space<workgroup>"
A_PLACES = {
    (16, 8, "f16"): lambda i: (GROUP + 8 * (i >= 2), THREAD * 2 + (i & 1)),
    (16, 16, "f16"): lambda i: (GROUP + 8 * np.isin(i, (2, 3, 6, 7)), THREAD * 2 + (i & 1) + 8 * (i >= 4)),
    (16, 4, "f32"): lambda i: (GROUP + 8 * i, THREAD),
    (16, 8, "f32"): lambda i: (GROUP + 8 * (i & 1), THREAD + 4 * (i >= 2)),
    (8, 4, "f64"): lambda i: (GROUP, THREAD + i),
    (8, 16, "i8"): lambda i: (GROUP, THREAD * 4 + i),
    (16, 16, "i8"): lambda i: (GROUP + 8 * (i >= 4), THREAD * 4 + (i & 3)),
    (16, 32, "i8"): lambda i: (GROUP + 8 * (i % 8 >= 4), THREAD * 4 + (i & 3) + 16 * (i >= 8)),
    (8, 32, "i4"): lambda i: (GROUP, THREAD * 8 + i),
    (16, 32, "i4"): lambda i: (GROUP + 8 * (i >= 8), THREAD * 8 + (i & 7)),
    (16, 64, "i4"): lambda i: (GROUP + 8 * (i % 16 >= 8), THREAD * 8 + (i & 7) + 32 * (i >= 16)),
}
A_PLACES[16, 16, "bf16"] = A_PLACES[16, 16, "f16"]
B_ROWS = {
    "f16": lambda i: THREAD * 2 + (i & 1) + 8 * (i // 2),
    "f32": lambda i: THREAD + 4 * i,
    "i8": lambda i: THREAD * 4 + (i & 3) + 16 * (i // 4),
    "i4": lambda i: THREAD * 8 + (i & 7) + 32 * (i // 8),
}
B_ROWS |= {"bf16": B_ROWS["f16"], "f64": B_ROWS["f32"]}
PER_REGISTER = {"f16": 2, "bf16": 2, "f32": 1, "f64": 1, "i8": 4, "i4": 8}
SUMS = {"f16": "f16", "bf16": "f32", "f32": "f32", "f64": "f64", "i8": "i32", "i4": "i32"}


def literal(array):
    return json.dumps(np.asarray(array).tolist())


def c_of(matrix):
    i = np.arange(matrix.size // 32)
    return matrix[GROUP + 8 * (i >= 2), THREAD * 2 + (i & 1)]


def product(a, b, c, element, metadata=None, attributes=""):
    """A kernel whose lanes get their fragments from its arguments, and these. A sparse `a` is compressed."""
    (m, kept), k = a.shape, len(b)
    held = [
        a[A_PLACES[m, kept, element](np.arange(a.size // 32))],
        b[B_ROWS[element](np.arange(k // 4)), GROUP],
        c_of(c),
    ]
    runs, elements = (PER_REGISTER[element], PER_REGISTER[element], 2), (element, element, SUMS[element])
    held = [each.reshape(32, -1, run) for each, run in zip(held, runs, strict=True)]
    types = [f"vector<{each.shape[1]}x{each.shape[2]}x{own}>" for each, own in zip(held, elements, strict=True)]
    buffers = [f"memref<32x{type[7:]}" for type in types]
    lines = [
        f"%p{name} = arith.constant 0{'.0' * ('f' in own)} : {own}\n"
        f"%{name} = vector.transfer_read %{name}s[%t, %c0, %c0], %p{name} : {buffer}, {type}"
        for name, own, type, buffer in zip("abc", elements, types, buffers, strict=True)
    ]
    parameters, call = [f"%{name}s: {buffer}" for name, buffer in zip("abc", buffers, strict=True)], "sync(%a, %b, %c)"
    if metadata is not None:
        parameters.append("%ms: memref<32x2xi16>")
        lines.append("%m = vector.load %ms[%t, %c0] : memref<32x2xi16>, vector<2xi16>")
        held, call = [*held, metadata], f"sp.{call} metadata(%m)"
    attributes += ", tf32Enabled" * (element == "f32")
    lines += [
        f"%d = nvgpu.mma.{call} {{mmaShape = [{m}, 8, {k}]{attributes}}} : ({', '.join(types)}) -> {types[2]}",
        f"vector.transfer_write %d, %cs[%t, %c0, %c0] {{in_bounds = [true, true]}} : {types[2]}, {buffers[2]}",
    ]
    return kernel(", ".join(parameters), "\n".join(lines)), *map(literal, held)


def numbers(*shapes):
    generator = np.random.default_rng(len(shapes) + sum(shapes[0]))
    return [generator.integers(-3, 4, shape) for shape in shapes]


@pytest.mark.parametrize(("m", "k", "element"), A_PLACES)
def test_each_shape_multiplies_in_the_layout_of_ptx(m, k, element):
    a, b, c = numbers((m, k), (k, 8), (m, 8))
    run = product(a, b, c, element)
    np.testing.assert_array_equal(simulate(*run)["cs"].reshape(32, -1), c_of(a @ b + c))
    assert not differences(*run, variants=[NVVM])


def test_tf32_drops_low_bits_and_integer_sums_saturate():
    run = product(np.full((16, 4), 1 + 2**-10 + 2**-11), np.ones((4, 8)), np.zeros((16, 8)), "f32")
    assert set(simulate(*run)["cs"].ravel()) == {4 + 2**-8}
    run = product(np.ones((8, 16), int), np.ones((16, 8), int), np.full((8, 8), 2**31 - 5), "i8")
    assert set(simulate(*run)["cs"].ravel()) == {2**31 - 1}


def sparse_case(kept, element, selector):
    """The lanes that give no metadata hold zeros, which would be invalid."""
    a, b, c = numbers((16, kept), (2 * kept, 8), (16, 8))
    chunk, generator = {"f32": 2, "i4": 8}.get(element, 4), np.random.default_rng(kept)
    choices = [(0, 1), (2, 3)] if element == "f32" else [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
    picks = generator.choice(choices, (16, 2 * kept // chunk))
    dense = np.zeros((16, 2 * kept), int)
    for row, at in np.ndindex(picks.shape[:2]):
        columns = sorted({(unit * chunk + part) // 4 for unit in picks[row, at] for part in range(chunk)})
        dense[row, at * chunk + np.array(columns)] = a[row, at * chunk // 2 : (at + 1) * chunk // 2]
    halves = (picks.reshape(16, -1, 8) << 2 * np.arange(8)).sum(axis=-1)
    metadata, givers = np.zeros((8, 4, 2), int), halves.shape[1]
    for giver in range(givers):
        if element[0] == "i":
            given = halves[8 * (giver % 2) :][:8, giver // 2 * 2 :][:, :2]
        else:
            given = halves[:, giver].reshape(2, 8).T
        metadata[:, selector * givers + giver] = given
    return product(a, b, c, element, metadata.reshape(32, 2), f", sparsitySelector = {selector} : i32"), dense @ b + c


@pytest.mark.parametrize(
    ("kept", "element", "selector"),
    [(8, "f16", 1), (16, "f16", 0), (16, "bf16", 1), (8, "f32", 1), (16, "i8", 1), (32, "i8", 0), (32, "i4", 0)],
)
def test_sparse_products(kept, element, selector):
    run, expected = sparse_case(kept, element, selector)
    np.testing.assert_array_equal(simulate(*run)["cs"].reshape(32, -1), c_of(expected))
    assert not differences(*run, variants=[NVVM])


def test_metadata_that_picks_one_place_twice_gives_nothing():
    message, _, source = fault(*sparse_case(16, "f16", 0)[0][:-1], "zeros")
    assert "stores a value that is undefined" in message
    assert "mma.sp.sync" in source


def nvvm_product(attributes, registers, sums):
    """`registers` is the type of one of A and B, and how many each has. `sums` likewise, for C."""
    lines, groups = [], []
    for name, (type, count) in zip("abc", (registers, registers, sums), strict=True):
        for at in range(count):
            lines.append(f"%{name}{at}i = arith.constant {at} : index")
            lines.append(f"%{name}{at}v = memref.load %{name}s[%t, %{name}{at}i] : memref<32x{count}x{type}>")
        groups.append(f"{name.upper()}[{', '.join(f'%{name}{at}v' for at in range(count))}]")
    struct, buffer = f"!llvm.struct<({', '.join([sums[0]] * sums[1])})>", f"memref<32x{sums[1]}x{sums[0]}>"
    types = f"({registers[0]}, {registers[0]}, {sums[0]}) -> {struct}"
    lines.append(f"%d = nvvm.mma.sync {' '.join(groups)} {{{attributes}}} : {types}")
    for at in range(sums[1]):
        lines.append(
            f"%d{at} = llvm.extractvalue %d[{at}] : {struct}\nmemref.store %d{at}, %cs[%t, %c{at}i] : {buffer}"
        )
    factors = f"memref<32x{registers[1]}x{registers[0]}>"
    return kernel(f"%as: {factors}, %bs: {factors}, %cs: {buffer}", "\n".join(lines))


ROW_BY_COLUMN = "layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>"


@pytest.mark.parametrize(("kind", "combine"), [("xor", np.bitwise_xor), ("and", np.bitwise_and)])
def test_products_of_bits(kind, combine):
    attributes = (
        f"{ROW_BY_COLUMN}, shape = #nvvm.shape<m = 8, n = 8, k = 128>, b1Op = #nvvm.mma_b1op<{kind}_popc>, "
        "multiplicandAPtxType = #nvvm.mma_type<b1>, multiplicandBPtxType = #nvvm.mma_type<b1>"
    )
    rows, columns = np.random.default_rng(1).integers(0, 2**32, (2, 8, 4))
    found = simulate(
        nvvm_product(attributes, ("i32", 1), ("i32", 2)), literal(rows.ravel()), literal(columns.ravel()), 0
    )
    expected = np.vectorize(int.bit_count)(combine(rows[:, None], columns[None]).astype(object)).sum(axis=-1)
    np.testing.assert_array_equal(found["cs"], c_of(expected))


def test_each_quarter_of_a_warp_makes_its_own_small_product():
    text = nvvm_product(f"{ROW_BY_COLUMN}, shape = #nvvm.shape<m = 8, n = 8, k = 4>", ("vector<2xf16>", 2), ("f32", 8))
    rows, columns = numbers((32, 4), (32, 4))
    found = simulate(text, literal(rows.ravel()), literal(columns.ravel()), 0)["cs"]
    for lane, i in np.ndindex(32, 8):
        row, column = (lane & 1) + (i & 2) + 4 * (lane >= 16), (i & 4) + (lane & 2) + (i & 1)
        first, second = ((lane & 12) + each % 4 + 16 * (each // 4) for each in (row, column))
        assert found[lane, i] == rows[first] @ columns[second]


def tile_load(count, is_transposed, before="gpu.barrier", column="%c0"):
    """Lane n fills row n, and names row n, which only the first 8 * count have."""
    tile, registers = f"memref<{8 * count}x16xi16, {SHARED}>", f"vector<{count}x2xi16>"
    body = f"""
    %rows = arith.constant {8 * count} : index
    %has_row = arith.cmpi ult, %t, %rows : index
    scf.if %has_row {{
      %row = vector.load %in[%t, %c0] : memref<32x16xi16>, vector<16xi16>
      vector.store %row, %tile[%t, %c0] : {tile}, vector<16xi16>
    }}
    {before}
    %r = nvgpu.ldmatrix %tile[%t, {column}] {{numTiles = {count} : i32, transpose = {str(is_transposed).lower()}}}
        : {tile} -> {registers}
    vector.transfer_write %r, %out[%t, %c0, %c0] {{in_bounds = [true, true]}} : {registers}, memref<32x{count}x2xi16>"""
    return kernel(f"%in: memref<32x16xi16>, %out: memref<32x{count}x2xi16>", body, f"workgroup(%tile: {tile})")


@pytest.mark.parametrize(("count", "is_transposed"), [(1, False), (2, True), (4, False), (4, True)])
def test_ldmatrix_uses_the_addresses_of_eight_lanes_a_tile(count, is_transposed):
    found = simulate(text := tile_load(count, is_transposed), "iota", 0)
    tiles = found["in"][: 8 * count, :8].reshape(count, 8, 8)
    tiles = tiles.swapaxes(1, 2) if is_transposed else tiles
    np.testing.assert_array_equal(found["out"], tiles.reshape(count, 32, 2).swapaxes(0, 1))
    assert not differences(text, "iota", 0, variants=[NVVM])


def test_faults_of_ldmatrix():
    assert "misaligned: byte 2 of %tile" in fault(tile_load(2, False, column="%c1"), "iota", 0)[0]
    assert "needs all 32 lanes, and the block has only 16" in fault(tile_load(1, False), "iota", 0, block=16)[0]
    assert "it is for 32 lanes" in fault(tile_load(1, False), "iota", 0, lanes=64)[0]
    swapped = tile_load(4, False, before="%u = arith.xori %t, %c1 : index").replace(
        "ldmatrix %tile[%t", "ldmatrix %tile[%u"
    )
    assert "race: reads" in fault(swapped, "iota", 0)[0]


def test_stmatrix_puts_each_register_in_a_tile():
    attributes = "eltType = #nvvm.ld_st_matrix_elt_type<b16>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>"
    text = f"""gpu.module @m {{
      llvm.mlir.global internal @tile() {{addr_space = 3 : i32}} : !llvm.array<32 x i32>
      llvm.func @k(%data: !llvm.ptr) attributes {{gpu.kernel, nvvm.kernel}} {{
        %t = nvvm.read.ptx.sreg.tid.x : i32
        %tile = llvm.mlir.addressof @tile : !llvm.ptr<3>
        %own = llvm.getelementptr %data[%t] : (!llvm.ptr, i32) -> !llvm.ptr, i32
        %x = llvm.load %own : !llvm.ptr -> i32
        %row = llvm.getelementptr %tile[%t] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, vector<4xi32>
        nvvm.stmatrix %row, %x {{layout = #nvvm.mma_layout<col>, {attributes}}} : !llvm.ptr<3>, i32
        nvvm.barrier0
        %word = llvm.getelementptr %tile[%t] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, i32
        %y = llvm.load %word : !llvm.ptr<3> -> i32
        llvm.store %y, %own : i32, !llvm.ptr
        llvm.return
      }}
    }}"""
    np.testing.assert_array_equal(simulate(text, "iota@8x8xi16")["data"], np.arange(64).reshape(8, 8).T)


@pytest.mark.parametrize(
    "name",
    [
        *(f"GPU/CUDA/TensorCore/wmma-matmul-{kind}" for kind in ("f16", "f32", "f32-bare-ptr")),
        "Dialect/SparseTensor/GPU/CUDA/sparse-mma-2-4-f16",
    ],
)
def test_upstream_tests_print_what_gpus_do(name):
    path = upstream_test(f"Integration/{name}.mlir")
    file_check(path, mlir_lens("run", path).checked())


def test_mlir_23_multiplies_8_bit_floats():
    attributes = (
        f"{ROW_BY_COLUMN}, shape = #nvvm.shape<m = 16, n = 8, k = 16>, "
        "multiplicandAPtxType = #nvvm.mma_type<e4m3>, multiplicandBPtxType = #nvvm.mma_type<e5m2>"
    )
    text = nvvm_product(attributes, ("i32", 2), ("f32", 4)).replace("B[%b0v, %b1v]", "B[%b0v]")
    threes, halves = "0x44444444", "0x38383838"
    output = mlir_lens("run", "-", "--mlir", 23, "--arg", threes, "--arg", halves, "--arg", 1, stdin=text).checked()
    assert output.endswith("[25.0, 25.0, 25.0, 25.0]]\n")
