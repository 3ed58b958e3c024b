"""The mbarriers of the nvgpu dialect. A group is the address of its first."""

from mlir_lens import ir
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.ir import Operation
from mlir_lens.simulator import accesses, memrefs, numbers
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.hopper.lanes import numbers_in, predicate_of, predicated
from mlir_lens.simulator.semantics.hopper.mbarriers import SIZE, Mbarriers
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Lanes, derived
from mlir_lens.simulator.window import Window

dialect = SimulatedDialect("nvgpu")


def barrier_of(op: Operation, machine: Machine) -> Lanes:
    group = op.operand("barriers")
    start, number = machine.read([group, op.operand("mbarId")])
    count, chosen = group.typed(ir.DialectType)["num_barriers"], numbers_in(machine, number, "the mbarrier's index")
    if place := machine.first_active((chosen < 0) | (chosen >= count)):
        message = f"out of bounds: index {chosen[place]} in {memrefs.name_of(group)}, whose size is {count}"
        raise machine.fault(message, place[0])
    return accesses.moved(start, number.integers * SIZE)


@dialect.runs("nvgpu.mbarrier.create")
def create(op: Operation, machine: Machine) -> Lanes:
    size = op.result.typed(ir.DialectType)["num_barriers"] * SIZE
    return machine.variable(op, memrefs.name_of(op.result), size, MemorySpace.WORKGROUP)[0]


@dialect.runs("nvgpu.mbarrier.get")
def address(op: Operation, machine: Machine, *_: Lanes) -> Lanes:
    number = machine.unit(Window).to_integer(barrier_of(op, machine))
    return derived(numbers.fit(number.data, op.result.type), number)


@dialect.runs("nvgpu.mbarrier.init")
def initialize(op: Operation, machine: Machine, group: Lanes, count: Lanes, *_: Lanes) -> None:
    with predicated(machine, predicate_of(op, machine)):
        machine.unit(Mbarriers).initialize(barrier_of(op, machine), count)


@dialect.runs("nvgpu.mbarrier.arrive", "nvgpu.mbarrier.arrive.nocomplete")
def arrive(op: Operation, machine: Machine, group: Lanes, number: Lanes, count: Lanes | None = None) -> Lanes:
    return machine.unit(Mbarriers).arrive(barrier_of(op, machine), count, may_complete=count is None)


@dialect.runs("nvgpu.mbarrier.arrive.expect_tx")
def arrive_and_expect(op: Operation, machine: Machine, group: Lanes, byte_count: Lanes, *_: Lanes) -> None:
    with predicated(machine, predicate_of(op, machine)):
        machine.unit(Mbarriers).arrive(barrier_of(op, machine), byte_count=byte_count)


@dialect.runs("nvgpu.mbarrier.test.wait")
def has_completed(op: Operation, machine: Machine, group: Lanes, token: Lanes, number: Lanes) -> Lanes:
    return machine.unit(Mbarriers).test(barrier_of(op, machine), token)


@dialect.runs("nvgpu.mbarrier.try_wait.parity")
def wait(op: Operation, machine: Machine, group: Lanes, parity: Lanes, *_: Lanes) -> None:
    machine.unit(Mbarriers).wait(barrier_of(op, machine), parity)
