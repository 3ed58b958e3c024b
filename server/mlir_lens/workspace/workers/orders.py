"""What a worker is sent."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document import Document
from mlir_lens.trust import Trust

if TYPE_CHECKING:
    from mlir_lens.project.importing import Imported


class Order(NamedTuple):
    task: Callable[[Document], object]
    """A function of a module, or a `partial` of one. What it takes and gives is pickled."""
    name: str
    text: str
    chips: ChipChoice
    ignored: frozenset[str]
    trust: Trust


class Dialects(NamedTuple):
    """Goes before an order whose context is not that of the last."""

    imported: Imported | None
