"""Definition, references and highlights."""

from typing import NamedTuple

from mlir_lens.catalog.schema import Description
from mlir_lens.document import Document
from mlir_lens.ide.check_variables import mentions_at
from mlir_lens.ide.entities import all_occurrences_at, definition_of, occurrence_at
from mlir_lens.ide.hover import hover
from mlir_lens.text.edits import Span


class Highlight(NamedTuple):
    span: Span
    is_definition: bool


def definition(document: Document, offset: int) -> Span | None:
    if mentions := mentions_at(document, offset):
        definitions = [each.span for each in mentions if each.is_definition and 0 < each.span.start <= offset]
        return max(definitions, default=None)
    if (found := occurrence_at(document, offset)) is None:
        return None
    chunk, occurrence = found
    span = definition_of(chunk, occurrence.entity)
    return span and span.shifted(chunk.start)


def record(document: Document, offset: int) -> Description | None:
    """The `.td` record of the op, type, attribute or enum case at the offset."""
    return found.record if (found := hover(document, offset)) else None


def highlights(document: Document, offset: int, *, most: int | None = None) -> list[Highlight]:
    """Every mention of what is named at the offset, or the `most` that are nearest. Offsets are the document's."""
    found = [Highlight(span, is_definition) for _, span, is_definition in mentions_at(document, offset) if span.end]
    if not found and (named := all_occurrences_at(document, offset)):
        chunk, _, everywhere = named
        found = [Highlight(each.span.shifted(chunk.start), each.is_definition) for each in everywhere]
    return sorted(sorted(found, key=lambda each: abs(each.span.start - offset))[:most])


def references(document: Document, offset: int, *, with_definition: bool) -> list[Span]:
    return [each.span for each in highlights(document, offset) if with_definition or not each.is_definition]
