"""Completion. `place` finds out what the parser expects at the cursor, and the other modules offer things of a kind."""

from typing import NamedTuple

from mlir_lens.document import Document
from mlir_lens.ide.completion.items import Completion
from mlir_lens.text.edits import Span


class Completions(NamedTuple):
    span: Span
    """The word that each one replaces."""
    items: list[Completion]
    """Those that match what is typed of it, the best first."""


def completions(document: Document, offset: int) -> Completions:
    from mlir_lens.ide.completion.offers import offers_at  # the server's start needs only the light modules here

    return offers_at(document, offset)
