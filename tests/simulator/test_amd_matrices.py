"""MFMA and WMMA give NumPy's products, before and after they are lowered."""

import numpy as np
import pytest

from mlir_lens.analysis.fragments import fragments_of
from tests.simulator.programs import differences, fault, kernel, read, results, simulate
from tests.simulator.test_amd_buffers import on
from tests.support import mlir_opt


def vector(count, element):
    return f"vector<{count}x{element}>" if count > 1 else element


def product_kernel(op, length, a, b, count, sum, lanes=64):
    """Each thread has its registers in a row of each buffer. The factors are converted, as their types may be small."""
    wide = "i32" if sum == "i32" else "f64" if sum == "f64" else "f32"
    lines = []
    for name, size, element in (("a", length, a), ("b", length, b), ("c", count, sum)):
        source, held = f"memref<{lanes}x{size}x{wide}>", vector(size, wide)
        load = (
            f"vector.load %{name}s[%t, %c0] : {source}, {held}"
            if size > 1
            else f"memref.load %{name}s[%t, %c0] : {source}"
        )
        cast = f"arith.trunc{wide[0]} %{name}_wide : {held} to {vector(size, element)}"
        lines.append(f"%{name} = {load}" if element == wide else f"%{name}_wide = {load}\n%{name} = {cast}")
    target = f"memref<{lanes}x{count}x{sum}>"
    lines.append(f"%d = {op} : {vector(length, a)}, {vector(length, b)}, {vector(count, sum)}")
    store = f"vector.store %d, %ds[%t, %c0] : {target}, {vector(count, sum)}"
    lines.append(store if count > 1 else f"memref.store %d, %ds[%t, %c0] : {target}")
    factors = f"memref<{lanes}x{length}x{wide}>"
    parameters = f"%as: {factors}, %bs: {factors}, %cs: memref<{lanes}x{count}x{wide}>, %ds: {target}"
    return kernel(parameters, "\n".join(lines), block=lanes)


def mfma(size, depth, blocks, a, sum, b=None, flags="", blgp="none"):
    attributes = ", ".join(filter(None, [f"blocks = {blocks} : i32", flags]))
    op = f"amdgpu.mfma {size}x{size}x{depth} %a * %b + %c {{{attributes}}} blgp = {blgp}"
    return product_kernel(op, size * depth * blocks // 64, a, b or a, size * size * blocks // 64, sum)


def wmma(lanes, length, a, count, sum, depth=16, flags="", b=None):
    op = f"amdgpu.wmma 16x16x{depth} %a * %b + %c {{{flags}}}"
    return product_kernel(op, length, a, b or a, count, sum, lanes)


def fragments_in(text):
    (op,) = (op for op in read(text).function.walk() if op.name.endswith(("mfma", "wmma")))
    return list(fragments_of(op).values())


def registers(fragment, matrix):
    return [[0 if place is None else matrix[place].item() for place in lane] for lane in fragment.places]


def multiplied(text, chip, matrices=None):
    """A, B, C and D. The lanes hold them as hover says."""
    *inputs, result = fragments_in(text)
    generator = np.random.default_rng(1)
    matrices = matrices or [generator.integers(-2, 3, each.shape) for each in inputs]
    arguments = [*map(registers, inputs, matrices), "zeros"]
    held = results(text, *arguments, chip=chip, keeps_undefined=True)[3]
    assert held.is_undefined.tolist() == [[place is None for place in lane] for lane in result.places]
    assert not differences(text, *arguments, variants=on(chip))
    found = np.full(result.shape, np.nan)
    for places, row in zip(result.places, held.values, strict=True):
        for place, value in zip(places, row, strict=True):
            if place:
                found[place] = value
    return *matrices, found


WAVE64 = " +wavefrontsize64"
FORMS = {
    "f32 in blocks": ("gfx908", mfma(32, 1, 2, "f32", "f32")),
    "f16 in blocks": ("gfx908", mfma(4, 4, 16, "f16", "f32")),
    "i8 in blocks": ("gfx908", mfma(16, 4, 4, "i8", "i32")),
    "two bf16": ("gfx908", mfma(32, 4, 1, "bf16", "f32")),
    "four bf16": ("gfx90a", mfma(16, 16, 1, "bf16", "f32")),
    "f64": ("gfx90a", mfma(16, 4, 1, "f64", "f64")),
    "f64 in blocks": ("gfx90a", mfma(4, 4, 4, "f64", "f64")),
    "eight i8": ("gfx942", mfma(32, 16, 1, "i8", "i32")),
    "eight bf16": ("gfx950", mfma(32, 16, 1, "bf16", "f32")),
    "gfx11": ("gfx1100", wmma(32, 16, "bf16", 8, "f32")),
    "gfx11 high halves": ("gfx1100", wmma(32, 16, "f16", 16, "f16", flags="subwordOffset = 1 : i32")),
    "gfx11 wave64": ("gfx1100" + WAVE64, wmma(64, 16, "f16", 8, "f16")),
    "gfx11 i4": ("gfx1100", wmma(32, 16, "i4", 8, "i32")),
    "gfx12": ("gfx1200", wmma(32, 8, "bf16", 8, "bf16")),
    "gfx12 wave64": ("gfx1200" + WAVE64, wmma(64, 4, "i8", 4, "i32")),
    "gfx12 deep i4": ("gfx1201", wmma(32, 16, "i4", 8, "i32", depth=32)),
}


@pytest.mark.parametrize("form", FORMS)
def test_products(form):
    chip, text = FORMS[form]
    a, b, c, d = multiplied(text, chip)
    assert (d == a @ b + c).all()


@pytest.mark.parametrize(
    ("chip", "op", "length", "a", "b", "count"),
    [
        ("gfx942", "mfma 16x16x32 %a * %b + %c blgp = none", 8, "f8E4M3FNUZ", "f8E5M2FNUZ", 4),
        ("gfx950", "mfma 32x32x16 %a * %b + %c blgp = none", 8, "f8E5M2", "f8E4M3FN", 16),
        ("gfx950", "mfma 16x16x128 %a * %b + %c blgp = none", 32, "f8E4M3FN", "f8E5M2", 4),
        ("gfx1200" + WAVE64, "wmma 16x16x16 %a * %b + %c", 4, "f8E4M3FN", "f8E5M2", 4),
    ],
)
def test_8_bit_floats_are_those_of_the_chip(chip, op, length, a, b, count):
    types = [f"vector<{length}x{a}>", f"vector<{length}x{b}>", f"vector<{count}xf32>"]
    body = f"""%a = arith.constant dense<1.5> : {types[0]}
        %b = arith.constant dense<-0.25> : {types[1]}
        %c = arith.constant dense<1.0> : {types[2]}
        %d = amdgpu.{op} : {", ".join(types)}
        vector.store %d, %out[%t, %c0] : memref<64x{count}xf32>, {types[2]}"""
    text, depth = kernel(f"%out: memref<64x{count}xf32>", body, block=64), int(op.split()[1].split("x")[2])
    assert (simulate(text, "zeros", chip=chip)["out"] == 1 - 0.375 * depth).all()
    assert not differences(text, "zeros", variants=on(chip))


@pytest.mark.parametrize(
    ("blgp", "blocks_of_b"),
    [("bcast_first_32", [0, 1, 0, 1]), ("bcast_second_32", [2, 3, 2, 3]), ("rotate_16_right", [1, 2, 3, 0]),
     ("bcast_third_16", [2] * 4)],
)  # fmt: skip
def test_blocks_share_their_factors(blgp, blocks_of_b):
    a, b, c, d = multiplied(mfma(16, 1, 4, "f32", "f32", flags="cbsz = 1 : i32, abid = 1 : i32", blgp=blgp), "gfx942")
    assert (d == a[[1, 1, 3, 3]] @ b[blocks_of_b] + c).all()


def test_doubles_are_negated():
    a, b, c, d = multiplied(mfma(16, 4, 1, "f64", "f64", flags="negateA, negateC"), "gfx942")
    assert (d == -a @ b - c).all()


def test_xf32_has_ten_bits_of_fraction():
    matrices = [np.full((16, 8), 1 + 2**-10 + 2**-12), np.ones((8, 16)), np.zeros((16, 16))]
    assert (multiplied(mfma(16, 8, 1, "f32", "f32", flags="reducePrecision"), "gfx942", matrices)[3] == 8 + 2**-7).all()


@pytest.mark.parametrize(
    ("flags", "start", "total"),
    [("", 0, 32), ("unsignedA", 0, -255 * 32), ("unsignedA, unsignedB", 0, 255 * 254 * 16),
     ("", 2**31 - 1, -(2**31) + 31), ("clamp", 2**31 - 1, 2**31 - 1), ("unsignedA, clamp", -(2**31), -(2**31))],
)  # fmt: skip
def test_integer_signs_and_clamping(flags, start, total):
    matrices = [np.full((16, 16), each) for each in (-1, -2, start)]
    assert (multiplied(wmma(32, 16, "i8", 8, "i32", flags=flags), "gfx1100", matrices)[3] == total).all()


def test_the_halves_of_a_gfx11_wave_must_hold_the_same_factors():
    message, _, note = fault(wmma(32, 16, "f16", 8, "f32"), "random:1", "zeros", "zeros", "zeros", chip="gfx1100")
    assert "undefined" in message
    assert "amdgpu.wmma" in note


@pytest.mark.parametrize(
    ("chip", "text", "reason"),
    [
        ("gfx1100", mfma(16, 16, 1, "f16", "f32"), "for chips such as gfx942, and not for gfx1100"),
        ("gfx1200", wmma(32, 16, "f16", 8, "f32"), "for chips such as gfx1100"),
        ("gfx1100", wmma(64, 16, "f16", 4, "f32"), "for waves of 64 lanes, and this run's subgroups have 32"),
        ("gfx1250", wmma(32, 16, "f16", 8, "f32", depth=32), "not those of gfx1250"),
        ("gfx942", mfma(16, 16, 1, "f16", "f32", flags="cbsz = 1 : i32"), "of which it has 1"),
        ("gfx942", mfma(16, 8, 1, "f32", "f32"), "no instruction has this shape at this precision"),
    ],
    ids=range(6),
)
def test_what_is_not_known_is_refused(chip, text, reason):
    assert reason in fault(text, *["zeros"] * 4, chip=chip)[0]


@pytest.mark.parametrize("form", ["i8 in blocks", "gfx11 i4"])
def test_the_lowering_of_mlir_opt_gives_the_same(form):
    chip, text = FORMS[form]
    a, b, c, d = (fragments := fragments_in(text))
    matrices = [np.random.default_rng(at).integers(-8, 8, each.shape) for at, each in enumerate((a, b, c))]
    types = [f"@{each.lanes}x{each.positions}xi32" for each in fragments]
    held = [*(str(registers(*each)) for each in zip((a, b, c), matrices, strict=True)), "zeros"]
    lowered = mlir_opt(f"--convert-gpu-to-rocdl=chipset={chip}", stdin=text).checked()
    found = results(lowered, *map("".join, zip(held, types, strict=True)), chip=chip)[3]
    assert found.values.tolist() == registers(d, matrices[0] @ matrices[1] + matrices[2])
