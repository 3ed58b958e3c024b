"""The folds of the complex dialect."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.folding import ConstantMaker, Fold, Folded
from mlir_lens.passes.folds.arith import arith_constant
from mlir_lens.passes.folds.constants import attribute_of, made_by
from mlir_lens.passes.folds.traits import source_of_the_same_type

dialect = Dialect("complex")

_INVERSES = {
    "complex.neg": "complex.neg",
    "complex.conj": "complex.conj",
    "complex.log": "complex.exp",
    "complex.exp": "complex.log",
}


@dialect.implements(ConstantMaker, "complex")
def complex_constant(build: Builder, value: Attribute, type: Type) -> Value | None:
    if isinstance(value, ir.ArrayAttr) and isinstance(type, ir.ComplexType):
        return build.value("complex.constant", type, value=value)
    return arith_constant(build, value, type)


def _parts_of(value: Value) -> list[float] | None:
    parts = attribute_of(value)
    return [part.value for part in parts if isinstance(part, ir.FloatAttr)] if isinstance(parts, ir.ArrayAttr) else None


@dialect.implements(Fold, "complex.create")
def reassemble(op: Operation) -> Folded:
    real, imaginary = made_by(op.operands[0], "complex.re"), made_by(op.operands[1], "complex.im")
    return real.operands[0] if real and imaginary and real.operands == imaginary.operands else None


@dialect.implements(Fold, "complex.re", "complex.im")
def part(op: Operation) -> Folded:
    at = 0 if op.name == "complex.re" else 1
    if isinstance(parts := attribute_of(op.operands[0]), ir.ArrayAttr):
        return parts.items[at]
    return inner.operands[at] if (inner := made_by(op.operands[0], "complex.create")) else None


@dialect.implements(Fold, *_INVERSES)
def undo(op: Operation) -> Folded:
    return inner.operands[0] if (inner := made_by(op.operands[0], _INVERSES[op.name])) else None


@dialect.implements(Fold, "complex.add")
def add(op: Operation) -> Folded:
    left, right = op.operands
    for difference, added in ((left, right), (right, left)):
        if (inner := made_by(difference, "complex.sub")) and inner.operands[1] is added:
            return inner.operands[0]
    return left if _parts_of(right) == [0, 0] else None


@dialect.implements(Fold, "complex.sub")
def subtract(op: Operation) -> Folded:
    left, right = op.operands
    if (inner := made_by(left, "complex.add")) and inner.operands[1] is right:
        return inner.operands[0]
    return left if _parts_of(right) == [0, 0] else None


@dialect.implements(Fold, "complex.mul", "complex.div")
def by_one(op: Operation) -> Folded:
    return op.operands[0] if _parts_of(op.operands[1]) == [1, 0] else None


dialect.implements(Fold, "complex.bitcast")(source_of_the_same_type)
