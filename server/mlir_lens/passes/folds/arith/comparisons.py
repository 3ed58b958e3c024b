"""Comparisons, and the choices made by them."""

import math

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import RELATIONS, comparison, holds_for_equals
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import (
    computed,
    computed_from_floats,
    constant_of_type,
    float_splat_of,
    is_constant,
    is_poison,
    is_splat,
    made_by,
    width_of,
)
from mlir_lens.passes.patterns import updated
from mlir_lens.syntax.context import OpDefinition

dialect = Dialect("arith")

_MIRRORED = str.maketrans("lg", "gl")


@dialect.implements(Fold, "arith.cmpi")
def compare_integers(op: Operation) -> Folded:
    (left, right), predicate = op.operands, op.enum("predicate") or ""
    if left is right:
        return constant_of_type(op.result.type, [holds_for_equals(predicate)])
    extension = made_by(left, "arith.extsi", "arith.extui")
    if extension and predicate == "ne" and is_splat(right, 0) and width_of(extension.operands[0].type) == 1:
        return extension.operands[0]
    if width_of(left.type) == 1 and predicate in ("eq", "ne") and is_splat(right, predicate == "eq"):
        return left
    if is_constant(left) and not is_constant(right):
        assert isinstance(op.kind, OpDefinition)
        mirrored = op.kind.constraints["predicate"].attribute_from(predicate.translate(_MIRRORED))
        return updated(op, (right, left), predicate=mirrored)
    return computed(op, lambda first, second: comparison(predicate)(first, second, width_of(left.type)))


def _float_comparison(predicate: str, left: float, right: float) -> bool:
    if predicate in ("true", "false"):
        return predicate == "true"
    if math.isnan(left) or math.isnan(right):
        return predicate.startswith("u")
    return predicate == "ord" or (predicate != "uno" and RELATIONS[predicate[1:]](left, right))


@dialect.implements(Fold, "arith.cmpf")
def compare_floats(op: Operation) -> Folded:
    predicate = op.enum("predicate") or ""
    if op.result.type is not ir.I1 or any(map(is_poison, op.operands)):
        return None
    if any(math.isnan(float_splat_of(operand) or 0) for operand in op.operands):
        return ir.IntegerAttr(_float_comparison(predicate, math.nan, math.nan), ir.I1)
    return computed_from_floats(op, lambda left, right: _float_comparison(predicate, left, right))


@dialect.implements(Fold, "arith.select")
def select(op: Operation) -> Folded:
    condition, if_true, if_false = op.operands
    if if_true is if_false or is_splat(condition, 1):
        return if_true
    if is_splat(condition, 0) or is_poison(if_true):
        return if_false
    if is_poison(if_false):
        return if_true
    if op.result.type is ir.I1 and is_splat(if_true, 1) and is_splat(if_false, 0):
        return condition
    test = made_by(condition, "arith.cmpi")
    if test and test.enum("predicate") in ("eq", "ne") and set(test.operands) == {if_true, if_false}:
        return if_true if test.enum("predicate") == "ne" else if_false
    return None if is_poison(condition) else computed(op, lambda holds, first, second: first if holds else second)
