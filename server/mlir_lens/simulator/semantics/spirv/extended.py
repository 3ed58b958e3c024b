"""The extended instructions of GLSL and OpenCL."""

import numpy as np

from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.semantics.common import libm, runtime
from mlir_lens.simulator.table import Meaning, SimulatedDialect

dialect = SimulatedDialect("spirv")
_NAMED_AS_IN_C = (
    *("Asinh", "Atan", "Cos", "Cosh", "Sin", "Sinh", "Tan", "Tanh"),
    *("Ceil", "Floor", "Exp", "Exp2", "Fma", "FAbs", "Ldexp"),
)
_OUTSIDE_THE_DOMAIN: dict[str, each.Compute] = {
    **dict.fromkeys(("Acos", "Asin"), lambda x: np.abs(x) > 1),
    **dict.fromkeys(("Log", "Log2", "InverseSqrt"), lambda x: x <= 0),
    "Acosh": lambda x: x < 1,
    "Atanh": lambda x: np.abs(x) >= 1,
    "Sqrt": lambda x: x < 0,
}


def _without_nans(compute: each.Compute) -> Meaning:
    reason = "GLSL does not say what this gives for a NaN"
    return each.elementwise(compute, undefined=(lambda left, right: np.isnan(left) | np.isnan(right), reason))


def _partial(name: str, is_outside: each.Compute) -> Meaning:
    meaning = libm.FUNCTIONS["rsqrt" if name == "InverseSqrt" else name.lower()]
    return each.restricted(meaning, is_outside, f"GLSL has no {name} of this number")


def _lesser(left: Array, right: Array) -> Array:
    """Of two zeros it is the first, whatever their signs."""
    return np.where((right < left) | np.isnan(left), right, left)


def _greater(left: Array, right: Array) -> Array:
    return -_lesser(-left, -right)


def _power(base: Array, exponent: Array) -> Array:
    """Vulkan's is `exp2(y * log2(x))`, so there is none of 1 and an infinity, or of an infinity and 0."""
    return np.where(np.isnan(exponent * np.log2(base)), np.nan, np.float_power(base, exponent))


def _mix(start: Array, end: Array, weight: Array) -> Array:
    return np.asarray(start * (1 - weight) + end * weight)


dialect.runs_each(
    "spirv.GL.",
    {
        **{name: libm.FUNCTIONS[name.lower()] for name in _NAMED_AS_IN_C},
        **{name: _partial(name, is_outside) for name, is_outside in _OUTSIDE_THE_DOMAIN.items()},
        "RoundEven": libm.FUNCTIONS["rint"],
        "Round": each.elementwise(np.rint, undefined=(lambda x: x % 1 == 0.5, "GLSL may round a half either way")),
        "Pow": each.elementwise(
            _power,
            is_exact=False,
            undefined=(
                lambda x, y: (x < 0) | ((x == 0) & (y <= 0)),
                "GLSL has no power of a negative base, and of 0 only a positive one",
            ),
        ),
        "Fract": each.elementwise(lambda value: value - np.floor(value)),
        "FMin": _without_nans(_lesser),
        "FMax": _without_nans(_greater),
        "FMix": each.elementwise(_mix, is_exact=False),
        "FSign SSign": each.elementwise(np.sign, signed=True),
        "FClamp SClamp": each.elementwise(np.clip, signed=True),
        "UClamp": each.elementwise(np.clip),
        "FindUMsb": each.elementwise(lambda value, width: each.bit_length(value, width) - 1, sized=True),
        "FindSMsb": each.elementwise(
            lambda value, width: each.bit_length(np.where(value < 0, ~value, value), width) - 1, signed=True, sized=True
        ),
        "FindILsb": each.elementwise(
            lambda value, width: np.where(value == 0, -1, each.trailing_zeros(value, width)), sized=True
        ),
    },
)
dialect.runs_each(
    "spirv.CL.",
    {
        **libm.FUNCTIONS,
        "fmin": each.elementwise(_lesser),
        "fmax": each.elementwise(_greater),
        "mix": each.elementwise(_mix, is_exact=False),
        "printf": runtime.printf,
    },
)
