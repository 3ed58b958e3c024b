"""Which rewritten op each comment and blank line of the replaced text goes with."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from mlir_lens.syntax.cursor import STRING_PATTERN
from mlir_lens.syntax.tree import Item
from mlir_lens.text.edits import Span

_REMARK = re.compile(rf"{STRING_PATTERN}|(?P<comment>[ \t]*+//[^\r\n]*+)|(?P<blank>\n(?=[ \t]*+\r?\n))")


@dataclass
class Remarks:
    before: list[str] = field(default_factory=list)
    """Whole lines, without indentation. An empty one is a blank line."""
    after: str = ""
    """What ends the first line, with the space before it."""
    closing: str = ""
    """What follows the last brace."""

    def lines(self) -> list[str]:
        return [*self.before, *(comment.strip() for comment in (self.after, self.closing) if comment)]


def placed(items: Iterable[Item], start: int, verbatim: Collection[Item]) -> Iterator[tuple[Item, Span]]:
    """Siblings whose blank text begins at `start`, and the items inside those that are not `verbatim`."""
    for item in items:
        begin = start + item.lead
        start = begin + item.length
        yield item, Span(begin, start)
        offset = begin
        for body in () if item in verbatim else item.bodies:
            yield from placed(body, offset + body.own_offset, verbatim)
            offset += body.length


class Comments:
    def __init__(
        self,
        text: str,
        span: Span,
        items: list[tuple[Item, Span]],
        verbatim: Collection[Item],
        shown: Mapping[object, bool],
    ) -> None:
        """`items` lie in `span`, in order. The `verbatim` ones bring the comments inside them along themselves.

        `shown` holds those that have left something behind, each with whether that ends in a brace. The comments of
        any other pass to the next that is shown, or become `leftovers`.
        """
        self._text = text
        self._items = items
        self._starts = [place.start for _, place in items]
        self._ending = {place.end: item for item, place in items if shown.get(item) or not item.bodies}
        self._remarks: defaultdict[Item | None, Remarks] = defaultdict(Remarks)
        for found in _REMARK.finditer(text, *span):
            at = bisect_right(self._starts, found.start()) - 1
            is_inside = at >= 0 and items[at][0] in verbatim and found.start() < items[at][1].end
            if found.lastgroup and not is_inside:
                self._assign(found, at)
        carried: list[str] = []
        for item, _ in items:
            if item in shown:
                self._remarks[item].before[:0], carried = carried, []
            else:
                carried += self._remarks.pop(item, Remarks()).lines()
        self._remarks[None].before[:0] = carried

    def _assign(self, found: re.Match[str], at: int) -> None:
        """`at` is the index of the last item that starts before it."""
        line_start = self._text.rfind("\n", 0, found.start()) + 1
        following = self._items[at + 1][0] if at + 1 < len(self._items) else None
        is_trailing = found["comment"] and found.start() > line_start
        first_on_line = bisect_left(self._starts, line_start)
        ended = self._ending.get(found.start())
        if is_trailing and first_on_line <= at:
            self._remarks[self._items[first_on_line][0]].after = found[0]
        elif is_trailing and ended:
            self._remarks[ended].closing = found[0]
        elif at >= 0 and found.start() < self._items[at][1].end and not self._items[at][0].bodies:
            self._remarks[self._items[at][0]].before += [found[0].strip()] if found["comment"] else []
        else:
            self._remarks[following].before.append(found[0].strip())

    def leftovers(self) -> list[str]:
        """All that have not been taken."""
        return [line for item, _ in (*self._items, (None, None)) for line in self._remarks.pop(item, Remarks()).lines()]

    def take(self, item: object) -> Remarks:
        """They are given out once."""
        return self._remarks.pop(item, Remarks()) if isinstance(item, Item) else Remarks()
