"""Definition, references and highlights."""

from mlir_lens.catalog.schema import Description
from mlir_lens.document import Document
from mlir_lens.ide.entities import Occurrence, all_occurrences_at, definition_of, occurrence_at
from mlir_lens.ide.hover import hover
from mlir_lens.text.edits import Span


def definition(document: Document, offset: int) -> Span | None:
    if (found := occurrence_at(document, offset)) is None:
        return None
    chunk, occurrence = found
    span = definition_of(chunk, occurrence.entity)
    return span and span.shifted(chunk.start)


def record(document: Document, offset: int) -> Description | None:
    """The `.td` record of the op, type, attribute or enum case at the offset."""
    return found.record if (found := hover(document, offset)) else None


def highlights(document: Document, offset: int, *, most: int | None = None) -> list[Occurrence]:
    """Every mention of what is named at the offset, or the `most` that are nearest. Offsets are the document's."""
    if (found := all_occurrences_at(document, offset)) is None:
        return []
    chunk, _, everywhere = found
    nearest = sorted(everywhere, key=lambda each: abs(chunk.start + each.span.start - offset))[:most]
    return [each._replace(span=each.span.shifted(chunk.start)) for each in sorted(nearest, key=lambda each: each.span)]


def references(document: Document, offset: int, *, with_definition: bool) -> list[Span]:
    return [each.span for each in highlights(document, offset) if with_definition or not each.is_definition]
