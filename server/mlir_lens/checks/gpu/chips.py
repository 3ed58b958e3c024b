"""The chips that a piece of code is checked against."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from mlir_lens import ir
from mlir_lens.checks.gpu.hazards import Remark
from mlir_lens.checks.uniformity.intervals import Interval, hull
from mlir_lens.ir import Operation
from mlir_lens.passes.lowering import ChipChoice, declared_chips
from mlir_lens.targets import DEFAULT_CHIPS, Chip, Vendor

_ANY_SUBGROUP_SIZE = Interval(4, 128)


class Chips(NamedTuple):
    all: tuple[Chip, ...]
    chosen_by: Literal["--target", "module", "the settings", "default"]
    module: Operation | None = None

    @property
    def are_named(self) -> bool:
        return self.chosen_by != "default"

    @property
    def subgroup_sizes(self) -> Interval:
        return hull(*(chip.subgroup_size for chip in self.all)) if self.all else _ANY_SUBGROUP_SIZE

    def failing(self, is_wrong: Callable[[Chip], object]) -> list[Chip]:
        """Code must suit each chip that is named, but only one of those that are assumed."""
        found = [chip for chip in self.all if is_wrong(chip)]
        return found if self.are_named or len(found) == len(self.all) else []

    def note(self, op: Operation) -> Remark:
        names = " and ".join(chip.name for chip in self.all)
        if self.module:
            return self.module, f"the module targets {names}"
        if self.are_named:
            return op, f"{names} is chosen by {self.chosen_by}"
        return op, f"no chip is named, so this is checked for {names}"


def on_each(chips: Iterable[Chip], figure: Callable[[Chip], int]) -> str:
    return " and ".join(f"{figure(chip):,} on {chip.name}" for chip in chips)


def targets_of(module: Operation | None) -> list[ir.Attribute]:
    return list((module and module.optional_attr("targets", ir.ArrayAttr)) or ())


def _with_wave_size(chip: Chip, targets: list[ir.Attribute]) -> Chip:
    own = (each for each in targets if ir.is_dialect_attr(each, "rocdl.target") and each["chip"] == chip.name)
    return replace(chip, subgroup_size=64) if any("+wavefrontsize64" in each["features"] for each in own) else chip


def _spirv_subgroup_size(op: Operation, targets: list[ir.Attribute]) -> int | None:
    stated = (*targets, *(each.attributes.get("spirv.target_env") for each in (op, *op.ancestors())))
    env = next((each for each in stated if ir.is_dialect_attr(each, "spirv.target_env")), None)
    return max(int(env["limits"]["subgroup_size"]), 1) if isinstance(env, ir.DialectAttr) else None


def chips_at(op: Operation, choice: ChipChoice, vendors: Collection[Vendor] = ()) -> Chips:
    """`vendors` are those whose own ops the code uses."""
    module = op if op.name == "gpu.module" else op.enclosing("gpu.module")
    targets = targets_of(module)
    if choice.forced:
        return Chips((choice.forced,), "--target")
    if declared := declared_chips(op):
        return Chips(tuple(_with_wave_size(chip, targets) for chip in declared), "module", module)
    size = _spirv_subgroup_size(op, targets)
    if targets and size is None:
        return Chips((), "module", module)  # one that we know nothing about
    if choice.fallback:
        return Chips((choice.fallback,), "the settings")
    assumed = (chip for vendor, chip in DEFAULT_CHIPS.items() if vendor in vendors or not vendors)
    return Chips(tuple(replace(chip, subgroup_size=size or chip.subgroup_size) for chip in assumed), "default")
