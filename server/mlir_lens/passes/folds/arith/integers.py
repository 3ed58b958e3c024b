"""Integer arithmetic: the identities first, then constants."""

from mlir_lens.analysis import integer_operations as operations
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Attribute, Operation, Value
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import (
    computed,
    computed_on_integers,
    constant_of_type,
    decided_by_right,
    is_splat,
    made_by,
    width_of,
)

dialect = Dialect("arith")

OPERATIONS = {twins.arith: twins.compute for twins in operations.TWINS.values()}
_RIGHT_IDENTITIES = {
    **{f"arith.{name}": 0 for name in ("addi", "ori", "xori", "shli", "shrsi", "shrui")},
    **{f"arith.{name}": 1 for name in ("muli", "divsi", "divui", "ceildivsi", "ceildivui", "floordivsi")},
    "arith.andi": -1,
}
_RIGHT_ABSORBERS = {"arith.muli": 0, "arith.andi": 0, "arith.ori": -1}


def _on_constants(op: Operation) -> Attribute | None:
    return computed(op, lambda left, right: OPERATIONS[op.name](left, right, width_of(op.result.type)))


def _zero(like: Value) -> Attribute | None:
    return constant_of_type(like.type, [0])


def _other_operand(op: Operation | None, known: Value) -> Value | None:
    if op is None or known not in op.operands:
        return None
    return op.operands[0] if op.operands[1] is known else op.operands[1]


def _all_ones_of_complement(op: Operation) -> Value | None:
    """The constant in `x op (x ^ -1)`, either way round."""
    for plain, other in (op.operands, op.operands[::-1]):
        inner = made_by(other, "arith.xori")
        if inner and inner.operands[0] is plain and is_splat(inner.operands[1], -1):
            return inner.operands[1]
    return None


@dialect.implements(Fold, *_RIGHT_IDENTITIES)
def identity(op: Operation) -> Folded:
    """It is tried before the folds below."""
    return decided_by_right(op, _RIGHT_IDENTITIES, _RIGHT_ABSORBERS)


dialect.implements(Fold, "arith.muli", "arith.shli", "arith.shrsi", "arith.shrui")(_on_constants)


@dialect.implements(Fold, "arith.addi")
def add(op: Operation) -> Folded:
    left, right = op.operands
    for difference, added in ((left, right), (right, left)):
        if (inner := made_by(difference, "arith.subi")) and inner.operands[1] is added:
            return inner.operands[0]
    return _on_constants(op)


@dialect.implements(Fold, "arith.subi")
def subtract(op: Operation) -> Folded:
    left, right = op.operands
    if left is right and (zero := _zero(left)):
        return zero
    if is_splat(right, 0):
        return left
    return _other_operand(made_by(left, "arith.addi"), right) or _on_constants(op)


@dialect.implements(Fold, "arith.divsi", "arith.divui")
def divide(op: Operation) -> Folded:
    left, right = op.operands
    product, no_wrap = made_by(left, "arith.muli"), "nsw" if op.name == "arith.divsi" else "nuw"
    is_exact = product and no_wrap in (product.enum("overflowFlags") or "")
    return (_other_operand(product, right) if is_exact else None) or _on_constants(op)


@dialect.implements(Fold, "arith.ceildivsi", "arith.ceildivui", "arith.floordivsi")
def divide_and_round(op: Operation) -> Folded:
    left = op.operands[0]
    # mlir-opt rounds a signed quotient up by way of magnitudes, and the least integer has none.
    has_least = any(is_splat(operand, (1 << width_of(left.type)) // 2) for operand in op.operands)
    return None if op.name == "arith.ceildivsi" and has_least and not is_splat(left, 0) else _on_constants(op)


@dialect.implements(Fold, "arith.remsi", "arith.remui")
def remainder(op: Operation) -> Folded:
    return _zero(op.result) if is_splat(op.operands[1], 1) else _on_constants(op)


@dialect.implements(Fold, "arith.andi")
def bitwise_and(op: Operation) -> Folded:
    left, right = op.operands
    if _all_ones_of_complement(op):
        return _zero(op.result)
    for masked, mask in ((left, right), (right, left)):
        if _other_operand(made_by(masked, "arith.andi"), mask):
            return masked
    return _on_constants(op)


@dialect.implements(Fold, "arith.ori")
def bitwise_or(op: Operation) -> Folded:
    return _all_ones_of_complement(op) or _on_constants(op)


@dialect.implements(Fold, "arith.xori")
def bitwise_xor(op: Operation) -> Folded:
    left, right = op.operands
    if left is right:
        return _zero(left)
    return (
        _other_operand(made_by(left, "arith.xori"), right)
        or _other_operand(made_by(right, "arith.xori"), left)
        or _on_constants(op)
    )


@dialect.implements(Fold, "arith.maxsi", "arith.maxui", "arith.minsi", "arith.minui")
def extremum(op: Operation) -> Folded:
    left, right = op.operands
    lowest = (1 << width_of(left.type)) // 2 if OPERATIONS[op.name].is_signed else 0
    highest = lowest - 1
    winner, loser = (highest, lowest) if op.name.startswith("arith.max") else (lowest, highest)
    if left is right or is_splat(right, winner):
        return right
    return left if is_splat(right, loser) else _on_constants(op)


def _both(first: Value | Attribute | None, second: Value | Attribute | None) -> Folded:
    return (first, second) if first and second else None


@dialect.implements(Fold, "arith.addui_extended")
def add_with_carry(op: Operation) -> Folded:
    left, right = op.operands
    if is_splat(right, 0):
        return _both(left, _zero(op.results[1]))
    width = width_of(left.type)
    return _both(
        computed(op, lambda left, right: left + right),
        computed_on_integers(op, lambda left, right: left + right >> width, is_signed=False, result=1),
    )


@dialect.implements(Fold, "arith.mulsi_extended", "arith.mului_extended")
def multiply_wide(op: Operation) -> Folded:
    left, right = op.operands
    is_signed, width = op.name == "arith.mulsi_extended", width_of(left.type)
    if is_splat(right, 0):
        return _both(_zero(left), _zero(left))
    if not is_signed and is_splat(right, 1):
        return _both(left, _zero(left))
    return _both(
        computed(op, lambda left, right: left * right),
        computed_on_integers(op, lambda left, right: left * right >> width, is_signed=is_signed, result=1),
    )
