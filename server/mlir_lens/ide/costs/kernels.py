"""Finds a document's kernels, and works out their costs."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from math import prod

from mlir_lens.analysis.accesses.inputs import Triple
from mlir_lens.analysis.accesses.plans import Plan, Role
from mlir_lens.analysis.costs.counting import Cost
from mlir_lens.analysis.costs.kernels import AccessCost, Effort, costs_of
from mlir_lens.analysis.costs.launches import KnownLaunch, Launches
from mlir_lens.analysis.costs.tallies import Doubt
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.analysis.program import Program, is_function, ops_in
from mlir_lens.analysis.targets import ChipChoice, Targets, targets_at
from mlir_lens.analysis.vendors import likely_vendors
from mlir_lens.analysis.workgroup_memory import workgroup_buffers
from mlir_lens.backends.results import Resources
from mlir_lens.document import Chunk
from mlir_lens.document.problems import span_of
from mlir_lens.interfaces.kernels import launches_its_body
from mlir_lens.interfaces.memory import SizedByLaunch
from mlir_lens.ir import Operation
from mlir_lens.targets import DEFAULT_CHIPS, Chip, Vendor
from mlir_lens.targets.occupancy import Occupancy, Usage, occupancy_on
from mlir_lens.text.edits import Span

_MOST_OPS_SEARCHED = 300

Measured = Mapping[tuple[int, MemorySpace], Cost]
"""What a run has shown, by the offset of each op."""


class Kernel:
    """A function that threads start in, or a launch with a body."""

    def __init__(self, chunk: Chunk, op: Operation, choice: ChipChoice, launches: Launches | None = None) -> None:
        """The kernels of a chunk may share `launches`."""
        self.chunk, self.op, self._choice = chunk, op, choice
        self._launches = launches or Launches(Program(chunk.is_valid), _MOST_OPS_SEARCHED)
        self._program = self._launches.program
        self.plan = Plan(self._program, op)

    def span_of(self, op: Operation) -> Span:
        return span_of(op).shifted(self.chunk.start)

    @cached_property
    def targets(self) -> Targets:
        """Code that is written for one vendor runs on that one's chips, unless `--target` says otherwise."""
        vendors = likely_vendors(self.op, {op.kind.dialect for op in ops_in(self.op)})
        vendor = None if self._choice.forced else next((each for each in Vendor if each in vendors), None)
        return targets_at(self.op, self._choice, vendor)

    @property
    def chip(self) -> Chip | None:
        return next(iter(self.targets.chips), None)

    @cached_property
    def launches(self) -> list[KnownLaunch]:
        return self._launches.of(self.op, self.chip or DEFAULT_CHIPS[Vendor.NVIDIA])

    def launch_with(self, block: Triple | None, grid: Triple | None, added_bytes: int | None) -> None:
        """What is given takes the place of what the text says."""
        self.launches = [
            KnownLaunch(op, block or own_block, grid or own_grid, own_bytes if added_bytes is None else added_bytes)
            for op, own_block, own_grid, own_bytes in self.launches
        ]

    @property
    def block(self) -> Triple | None:
        """The largest."""
        blocks = [each.block for each in self.launches]
        return max(filter(None, blocks), key=prod) if all(blocks) else None

    @cached_property
    def static_bytes(self) -> int:
        return sum(dict(workgroup_buffers(self.op, self._program)).values())

    @cached_property
    def added_bytes(self) -> int | None:
        """The most workgroup memory that a launch adds. None where the kernel uses some, and nothing says how much."""
        amounts = [each.added_bytes for each in self.launches]
        if None not in amounts:
            return max(max(amount or 0, 0) for amount in amounts)
        if any(each.op and each.added_bytes is None for each in self.launches) or launches_its_body(self.op):
            return None
        actions = (self.plan.action(op) for function in self.plan.functions() for op in ops_in(function))
        is_asked_for = any(each.role is Role.NAME_BUFFER and SizedByLaunch.of(each.op.kind) for each in actions)
        return None if is_asked_for or 0 in dict(workgroup_buffers(self.op, self._program)).values() else 0

    def costs(self, effort: Effort, measured: Measured | None = None) -> list[AccessCost]:
        """One that comes from a run has both a cost and a doubt."""

        def completed(access: AccessCost) -> AccessCost:
            place = self.span_of(access.site.op).start, access.site.space
            is_open = measured and access.doubt not in (None, Doubt.HARDWARE)
            return access._replace(cost=measured.get(place)) if measured and is_open else access

        return list(map(completed, costs_of(self.plan, self.launches, self.chip, effort)))


def occupancy_of(chip: Chip, block: Triple | None, memory: int | None, used: Resources | None) -> Occupancy | None:
    """Without the compiler's figures, registers limit nothing."""
    if block is None or memory is None:
        return None
    counts = (used.registers, used.scalar_registers, used.barriers) if used else ()
    return occupancy_on(chip, Usage(prod(block), memory, *(count or 0 for count in counts)))


def _kernel_ops(holder: Operation, program: Program) -> Iterator[Operation]:
    for op in ops_in(holder):
        if not op.regions or not op.regions[0].blocks or not program.is_valid(op):
            continue
        if launches_its_body(op) or (is_function(op) and is_kernel(op, program)):
            yield op
        elif is_function(op) or op.has_trait("SymbolTable"):
            yield from _kernel_ops(op, program)


def kernels_in(chunk: Chunk, choice: ChipChoice) -> list[Kernel]:
    """The valid ones, in the order of the text."""
    chunk.settle()
    launches = Launches(program := Program(chunk.is_valid))
    return [Kernel(chunk, op, choice, launches) for op in _kernel_ops(chunk.module, program)]
