"""The structured ops. Each element of an output is updated in the order that the op's loops would give."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from mlir_lens import ir
from mlir_lens.interfaces.structured import Structure, structure_of
from mlir_lens.ir import MemRefType, Operation
from mlir_lens.ir.affine import Dim
from mlir_lens.simulator import accesses, loop_nests, memrefs, tensors
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.affine import evaluate
from mlir_lens.simulator.semantics.common import control
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef, for_each_lane, index

dialect = SimulatedDialect("linalg")


class _Counters(dict[Operation | None, Sequence[Lanes]]):
    """The point at which each structured op is."""

    def __init__(self, machine: Machine) -> None:
        super().__init__()


@dialect.runs("linalg.index")
def loop_index(op: Operation, machine: Machine) -> Lanes:
    return machine.unit(_Counters)[op.parent][op.integer("dim")]


class _Nest:
    def __init__(self, op: Operation, structure: Structure, held: Sequence[Datum]) -> None:
        self.op = op
        self.structure = structure
        self.held = list(held)
        """What each operand holds. The tensors of the inits change in place."""
        self.inits = range(len(structure.inputs), len(held))
        self.read = [at for at in range(len(held)) if structure.reads(at)]
        self.elements: list[Datum] = [None] * len(held)

    def loop_sizes(self, machine: Machine) -> list[Lanes]:
        """All the dimensions that one loop indexes must agree."""
        structure, sizes = self.structure, []
        for loop in range(len(structure.iterators)):
            (first, size), *others = ((place, self._size(*place)) for place in structure.dimensions_of(loop))
            for place, other in others:
                if found := machine.first_active(other.data != size.data):
                    both = [self._describe(machine, *each, found[0]) for each in (first, place)]
                    raise machine.fault(f"shapes disagree: {both[0]}, and {both[1]}", found[0])
            sizes.append(size)
        return sizes

    def _size(self, operand: int, dimension: int) -> Lanes:
        held = self.held[operand]
        return held.sizes[dimension] if isinstance(held, MemRef) else index(held.data.shape[1 + dimension])

    def _describe(self, machine: Machine, operand: int, dimension: int, lane: int) -> str:
        size = for_each_lane(self._size(operand, dimension).integers, machine.batch.size)[lane]
        return f"dimension {dimension} of {tensors.name_of(self.structure.operands[operand])} is {size}"

    def _indices(self, machine: Machine, operand: int, point: Sequence[Lanes]) -> list[Lanes]:
        return [index(evaluate(machine, expr, point, len(point))) for expr in self.structure.maps[operand].results]

    def load(self, machine: Machine, operands: Sequence[int], point: Sequence[Lanes]) -> None:
        for at in operands:
            value, held, indices = self.structure.operands[at], self.held[at], self._indices(machine, at, point)
            if isinstance(held, MemRef):
                address = memrefs.checked_address(machine, value, indices)
                held = accesses.load(machine, ir.element_of(value.type), address)
            elif isinstance(value.type, MemRefType | ir.TensorType):
                held = tensors.extract(machine, value, held, indices)
            self.elements[at] = held

    def compute(self, machine: Machine, point: Sequence[Lanes]) -> None:
        machine.unit(_Counters)[self.op] = point
        body = self.structure.body
        yielded = machine.enter(self.op.regions[0], self.elements[: len(body.arguments)])
        for at, value, new in zip(self.inits, body.terminator.operands, yielded, strict=True):
            self.elements[at] = self._in_any_order(machine, value.defining_op, self.elements[at], new)

    def _in_any_order(self, machine: Machine, combiner: Operation | None, old: Lanes | None, new: Lanes) -> Lanes:
        """Tiling or interchanging several reduction loops reorders a sum, which is no difference to report."""
        if old is None or not combiner or combiner.name != "arith.addf" or not self.structure.reductions[1:]:
            return new
        return machine.run.roundings.of_step(self.op, "add", combiner.result.type, old, Lanes(new.data - old.data), new)

    def store(self, machine: Machine, point: Sequence[Lanes]) -> None:
        for at in self.inits:
            value, indices = self.structure.operands[at], self._indices(machine, at, point)
            if isinstance(self.held[at], MemRef):
                address = memrefs.checked_address(machine, value, indices)
                accesses.store(machine, ir.element_of(value.type), address, self.elements[at])
            else:
                tensors.put(machine, value, self.held[at], indices, self.elements[at])

    def follows(self, operand: int, loops: Sequence[int]) -> bool:
        results = self.structure.maps[operand].results
        return any(Dim(loop) in expr.walk() for expr in results for loop in loops)


def _point_by_point(machine: Machine, nest: _Nest, sizes: Sequence[Lanes]) -> None:
    def visit(point: list[Lanes], _: list[Datum]) -> list[Datum]:
        nest.load(machine, nest.read, point)
        nest.compute(machine, point)
        nest.store(machine, point)
        return []

    control.count_nested(machine, [(index(0), size, index(1)) for size in sizes], [], visit)


def _spread_loops(structure: Structure) -> list[int]:
    """Those whose iterations write different elements."""
    loops = range(len(structure.iterators))
    return [loop for loop in loops if all(Dim(loop) in map.results for map in structure.init_maps)]


def _many_at_once(host: Machine, nest: _Nest, sizes: Sequence[int]) -> None:
    spread = _spread_loops(nest.structure)
    stepped = [loop for loop in range(len(sizes)) if loop not in spread]
    inits_move = any(nest.follows(at, stepped) for at in nest.inits)
    moving = [at for at in nest.read if (inits_move if at in nest.inits else nest.follows(at, stepped))]
    for machine, counters in loop_nests.points_as_lanes(host, nest.op, [sizes[loop] for loop in spread]):
        by_loop, stale = dict(zip(spread, counters, strict=True)), nest.read
        nest.elements = [None] * len(nest.held)
        with machine.explaining():
            for step in np.ndindex(*(sizes[loop] for loop in stepped)):
                by_loop.update(zip(stepped, map(index, step), strict=True))
                point = [by_loop[loop] for loop in range(len(sizes))]
                nest.load(machine, stale, point)
                nest.compute(machine, point)
                if inits_move:
                    nest.store(machine, point)
                stale = moving
            nest.store(machine, point)


def _may_see_its_writes(machine: Machine, nest: _Nest) -> bool:
    """Whether a point may access what another has written, through a second operand or a repeating layout."""
    structure = nest.structure
    buffers = [at for at, held in enumerate(nest.held) if isinstance(held, MemRef)]
    addresses = {
        at: memrefs.all_addresses(machine, nest.held[at], ir.element_of(structure.operands[at].type)).data
        for at in buffers
    }
    visits_once = len(_spread_loops(structure)) == len(structure.iterators)
    for init, other in product(nest.inits if buffers else (), buffers):
        written, accessed = addresses[init], addresses[other]
        if init == other:
            if structure.operands[init].typed(MemRefType).layout and np.unique(written).size < written.size:
                return True
        elif _allocation(machine, nest.held[init]) is _allocation(machine, nest.held[other]):
            is_in_place = structure.maps[init] is structure.maps[other] and np.array_equal(written, accessed)
            if not (is_in_place and visits_once) and np.isin(accessed, written).any():
                return True
    return False


def _allocation(machine: Machine, memref: MemRef) -> object:
    return machine.run.memory.at(machine.uniform(memref.base, "the buffer"))


@dialect.runs("LinalgOp")
def run_loops(op: Operation, machine: Machine, *operands: Datum) -> list[Datum]:
    structure = structure_of(op)
    assert structure
    nest = _Nest(op, structure, operands)
    sizes = nest.loop_sizes(machine)
    if not all(size.data.any() for size in sizes):
        return [operands[at] for at in nest.inits] if op.results else []
    is_at_once = loop_nests.may_run_at_once(machine, op) and not _may_see_its_writes(machine, nest)
    for at, held in enumerate(operands):
        if is_at_once and isinstance(held, MemRef):
            nest.held[at] = memrefs.contents(machine, held, ir.element_of(op.operands[at].type))
        elif at in nest.inits and op.results:
            nest.held[at] = tensors.writable(held, machine.batch.size)
    if is_at_once:
        _many_at_once(machine, nest, tensors.integers(machine, sizes, "the size"))
    else:
        _point_by_point(machine, nest, sizes)
    for at in nest.inits if is_at_once and not op.results else ():
        memrefs.fill(machine, operands[at], ir.element_of(op.operands[at].type), nest.held[at])
    return [nest.held[at] for at in nest.inits] if op.results else []
