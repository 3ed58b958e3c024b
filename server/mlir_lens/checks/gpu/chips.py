"""The chips that a piece of code is checked against."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from mlir_lens.analysis.intervals import Interval, hull
from mlir_lens.analysis.targets import ChipChoice, Targets, targets_at
from mlir_lens.checks.gpu.hazards import Remark
from mlir_lens.ir import Operation
from mlir_lens.targets import Chip, Vendor

_ANY_SUBGROUP_SIZE = Interval(4, 128)


class Chips(NamedTuple):
    targets: Targets

    @property
    def all(self) -> tuple[Chip, ...]:
        return self.targets.chips

    @property
    def are_named(self) -> bool:
        return self.targets.are_named

    @property
    def subgroup_sizes(self) -> Interval:
        is_known = self.all and not self.targets.unknown
        return hull(*(chip.subgroup_size for chip in self.all)) if is_known else _ANY_SUBGROUP_SIZE

    def failing(self, is_wrong: Callable[[Chip], object]) -> list[Chip]:
        """Code must suit each chip that is named, but only one of those that are assumed."""
        found = [chip for chip in self.all if is_wrong(chip)]
        return found if self.are_named or len(found) == len(self.all) else []

    def note(self, op: Operation) -> Remark:
        names = " and ".join(chip.name for chip in self.all)
        if self.targets.module:
            return self.targets.module, f"the module targets {names}"
        if self.are_named:
            return op, f"{names} is chosen by {self.targets.chosen_by}"
        return op, f"no chip is named, so this is checked for {names}"


def on_each(chips: Iterable[Chip], figure: Callable[[Chip], int]) -> str:
    return " and ".join(f"{figure(chip):,} on {chip.name}" for chip in chips)


def chips_at(op: Operation, choice: ChipChoice, vendors: Collection[Vendor] = ()) -> Chips:
    """`vendors` are those whose own ops the code uses."""
    return Chips(targets_at(op, choice, likely=vendors))
