"""Reads an edit in a window of the text, so that its cost does not grow with the file.

It serves the usual edit, on lines in the middle of a body that open or close no region. The ops around that body
cannot be affected, so they are only given their new lengths.
"""

from typing import NamedTuple

from mlir_lens.syntax.tree.items import Body, Item
from mlir_lens.syntax.tree.reparser import Change
from mlir_lens.text.edits import Span
from mlir_lens.text.pieces import PieceTable

_LARGEST = 100_000
_ITEMS_AHEAD = 3
_SLACK = 2_000
"""Text after the last item that may be read, for what is looked at beyond it."""


class Window(NamedTuple):
    body: Body
    body_start: int
    depth: int
    span: Span
    """In the new text, and of whole lines."""


def window_around(root: Body, change: Change, text: PieceTable) -> Window | None:
    """The tree is that of the text before the change."""
    lines = text.whole_lines(change.start, change.end)
    old_end = lines.end - change.growth
    body, start, depth = root, 0, 0
    while True:
        item, begin = body.locate(lines.start - start)
        if item is None or body.far_reaching or not body.is_closed:
            return None
        if (inner := _body_holding(item, start + begin + item.lead, Span(lines.start, old_end))) is None:
            break
        (body, start), depth = inner, depth + 1
    # The op around a body may look at its first item, so there must be one that stays as it is.
    first: Item | None = item
    while (first := first and body.before(first)) and begin + first.reach >= lines.start - start:
        begin -= first.lead + first.length
    last, end = body.locate(old_end - start)
    edited: Item | None = item
    while edited and not edited.bodies and edited is not last:
        edited = body.after(edited)
    if edited and edited.bodies and body.offset_of(edited) + edited.lead < old_end - start:
        return None
    for _ in range(_ITEMS_AHEAD):
        last, end = (body.after(last), end + last.lead + last.length) if last else (None, end)
    span = text.whole_lines(start + begin, min(start + end + change.growth + _SLACK, text.length))
    is_usable = first is not None and depth and span.end - span.start <= _LARGEST
    return Window(body, start, depth, span) if is_usable else None


def _body_holding(item: Item, start: int, span: Span) -> tuple[Body, int] | None:
    for body in item.bodies:
        if start + body.own_offset < span.start and span.end < start + body.own_offset + body.length:
            return body, start + body.own_offset
        start += body.length
    return None


def grow(body: Body, growth: int) -> None:
    """Lengthen it, and everything around it."""
    while True:
        body.length += growth
        if (owner := body.owner) is None:
            return
        owner.length += growth
        body = owner.body
        body.resize(owner, growth)
