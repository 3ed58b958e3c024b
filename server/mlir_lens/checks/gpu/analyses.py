"""What a rule may ask about the function or module that it is run on."""

import importlib
from collections.abc import Callable, Collection, Hashable, Iterator
from functools import cached_property
from itertools import product

from mlir_lens.analysis.blocks import blocks_running
from mlir_lens.analysis.buffer_uses import BufferUses
from mlir_lens.analysis.intervals import point
from mlir_lens.analysis.program import Program, ops_in
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.analysis.uniformity.analysis import Uniformity
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Answers, Hook, Interface
from mlir_lens.targets import Vendor

Hazards = Iterator[Hazard]

_ANY_BLOCK = (128 * 1009, 1013, 1019)
"""Stands for sizes that are not known. Its rows fill subgroups, and no constant in a program is likely to match it."""
_MODULES = {
    "amdgpu": ("support",),
    "func": ("alignment", "launches", "memory", "spirv_forms"),
    "gpu": (
        *("bounds", "lanes", "launches", "memory", "subgroups", "support", "spirv_forms"),
        *("host_memory", "deallocations", "waits", "printf", "alignment"),
    ),
    "llvm": ("alignment", "launches", "memory", "conventions"),
    "memref": ("alignment",),
    "nvgpu": ("support",),
    "nvvm": ("subgroups", "support"),
    "rocdl": ("subgroups", "support"),
    "spirv": ("capabilities", "launches", "memory", "spirv_forms"),
}
"""Those with rules for each dialect. They are loaded when one of its ops is first met."""


def _our_warnings(dialect: str) -> list[Answers]:
    return [Answers(*(importlib.import_module(f"{__package__}.{name}").answers for name in _MODULES.get(dialect, ())))]


Warns: Hook[Callable[[Operation, "Analyses"], Iterator[Hazard | None]]] = Interface(_our_warnings)
"""By the name of an op or a trait, or of a dialect for all its ops. The op is valid. None marks a moment to pause."""


class Analyses:
    def __init__(
        self,
        unit: Operation,
        program: Program,
        choice: ChipChoice,
        vendors: Collection[Vendor],
        launch: Operation | None = None,
    ) -> None:
        """Given a `gpu.launch_func`, it is about the kernel as that launches it."""
        self._unit, self.program, self.choice, self.vendors = unit, program, choice, vendors
        self.targets = targets_at(unit, choice, likely=vendors)
        self.ranges = Ranges(program, self.targets.subgroup_sizes, launch=launch)
        self.reported: set[Hashable] = set()
        """For rules that say a thing only once in a function."""
        self._by_size: dict[tuple[Operation, frozenset[int]], list[tuple[Ranges, Uniformity]]] = {}

    @cached_property
    def value_names(self) -> set[str]:
        ops = [self._unit, *ops_in(self._unit)]
        blocks = (block for op in ops for region in op.regions for block in region.blocks)
        arguments = (argument for block in blocks for argument in block.arguments)
        return {value.name for value in (*arguments, *(result for op in ops for result in op.results))}

    @cached_property
    def buffer_uses(self) -> BufferUses:
        return BufferUses(self.program)

    @cached_property
    def uniformity(self) -> Uniformity:
        return Uniformity(self.program, self.ranges)

    def for_each_size(self, home: Operation, widths: frozenset[int]) -> list[tuple[Ranges, Uniformity]]:
        """A closer look for each size of block that may run it, with subgroups of each of these widths."""
        if (home, widths) not in self._by_size:
            blocks = (
                [size or usual for size, usual in zip(block, _ANY_BLOCK, strict=True)]
                for block in blocks_running(self.program, self.ranges, home)
            )
            each_ranges = [Ranges(self.program, point(width), block=block) for block, width in product(blocks, widths)]
            self._by_size[home, widths] = [(ranges, Uniformity(self.program, ranges)) for ranges in each_ranges]
        return self._by_size[home, widths]
