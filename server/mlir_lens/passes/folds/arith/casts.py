"""Casts of constants, and of other casts."""

import math

from mlir_lens.analysis.integer_operations import signed, unsigned
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import FloatType, Operation
from mlir_lens.passes.flags import has_fastmath
from mlir_lens.passes.folding import Fold, Folded
from mlir_lens.passes.folds.constants import (
    computed,
    computed_from_floats,
    computed_on_integers,
    fits_a_double,
    float_type_of,
    made_by,
    width_of,
)
from mlir_lens.passes.patterns import updated

dialect = Dialect("arith")

_DOUBLE_PRECISION = 53


@dialect.implements(Fold, "arith.index_cast", "arith.index_castui")
def resize(op: Operation) -> Folded:
    return computed_on_integers(op, int, is_signed=not op.name.endswith("ui"))


@dialect.implements(Fold, "arith.extsi", "arith.extui")
def extend(op: Operation) -> Folded:
    inner = made_by(op.operands[0], op.name)
    return updated(op, [inner.operands[0]]) if inner else resize(op)


@dialect.implements(Fold, "arith.trunci")
def truncate(op: Operation) -> Folded:
    if inner := made_by(op.operands[0], "arith.extsi", "arith.extui", "arith.trunci"):
        source = inner.operands[0]
        if source.type is op.result.type:
            return source
        if width_of(source.type) > width_of(op.result.type):
            return updated(op, [source])
    return resize(op)


@dialect.implements(Fold, "arith.bitcast")
def bitcast(op: Operation) -> Folded:
    return computed(op, lambda bits: unsigned(bits, width_of(op.result.type)))


def _exact_bits(number: float, type: FloatType) -> int | None:
    bits = type.format.encode(number)
    back = type.format.decode(bits)
    return bits if back == number or (math.isnan(back) and math.isnan(number)) else None


def _convert_exactly(op: Operation) -> Folded:
    return computed_from_floats(op, lambda number: _exact_bits(number, float_type_of(op.result)))


@dialect.implements(Fold, "arith.extf")
def extend_float(op: Operation) -> Folded:
    inner = made_by(op.operands[0], "arith.truncf")
    may_skip_rounding = inner and has_fastmath(inner, "contract") and has_fastmath(op, "contract")
    if inner and may_skip_rounding and inner.operands[0].type is op.result.type:
        return inner.operands[0]
    return _convert_exactly(op)


def _holds_all_of(wide: FloatType, narrow: FloatType) -> bool:
    return all(
        getattr(wide.format, field) >= getattr(narrow.format, field) for field in ("exponent_bits", "fraction_bits")
    )


@dialect.implements(Fold, "arith.truncf")
def truncate_float(op: Operation) -> Folded:
    inner = made_by(op.operands[0], "arith.extf")
    if inner and _holds_all_of(float_type_of(inner.result), float_type_of(source := inner.operands[0])):
        if source.type is op.result.type:
            return source
        if width_of(source.type) > width_of(op.result.type):
            return updated(op, [source])
    return _convert_exactly(op)


def _nearest_float(number: int, type: FloatType) -> int | None:
    excess = abs(number).bit_length() - _DOUBLE_PRECISION
    if excess > 0 and (not fits_a_double(type) or number.bit_length() > 1023):
        return None
    if excess > 0 and type.width < 64:
        # Folding the lost bits into the last kept one stops the double's rounding from deciding the final one.
        kept, lost = divmod(number, 1 << excess)
        number = (kept | bool(lost)) << excess
    return type.format.encode(float(number))


@dialect.implements(Fold, "arith.sitofp", "arith.uitofp")
def to_float(op: Operation) -> Folded:
    type = float_type_of(op.result)
    return computed_on_integers(op, lambda number: _nearest_float(number, type), is_signed=op.name == "arith.sitofp")


@dialect.implements(Fold, "arith.fptosi", "arith.fptoui")
def to_integer(op: Operation) -> Folded:
    read, width = signed if op.name == "arith.fptosi" else unsigned, width_of(op.result.type)

    def truncated(number: float) -> int | None:
        return int(number) if math.isfinite(number) and read(int(number), width) == int(number) else None

    return computed_from_floats(op, truncated)
