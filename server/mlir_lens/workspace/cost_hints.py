"""The hints on costly accesses of an open file. A worker finds them, so that they never hold up an edit."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from mlir_lens.document import Document
from mlir_lens.ide.costs.places import has_accesses_by_threads
from mlir_lens.text.edits import Span
from mlir_lens.workspace.live import LONGEST_COPIED_UNASKED, LiveWorkspace
from mlir_lens.workspace.open_file import OpenFile

if TYPE_CHECKING:
    from mlir_lens.ide.costs.hints import CostHint
    from mlir_lens.ide.costs.kernels import Measured

_TEXT_AROUND = 20_000
"""The hints of so much more are found at once, for when the user scrolls."""


def _hints(span: Span, measured: Mapping[str, Measured], document: Document) -> list[CostHint]:
    from mlir_lens.ide.costs.hints import cost_hints  # only the worker needs the analyses

    return cost_hints(document, span, measured)


def cost_hints_for(live: LiveWorkspace[Any], file: OpenFile, span: Span) -> Future[list[CostHint]] | None:
    """They may reach beyond the span. None where there can be none. An edit makes the future fail."""
    if file.document.buffer.length > LONGEST_COPIED_UNASKED or not has_accesses_by_threads(file.document, span):
        return None
    measured = file.run.report.costs if file.run and file.run.report else {}
    basis = live.configure(file).chips, file.document.context, measured
    if file.cost_hints:
        known_basis, known_span, known = file.cost_hints
        if known_basis == basis and known_span.start <= span.start and span.end <= known_span.end:
            return known
    wider = Span(max(span.start - _TEXT_AROUND, 0), span.end + _TEXT_AROUND)
    hints: Future[list[CostHint]] = live.in_a_worker(file, "finding the costs", partial(_hints, wider, measured), list)
    file.cost_hints = basis, wider, hints
    return hints


def known_cost_hints(file: OpenFile) -> list[CostHint]:
    """Those that have been found for this version."""
    hints = file.cost_hints[2] if file.cost_hints else None
    return hints.result() if hints and hints.done() and not hints.exception() else []
