"""What the editor and `mlir-lens lower` ask of a target: NVVM, ROCDL or SPIR-V."""

import importlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.targets import DEFAULT_CHIPS, Chip, UnknownChip, Vendor, chip_named

TARGET_TITLES = {"nvvm": "NVVM", "rocdl": "ROCDL", "spirv": "SPIR-V"}
_VENDORS = {"nvvm.target": Vendor.NVIDIA, "rocdl.target": Vendor.AMD}


@dataclass(frozen=True)
class ChipChoice:
    """What the user has said about the chip."""

    forced: Chip | None = None
    fallback: Chip | None = None

    def at(self, op: Operation, vendor: Vendor) -> Chip:
        """The first of that vendor's among the forced chip, the targets of the op's module, and the fallback."""
        chips = (self.forced, *declared_chips(op), self.fallback)
        return next((chip for chip in chips if chip and chip.vendor is vendor), DEFAULT_CHIPS[vendor])


def declared_chips(op: Operation) -> list[Chip]:
    module = op if op.name == "gpu.module" else op.enclosing("gpu.module")
    chips = []
    for target in (module and module.optional_attr("targets", ir.ArrayAttr)) or ():
        if isinstance(target, ir.DialectAttr) and target.name in _VENDORS:
            with suppress(UnknownChip):
                chips.append(chip_named(target["chip"]))
    return chips


class Lowering(Protocol):
    """Works on a private copy of the IR, in place (see `Rewriter.is_in_place`), and raises `PassError` to refuse.

    Of the symbols beside the ops that it is given, the copy has only the headers, unless they name the
    `gpu.module` that is lowered or holds what is. Ops of unknown dialects stay.
    """

    def handles(self, op: Operation) -> bool:
        """Whether the op can be lowered on its own, as far as its name tells. This must be cheap."""

    def lower_ops(self, ops: Sequence[Operation], chips: ChipChoice) -> None:
        """Only these, in text order, and not the ops inside them. Casts bridge their edges."""

    def lower_functions(self, functions: Sequence[Operation], chips: ChipChoice) -> None:
        """Functions of one symbol table, with all the passes that must come first."""

    def lower_module(self, module: Operation, chips: ChipChoice) -> None:
        """A `gpu.module`, likewise."""


def lowering_to(target: str) -> Lowering:
    lowering: Lowering = importlib.import_module(f"{__package__}.conversions.gpu_to_{target}").LOWERING
    return lowering
