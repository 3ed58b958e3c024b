"""MFMA and WMMA. The amdgpu dialect's ops are these instructions under other names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.fragments import amd
from mlir_lens.ir import Operation
from mlir_lens.passes.folds.constants import is_splat
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import groups, matrices
from mlir_lens.simulator.table import Semantics, SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, rearranged
from mlir_lens.targets import Vendor

dialect = SimulatedDialect("rocdl")
_CHIPS = {9: ("gfx942", (9, 0, 8), (10,)), 11: ("gfx1100", (11,), (12,)), 12: ("gfx1200", (12,), (12, 5))}
"""For each generation of instructions: a chip to suggest, the first version with them, and the first without."""
_SMALL_FORMATS = ("f8E4M3FN", "f8E5M2", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN")
_XF32_BITS = np.uint32(0xFFFFE000)


class Controls(NamedTuple):
    """MFMA's fields `cbsz`, `abid` and `blgp`."""

    group_bits: int = 0
    chosen_block: int = 0
    pattern: int = 0
    negations: int = 0
    """A bit for each of A, B and C."""


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except amd.UnknownLayout as reason:
        raise Unsupported(str(reason)) from None


def _checked(machine: Machine, product: amd.Product) -> amd.Product:
    chip, (example, first, beyond) = machine.run.chip, _CHIPS[product.generation]
    if chip.vendor is Vendor.AMD and not first <= chip.version < beyond:
        raise Unsupported(f"this form is for chips such as {example}, and not for {chip.name}; --target chooses one")
    if (size := groups.subgroup_size(machine)) != product.d.lanes:
        raise Unsupported(f"this form is for waves of {product.d.lanes} lanes, and this run's subgroups have {size}")
    return product


def product_of(op: Operation, machine: Machine) -> amd.Product:
    with _refusing():
        return _checked(machine, amd.product_of(op, machine.run.chip))


def _gathered(op: Operation, machine: Machine, product: amd.Product, held: Sequence[Lanes]) -> list[Lanes]:
    """The two factors and the sum."""
    a, b, c = (matrices.gather(machine, *each) for each in zip(product[:3], held, op.operand_types, strict=False))
    return [matrices.factor(a, product.a.element), matrices.factor(b, product.b.element), c]


def _lanes_for_b(lane: Array, pattern: int) -> Array:
    if pattern == 3:
        return np.asarray(lane + 16)
    return np.asarray(lane % 32 + 32 * (pattern - 1) if pattern < 3 else lane % 16 + 16 * (pattern - 4))


def _check_controls(machine: Machine, product: amd.Product, controls: Controls) -> None:
    blocks = product.a.shape[0] if len(product.a.shape) == 3 else 1
    if not 0 <= controls.group_bits < blocks.bit_length() or not 0 <= controls.chosen_block < 1 << controls.group_bits:
        raise Unsupported(f"cbsz and abid must choose among its blocks, of which it has {blocks}")
    if not 0 <= controls.pattern <= 7:
        raise Unsupported(f"blgp is at most 7, not {controls.pattern}")
    chip, is_plain_f32 = machine.run.chip, product.a.element is ir.F32 and product.a.positions == 1
    is_cdna3_on = chip.vendor is Vendor.AMD and chip.version >= (9, 4)
    if controls.pattern and blocks == 1 and not is_plain_f32 and is_cdna3_on:
        raise Unsupported(f"it does not know what blgp does on {chip.name} to a single block of narrow elements")
    if controls.negations and chip.vendor is Vendor.AMD and not is_cdna3_on:
        raise Unsupported(f"{chip.name} cannot negate the matrices")


def multiply_blocks(
    op: Operation, machine: Machine, product: amd.Product, operands: Sequence[Lanes], controls: Controls
) -> Datum:
    _check_controls(machine, product, controls)
    held = list(operands[:3])
    if controls.pattern:
        sources = groups.position_of(machine, _lanes_for_b(machine.batch.lane, controls.pattern))
        held[1] = groups.taken_from(held[1], sources)
    terms = _gathered(op, machine, product, held)
    if controls.group_bits:
        chosen = np.arange(product.a.shape[0]) & -(1 << controls.group_bits) | controls.chosen_block
        terms[0] = rearranged(lambda data: data[:, chosen], terms[0])
    if product.a.element is ir.F32 and product.a.positions == 2:
        terms[:2] = map(_as_xf32, terms[:2])
    a, b, c = (Lanes(-x.data, x.undefined) if controls.negations >> at & 1 else x for at, x in enumerate(terms))
    total = matrices.multiply_add(machine, a, b, c, product.d.element)
    return matrices.scatter(machine, product.d, total, op.result.type)


def _as_xf32(factor: Lanes) -> Lanes:
    """Only ten bits of the fraction count."""
    cut = (factor.data.astype(np.float32).view(np.uint32) & _XF32_BITS).view(np.float32)
    return Lanes(np.where(np.isnan(factor.data), factor.data, cut), factor.undefined)


@dialect.implements(Semantics, amd.MFMA_NAME)
def mfma(op: Operation, machine: Machine, *operands: Lanes) -> Datum:
    """For `f64`, the last field negates and does not permute."""
    product = product_of(op, machine)
    group_bits, chosen_block, last = (machine.uniform(each, "a control field") for each in operands[3:])
    if product.d.element is not ir.F64:
        return multiply_blocks(op, machine, product, operands, Controls(group_bits, chosen_block, pattern=last))
    if group_bits or chosen_block:
        raise Unsupported("the instructions for 'f64' cannot share a block of A")
    return multiply_blocks(op, machine, product, operands, Controls(negations=last))


@dialect.runs("rocdl.mfma.scale.f32.16x16x128.f8f6f4", "rocdl.mfma.scale.f32.32x32x64.f8f6f4")
def small_float_mfma(op: Operation, machine: Machine, *operands: Lanes) -> Datum:
    """LLVM makes it the instruction without scales where both are the constant 0."""
    if not all(is_splat(scale, 0) for scale in (machine.op.operands[6], machine.op.operands[8])):
        raise Unsupported("it does not know which elements each scale applies to")
    a, b = (ir.FloatType(_SMALL_FORMATS[machine.uniform(each, "a format")]) for each in operands[3:5])
    size, depth = (16, 128) if "16x16" in op.name else (32, 64)
    with _refusing():
        product = _checked(machine, amd.mfma(size, depth, 1, a, b, ir.F32))
    return multiply_blocks(op, machine, product, operands, Controls())


@dialect.implements(Semantics, amd.WMMA_NAME)
def wmma(op: Operation, machine: Machine, *operands: Lanes) -> Datum:
    product = product_of(op, machine)
    a, b, c = _gathered(op, machine, product, operands)
    clamps = op.attributes.get("clamp", ir.FALSE) is not ir.FALSE
    total = matrices.multiply_add(machine, a, b, c, product.d.element, saturates=clamps)
    return matrices.scatter(machine, product.d, total, op.result.type)
