"""What a rule may ask about the function or module that it is run on."""

from collections.abc import Callable, Collection, Hashable, Iterator
from functools import cached_property

from mlir_lens.analysis.program import Program, ops_in
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.analysis.uniformity.analysis import Uniformity
from mlir_lens.checks.gpu.chips import chips_at
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.ir import Operation
from mlir_lens.targets import Vendor
from mlir_lens.verifier.rules import Rules

Hazards = Iterator[Hazard]

warns: Rules[Callable[[Operation, "Scene"], Hazards]] = Rules()
"""By the name of an op, or of a dialect for all its ops. The op is valid."""


class Scene:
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
        self.chips = chips_at(unit, choice, vendors)
        self.ranges = Ranges(program, self.chips.subgroup_sizes, launch=launch)
        self.reported: set[Hashable] = set()
        """For rules that say a thing only once in a function."""

    @cached_property
    def value_names(self) -> set[str]:
        ops = [self._unit, *ops_in(self._unit)]
        blocks = (block for op in ops for region in op.regions for block in region.blocks)
        arguments = (argument for block in blocks for argument in block.arguments)
        return {value.name for value in (*arguments, *(result for op in ops for result in op.results))}

    @cached_property
    def uniformity(self) -> Uniformity:
        return Uniformity(self.program, self.ranges)
