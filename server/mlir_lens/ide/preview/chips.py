"""The chips that lowerings at a place are made for."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.document import Document
from mlir_lens.ide.preview.subjects import program_at, subject_at
from mlir_lens.ir import Operation
from mlir_lens.targets import UnknownChip, Vendor, chip_named


class ChosenChip(NamedTuple):
    name: str
    vendor: Vendor
    subgroup_size: int | None
    """None for a chip that we do not know."""
    chosen_by: Literal["module", "settings", "default", "pipeline"]


def chip_for(op: Operation, choice: ChipChoice, vendor: Vendor) -> ChosenChip:
    targets = targets_at(op, choice, vendor)
    if targets.unknown:
        return ChosenChip(targets.unknown[0].name, vendor, None, "module")
    chip, source = targets.chips[0], targets.chosen_by
    return ChosenChip(chip.name, vendor, chip.subgroup_size, source if source in ("module", "default") else "settings")


def chosen_chips(document: Document, offset: int, choice: ChipChoice) -> list[ChosenChip]:
    """One for each vendor, for what a preview there would show."""
    subject = subject_at(document, offset)
    op = subject.op if subject else program_at(document, offset).module
    return [chip_for(op, choice, vendor) for vendor in Vendor]


def named_by_a_pipeline(names: Iterable[str]) -> list[ChosenChip]:
    chips = []
    for name in dict.fromkeys(names):
        with suppress(UnknownChip):
            chips.append(chip_named(name))
    return [ChosenChip(chip.name, chip.vendor, chip.subgroup_size, "pipeline") for chip in chips]
