"""The nvvm dialect's copies by the tensor memory accelerator."""

from collections.abc import Iterator

from mlir_lens.ir import Operation
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common.elementwise import nothing
from mlir_lens.simulator.semantics.hopper import bulk_copies
from mlir_lens.simulator.semantics.hopper.lanes import predicate_of, predicated
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Lanes

dialect = SimulatedDialect("nvvm")
dialect.runs("nvvm.prefetch", "nvvm.cp.async.bulk.prefetch", "nvvm.cp.async.bulk.tensor.prefetch")(nothing)


def _boxes(op: Operation, machine: Machine, tile: Lanes, descriptor: Lanes) -> Iterator[bulk_copies.Copies]:
    if op.enum("mode") not in (None, "tile"):
        raise Unsupported("it copies only in the mode 'tile'")
    return bulk_copies.boxes(machine, tile, descriptor, machine.group(op, "coordinates"))


@dialect.runs("nvvm.cp.async.bulk.tensor.shared.cluster.global")
def load_box(op: Operation, machine: Machine, tile: Lanes, descriptor: Lanes, *_: Lanes) -> None:
    if op.operand_group("im2colOffsets"):
        raise Unsupported("it has no im2col offsets")
    with predicated(machine, predicate_of(op, machine)):
        (barrier,), multicast = machine.group(op, "mbar"), machine.group(op, "multicastMask")
        bulk_copies.load(machine, _boxes(op, machine, tile, descriptor), barrier, multicast)


@dialect.runs("nvvm.cp.async.bulk.tensor.global.shared.cta")
def store_box(op: Operation, machine: Machine, descriptor: Lanes, tile: Lanes, *_: Lanes) -> None:
    with predicated(machine, predicate_of(op, machine)):
        bulk_copies.store(machine, _boxes(op, machine, tile, descriptor))


@dialect.runs("nvvm.cp.async.bulk.shared.cluster.global")
def load_run(op: Operation, machine: Machine, near: Lanes, far: Lanes, barrier: Lanes, size: Lanes, *_: Lanes) -> None:
    bulk_copies.load(machine, bulk_copies.runs(machine, near, far, size), barrier, machine.group(op, "multicastMask"))


@dialect.runs("nvvm.cp.async.bulk.global.shared.cta")
def store_run(op: Operation, machine: Machine, far: Lanes, near: Lanes, size: Lanes, *_: Lanes) -> None:
    if op.operand_group("byteMask"):
        raise Unsupported("it has no byte masks")
    bulk_copies.store(machine, bulk_copies.runs(machine, near, far, size))


@dialect.runs("nvvm.cp.async.bulk.commit.group")
def commit(op: Operation, machine: Machine) -> None:
    bulk_copies.commit(machine)


@dialect.runs("nvvm.cp.async.bulk.wait_group")
def wait(op: Operation, machine: Machine) -> None:
    bulk_copies.wait(machine, op.integer("group"), is_only_for_reads="read" in op.attributes)
