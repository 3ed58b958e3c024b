"""The instructions of subgroups and workgroups."""

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.simulator import numbers, values
from mlir_lens.simulator.clock import Scope
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import atomics, elementwise, groups
from mlir_lens.simulator.semantics.spirv.memory import ordering_of
from mlir_lens.simulator.table import Meaning, SimulatedDialect
from mlir_lens.simulator.values import Lanes, derived, index, merged

dialect = SimulatedDialect("spirv")
_KINDS = {
    **{"IAdd": "add", "FAdd": "add", "IMul": "mul", "FMul": "mul", "FMin": "minnumf", "FMax": "maxnumf"},
    **{"SMin": "minsi", "SMax": "maxsi", "UMin": "minui", "UMax": "maxui"},
    **{family + name: name.lower() for family in ("Bitwise", "Logical") for name in ("And", "Or", "Xor")},
}
_WORDS, _PAIR = ir.VectorType((4,), ir.I32), ir.VectorType((2,), ir.I64)


def _size(op: Operation, machine: Machine) -> int:
    launch, scope = machine.batch.launch, op.enum("execution_scope")
    if scope not in ("Subgroup", "Workgroup"):
        raise Unsupported(f"it has no groups of the scope {scope}")
    return launch.subgroup_size if scope == "Subgroup" else launch.lanes_per_block


def _lane(op: Operation, machine: Machine) -> Array:
    if op.enum("execution_scope") != "Subgroup":
        raise Unsupported("it has this op only for subgroups")
    return machine.batch.lane


@dialect.runs("spirv.MemoryBarrier")
def fence(op: Operation, machine: Machine) -> None:
    atomics.fence(machine, ordering_of(op))


@dialect.runs("spirv.ControlBarrier")
def barrier(op: Operation, machine: Machine) -> None:
    groups.require_all(machine, _size(op, machine), "barrier")
    if op.enum("execution_scope") == "Workgroup":
        if (own := ordering_of(op)).scope is Scope.DEVICE:
            machine.clock.fence_atomics(machine.active, own)
        groups.meet_block(machine, own)
    else:
        fence(op, machine)
        machine.clock.meet_subgroup(machine.active, needs_fences=True)


def _arithmetic(kind: str, *, is_uniform: bool) -> Meaning:
    def meaning(op: Operation, machine: Machine, value: Lanes, cluster: Lanes | None = None) -> Lanes:
        size, operation, type = _size(op, machine), op.enum("group_operation") or "", op.result.type
        if is_uniform:
            groups.require_all(machine, size, "uniform reduction")
        if cluster:
            machine.forbid(cluster.data > size, f"the cluster exceeds the group's size {size}")
            size = machine.uniform(cluster, "the cluster size")
        join = groups.by_kind(machine, kind, type)
        if operation in ("Reduce", "ClusteredReduce"):
            return groups.reduce(machine, value, join, size)
        if operation not in ("InclusiveScan", "ExclusiveScan"):
            raise Unsupported(f"it does not know {operation}")
        totals, present = groups.scan(machine, value, join, size)
        if operation == "ExclusiveScan":
            positions = machine.batch.positions
            has_earlier = present[positions - 1] & (positions % size > 0)
            totals = merged(has_earlier, groups.taken_from(totals, positions - 1), groups.identity(kind, type))
        return totals

    return meaning


def _shuffle(source: elementwise.Compute) -> Meaning:
    def meaning(op: Operation, machine: Machine, value: Lanes, operand: Lanes) -> Lanes:
        return groups.read_named_lane(machine, value, index(source(_lane(op, machine), operand.integers), operand))

    return meaning


dialect.runs_each("spirv.Group", {name: _arithmetic(kind, is_uniform=True) for name, kind in _KINDS.items()})
dialect.runs("spirv.KHR.GroupIMul", "spirv.KHR.GroupFMul")(_arithmetic("mul", is_uniform=True))
dialect.runs_each(
    "spirv.GroupNonUniform",
    {
        **{name: _arithmetic(kind, is_uniform=False) for name, kind in _KINDS.items()},
        "Shuffle": _shuffle(lambda _, chosen: chosen),
        "ShuffleXor": _shuffle(np.bitwise_xor),
        "ShuffleUp": _shuffle(np.subtract),
        "ShuffleDown": _shuffle(np.add),
        "QuadSwap": _shuffle(lambda lane, direction: lane ^ direction + 1),
    },
)


@dialect.runs("spirv.GroupNonUniformBroadcast")
def broadcast(op: Operation, machine: Machine, value: Lanes, lane: Lanes) -> Lanes:
    _lane(op, machine)
    return groups.broadcast(op, machine, value, lane)


@dialect.runs("spirv.GroupNonUniformRotateKHR")
def rotate(op: Operation, machine: Machine, value: Lanes, delta: Lanes, cluster: Lanes | None = None) -> Lanes:
    lane, size = _lane(op, machine), cluster.integers if cluster else groups.subgroup_size(machine)
    return groups.read_named_lane(machine, value, index((lane + delta.integers & size - 1) + (lane & -size), delta))


@dialect.runs("spirv.GroupNonUniformElect")
def elect(op: Operation, machine: Machine) -> Lanes:
    return groups.flag(_lane(op, machine) == groups.first_of(machine, machine.active))


@dialect.runs("spirv.GroupNonUniformAll", "spirv.GroupNonUniformAny")
def vote(op: Operation, machine: Machine, predicate: Lanes) -> Lanes:
    kind = "and" if op.name.endswith("All") else "or"
    return groups.reduce(machine, predicate, groups.by_kind(machine, kind, ir.I1), _size(op, machine))


@dialect.runs("spirv.GroupNonUniformAllEqual")
def are_all_equal(op: Operation, machine: Machine, value: Lanes) -> Lanes:
    first = groups.broadcast(op, machine, value)
    is_equal = groups.flag((first.data == value.data).reshape(len(first.data), -1).all(axis=1), first, value)
    return groups.reduce(machine, is_equal, groups.by_kind(machine, "and", ir.I1), _size(op, machine))


@dialect.runs("spirv.GroupNonUniformBallot", "spirv.KHR.SubgroupBallot")
def ballot(op: Operation, machine: Machine, predicate: Lanes) -> Lanes:
    return values.bitcast(values.concatenated([groups.ballot(machine, predicate), index(0)]), _PAIR, _WORDS)


def _votes(op: Operation, machine: Machine, words: Lanes) -> Array:
    """Only the bits of the subgroup's lanes count."""
    _lane(op, machine)
    return numbers.wrap(values.bitcast(words, _WORDS, _PAIR).data[:, 0], groups.subgroup_size(machine))


@dialect.runs("spirv.GroupNonUniformBallotFindLSB", "spirv.GroupNonUniformBallotFindMSB")
def find_vote(op: Operation, machine: Machine, words: Lanes) -> Lanes:
    votes = _votes(op, machine, words)
    found = elementwise.trailing_zeros(votes, 64) if op.name.endswith("LSB") else elementwise.bit_length(votes, 64) - 1
    result = derived(numbers.fit(found, op.result.type), words)
    return result.undefined_where(votes == 0, machine.cause("this ballot has no bit set"))


@dialect.runs("spirv.GroupNonUniformBallotBitCount")
def count_votes(op: Operation, machine: Machine, words: Lanes) -> Lanes:
    votes, own = _votes(op, machine, words), np.uint64(1) << index(machine.batch.lane).data
    counted = {"InclusiveScan": votes & (own | own - 1), "ExclusiveScan": votes & own - 1}
    return index(elementwise.count_ones(counted.get(op.enum("group_operation") or "", votes), 64), words)
