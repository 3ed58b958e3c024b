"""The folds of the spirv dialect."""

from mlir_lens import ir
from mlir_lens.analysis import integer_operations as operations
from mlir_lens.analysis.integer_operations import unsigned
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.spirv import types
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.folding import ConstantMaker, Fold, Folded
from mlir_lens.passes.folds.constants import (
    attribute_of,
    computed,
    constant_of_type,
    decided_by_right,
    is_splat,
    made_by,
    numbers_of,
    scalar_of,
    splat_of,
    width_of,
)
from mlir_lens.passes.folds.llvm import chain_of_casts

dialect = Dialect("spirv")


def _remainder(left: int, right: int, width: int) -> int | None:
    has_quotient = operations.SIGNED_DIVIDE(left, right, width) is not None
    return operations.SIGNED_REMAINDER(left, right, width) if has_quotient else None


def _modulo(left: int, right: int, width: int) -> int | None:
    """With the sign of the divisor."""
    quotient = operations.SIGNED_FLOOR_DIVIDE(left, right, width)
    return None if quotient is None else left - right * quotient


INTEGER_PREDICATES = operations.SPIRV_PREDICATES | {"spirv.LogicalEqual": "eq", "spirv.LogicalNotEqual": "ne"}
_OPERATIONS = {
    **{twins.spirv: twins.compute for twins in operations.TWINS.values() if twins.spirv},
    "spirv.SMod": operations.IntegerOperation(True, _modulo),
    "spirv.SRem": operations.IntegerOperation(True, _remainder),
    **{name: operations.comparison(predicate) for name, predicate in INTEGER_PREDICATES.items()},
}
_RIGHT_IDENTITIES = {
    **dict.fromkeys(("spirv.IAdd", "spirv.BitwiseOr", "spirv.BitwiseXor"), 0),
    **dict.fromkeys(("spirv.LogicalOr", "spirv.LogicalNotEqual"), 0),
    **dict.fromkeys(("spirv.ShiftLeftLogical", "spirv.ShiftRightArithmetic", "spirv.ShiftRightLogical"), 0),
    **dict.fromkeys(("spirv.IMul", "spirv.SDiv", "spirv.UDiv", "spirv.LogicalAnd"), 1),
    "spirv.BitwiseAnd": -1,
}
_RIGHT_ABSORBERS = {
    **dict.fromkeys(("spirv.IMul", "spirv.BitwiseAnd", "spirv.LogicalAnd"), 0),
    **dict.fromkeys(("spirv.BitwiseOr", "spirv.LogicalOr"), -1),
}
_REMAINDERS = ("spirv.SMod", "spirv.SRem", "spirv.UMod")


@dialect.implements(ConstantMaker, "spirv")
def spirv_constant(build: Builder, value: Attribute, type: Type) -> Value | None:
    if ir.is_dialect_attr(value, "ub.poison"):
        return build.value("ub.poison", type, value=value)
    fits = ir.type_of(value) is type or (isinstance(value, ir.ArrayAttr) and isinstance(type, types.ArrayType))
    return build.value("spirv.Constant", type, value=value) if fits else None


def _of_type(type: Type, number: int) -> Attribute | None:
    return constant_of_type(type, [number]) if isinstance(type, ir.IntegerType | ir.VectorType) else None


def _computed(op: Operation, compute: operations.IntegerOperation) -> Attribute | None:
    """Operands may differ in their sign, and a shift's in their width. MLIR then does not fold."""
    type = op.operands[0].type
    if len(set(op.operand_types)) > 1 or not types.is_scalar(ir.element_of(type)):
        return None
    return computed(op, lambda *numbers: compute(numbers[0], numbers[-1], width_of(type)))


@dialect.implements(Fold, *_OPERATIONS, "spirv.LogicalAnd", "spirv.LogicalOr")
def binary(op: Operation) -> Folded:
    (left, right), name = op.operands, op.name
    if operand := decided_by_right(op, _RIGHT_IDENTITIES, _RIGHT_ABSORBERS):
        return operand
    if name in _REMAINDERS and is_splat(right, 1):
        return _of_type(op.result.type, 0)
    if left is right and name in INTEGER_PREDICATES:
        return _of_type(op.result.type, int(operations.holds_for_equals(INTEGER_PREDICATES[name])))
    if left is right and name in ("spirv.ISub", "spirv.BitwiseXor"):
        return _of_type(op.result.type, 0)
    if left is right and name in ("spirv.BitwiseAnd", "spirv.BitwiseOr"):
        return left
    if name == "spirv.BitwiseAnd" and _keeps_every_bit(right, of=left):
        return left
    return _computed(op, _OPERATIONS[name]) if name in _OPERATIONS else None


def _keeps_every_bit(mask: Value, *, of: Value) -> bool:
    """Whether the mask covers all that a zero-extended value had."""
    extension, bits = made_by(of, "spirv.UConvert"), splat_of(mask)
    return bool(extension and bits is not None and not unsigned(~bits, width_of(extension.operands[0].type)))


@dialect.implements(Fold, "spirv.SNegate", "spirv.Not", "spirv.LogicalNot")
def negation(op: Operation) -> Folded:
    if inner := made_by(op.operands[0], op.name):
        return inner.operands[0]
    is_arithmetic = op.name == "spirv.SNegate"
    return _computed(op, operations.IntegerOperation(False, lambda value, *_: -value if is_arithmetic else ~value))


@dialect.implements(Fold, "spirv.Select")
def selection(op: Operation) -> Folded:
    condition, if_true, if_false = op.operands
    if if_true is if_false:
        return if_true
    if (holds := splat_of(condition)) is not None:
        return if_true if holds else if_false
    return computed(op, lambda holds, one, other: one if holds else other) if numbers_of(condition) else None


dialect.implements(Fold, "spirv.Bitcast")(chain_of_casts)


@dialect.implements(Fold, "spirv.CompositeExtract")
def part(op: Operation) -> Folded:
    composite, path = op.operands[0], integer_items(op.attributes["indices"])
    while insertion := made_by(composite, "spirv.CompositeInsert"):
        if (written := integer_items(insertion.attributes["indices"])) == path:
            return insertion.operand("object")
        if written[: len(path)] == path[: len(written)]:
            return None
        composite = insertion.operand("composite")
    whole = made_by(composite, "spirv.CompositeConstruct")
    if whole and len(path) == 1 and len(whole.operands) == types.part_count(composite.type):
        return whole.operands[path[0]]
    return _part_of_constant(attribute_of(op.operands[0]), path)


def _part_of_constant(value: Attribute | None, path: list[int]) -> Attribute | None:
    if not path:
        return value
    if isinstance(value, ir.ArrayAttr):
        return _part_of_constant(value.items[path[0]], path[1:])
    if isinstance(value, ir.DenseElementsAttr) and len(path) == value.type.rank == 1:
        return scalar_of(value.type.element, value.values[path[0]])
    return None
