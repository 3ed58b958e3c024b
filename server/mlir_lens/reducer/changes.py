"""Changes to a text that can be made together, even where they overlap."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from mlir_lens.reducer.brackets import Listing
from mlir_lens.text.edits import Edit, Span


class Cut(NamedTuple):
    """Drops one element of a list. Which comma goes with it depends on the other cuts."""

    listing: Listing
    position: int


Change = list[Edit | Cut]


def changed(text: str, change: Iterable[Edit | Cut]) -> str:
    """An edit inside another one is left out."""
    edits: list[Edit] = []
    cuts: defaultdict[Listing, set[int]] = defaultdict(set)
    for part in change:
        if isinstance(part, Cut):
            cuts[part.listing].add(part.position)
        else:
            edits.append(part)
    edits += (edit for listing, dropped in cuts.items() for edit in listing.without(dropped))
    pieces, done = [], 0
    for start, end, new in sorted(
        dict.fromkeys(edits), key=lambda edit: (edit.start, edit.end > edit.start, -edit.end)
    ):
        if start >= done:
            pieces += [text[done:start], new]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def indent_start(text: str, offset: int) -> int:
    while offset and text[offset - 1] in " \t":
        offset -= 1
    return offset


def erasing(text: str, span: Span) -> Edit:
    """With its lines, if nothing but a comment shares them."""
    start = indent_start(text, span.start)
    line_end = text.find("\n", span.end) + 1 or len(text)
    is_alone = text[start - 1 : start] in ("", "\n") and text[span.end : line_end].strip()[:2] in ("", "//")
    return Edit(start, line_end if is_alone else span.end, "")
