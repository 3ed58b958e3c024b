"""Definition and references."""

from mlir_lens.document import Document
from mlir_lens.ide.entities import definition_of, occurrence_at, occurrences_of
from mlir_lens.text.edits import Span


def definition(document: Document, offset: int) -> Span | None:
    if (found := occurrence_at(document, offset)) is None:
        return None
    chunk, occurrence = found
    span = definition_of(chunk, occurrence.entity)
    return span and span.shifted(chunk.start)


def references(document: Document, offset: int, *, with_definition: bool) -> list[Span]:
    document.chunk_at(offset).read_all()
    if (found := occurrence_at(document, offset)) is None:
        return []
    chunk, occurrence = found
    everywhere = occurrences_of(chunk, occurrence.entity)
    return [each.span.shifted(chunk.start) for each in everywhere if with_definition or not each.is_definition]
