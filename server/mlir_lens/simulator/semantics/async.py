"""The async dialect. A task runs at once, so a token stands for nothing, and a future is its value."""

from mlir_lens.ir import Operation
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum

dialect = SimulatedDialect("async")


@dialect.runs("async.execute")
def execute(op: Operation, machine: Machine, *_: Datum) -> list[Datum]:
    return [None, *machine.enter(op.regions[0], machine.group(op, "bodyOperands"))]


@dialect.runs("async.await")
def wait(op: Operation, machine: Machine, future: Datum) -> list[Datum]:
    return [future] * len(op.results)
