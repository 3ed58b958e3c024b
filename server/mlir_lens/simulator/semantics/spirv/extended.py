"""The extended instructions of GLSL and OpenCL."""

import numpy as np

from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.semantics.common import libm, runtime
from mlir_lens.simulator.table import Meaning, define

_NAMED_AS_IN_C = (
    *("Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cos", "Cosh", "Sin", "Sinh", "Tan", "Tanh"),
    *("Ceil", "Floor", "Exp", "Exp2", "Log", "Log2", "Sqrt", "Fma", "FAbs", "Ldexp"),
)
_EXTREMES = {"s_min": "minsi", "s_max": "maxsi", "u_min": "minui", "u_max": "maxui"}


def _without_nans(compute: each.Compute) -> Meaning:
    reason = "GLSL does not say what this gives for a NaN"
    return each.elementwise(compute, undefined=(lambda left, right: np.isnan(left) | np.isnan(right), reason))


def _mix(start: Array, end: Array, weight: Array) -> Array:
    return np.asarray(start * (1 - weight) + end * weight)


define(
    "spirv.GL.",
    {
        **{name: libm.FUNCTIONS[name.lower()] for name in _NAMED_AS_IN_C},
        **{name.title().replace("_", ""): each.combining(kind) for name, kind in _EXTREMES.items()},
        "InverseSqrt": libm.FUNCTIONS["rsqrt"],
        "RoundEven": libm.FUNCTIONS["rint"],
        "Round": each.elementwise(np.rint, undefined=(lambda x: x % 1 == 0.5, "GLSL may round a half either way")),
        "Pow": each.elementwise(
            np.power, is_exact=False, undefined=(lambda base, _: base < 0, "GLSL has no power of a negative base")
        ),
        "Fract": each.elementwise(lambda value: value - np.floor(value)),
        "FMin": _without_nans(np.minimum),
        "FMax": _without_nans(np.maximum),
        "FMix": each.elementwise(_mix, is_exact=False),
        "SAbs": each.ABSOLUTE,
        **dict.fromkeys(("FSign", "SSign"), each.elementwise(np.sign, signed=True)),
        **dict.fromkeys(("FClamp", "SClamp"), each.elementwise(np.clip, signed=True)),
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
define(
    "spirv.CL.",
    {
        **libm.FUNCTIONS,
        **{name: each.combining(kind) for name, kind in _EXTREMES.items()},
        "s_abs": each.ABSOLUTE,
        "mix": each.elementwise(_mix, is_exact=False),
        "printf": runtime.printf,
    },
)
