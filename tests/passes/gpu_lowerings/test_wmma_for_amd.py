"""The gpu dialect's matrices, lowered for gfx11 and gfx12."""

import numpy as np
import pytest

from tests.simulator.programs import differences, kernel, results
from tests.simulator.test_amd_buffers import on
from tests.support import mlir_lens, mlir_opt, our_opt

CHIPS = [(chip, lanes) for chip in ("gfx1100", "gfx1200") for lanes in (32, 64)]


def matrix(element, role, shape="16x16"):
    return f'!gpu.mma_matrix<{shape}x{element}, "{role}Op">'


def on_chip(text, chip, lanes=32):
    target = f'#rocdl.target<chip = "{chip}", features = "+wavefrontsize{lanes}">'
    return text.replace("gpu.module @kernels", f"gpu.module @kernels [{target}]")


def product(factor="f16", sum="f32", transpose="", after=""):
    """Each matrix lies at [1, 1] of a wider buffer. `after` may make `%e` from `%d`."""
    a, b, c, place = matrix(factor, "A"), matrix(factor, "B"), matrix(sum, "C"), "[%c1, %c1]"
    flags = f"{{leadDimension = 19 : index{transpose}}}"
    factors, sums = f"memref<17x19x{factor.lstrip('su')}>", f"memref<17x19x{sum}>"
    body = f"""%a = gpu.subgroup_mma_load_matrix %as{place} {flags} : {factors} -> {a}
        %b = gpu.subgroup_mma_load_matrix %bs{place} {flags} : {factors} -> {b}
        %c = gpu.subgroup_mma_load_matrix %cs{place} {flags} : {sums} -> {c}
        %d = gpu.subgroup_mma_compute %a, %b, %c : {a}, {b} -> {c}
        {after}
        gpu.subgroup_mma_store_matrix {"%e" if after else "%d"}, %cs{place} {flags} : {c}, {sums}"""
    return kernel(f"%as: {factors}, %bs: {factors}, %cs: {sums}", body)


def run_lowered(text, chip, lanes, types, least=-3):
    """The three tiles before, and the last one after."""
    lowered = our_opt(f"--convert-gpu-to-rocdl=chipset={chip}", stdin=text).checked()
    buffers = np.random.default_rng(3).integers(least, least + 7, (3, 17, 19))
    arguments = [f"{each.tolist()}@17x19x{type}" for each, type in zip(buffers, types, strict=True)]
    after = results(lowered, *arguments, chip=f"{chip} +wavefrontsize{lanes}", block=lanes)[2].values.copy()
    tile, after[1:, 1:17] = after[1:, 1:17].copy(), buffers[2, 1:, 1:17]
    assert (after == buffers[2]).all()
    return *buffers[:, 1:, 1:17], tile


@pytest.mark.parametrize(("chip", "lanes"), CHIPS)
@pytest.mark.parametrize(
    ("factor", "sum", "transpose"), [("f16", "f32", ""), ("f16", "f16", ", transpose"), ("si8", "i32", "")]
)
def test_products(chip, lanes, factor, sum, transpose):
    text = on_chip(product(factor, sum, transpose), chip, lanes)
    a, b, c, d = run_lowered(text, chip, lanes, [factor.lstrip("s")] * 2 + [sum])
    assert (d == (b @ a if transpose else a @ b) + c).all()


def test_unsigned_bytes():
    a, b, c, d = run_lowered(on_chip(product("ui8", "i32"), "gfx1100"), "gfx1100", 32, ["i8", "i8", "i32"])
    assert (d == (a % 256) @ (b % 256) + c).all()


C16, C32 = matrix("f16", "C"), matrix("f32", "C")
RELU_PLUS_TWO = f"""%two = arith.constant 2.0 : f16
    %halves = gpu.subgroup_mma_constant_matrix %two : {C16}
    %twos = gpu.subgroup_mma_elementwise extf %halves : ({C16}) -> {C32}
    %sum = gpu.subgroup_mma_elementwise addf %d, %twos : ({C32}, {C32}) -> {C32}
    %e = gpu.subgroup_mma_elementwise maxf %sum, %twos : ({C32}, {C32}) -> {C32}"""


def test_elementwise_ops():
    text = on_chip(product(after=RELU_PLUS_TWO), "gfx1100")
    a, b, c, d = run_lowered(text, "gfx1100", 32, ["f16", "f16", "f32"])
    assert (d == np.maximum(a @ b + c, 0) + 2).all()


@pytest.mark.parametrize(("chip", "lanes"), CHIPS)
def test_the_simulator_finds_no_difference(chip, lanes):
    text, variants = product(after=RELU_PLUS_TWO), on(f"{chip} +wavefrontsize{lanes}")
    assert not differences(text, "random:1", "random:2", "random:3", block=lanes, variants=variants)


def test_a_product_is_stored_over_its_factor_and_loaded_again():
    a, b, type = matrix("f16", "A"), matrix("f16", "B"), "memref<16x16xf16>"
    place = "%data[%c0, %c0] {leadDimension = 16 : index}"
    square = f"""%a# = gpu.subgroup_mma_load_matrix {place} : {type} -> {a}
        %b# = gpu.subgroup_mma_load_matrix {place} : {type} -> {b}
        %sum# = gpu.subgroup_mma_load_matrix {place} : {type} -> {C16}
        %d# = gpu.subgroup_mma_compute %a#, %b#, %sum# : {a}, {b} -> {C16}
        gpu.subgroup_mma_store_matrix %d#, {place} : {C16}, {type}
        """
    text = kernel(f"%data: {type}", square.replace("#", "0") + square.replace("#", "1"))
    assert not differences(text, "random:1", block=32, variants=on("gfx1100", "gfx1200"))


@pytest.mark.parametrize(("chip", "lanes"), [("gfx1100", 32), ("gfx1200", 64)])
def test_the_assembly_has_the_instruction(chip, lanes):
    text = on_chip(product(after=RELU_PLUS_TWO), chip, lanes)
    assert "v_wmma_f32_16x16x16_f16" in mlir_lens("emit", "-", "--to", "amdgcn", stdin=text).checked()


def test_one_op_is_lowered_in_place():
    text = on_chip(product("f16", "f16"), "gfx1100")
    line = text.count("\n", 0, text.index("%d =")) + 1
    lowered = mlir_lens("lower", "-", "--to", "rocdl", "--line", line, stdin=text).checked()
    assert "rocdl.wmma.f16.16x16x16.f16" in lowered
    assert "gpu.subgroup_mma_store_matrix %d," in lowered
    mlir_opt(stdin=lowered).checked()


@pytest.mark.parametrize(
    ("chip", "type", "reason"),
    [
        ("gfx942", C32, "and the target is gfx942; its matrix op is 'amdgpu.mfma'"),
        ("gfx1030", C32, "only for gfx11, gfx1200 and gfx1201, and the target is gfx1030"),
        ("gfx1100", matrix("f16", "A", "32x16"), """has no 32x16 "AOp" matrix of 'f16'"""),
        ("gfx1200", matrix("f32", "B"), """has no 16x16 "BOp" matrix of 'f32'"""),
    ],
)
def test_refusals(chip, type, reason):
    element = type.partition(",")[0].rpartition("x")[2]
    text = kernel(f"%x: {element}", f"%m = gpu.subgroup_mma_constant_matrix %x : {type}")
    assert reason in mlir_lens("lower", "-", "--to", "rocdl", "--target", chip, stdin=text).errors
