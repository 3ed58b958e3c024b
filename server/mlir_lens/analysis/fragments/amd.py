"""The lane layouts of AMD's MFMA and WMMA instructions, for the amdgpu and rocdl dialects."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.fragments import Fragment, Fragments, Place
from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.dialects.amdgpu.matrix_ops import length_of
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.targets import DEFAULT_CHIPS, Chip, Vendor

dialect = Dialect("amdgpu")

MFMA_NAME = re.compile(r"rocdl\.mfma\.[fi]\d+\.(\d+)x\d+x(\d+)\.?x?(b?f16|f32|f64|i8|fp8|bf8)(?:\.(fp8|bf8)|\.1k)?")
WMMA_NAME = re.compile(r"rocdl\.wmma\.(b?f16|f32|i32)\.16x16x(\d+)\.(b?f16|f32|iu[48]|fp8|bf8)(?:_(fp8|bf8))?")
_CDNA_LANES = 64
_WMMA_SIZE = 16
_MFMA_LENGTHS = {"f64": (1,), "f32": (1, 2), "f16": (4, 8), "bf16": (2, 4, 8), "i8": (4, 8, 16)}
"""How many elements of a factor a lane can hold. Other floats come in eights or in 32s."""


class UnknownLayout(Exception):
    """The argument is the reason."""


class Product(NamedTuple):
    a: Fragment
    b: Fragment
    c: Fragment
    d: Fragment
    generation: int
    """The major version of the chips that have it."""


def byte_float(name: str, chip: Chip) -> Type:
    """What an instruction means by `fp8` or `bf8` on that chip."""
    if (9, 4) <= chip.version < (9, 5):
        return ir.FloatType("f8E4M3FNUZ" if name == "fp8" else "f8E5M2FNUZ")
    return ir.FloatType("f8E4M3FN" if name == "fp8" else "f8E5M2")


def _bits_in(value: Value) -> int:
    element = ir.element_of(value.type)
    return length_of(value) * ir.bit_width(element) if isinstance(element, ir.IntegerType | ir.FloatType) else 0


def _is_mfma(size: int, depth: int, blocks: int, a: Type, b: Type, sum: Type) -> bool:
    length, rest = divmod(size * depth * blocks, _CDNA_LANES)
    if a is ir.F64:
        return sum is ir.F64 and (size, depth, blocks) in ((16, 4, 1), (4, 4, 4))
    is_batch = size * blocks == _CDNA_LANES and length * ir.bit_width(a) <= (64 if ir.bit_width(a) == 16 else 32)
    return (
        sum is (ir.I32 if a is ir.I8 else ir.F32)
        and (is_batch or (blocks == 1 and size in (16, 32)))
        and not rest
        and length in _MFMA_LENGTHS.get(str(a), (8, 32))
    )


@cache
def mfma(size: int, depth: int, blocks: int, a: Type, b: Type, sum: Type) -> Product:
    """Of `blocks` products, whose results are squares of that size."""
    if not _is_mfma(size, depth, blocks, a, b, sum):
        raise UnknownLayout(f"no instruction adds {blocks} {size}x{size}x{depth} products of {a!r} to {sum!r}")
    if 8 in (ir.bit_width(a), ir.bit_width(b)) and ir.bit_width(a) != ir.bit_width(b):
        raise UnknownLayout("it does not know which elements meet where only one factor has 8 bits")
    length, stack = size * depth * blocks // _CDNA_LANES, (blocks,) if blocks > 1 else ()

    def in_a(lane: int, at: int) -> Place:
        run, block = divmod(lane // size, blocks)
        return (block, lane % size, run * length + at)[-len(stack) - 2 :]

    def in_b(lane: int, at: int) -> Place:
        *block, column, step = in_a(lane, at)
        return (*block, step, column)

    def in_sum(lane: int, at: int) -> Place:
        """Runs of rows go round the groups of `size` lanes, and on through the blocks."""
        height, groups = 1 if sum is ir.F64 else 4, _CDNA_LANES // size
        block, row = divmod((at // height * groups + lane // size) * height + at % height, size)
        if sum is ir.F64 and stack:
            block, row = row, block
        return (block, row, lane % size)[-len(stack) - 2 :]

    square, count = (*stack, size, size), size * size * blocks // _CDNA_LANES
    return Product(
        Fragment("A", (*stack, size, depth), a, _CDNA_LANES, length, in_a),
        Fragment("B", (*stack, depth, size), b, _CDNA_LANES, length, in_b),
        Fragment("C", square, sum, _CDNA_LANES, count, in_sum),
        Fragment("D", square, sum, _CDNA_LANES, count, in_sum),
        generation=9,
    )


@cache
def _wmma(depth: int, length: int, count: int, half: int, a: Type, b: Type, sum: Type) -> Product:
    """A lane has `length` elements of each factor, and room for `count` of the sum. These tell chip and wave."""
    size, width = _WMMA_SIZE, ir.bit_width(a)
    if width > 16 or depth not in ((16, 32) if width == 4 else (16,)):
        raise UnknownLayout("it has the WMMA instructions of gfx11, gfx1200 and gfx1201, and not those of gfx1250")
    is_gfx11 = length == depth == size
    step = 32 // ir.bit_width(sum) if is_gfx11 else 1
    lanes = size * size * step // count
    sums = (ir.I32,) if isinstance(a, ir.IntegerType) else (ir.F32, a)
    is_spread = is_gfx11 or (length * lanes == size * depth and length * width >= 32 and not half)
    if lanes not in (32, 64) or not is_spread or sum not in sums or (is_gfx11 and width == 8 and sum is ir.F32):
        raise UnknownLayout(f"it knows no instruction whose lanes add {length} of {a!r} to {count} of {sum!r}")

    def in_a(lane: int, at: int) -> Place:
        return lane % size, at if is_gfx11 else lane // size * length + at

    def in_sum(lane: int, at: int) -> Place | None:
        group, column = divmod(lane, size)
        if not is_gfx11:
            return group % 2 * 8 + group // 2 * 4 + at, column
        return (at // step * (lanes // size) + group, column) if at % step == half % step else None

    return Product(
        Fragment("A", (size, depth), a, lanes, length, in_a),
        Fragment("B", (depth, size), b, lanes, length, lambda lane, at: in_a(lane, at)[::-1]),
        Fragment("C", (size, size), sum, lanes, count, in_sum),
        Fragment("D", (size, size), sum, lanes, count, in_sum),
        generation=11 if is_gfx11 else 12,
    )


def _number(op: Operation, name: str, default: int = 0) -> int:
    found = op.optional_attr(name, ir.IntegerAttr)
    return abs(found.value) if found else default


def _of_amdgpu(op: Operation) -> Product:
    a, b, sum = map(ir.element_of, op.operand_types)
    if op.name == "amdgpu.mfma":
        size, depth, blocks = op.integer("m"), op.integer("k"), _number(op, "blocks", 1)
        is_reduced = a is ir.F32 and length_of(op.operands[0]) == 2
        if size != op.integer("n") or (a is ir.F32 and is_reduced != ("reducePrecision" in op.attributes)):
            raise UnknownLayout("no instruction has this shape at this precision")
        a, b = (ir.I8 if isinstance(each, ir.IntegerType) else each for each in (a, b))
        return mfma(size, depth, blocks, a, b, sum)
    if "k" not in op.attributes and ir.bit_width(a) == 4:
        raise UnknownLayout("its depth depends on the chip")
    a, b = (
        ir.IntegerType(each.width, each.sign or ("u" if f"unsigned{side}" in op.attributes else "s"))
        if isinstance(each, ir.IntegerType)
        else each
        for side, each in (("A", a), ("B", b))
    )
    lengths = length_of(op.operands[0]), length_of(op.result)
    return _wmma(_number(op, "k", _WMMA_SIZE), *lengths, _number(op, "subwordOffset"), a, b, sum)


def _element(name: str, chip: Chip, *, is_signed: bool = True) -> Type:
    if name in ("fp8", "bf8"):
        return byte_float(name, chip)
    if name.startswith("iu"):
        return ir.IntegerType(int(name[2:]), "s" if is_signed else "u")
    return ir.IntegerType(int(name[1:])) if name.startswith("i") else ir.FloatType(name)


def _of_rocdl(op: Operation, chip: Chip) -> Product:
    if len(op.operands) < 3 or op.operands[2].type is not op.result.type or not _bits_in(op.result):
        raise UnknownLayout("its operands are not two factors and a sum")
    if named := MFMA_NAME.fullmatch(op.name):
        size, sum = int(named[1]), _element(op.name.split(".")[2], chip)
        blocks = _bits_in(op.result) * _CDNA_LANES // (size * size * ir.bit_width(sum))
        a, b = _element(named[3], chip), _element(named[4] or named[3], chip)
        return mfma(size, int(named[2]), blocks, a, b, sum)
    if (named := WMMA_NAME.fullmatch(op.name)) and len(op.operands) == 3:
        a, b = (
            _element(name, chip, is_signed=bool(_number(op, f"sign{side}")))
            for side, name in (("A", named[3]), ("B", named[4] or named[3]))
        )
        sum = _element(named[1], chip)
        length, count = _bits_in(op.operands[0]) // ir.bit_width(a), _bits_in(op.result) // ir.bit_width(sum)
        return _wmma(int(named[2]), length, max(count, 1), _number(op, "opsel"), a, b, sum)
    raise UnknownLayout("it does not know this form")


def product_of(op: Operation, chip: Chip) -> Product:
    """The chip decides only what rocdl's 8-bit floats are. Raises `UnknownLayout`."""
    return _of_amdgpu(op) if op.kind.dialect == "amdgpu" else _of_rocdl(op, chip)


@dialect.implements(Fragments, "amdgpu.mfma", "amdgpu.wmma", MFMA_NAME, WMMA_NAME)
def fragments(op: Operation) -> Mapping[str, Fragment]:
    chip = next(iter(targets_at(op, ChipChoice(), Vendor.AMD).chips), DEFAULT_CHIPS[Vendor.AMD])
    try:
        product = product_of(op, chip)
    except UnknownLayout:
        return {}
    names = list(op.kind.operands.index)
    if len(names) == 1:
        names = [f"{names[0]}[{at}]" for at in range(3)]
    return dict(zip([*names[:3], *op.kind.results.index], product[:4], strict=True))
