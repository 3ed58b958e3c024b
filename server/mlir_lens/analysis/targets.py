"""Decides which chips an op is meant for. Warnings, lowerings, code generation and the simulator all ask here."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.intervals import Interval, hull
from mlir_lens.ir import DialectAttr, Operation
from mlir_lens.targets import DEFAULT_CHIPS, Chip, ImpossibleFeatures, UnknownChip, Vendor, chip_named

TARGET_ATTRIBUTES = {"nvvm.target": Vendor.NVIDIA, "rocdl.target": Vendor.AMD}
_SPIRV_TARGET = "spirv.target_env"
_ANY_SUBGROUP_SIZE = Interval(4, 128)


@dataclass(frozen=True)
class ChipChoice:
    """What the user has said about the chip."""

    forced: Chip | None = None
    fallback: Chip | None = None


class UnknownTarget(NamedTuple):
    name: str
    vendor: Vendor
    reason: str
    is_impossible: bool
    """Rather than new to us."""


@dataclass(frozen=True)
class Targets:
    chips: tuple[Chip, ...]
    """Each with its features and the subgroup size that follows from them."""
    chosen_by: Literal["--target", "module", "the settings", "default"]
    module: Operation | None = None
    """The one that has chosen them."""
    unknown: tuple[UnknownTarget, ...] = ()
    """The module's other targets. No chip ever stands in for one of these."""

    @property
    def are_named(self) -> bool:
        return self.chosen_by != "default"

    @property
    def subgroup_sizes(self) -> Interval:
        is_known = self.chips and not self.unknown
        return hull(*(chip.subgroup_size for chip in self.chips)) if is_known else _ANY_SUBGROUP_SIZE

    def failing(self, is_wrong: Callable[[Chip], object]) -> list[Chip]:
        """Code must suit each chip that is named, but only one of those that are assumed."""
        found = [chip for chip in self.chips if is_wrong(chip)]
        return found if self.are_named or len(found) == len(self.chips) else []

    def note(self, op: Operation) -> tuple[Operation, str]:
        """Why `op` is checked against these, and where to say so."""
        names = " and ".join(chip.name for chip in self.chips)
        if self.module:
            return self.module, f"the module targets {names}"
        if self.are_named:
            return op, f"{names} is chosen by {self.chosen_by}"
        return op, f"no chip is named, so this is checked for {names}"


def target_attributes(module: Operation | None) -> list[ir.Attribute]:
    return list((module and module.optional_attr("targets", ir.ArrayAttr)) or ())


def chip_of(target: DialectAttr) -> Chip:
    """Of an `#nvvm.target` or a `#rocdl.target`. Raises `UnknownChip`."""
    chip = chip_named(target["chip"], target["features"])
    if chip.vendor is not TARGET_ATTRIBUTES[target.name]:
        raise UnknownChip(f"'{chip.name}' is not one of {TARGET_ATTRIBUTES[target.name]}'s chips")
    return chip


def declared_targets(module: Operation | None) -> Iterator[tuple[DialectAttr, Chip | UnknownTarget]]:
    for target in target_attributes(module):
        if isinstance(target, DialectAttr) and target.name in TARGET_ATTRIBUTES:
            try:
                yield target, chip_of(target)
            except UnknownChip as error:
                vendor = TARGET_ATTRIBUTES[target.name]
                yield target, UnknownTarget(target["chip"], vendor, str(error), isinstance(error, ImpossibleFeatures))


def targets_at(
    op: Operation, choice: ChipChoice, vendor: Vendor | None = None, *, likely: Collection[Vendor] = ()
) -> Targets:
    """Those of `--target`, else of the op's `gpu.module`, else of the settings, else the default ones.

    Given a `vendor`, the chips of the other one are passed over, and the answer has a chip or an unknown target.
    Without one, it is empty in a module for a third vendor, and the defaults are those of the `likely` vendors.
    """
    module = op if op.name == "gpu.module" else op.enclosing("gpu.module")
    declared = [each for _, each in declared_targets(module) if vendor in (None, each.vendor)]
    chips = tuple(each for each in declared if isinstance(each, Chip))
    unknown = tuple(each for each in declared if isinstance(each, UnknownTarget))
    if (forced := choice.forced) and vendor in (None, forced.vendor):
        return _forced(forced, module, chips, unknown)
    spirv_size = None if vendor else _spirv_subgroup_size(op)
    if declared or (not vendor and target_attributes(module) and spirv_size is None):
        return Targets(chips, "module", module, unknown)
    if (fallback := choice.fallback) and vendor in (None, fallback.vendor):
        return Targets((fallback,), "the settings")
    assumed = (DEFAULT_CHIPS[each] for each in ([vendor] if vendor else Vendor) if vendor or each in (likely or Vendor))
    return Targets(tuple(replace(chip, subgroup_size=spirv_size or chip.subgroup_size) for chip in assumed), "default")


def _forced(
    chip: Chip, module: Operation | None, declared: tuple[Chip, ...], unknown: tuple[UnknownTarget, ...]
) -> Targets:
    """To name a chip of the module picks that target, with its features. Modes in the name go on top of them."""
    if chip in declared:
        return Targets((chip,), "--target")
    own = [each for each in declared if each.processor == chip.processor]
    if not own and (faulty := tuple(each for each in unknown if each.name.partition(":")[0] == chip.processor)):
        return Targets((), "module", module, faulty)
    if chip.name == chip.processor or not own:
        return Targets(tuple(own) or (chip,), "--target")
    has_wave_size = any("wavefrontsize" in feature for feature in chip.features)
    replaced = {feature[1:] for feature in chip.features}
    kept = (each for each in own[0].features if each[1:] not in replaced)
    features = ",".join(each for each in kept if not (has_wave_size and "wavefrontsize" in each))
    return Targets((chip_named(chip.name, features),), "--target")


def spirv_target_at(op: Operation) -> tuple[Operation, DialectAttr] | None:
    """The nearest target environment, with the op that states it."""
    for owner in (op, *op.ancestors()):
        for stated in (*target_attributes(owner), owner.attributes.get(_SPIRV_TARGET)):
            if ir.is_dialect_attr(stated, _SPIRV_TARGET):
                return owner, stated
    return None


def _spirv_subgroup_size(op: Operation) -> int | None:
    return max(int(found[1]["limits"]["subgroup_size"]), 1) if (found := spirv_target_at(op)) else None
