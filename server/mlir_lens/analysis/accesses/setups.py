"""What the text says about how a kernel is run, and which axes the kernel reads."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens.analysis.accesses.inputs import Guess, Inputs, Triple
from mlir_lens.analysis.accesses.plans import Plan, Role
from mlir_lens.analysis.kernels import stated_sizes
from mlir_lens.analysis.targets import Targets
from mlir_lens.interfaces.kernels import id_in_argument, launched_sizes, launches_its_body
from mlir_lens.interfaces.threads import Collective, Id, Level, Register
from mlir_lens.ir import Operation

_LANES = (Id.LANE, Id.SUBGROUP, Id.SUBGROUP_SIZE, Id.SUBGROUP_COUNT)


class Usage(NamedTuple):
    """Of a kernel and what it calls."""

    registers: frozenset[Register]
    has_subgroup_ops: bool

    @property
    def depends_on_subgroups(self) -> bool:
        return self.has_subgroup_ops or any(each.id in _LANES for each in self.registers)

    def axes(self, id: Id) -> list[bool]:
        """Whether it tells the threads, or the blocks, apart along x, y and z."""
        return [not self.registers.isdisjoint((Register(id, axis), Register(Id.GLOBAL, axis))) for axis in range(3)]


def usage_of(plan: Plan) -> Usage:
    kernel, has_subgroup_ops = plan.kernel, False
    arguments = (each for each in kernel.regions[0].entry.raw_arguments if each.is_used)
    registers = {register for each in arguments if (register := id_in_argument(kernel, each.index))}
    for op in plan.prepare():
        _, role, detail = plan.action(op)
        if role is Role.READ_ID and op.results[0].is_used:
            registers.add(detail)
        elif role is Role.MEET:
            has_subgroup_ops |= detail[0] is Level.SUBGROUP
        elif role is Role.ACCESS:
            has_subgroup_ops |= Collective.of(op.kind) is not None
    return Usage(frozenset(registers), has_subgroup_ops)


def sizes_given(plan: Plan, level: str, launch: Operation | None = None) -> Sequence[int | None]:
    """Of the `block` or `grid`, as the kernel states them or its launch fixes them. None for an axis that is open."""
    if not launches_its_body(plan.kernel) and (stated := stated_sizes(plan.kernel, level, plan.program)):
        return stated[1]
    sizes: list[int | None] = []
    for value in launched_sizes(launch or plan.kernel, level):
        inputs = Inputs(plan, Guess(1, 1))
        size = inputs[value]
        sizes.append(size if isinstance(size, int) and not inputs.has_guessed else None)
    return sizes or [None] * 3


def completed(sizes: Sequence[int | None], usual: Sequence[int]) -> Triple:
    x, y, z = (otherwise if size is None else size for size, otherwise in zip(sizes, usual, strict=True))
    return x, y, z


def subgroup_sizes_for(targets: Targets) -> list[int]:
    """Those that the code may be written for. The first is the one that the simulator takes."""
    sizes = [chip.subgroup_size for chip in targets.chips]
    return list(dict.fromkeys(sizes if sizes and targets.are_named and not targets.unknown else [*sizes, 32, 64]))
