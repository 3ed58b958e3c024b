"""Runs one block of a kernel, as far as that does not depend on data."""

from collections.abc import Collection, Iterator, Sequence

from mlir_lens import ir
from mlir_lens.analysis.accesses import branches, regions
from mlir_lens.analysis.accesses.events import Meeting, Touch, Unfollowed
from mlir_lens.analysis.accesses.footprints import Footprint
from mlir_lens.analysis.accesses.inputs import Inputs, Setup, Triple
from mlir_lens.analysis.accesses.plans import Action, Plan, Role
from mlir_lens.analysis.accesses.running import Budget, Impossible, Reach, Running
from mlir_lens.analysis.accesses.threads import all_of, extremes, where
from mlir_lens.analysis.accesses.values import Computed, Elements, Known, Loaded, as_number
from mlir_lens.analysis.calls import arguments_of
from mlir_lens.analysis.intervals import width_of
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.analysis.ranges import stated_bound
from mlir_lens.interfaces.kernels import id_in_argument
from mlir_lens.interfaces.memory import OwnBuffers
from mlir_lens.interfaces.threads import SHARED_SPACES, Collective, Level, Register
from mlir_lens.ir import Block, Operation, Region, Value

_DEEPEST = 40
"""Of regions and calls inside each other."""
_OPS_AT_ONCE = 16


class _Values(dict[Value, Known]):
    def __init__(self, inputs: Inputs) -> None:
        super().__init__()
        self._inputs = inputs

    def __missing__(self, value: Value) -> Known:
        found = self[value] = self._inputs[value]
        return found


class Execution:
    def __init__(
        self,
        plan: Plan,
        setup: Setup,
        inputs: Inputs,
        block_id: Triple,
        budget: Budget,
        added_barrier: Operation | None = None,
    ) -> None:
        """`added_barrier` is an op before which a barrier is imagined."""
        self.plan, self._setup, self._inputs, self._block_id, self.budget = plan, setup, inputs, block_id, budget
        self.added_barrier = added_barrier
        self.values: dict[Value, Known] = _Values(inputs)
        self.count = setup.thread_count
        self.loop_depth = 0
        self._first_lanes = sum(1 << thread for thread in range(0, self.count, setup.subgroup_size))
        self._fenced: set[str] = set()
        """The spaces of the fences so far, which the next barrier orders."""
        self._callers: list[Operation] = [plan.kernel]
        self._depth = 0

    def events(self) -> Running[None]:
        """None marks a moment at which the caller may pause. Raises `OverBudget`, `Impossible` or `Unknowable`."""
        kernel = self.plan.kernel
        for argument in kernel.regions[0].entry.raw_arguments:
            if register := id_in_argument(kernel, argument.index):
                self.values[argument] = self._setup.read(register, self._block_id)
        for space, arguments in own(kernel).items() if (own := OwnBuffers.of(kernel.kind)) else ():
            self.values.update({each: self._inputs.own_buffer(each, MemorySpace(space)) for each in arguments})
        yield from self.run_region(kernel.regions[0], None, Reach(all_of(self.count), True))

    def run_region(self, region: Region, arguments: Sequence[Known] | None, reach: Reach) -> Running[list[Known]]:
        """Gives what its terminators hand on."""
        if not region.blocks:
            return []
        if self._depth > _DEEPEST:
            raise ir.Unknowable
        if arguments is not None:
            self.bind(region.entry.raw_arguments, arguments)
        self._depth += 1
        try:
            end = region.entry.raw_last
            if len(region.blocks) > 1 or (end and end.successors):
                return (yield from branches.Branching(self, region, reach).run())
            yield from self.run_block(region.entry, reach)
            return [self.values[each] for each in end.operands] if end and self.plan.ends_a_block(end) else []
        finally:
            self._depth -= 1

    def bind(self, names: Sequence[Value], values: Sequence[Known]) -> None:
        """Where there are too few values, nothing is known about any."""
        self.values.update(zip(names, values, strict=True) if len(names) == len(values) else dict.fromkeys(names))

    def run_block(self, block: Block, reach: Reach) -> Running[None]:
        values, actions = self.values, self.plan.actions(block)
        self.budget.spend(len(actions) + 1)
        for number, action in enumerate(actions):
            op, role, detail = action
            if op is self.added_barrier:
                yield Meeting(op, Level.WORKGROUP, SHARED_SPACES, *reach)
            if role is Role.COMPUTE:
                operands = [values[each] for each in op.operands]
                self._set_results(op, detail(*operands) if detail else None, operands)
            elif role is Role.ACCESS:
                yield from self._access(op, detail, reach)
            else:
                yield from self._act(action, reach)
            if number % _OPS_AT_ONCE == 0:
                yield None
        end = block.raw_last
        if end and end is self.added_barrier and self.plan.ends_a_block(end):
            yield Meeting(end, Level.WORKGROUP, SHARED_SPACES, *reach)

    def _set_results(self, op: Operation, found: Known, operands: Sequence[Known]) -> None:
        if found is None:
            for result in op.results:
                self.values[result] = Computed(result, operands)
        elif len(op.results) == 1:
            self.values[op.results[0]] = found
        else:
            self.bind(op.results, found.items if isinstance(found, Elements) else ())

    def _access(self, op: Operation, footprints: Sequence[Footprint], reach: Reach) -> Running[None]:
        is_collective = Collective.of(op.kind) is not None
        self.bind(op.results, ())
        if is_collective:
            yield Meeting(op, Level.SUBGROUP, SHARED_SPACES, *reach)
        for footprint in footprints:
            touches = footprint.touches(self.values, *reach, self._first_lanes)
            self.budget.spend(len(touches) + footprint.cost)
            access = footprint.access
            if len(footprints) == len(op.results) == 1 and access.is_result and not (access.writes or access.is_atomic):
                self.values[op.results[0]] = self._loaded(op.results[0], touches)
            yield from touches
        if is_collective:
            yield Meeting(op, Level.SUBGROUP, SHARED_SPACES, *reach)

    def _loaded(self, result: Value, touches: Sequence[Touch]) -> Known:
        buffer = touches[0].buffer if self._setup.zeroed and touches else None
        return 0 if buffer and buffer.origin in self._setup.zeroed and width_of(result.type) else Loaded(touches)

    def _act(self, action: Action, reach: Reach) -> Running[None]:
        op, role, detail = action
        results: Sequence[Known] = ()
        if role is Role.READ_ID:
            results = [self._read(op, detail)]
        elif role is Role.NAME_BUFFER:
            results = [self._inputs.buffer_of(op, self.values, is_in_kernel=True)]
        elif role is Role.ASSUME:
            holds = as_number(self.values[detail])
            if reach.is_certain and holds is not None and where(holds, reach.threads) != reach.threads:
                raise Impossible
        elif role is Role.FENCE:
            self._fenced.update(detail)
            if detail:  # where lanes run in lockstep, a fence is all that they need
                yield Meeting(op, Level.SUBGROUP, detail, *reach)
        elif role is Role.MEET:
            yield from self._meet(op, reach, *detail)
            results = [Computed(result, [self.values[each] for each in op.operands]) for result in op.results]
        elif role is Role.COUNT:
            results = yield from regions.run_counted_loop(self, op, detail, reach)
        elif role is Role.RUN_REGIONS:
            results = yield from regions.run_regions(self, op, detail, reach)
        elif role is Role.CALL and detail not in self._callers:
            self._callers.append(detail)
            passed = [self.values[each] for each in arguments_of(op)]
            results = yield from self.run_region(detail.regions[0], passed, reach)
            self._callers.pop()
        else:
            yield Unfollowed(op)
        self.bind(op.results, results)

    def _read(self, op: Operation, register: Register) -> Known:
        found, most = self._setup.read(register, self._block_id), stated_bound(op, register)
        if found is not None and most is not None and extremes(found)[1] > most:
            raise Impossible
        return found

    def _meet(self, op: Operation, reach: Reach, group: Level, spaces: Collection[str]) -> Iterator[Meeting]:
        yield Meeting(op, group, self._fenced.union(spaces), *reach)
        if group is Level.WORKGROUP and reach.is_certain:
            self._fenced = set()
