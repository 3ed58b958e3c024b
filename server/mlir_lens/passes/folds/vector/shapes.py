"""The folds of the ops that rearrange a vector."""

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import unsigned
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.vector.types import Extent, extents
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import constant_of_type, made_by, numbers_of, splat_of, width_of
from mlir_lens.passes.folds.traits import source_of_the_same_type
from mlir_lens.passes.folds.vector.parts import shape_of, uniform_constant
from mlir_lens.passes.patterns import updated

dialect = Dialect("vector")
dialect.implements(Fold, "vector.broadcast", "vector.shape_cast", "vector.bitcast")(source_of_the_same_type)


def _take_from(op: Operation, source: Value) -> Folded:
    return source if source.type is op.result.type else updated(op, [source])


def only_adds_leading_ones(cast: Operation) -> bool:
    source, result = extents(cast.operands[0].type), extents(cast.result.type)
    return len(source) <= len(result) and result[len(result) - len(source) :] == source


def keeps_the_order(transpose: Operation) -> bool:
    """Whether it moves only dimensions of size 1."""
    source = extents(transpose.operands[0].type)
    moved = [at for at in transpose.integers("permutation") if source[at] != Extent(1)]
    return moved == sorted(moved)


@dialect.implements(Fold, "vector.broadcast")
def broadcast(op: Operation) -> Folded:
    source = op.operands[0]
    if cast := made_by(source, "vector.shape_cast"):
        before, after = extents(cast.operands[0].type), extents(source.type)
        differs_in_leading_ones = all(old == new for old, new in zip(before[::-1], after[::-1], strict=False))
        if differs_in_leading_ones and len(before) <= len(shape_of(op.result)):
            return _take_from(op, cast.operands[0])
    return uniform_constant(source, op.result.type)


@dialect.implements(Fold, "vector.shape_cast")
def shape_cast(op: Operation) -> Folded:
    source, type = op.operands[0], op.result.type
    earlier = made_by(source, op.name, "vector.transpose")
    if earlier and (earlier.name == op.name or keeps_the_order(earlier)):
        return _take_from(op, earlier.operands[0])
    if (stretch := made_by(source, "vector.broadcast")) and stretch.operands[0].type is type:
        return stretch.operands[0]
    return constant_of_type(type, numbers) if (numbers := numbers_of(source)) else uniform_constant(source, type)


@dialect.implements(Fold, "vector.transpose")
def transpose(op: Operation) -> Folded:
    source = op.operands[0]
    is_same = source.type is op.result.type and keeps_the_order(op)
    return uniform_constant(source, op.result.type) or (source if is_same else None)


@dialect.implements(Fold, "vector.bitcast")
def bitcast(op: Operation) -> Folded:
    source, type = op.operands[0], op.result.type
    if earlier := made_by(source, op.name):
        return _take_from(op, earlier.operands[0])
    elements = ir.element_of(source.type), ir.element_of(type)
    may_widen = elements == (ir.F16, ir.F32) or all(isinstance(each, ir.IntegerType) for each in elements)
    if not may_widen or (bits := splat_of(source)) is None:
        return None
    narrow, wide = map(width_of, elements)
    if wide <= narrow or wide % narrow:
        return None
    return constant_of_type(type, [sum(unsigned(bits, narrow) << shift for shift in range(0, wide, narrow))])
