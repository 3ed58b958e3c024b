"""The math dialect."""

from typing import Any

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator import numbers
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.semantics.common import libm
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes

dialect = SimulatedDialect("math")
_RENAMED = {"absf": "fabs", "powf": "pow", "fpowi": "powi", "roundeven": "rint"}


def _integer_power(base: Array, exponent: Array) -> Any:
    reciprocal = np.where(np.abs(base) == 1, base ** (exponent & 1), 0)
    return np.where(exponent < 0, reciprocal, base ** np.maximum(exponent, 0))


dialect.runs_each(
    "math.",
    {
        **libm.FUNCTIONS,
        **{name: libm.FUNCTIONS[own] for name, own in _RENAMED.items()},
        "sincos": libm.sine_and_cosine,
        "ctlz": each.LEADING_ZEROS,
        "cttz": each.TRAILING_ZEROS,
        "ipowi": each.elementwise(_integer_power, signed=True),
        "clampf": each.elementwise(lambda value, low, high: np.maximum(np.minimum(value, high), low)),
    },
)


@dialect.runs("math.isnormal")
def is_normal(op: Operation, machine: Machine, value: Lanes) -> Datum:
    least = numbers.least_normal(op.operands[0].type)
    return each.elementwise(lambda data: np.isfinite(data) & (np.abs(data) >= least))(op, machine, value)
