"""The arith dialect."""

import operator

from mlir_lens.ir import Operation
from mlir_lens.simulator import numbers
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes

dialect = SimulatedDialect("arith")
dialect.runs("arith.addui_extended")(each.sum_and_carry)
dialect.runs("arith.mului_extended")(each.wide_product(signed=False))
dialect.runs("arith.mulsi_extended")(each.wide_product(signed=True))


def _require_usual_rounding(op: Operation) -> None:
    if op.enum("roundingmode") not in (None, "to_nearest_even"):
        raise Unsupported("it rounds only to the nearest even number")


@dialect.runs("arith.truncf")
def narrow_float(op: Operation, machine: Machine, value: Lanes) -> Datum:
    _require_usual_rounding(op)
    return each.CONVERT(op, machine, value)


@dialect.runs("arith.scaling_extf", "arith.scaling_truncf")
def scale_float(op: Operation, machine: Machine, value: Lanes, scale: Lanes) -> Datum:
    _require_usual_rounding(op)
    if str(numbers.scalar_of(op.operands[1].type)) != "f8E8M0FNU":
        raise Unsupported("it has only scales of type f8E8M0FNU")
    return each.elementwise(operator.mul if op.name == "arith.scaling_extf" else operator.truediv)(
        op, machine, value, scale
    )
