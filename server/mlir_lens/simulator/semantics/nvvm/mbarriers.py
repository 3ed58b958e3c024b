"""The mbarriers of the nvvm dialect."""

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import async_copies
from mlir_lens.simulator.semantics.hopper.lanes import predicate_of, predicated
from mlir_lens.simulator.semantics.hopper.mbarriers import Mbarriers
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Lanes

dialect = SimulatedDialect("nvvm")
_ARRIVALS = ("", ".expect_tx", ".nocomplete")


def _orders_memory(op: Operation) -> bool:
    return op.attributes.get("relaxed") is not ir.TRUE


@dialect.runs("nvvm.mbarrier.init")
def initialize(op: Operation, machine: Machine, address: Lanes, count: Lanes, *predicate: Lanes) -> None:
    with predicated(machine, predicate):
        machine.unit(Mbarriers).initialize(address, count)


@dialect.runs("nvvm.mbarrier.inval")
def invalidate(op: Operation, machine: Machine, address: Lanes) -> None:
    machine.unit(Mbarriers).invalidate(address)


@dialect.runs("nvvm.mbarrier.expect_tx", "nvvm.mbarrier.complete_tx")
def count_bytes(op: Operation, machine: Machine, address: Lanes, count: Lanes) -> None:
    machine.unit(Mbarriers).expect(address, count, 1 if op.name.endswith("expect_tx") else -1)


@dialect.runs(*(f"nvvm.mbarrier.{way}{form}" for way in ("arrive", "arrive_drop") for form in _ARRIVALS))
def arrive(op: Operation, machine: Machine, address: Lanes, number: Lanes | None = None, *_: Lanes) -> Lanes:
    expects = op.name.endswith("expect_tx")
    with predicated(machine, predicate_of(op, machine)):
        return machine.unit(Mbarriers).arrive(
            address,
            None if expects else number,
            byte_count=number if expects else None,
            releases=_orders_memory(op),
            drops="arrive_drop" in op.name,
            may_complete=not op.name.endswith("nocomplete"),
        )


@dialect.runs("nvvm.mbarrier.test.wait", "nvvm.mbarrier.try_wait")
def has_completed(op: Operation, machine: Machine, address: Lanes, phase: Lanes, *_: Lanes) -> Lanes:
    return machine.unit(Mbarriers).test(address, phase, acquires=_orders_memory(op))


@dialect.runs("nvvm.mbarrier.try_wait.parity")
def wait(op: Operation, machine: Machine, address: Lanes, parity: Lanes, ticks: Lanes) -> None:
    machine.unit(Mbarriers).wait(address, parity)


@dialect.runs("nvvm.cp.async.mbarrier.arrive")
def arrive_after_copies(op: Operation, machine: Machine, address: Lanes) -> None:
    """Without `noinc` it also expects one more arrival, so only the copies remain."""
    barriers = machine.unit(Mbarriers)
    for transfer in machine.clock.groups[async_copies.KIND].unfinished:
        barriers.deliver(barriers.addresses(address), transfer, machine.active & transfer.pending)
    if op.attributes.get("noinc") is ir.TRUE:
        barriers.arrive(address)
