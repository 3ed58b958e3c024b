"""The cf dialect."""

from mlir_lens.ir import Operation
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Lanes

dialect = SimulatedDialect("cf")


@dialect.runs("cf.assert")
def assertion(op: Operation, machine: Machine, condition: Lanes) -> None:
    machine.forbid(~machine.decide(condition), f"assertion failed: {op.string('msg')}")
