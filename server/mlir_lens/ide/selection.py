"""The ever larger pieces of syntax around a place."""

import re
from collections.abc import Iterator

from mlir_lens.document import Chunk, Document
from mlir_lens.document.walking import bodies_of, own_spans
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN, SUFFIX
from mlir_lens.syntax.tree.items import Item, LabelItem, OpItem
from mlir_lens.syntax.tree.marking import marks_in
from mlir_lens.text.edits import Span

_TOKEN = re.compile(rf"//[^\r\n]*|@?{STRING_PATTERN}|%{SUFFIX}#[0-9]+|[%^#!@]{SUFFIX}|[\w$.]+|->|[<>]=|\S")
_OPENERS = {")": "(", "]": "[", "}": "{", ">": "<"}


def selection_spans(document: Document, offset: int) -> list[Span]:
    """From the smallest. Each holds the one before it."""
    chunk = document.chunk_at(offset)
    candidates = {span.shifted(chunk.start) for span in _candidates(chunk, offset - chunk.start)}
    candidates.add(Span(0, len(document.text)))
    chain: list[Span] = []
    for span in sorted(candidates, key=lambda span: (span.end - span.start, -span.start)):
        inner = chain[-1] if chain else Span(offset, offset)
        if span.start <= inner.start and inner.end <= span.end and span.start < span.end:
            chain.append(span)
    return chain


def _trimmed(text: str, start: int, end: int) -> Span:
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    return Span(start, end)


def _candidates(chunk: Chunk, offset: int) -> Iterator[Span]:
    text, item = chunk.text, chunk.source.root.item_at(offset)
    yield _trimmed(text, 0, len(text))
    if item and (own := next((span for span in own_spans(item) if span.touches(offset)), None)):
        yield from _tokens_and_brackets(text, own, offset)
        yield from (mark.span for mark in marks_in(chunk.source, item))
        if isinstance(item, OpItem):
            yield Span(item.name_span.start, item.span.end)
    while item:
        yield (span := item.span)
        for body, start in bodies_of(item, span.start):
            yield _trimmed(text, start, start + body.length)
            if text[start - 1] == "{" and body.is_closed:
                yield Span(start - 1, start + body.length + 1)
        if chunk.scopes[item.body].labels:
            yield _block(item)
        item = item.body.owner


def _tokens_and_brackets(text: str, span: Span, offset: int) -> Iterator[Span]:
    """The word at the offset; and for each pair of brackets, its entry there, what it holds, and itself."""
    openers: list[tuple[int, list[int]]] = []
    """Each with the commas directly inside it."""
    for token in _TOKEN.finditer(text, *span):
        start, end = token.span()
        if token[0] in _OPENERS.values():
            openers.append((start, []))
        elif token[0] == "," and openers:
            openers[-1][1].append(start)
        elif openers and _OPENERS.get(token[0]) == text[openers[-1][0]]:
            opener, commas = openers.pop()
            if opener <= offset <= end:
                entry_start = max((at for at in commas if at < offset), default=opener) + 1
                yield _trimmed(text, entry_start, min((at for at in commas if at >= offset), default=start))
                yield from (_trimmed(text, opener + 1, start), Span(opener, end))
        elif start <= offset <= end and (end - start > 1 or token[0].isalnum()):
            yield Span(start, end)


def _block(item: Item) -> Span:
    body, first, last = item.body, item, item
    while not isinstance(first, LabelItem) and (earlier := body.before(first)):
        first = earlier
    while (later := body.after(last)) and not isinstance(later, LabelItem):
        last = later
    return Span(first.start, last.span.end)
