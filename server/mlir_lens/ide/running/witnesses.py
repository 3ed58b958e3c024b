"""The runs that show a warning in the simulator."""

from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens.document import Document
from mlir_lens.document.problems import span_of
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span


class Witness(NamedTuple):
    warning: Diagnostic
    offset: int
    """Of the function to run."""
    flags: str


def witnesses_at(document: Document, span: Span) -> Iterator[Witness]:
    """Of the warnings on the span's lines, once they have all been found."""
    chunk, line_of = document.chunk_at(span.start), document.buffer.line_of
    for hazard in chunk.hazards.found() if chunk.hazards.is_settled else ():
        place = span_of(hazard.op).shifted(chunk.start) if hazard.run else None
        if hazard.run and place and line_of(span.start) <= line_of(place.start) <= line_of(span.end):
            function, flags = hazard.run
            shown = (each for each in document.diagnostics() if (each.span, each.code) == (place, hazard.code))
            yield from (Witness(each, chunk.start + span_of(function).start, flags) for each in shown)
