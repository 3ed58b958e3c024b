"""The folds of the index dialect. Its width is not known yet, so a fold must hold with 32 bits and with 64."""

from mlir_lens import ir
from mlir_lens.analysis import integer_operations as operations
from mlir_lens.analysis.integer_operations import signed, unsigned
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.folding import ConstantMaker, Fold, Folded
from mlir_lens.passes.folds.constants import is_splat, made_by, splat_of, width_of

dialect = Dialect("index")

_NARROW, _WIDE = 32, 64
_OPERATIONS = {twins.index_op: twins.compute for twins in operations.TWINS.values()}
_RIGHT_IDENTITIES = {"index.add": 0, "index.sub": 0, "index.mul": 1}


@dialect.implements(ConstantMaker, "index")
def index_constant(build: Builder, value: Attribute, type: Type) -> Value | None:
    name = {ir.INDEX: "index.constant", ir.I1: "index.bool.constant"}.get(type)
    return build.value(name, type, value=value) if name and ir.type_of(value) is type else None


def on_constants(name: str, *operands: Value) -> Attribute | None:
    left, right = map(splat_of, operands)
    if left is None or right is None:
        return None
    narrow, wide = (_OPERATIONS[name](left, right, width) for width in (_NARROW, _WIDE))
    if narrow is None or wide is None or unsigned(wide - narrow, _NARROW):
        return None
    return ir.IntegerAttr(wide, ir.INDEX)


@dialect.implements(Fold, *_OPERATIONS)
def arithmetic(op: Operation) -> Folded:
    if number := on_constants(op.name, *op.operands):
        return number
    right = splat_of(op.operands[1])
    if right is not None and right == _RIGHT_IDENTITIES.get(op.name):
        return op.operands[0]
    return op.operands[1] if op.name == "index.mul" and is_splat(op.operands[1], 0) else None


@dialect.implements(Fold, "index.casts", "index.castu")
def cast(op: Operation) -> Folded:
    source, type = op.operands[0], op.result.type
    if (number := splat_of(source)) is None:
        return None
    read = signed if op.name == "index.casts" else unsigned
    widths = (_NARROW, _WIDE) if source.type is ir.INDEX else (width_of(source.type),)
    results = {ir.IntegerAttr(read(number, width), type) for width in widths}
    return results.pop() if len(results) == 1 else None


def _range_of(value: Value, width: int, is_signed: bool) -> tuple[int, int] | None:
    """The least and the greatest that a constant, or a minimum or maximum with one, can be."""
    read = signed if is_signed else unsigned
    if (number := splat_of(value)) is not None:
        return read(number, width), read(number, width)
    clamp = made_by(value, "index.mins", "index.minu", "index.maxs", "index.maxu")
    if clamp is None or (bound := splat_of(clamp.operands[1])) is None:
        return None
    lowest = 1 << width - 1 if clamp.name.endswith("s") else 0
    low, high = (lowest, bound) if clamp.name.startswith("index.min") else (bound, lowest - 1)
    if read(low, width) <= read(high, width):
        return read(low, width), read(high, width)
    lowest = -(1 << width - 1) if is_signed else 0
    return lowest, lowest + (1 << width) - 1


def _verdict(predicate: str, left: Value, right: int, width: int) -> bool | None:
    compare = operations.comparison(predicate)
    ends = _range_of(left, width, compare.is_signed)
    if ends is None or (predicate in ("eq", "ne") and ends[0] < unsigned(right, width) < ends[1]):
        return None
    at_least, at_most = (bool(compare(end, right, width)) for end in ends)
    return at_least if at_least == at_most else None


@dialect.implements(Fold, "index.cmp")
def compare(op: Operation) -> Folded:
    (left, right), predicate = op.operands, op.enum("pred") or ""
    if (number := splat_of(right)) is not None:
        narrow, wide = (_verdict(predicate, left, number, width) for width in (_NARROW, _WIDE))
        if wide is not None and narrow == wide:
            return ir.IntegerAttr(wide, ir.I1)
    return ir.IntegerAttr(operations.holds_for_equals(predicate), ir.I1) if left is right else None
