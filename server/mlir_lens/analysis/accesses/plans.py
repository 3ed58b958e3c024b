"""What each op of a kernel means to the analysis. That is worked out once, for all rounds, blocks and sizes."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.accesses.computing import Compute, computation_of
from mlir_lens.analysis.accesses.footprints import Footprint
from mlir_lens.analysis.effects import own_effects
from mlir_lens.analysis.program import Program, ops_in
from mlir_lens.analysis.schedule import Loop, Step, schedule_of
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.interfaces import loops, memory, threads
from mlir_lens.interfaces.kernels import is_call
from mlir_lens.interfaces.memory import READ, WRITE, Access
from mlir_lens.interfaces.threads import SHARED_SPACES, FromLane, Known, Level, Varying
from mlir_lens.ir import Block, Operation, Region

_MOST_LANES = 64
_ACROSS_LANES = (Varying.BROADCAST, Varying.REDUCTION, Varying.SHUFFLE)


class Role(Enum):
    """With what the `detail` of an action is."""

    COMPUTE = auto()
    """A `Compute`, or None where the results are only data."""
    READ_ID = auto()
    """The `Register`."""
    NAME_BUFFER = auto()
    ASSUME = auto()
    """The condition."""
    ACCESS = auto()
    """The `Footprint`s."""
    FENCE = auto()
    """The spaces."""
    MEET = auto()
    """The group and the spaces."""
    CALL = auto()
    """The callee."""
    COUNT = auto()
    """The `Counting`."""
    RUN_REGIONS = auto()
    """The `Running`, or None where it is not known whether and how often they run."""
    UNFOLLOWED = auto()


class Action(NamedTuple):
    op: Operation
    role: Role
    detail: Any = None


_MAY_ORDER = (Role.MEET, Role.CALL, Role.UNFOLLOWED)


def _does_only_arithmetic(call: Operation) -> bool:
    """A function that is only declared, and takes and gives numbers of which one is a float, is taken to be libm's."""
    types = [ir.element_of(each) if isinstance(each, ir.VectorType) else each for each in call.operand_types]
    are_numbers = all(isinstance(each, ir.IntegerType | ir.FloatType) for each in (*types, *call.result_types))
    return bool(call.results) and are_numbers and any(isinstance(each, ir.FloatType) for each in types)


class Plan:
    def __init__(self, program: Program, kernel: Operation) -> None:
        """The kernel is a function, or a launch with a body."""
        self.program, self.kernel = program, kernel
        self.known = Known(program.definition, program.symbol, constant_integer, _MOST_LANES)
        self._actions: dict[Operation, Action] = {}
        self._blocks: dict[Block, list[Action]] = {}
        self._schedules: dict[Region, list[Step | Loop]] = {}

    def actions(self, block: Block) -> list[Action]:
        """Without its terminator."""
        if block not in self._blocks:
            ops = list(block.raw_ops())
            self._blocks[block] = [self.action(op) for op in ops if op is not ops[-1] or not self.ends_a_block(op)]
        return self._blocks[block]

    def ends_a_block(self, op: Operation) -> bool:
        return op.has_trait("IsTerminator") and self.program.is_valid(op)

    def schedule(self, region: Region) -> list[Step | Loop]:
        if region not in self._schedules:
            self._schedules[region] = schedule_of(region)
        return self._schedules[region]

    def functions(self) -> list[Operation]:
        """The kernel, and what it calls."""
        actions = map(self.action, self.prepare())
        return list(dict.fromkeys([self.kernel, *(callee for _, role, callee in actions if role is Role.CALL)]))

    @cached_property
    def loop_count(self) -> int:
        """Of those that count."""
        return sum(self.action(op).role is Role.COUNT for op in self.prepare())

    def prepare(self) -> Iterator[Operation]:
        """Works out the ops one by one, for a caller that must pause now and then."""
        functions = [self.kernel]
        for op in (op for function in functions for op in ops_in(function) if not self.ends_a_block(op)):
            _, role, callee = self.action(op)
            if role is Role.CALL and callee not in functions:
                functions.append(callee)
            yield op

    def may_order(self, ops: Iterable[Operation]) -> bool:
        """Whether one of them, or an op inside one, may make threads wait for each other."""
        inner = (each for op in ops for each in (op, *ops_in(op)) if not self.ends_a_block(each))
        return any(self.action(each).role in _MAY_ORDER for each in inner)

    def action(self, op: Operation) -> Action:
        if (found := self._actions.get(op)) is None:
            try:
                found = self._action(op) if self.program.is_valid(op) else None
            except ir.Unknowable:
                found = None
            found = self._actions[op] = found or Action(op, Role.UNFOLLOWED)
        return found

    def _action(self, op: Operation) -> Action | None:
        kind = op.kind
        if accesses := (memory.PartialAccess.of(kind) or memory.MemoryAccess.of(kind)):
            if (made := accesses(op)) is None:
                return None
            footprints = [Footprint(op, each) for each in made]
            return Action(op, Role.ACCESS, footprints) if footprints else Action(op, Role.COMPUTE)
        if op.regions:
            return self._with_regions(op)
        if memory.Allocation.of(kind) or memory.GlobalAddress.of(kind) or memory.SizedByLaunch.of(kind):
            return Action(op, Role.NAME_BUFFER)
        compute: Compute | None = computation_of(op)
        if compute:
            return Action(op, Role.COMPUTE, compute)
        if register := threads.register_read_by(op, self.known):
            return Action(op, Role.READ_ID, register)
        if assumed := loops.Assumes.of(kind):
            return Action(op, Role.ASSUME, assumed(op))
        return self._among_threads(op) or self._by_effects(op)

    def _with_regions(self, op: Operation) -> Action | None:
        if counting := loops.counting_of(op):
            return Action(op, Role.COUNT, counting)
        if loops.has_unknown_condition(op):
            return None
        running = loops.Running.ONCE if self._only_masks_an_access(op) else loops.RunsRegions.of(op.kind)
        is_only_its_regions = op.has_trait("HasRecursiveMemoryEffects") and own_effects(op) == []
        return Action(op, Role.RUN_REGIONS, running) if running or is_only_its_regions else None

    def _only_masks_an_access(self, op: Operation) -> bool:
        inner = next(iter(ops_in(op)), None) if op.has_trait("MaskingOpInterface") else None
        if inner is None or (action := self.action(inner)).role is not Role.ACCESS:
            return False
        return all(each.access.mask is op.operands[0] for each in action.detail)

    def _among_threads(self, op: Operation) -> Action | None:
        group, spaces = threads.group_of(op), threads.spaces_ordered_by(op)
        if group is not None:
            return Action(op, Role.MEET, (group, SHARED_SPACES if spaces is None else spaces))
        if threads.Barrier.of(op.kind):
            return Action(op, Role.UNFOLLOWED)
        if spaces is not None:
            return Action(op, Role.FENCE, spaces)
        variation = threads.variation_of(op, 0, self.known) if op.results else None
        if variation in _ACROSS_LANES or isinstance(variation, FromLane):
            return Action(op, Role.MEET, (Level.SUBGROUP, SHARED_SPACES))
        return Action(op, Role.COMPUTE) if variation is Varying.AS_OPERANDS else None

    def _by_effects(self, op: Operation) -> Action | None:
        if is_call(op):
            if callee := self.program.callee(op):
                return Action(op, Role.CALL, callee)
            return Action(op, Role.COMPUTE) if _does_only_arithmetic(op) else None
        if (effects := own_effects(op)) is None:
            return None
        used = [each for each in effects if each.kind in (READ, WRITE)]
        if not used:
            return Action(op, Role.COMPUTE)
        if not memory.MemoryEffects.of(op.kind) or not all(each.buffer for each in used):
            return None
        anywhere = [
            Access(each.buffer, reads=each.kind == READ, writes=each.kind == WRITE) for each in used if each.buffer
        ]
        return Action(op, Role.ACCESS, [Footprint(op, each, is_anywhere=True) for each in anywhere])
