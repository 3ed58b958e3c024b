"""What the editor and `mlir-lens lower` ask of a target: NVVM, ROCDL or SPIR-V."""

import importlib
from collections.abc import Sequence
from typing import Protocol

from mlir_lens.analysis.targets import ChipChoice, Targets
from mlir_lens.ir import Operation
from mlir_lens.passes.patterns import PassError
from mlir_lens.targets import Chip

TARGET_TITLES = {"nvvm": "NVVM", "rocdl": "ROCDL", "spirv": "SPIR-V"}


class Lowering(Protocol):
    """Works on a private copy of the IR, in place (see `Policy`), and raises `PassError` to refuse.

    Of the symbols beside the ops that it is given, the copy has only the headers, unless they name the
    `gpu.module` that is lowered or holds what is. Ops of unknown dialects stay.
    """

    def handles(self, op: Operation) -> bool:
        """Whether the op can be lowered on its own, as far as its name tells. This must be cheap."""

    def lower_ops(self, ops: Sequence[Operation], chips: ChipChoice) -> None:
        """Only these, in text order, and not the ops inside them. Casts bridge their edges."""

    def lower_functions(self, functions: Sequence[Operation], chips: ChipChoice) -> None:
        """Functions of one symbol table, with all the passes that must come first."""

    def lower_modules(self, modules: Sequence[Operation], chips: ChipChoice) -> None:
        """The `gpu.module`s of one program, likewise."""


def lowering_to(target: str) -> Lowering:
    from mlir_lens.passes.plugins.lowering import ThroughPlugins  # start-up time counts

    return ThroughPlugins(importlib.import_module(f"{__package__}.conversions.gpu_to_{target}").LOWERING)


def known_chips(targets: Targets) -> tuple[Chip, ...]:
    """For code that must suit them all. Raises `PassError` at the module if one is unknown."""
    if targets.module and targets.unknown:
        raise PassError(targets.module, targets.unknown[0].reason)
    return targets.chips
