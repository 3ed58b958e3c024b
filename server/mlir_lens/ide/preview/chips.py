"""The chips that lowerings at a place are made for."""

from collections.abc import Iterator
from typing import Literal

from mlir_lens.document import Document
from mlir_lens.ide.lowerings import op_at
from mlir_lens.passes.lowering import ChipChoice, declared_chips
from mlir_lens.targets import Chip, Vendor


def chips_at(
    document: Document, offset: int, choice: ChipChoice
) -> Iterator[tuple[Chip, Literal["module", "settings", "default"]]]:
    """One for each vendor, with what has chosen it."""
    op = op_at(document, offset) or document.chunk_at(offset).module
    declared = declared_chips(op)
    for vendor in Vendor:
        chip = choice.at(op, vendor)
        yield chip, "module" if chip in declared else "settings" if chip == choice.fallback else "default"
