"""Visits items together with their places, which costs far less than asking each for its own."""

from collections.abc import Iterator

from mlir_lens.document.chunk import Chunk
from mlir_lens.document.document import Document
from mlir_lens.syntax.tree.items import Body, Item
from mlir_lens.text.edits import Span


def bodies_of(item: Item, start: int) -> Iterator[tuple[Body, int]]:
    """Each with its start. `start` is the item's."""
    for body in item.bodies:
        yield body, start + body.own_offset
        start += body.length


def own_spans(item: Item, start: int | None = None) -> Iterator[Span]:
    """Its text, around its bodies. `start` is the item's, where the caller has it."""
    done = start = item.start if start is None else start
    for body, begin in bodies_of(item, start):
        yield Span(done, begin)
        done = begin + body.length
    yield Span(done, start + item.length)


def own_length(item: Item) -> int:
    return item.length - sum(body.length for body in item.bodies)


def name_starts(item: Item, start: int) -> list[int]:
    """Where each of its `names` starts."""
    if not item.bodies:
        return [start + offset for offset in item.offsets]
    return [
        start + offset + sum(body.length for body in item.bodies if offset >= body.own_offset)
        for offset in item.offsets
    ]


def items_meeting(body: Body, span: Span, start: int = 0) -> Iterator[tuple[Item, int]]:
    """Those at any depth that touch the span, outer ones first, each with its start. `start` is the body's."""
    item, position = body.locate(max(span.start - start - 1, 0))
    position += start
    while item and (begin := position + item.lead) <= span.end:
        position = begin + item.length
        if position >= span.start:
            yield item, begin
            for inner, inner_start in bodies_of(item, begin):
                yield from items_meeting(inner, span, inner_start)
        item = body.after(item)


def chunks_meeting(document: Document, span: Span) -> Iterator[tuple[Chunk, Span]]:
    """Each with the span in its own offsets, and read there."""
    for chunk in document.chunks:
        part = Span(max(span.start - chunk.start, 0), min(span.end - chunk.start, chunk.source.pieces.length))
        if part.start > part.end:
            continue
        position = part.start
        while chunk.source.unread and position <= part.end:
            chunk.read_around(position)
            spans = [piece.span for piece in chunk.source.unread]
            later = (max(start, position) + 1 for start, end in spans if end > position)
            position = min(later, default=part.end + 1)
        yield chunk, part
