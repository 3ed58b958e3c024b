"""`vector.mask`. The op inside it asks for the mask."""

from mlir_lens.ir import Operation
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, merged

dialect = SimulatedDialect("vector")


def enclosing_mask(op: Operation, machine: Machine) -> Array | None:
    owner = op.parent
    return machine.decide(machine.group(owner, "mask")[0]) if owner and owner.name == "vector.mask" else None


@dialect.runs("vector.mask")
def masked(op: Operation, machine: Machine, mask: Lanes, passed: Lanes | None = None) -> list[Datum]:
    results = machine.enter(op.regions[0])
    is_empty = len(op.regions[0].entry.ops) == 1
    return [merged(machine.decide(mask), results[0], passed)] if passed and is_empty else results
