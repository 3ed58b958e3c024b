"""The arith dialect."""

from mlir_lens.ir import Operation
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes

dialect = SimulatedDialect("arith")
dialect.runs("arith.addui_extended")(each.sum_and_carry)
dialect.runs("arith.mului_extended")(each.wide_product(signed=False))
dialect.runs("arith.mulsi_extended")(each.wide_product(signed=True))


@dialect.runs("arith.truncf")
def narrow_float(op: Operation, machine: Machine, value: Lanes) -> Datum:
    if op.enum("roundingmode") not in (None, "to_nearest_even"):
        raise Unsupported("it rounds only to the nearest even number")
    return each.CONVERT(op, machine, value)
