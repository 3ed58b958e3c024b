"""The functions of C's math library, computed in `float64` and then rounded."""

import math
from typing import Any

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator import numbers
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common.elementwise import Compute, combining, elementwise
from mlir_lens.simulator.table import Meaning
from mlir_lens.simulator.values import Lanes, derived


def _round_half_away(value: Array) -> Any:
    whole = np.trunc(value)
    return np.where(np.abs(value - whole) >= 0.5, whole + np.sign(value), whole)


def _halves(value: Array) -> tuple[Array, Array]:
    """Each has at most 26 digits, so their products are exact."""
    scaled = value * (2.0**27 + 1)
    high = scaled - (scaled - value)
    return high, value - high


def _fused(left: Array, right: Array, addend: Array) -> Any:
    """What rounding takes from the product and from the sum is added back."""
    product = left * right
    total = product + addend
    if all((each == each.astype(np.float32)).all() for each in (left, right)):
        return total
    (a, b), (c, d), taken = _halves(left), _halves(right), total - product
    lost = (a * c - product + a * d + b * c + b * d) + (product - (total - taken) + (addend - taken))
    otherwise = (left.astype(np.longdouble) * right + addend).astype(np.float64)
    return np.where(np.isfinite(lost) & (lost != 0), total + lost, otherwise)


_EXACT: dict[str, Compute] = {
    **{name: getattr(np, name) for name in ("ceil", "copysign", "fabs", "floor", "fmod", "rint", "sqrt", "trunc")},
    **{name: getattr(np, name) for name in ("isfinite", "isinf", "isnan")},
    "round": _round_half_away,
    "ldexp": lambda value, exponent: np.ldexp(value, exponent.clip(-4096, 4096).astype(np.int32)),
}
_ROUNDED: dict[str, Compute] = {
    **{name: getattr(np, name) for name in ("cos", "cosh", "sin", "sinh", "tan", "tanh", "cbrt")},
    **{name: getattr(np, name) for name in ("exp", "exp2", "expm1", "log", "log10", "log1p", "log2")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("cos", "cosh", "sin", "sinh", "tan", "tan2", "tanh")},
    **{name: np.vectorize(getattr(math, name), otypes=[float]) for name in ("erf", "erfc")},
    **dict.fromkeys(("pow", "powi", "pown"), np.float_power),  # `power` takes the root for 0.5, which differs at -0
    "exp10": lambda value: 10.0**value,
    "rsqrt": lambda value: 1 / np.sqrt(value),
    "fma": _fused,
}
FUNCTIONS: dict[str, Meaning] = {
    **{name: elementwise(compute, signed=True) for name, compute in _EXACT.items()},
    **{name: elementwise(compute, signed=True, is_exact=False) for name, compute in _ROUNDED.items()},
    "fmin": combining("minnumf"),
    "fmax": combining("maxnumf"),
}


def sine_and_cosine(op: Operation, machine: Machine, angle: Lanes, *_: Lanes) -> list[Lanes]:
    type = op.operands[0].type
    machine.rounds_freely(op)
    return [
        derived(numbers.fit(function(numbers.widened(angle.data, type)), type), angle) for function in (np.sin, np.cos)
    ]
