"""WMMA and cooperative matrices, whose layouts are left to the target."""

import re

import numpy as np
import pytest

from tests.simulator.programs import NVVM, SPIRV32, SPIRV64, WAVE32, differences, fault, kernel, simulate
from tests.support import SAMPLES, mlir_lens

SAMPLE = SAMPLES / "tensor-cores/matmul.mlir"
SUMS = '!gpu.mma_matrix<16x16xf32, "COp">'
BUFFER = "memref<32x32xf32>"


def products(m, n, k, factor, total, *, is_transposed=False):
    a, b, c = (
        f'!gpu.mma_matrix<{rows}x{columns}x{element}, "{role}Op">'
        for rows, columns, element, role in ((m, k, factor, "A"), (k, n, factor, "B"), (m, n, total, "C"))
    )
    factors, sums = f"memref<32x32x{factor.lstrip('su')}>", f"memref<32x32x{total}>"
    rows, flag = "leadDimension = 32 : index", ", transpose" * is_transposed
    body = f"""
    %a = gpu.subgroup_mma_load_matrix %as[%c0, %c0] {{{rows}}} : {factors} -> {a}
    %b = gpu.subgroup_mma_load_matrix %bs[%c0, %c0] {{{rows}{flag}}} : {factors} -> {b}
    %c = gpu.subgroup_mma_load_matrix %cs[%c0, %c0] {{{rows}}} : {sums} -> {c}
    %d = gpu.subgroup_mma_compute %a, %b, %c : {a}, {b} -> {c}
    gpu.subgroup_mma_store_matrix %d, %cs[%c0, %c0] {{{rows}}} : {c}, {sums}"""
    return kernel(f"%as: {factors}, %bs: {factors}, %cs: {sums}", body)


VARIANTS = [
    *[(16, 16, 16, "f16", "f32"), (32, 8, 16, "f16", "f16"), (16, 16, 8, "f32", "f32"), (8, 8, 4, "f64", "f64")],
    *[(8, 32, 16, "si8", "i32"), (32, 8, 16, "ui8", "i32")],
]
RANDOM = ("random:1", "random:2", "random:3")


@pytest.mark.parametrize(("m", "n", "k", "factor", "total"), VARIANTS)
def test_products_match_numpy_and_their_lowerings(m, n, k, factor, total):
    text = products(m, n, k, factor, total, is_transposed=True)
    found = simulate(text, *RANDOM[:2], 1, lanes=64)
    a, b = (found[name].astype(np.uint8 if factor == "ui8" else float).astype(float) for name in ("as", "bs"))
    np.testing.assert_allclose(found["cs"][:m, :n], a[:m, :k] @ b[:n, :k].T + 1, atol=4e-3 if total == "f16" else 1e-6)
    assert not differences(text, *RANDOM, variants=[NVVM, SPIRV32, SPIRV64])


@pytest.mark.parametrize("variant", VARIANTS[-2:])
def test_a_fragment_of_one_register_compiles(variant):
    assert "wmma.mma" in mlir_lens("emit", "-", "--to", "ptx", "--target", "sm_80", stdin=products(*variant)).checked()


def test_a_product_takes_the_layouts_of_its_loads():
    """Volta would multiply the wrong elements otherwise."""
    text = products(*VARIANTS[0], is_transposed=True)
    assert "for sm_70, 32 lanes: same" in mlir_lens("run", "-", "--compare", "--target", "sm_70", stdin=text).checked()


def test_the_sample():
    found = simulate(text := SAMPLE.read_text(), *RANDOM[:2], 0, grid=(2, 1))
    expected = found["a"][:32].astype(float) @ found["b"][:, :64].astype(float)
    np.testing.assert_allclose(found["c"][:32, :64], expected, atol=1e-5)
    assert not differences(text, *RANDOM, variants=[NVVM, WAVE32, SPIRV32])
    head, _, tail = text.rpartition("gpu.barrier")
    assert "race: writes" in fault(head + tail, *RANDOM)[0]


def updating(steps, row="%c0", column="%c0", stride=32, type=SUMS):
    """`steps` makes the matrix `%r` from `%x`."""
    buffer = BUFFER.replace("f32", re.search(r"x(f\d+),", type)[1])
    body = f"""{steps[0]}
    %x = gpu.subgroup_mma_load_matrix %in[{row}, {column}] {{leadDimension = {stride} : index}} : {buffer} -> !T
    {steps[1]}
    gpu.subgroup_mma_store_matrix %r, %out[%c0, %c0] {{leadDimension = 32 : index}} : !T, {buffer}"""
    return f"!T = {type}\n" + kernel(f"%in: {buffer}, %out: {buffer}", body)


NEGATED = "%r = gpu.subgroup_mma_elementwise negatef %x : (!T) -> !T"


@pytest.mark.parametrize(
    ("kind", "compute"),
    [("addf", np.add), ("subf", np.subtract), ("divf", np.divide), ("maxf", np.maximum), ("minf", np.minimum)],
)
def test_elementwise_ops_on_pairs_of_f16(kind, compute):
    steps = f"""%half = arith.constant 0.5 : f16
    %y = gpu.subgroup_mma_constant_matrix %half : !T
    %r = gpu.subgroup_mma_elementwise {kind} %x, %y : (!T, !T) -> !T"""
    text = updating(("", steps), type=SUMS.replace("f32", "f16"))
    found = simulate(text, "random:1", 0)
    np.testing.assert_array_equal(found["out"][:16, :16], compute(found["in"][:16, :16], np.float16(0.5)))
    assert not differences(text, "random:1", 0, variants=[NVVM, WAVE32])
    assert kind != "maxf" or "f16x2" in mlir_lens("emit", "-", "--to", "ptx", stdin=text).checked()


@pytest.mark.parametrize(
    ("before", "place", "message"),
    [
        ("", {"row": "%t"}, "the address of the matrix must be the same in all the lanes"),
        ("", {"column": "%c1"}, "misaligned: byte 4 of %in is not at a multiple of 16"),
        ("", {"stride": 33}, "misaligned: the stride is 132 bytes"),
        ("", {"stride": 128}, "out of bounds: reads 4 bytes at offset 4096 of %in"),
        ("%far = arith.constant 24 : index", {"column": "%far"}, "out of bounds: index 39 in dimension 1 of %in"),
    ],
)
def test_faults_of_a_load(before, place, message):
    found, line = fault(updating((before, NEGATED), **place), "iota", 0)
    assert message in found
    assert "load_matrix" in line


def test_a_stride_of_zero_repeats_a_row():
    found = simulate(updating(("", NEGATED), stride=0), "iota", 0)["out"]
    np.testing.assert_array_equal(found[:16, :16], np.tile(-np.arange(16), (16, 1)))


def test_two_subgroups_that_store_different_matrices_in_one_place_race():
    text = updating(("%s = gpu.subgroup_id : index", NEGATED), row="%s")
    assert "race: writes" in fault(text, "iota", 0, block=64)[0]


def squaring(count):
    return f"""%count = arith.constant {count} : index
    %r = scf.for %i = %c0 to %count step %c1 iter_args(%m = %x) -> (!T) {{
      %e = gpu.subgroup_mma_extract_thread_local %m[%i] : !T -> f32
      %square = arith.mulf %e, %e : f32
      %next = gpu.subgroup_mma_insert_thread_local %square, %m[%i] : f32, !T -> !T
      scf.yield %next : !T
    }}"""


def test_lanes_may_work_on_their_own_elements_if_they_treat_them_alike():
    found = simulate(updating(("", squaring(8))), "iota", 0)
    np.testing.assert_array_equal(found["out"][:16, :16], found["in"][:16, :16] ** 2)
    assert "is undefined" in fault(updating(("", squaring(9))), "iota", 0)[0]


@pytest.mark.parametrize(
    ("steps", "exposer"),
    [
        (squaring(4), "extract_thread_local"),
        (
            "%i = arith.index_cast %t : index to i32\n%f = arith.sitofp %i : i32 to f32\n"
            "%r = gpu.subgroup_mma_constant_matrix %f : !T",
            "constant_matrix",
        ),
        (
            f"{NEGATED.replace('%r', '%y')}\n%is_first = arith.cmpi eq, %t, %c0 : index\n"
            "%r = arith.select %is_first, %x, %y : !T",
            "arith.select",
        ),
    ],
)
def test_a_result_must_not_depend_on_the_layout(steps, exposer):
    message, line, note = fault(updating(("", steps)), "iota", 0)
    assert message.startswith("what out holds depends on which lane holds which element")
    assert "store_matrix" in line
    assert exposer in note


def test_the_registers_of_wmma_are_opaque_too():
    lowered = mlir_lens("lower", "-", "--to", "nvvm", stdin=updating(("", NEGATED))).checked()
    arguments = ("iota@32x32xf32", "0@32x32xf32")
    assert simulate(lowered, *arguments)["out"][1, 2] == -34
    one_is_left_alone = lowered.replace("llvm.fneg", "llvm.freeze", 1)
    assert "depends on which lane" in fault(one_is_left_alone, *arguments)[0]


def test_the_first_thread_needs_a_barrier_to_read_what_its_subgroup_has_stored():
    sums = '!gpu.mma_matrix<16x16xf32, "COp">'
    body = f"""%one = arith.constant 1.0 : f32
    %ones = gpu.subgroup_mma_constant_matrix %one : {sums}
    gpu.subgroup_mma_store_matrix %ones, %out[%c0, %c0] {{leadDimension = 16 : index}} : {sums}, memref<16x16xf32>
    gpu.barrier
    %is_first = arith.cmpi eq, %t, %c0 : index
    scf.if %is_first {{
      %x = memref.load %out[%c1, %c1] : memref<16x16xf32>
    }}"""
    text = kernel("%out: memref<16x16xf32>", body)
    assert simulate(text, "zeros")["out"].all()
    assert "race: reads byte 68 of %out" in fault(text.replace("gpu.barrier", ""), "zeros")[0]
