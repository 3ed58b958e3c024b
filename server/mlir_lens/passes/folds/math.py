"""The folds of the math dialect: functions of constants."""

import math
from collections.abc import Callable

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.passes.folding import ConstantMaker, Fold, Folded
from mlir_lens.passes.folds.arith import arith_constant
from mlir_lens.passes.folds.constants import (
    computed,
    computed_from_floats,
    computed_on_floats,
    computed_on_integers,
    float_type_of,
    has_sign,
    width_of,
    with_sign,
)

dialect = Dialect("math")

dialect.implements(ConstantMaker, "math")(arith_constant)


def _integral(round_off: Callable[[float], int]) -> Callable[[float], float]:
    return lambda number: math.copysign(round_off(number), number) if math.isfinite(number) else number


def _away_from_zero_at_half(number: float) -> int:
    fraction, whole = math.modf(abs(number))
    return int(whole) + (fraction >= 0.5)


def _of_positives(function: Callable[[float], float], at_zero: float) -> Callable[[float], float | None]:
    return lambda number: None if math.copysign(1, number) < 0 else function(number) if number else at_zero


_LIBRARY_FUNCTIONS: dict[str, Callable[..., float | None]] = {
    **{
        f"math.{name}": getattr(math, name)
        for name in "acos acosh asin asinh atan atanh cos cosh erf erfc exp exp2 expm1 log1p sin sinh tan tanh".split()  # noqa: SIM905
    },
    **{f"math.{name}": _of_positives(getattr(math, name), -math.inf) for name in ("log", "log2", "log10")},
    "math.sqrt": _of_positives(math.sqrt, 0.0),
    "math.atan2": math.atan2,
    "math.powf": math.pow,
    "math.round": _integral(_away_from_zero_at_half),
    "math.roundeven": _integral(round),
    "math.trunc": _integral(math.trunc),
}
_CLASSES = {"math.isnan": math.isnan, "math.isinf": math.isinf, "math.isfinite": math.isfinite}
_BIT_COUNTS: dict[str, Callable[[int, int], int]] = {
    "math.ctlz": lambda number, width: width - number.bit_length(),
    "math.cttz": lambda number, width: (number & -number).bit_length() - 1 if number else width,
    "math.ctpop": lambda number, width: number.bit_count(),
}


@dialect.implements(Fold, *_LIBRARY_FUNCTIONS)
def library_function(op: Operation) -> Folded:
    """In the two formats that the C library has. A domain or range error is left for run time."""

    def compute(*numbers: float) -> float | None:
        try:
            return _LIBRARY_FUNCTIONS[op.name](*numbers) if float_type_of(op.result) in (ir.F32, ir.F64) else None
        except (ValueError, OverflowError):
            return None

    return computed_on_floats(op, compute)


@dialect.implements(Fold, "math.ceil", "math.floor")
def round_one_way(op: Operation) -> Folded:
    return computed_on_floats(op, _integral(math.ceil if op.name == "math.ceil" else math.floor))


@dialect.implements(Fold, "math.absf")
def magnitude(op: Operation) -> Folded:
    return computed(op, lambda bits: with_sign(bits, float_type_of(op.result), False))


@dialect.implements(Fold, "math.copysign")
def copy_sign(op: Operation) -> Folded:
    type = float_type_of(op.result)
    return computed(op, lambda bits, model: with_sign(bits, type, has_sign(model, type)))


@dialect.implements(Fold, *_CLASSES)
def classify(op: Operation) -> Folded:
    return computed_from_floats(op, _CLASSES[op.name])


@dialect.implements(Fold, "math.isnormal")
def is_normal(op: Operation) -> Folded:
    smallest = 2.0 ** (1 - float_type_of(op.operands[0]).format.bias)
    return computed_from_floats(op, lambda number: smallest <= abs(number) < math.inf)


@dialect.implements(Fold, "math.absi")
def absolute(op: Operation) -> Folded:
    return computed_on_integers(op, abs, is_signed=True)


@dialect.implements(Fold, *_BIT_COUNTS)
def count_bits(op: Operation) -> Folded:
    return computed_on_integers(
        op, lambda number: _BIT_COUNTS[op.name](number, width_of(op.result.type)), is_signed=False
    )


@dialect.implements(Fold, "math.ipowi")
def integer_power(op: Operation) -> Folded:
    def power(base: int, exponent: int) -> int | None:
        if exponent >= 0 or abs(base) == 1:
            return pow(base, abs(exponent), 1 << width_of(op.result.type))
        return 0 if base else None

    return computed_on_integers(op, power, is_signed=True)
