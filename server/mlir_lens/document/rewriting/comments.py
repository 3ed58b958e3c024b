"""Which rewritten op each comment and blank line of the replaced text goes with."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from mlir_lens.document.walking import bodies_of
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN
from mlir_lens.syntax.tree.braces import indent_at
from mlir_lens.syntax.tree.items import Item
from mlir_lens.text.edits import Span

_REMARK = re.compile(rf"{STRING_PATTERN}|(?P<comment>[ \t]*+//[^\r\n]*+)|(?P<blank>\n(?=[ \t]*+\r?\n))|[ \t]{{8,}}+")
"""It passes over a long indent at once, rather than look for a comment from each of its spaces."""
_TRAILER = re.compile(r"[ \t]*+//[^\r\n]*+")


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


def comments_in(text: str) -> Iterator[str]:
    return (found[0].strip() for found in _REMARK.finditer(text) if found["comment"])


def after_comment(text: str, offset: int) -> int:
    """The end of the comment that follows on the same line; without one, `offset`."""
    return found.end() if (found := _TRAILER.match(text, offset)) else offset


def indentation(text: str, offset: int) -> str:
    """Of the line that holds `offset`."""
    start = text.rfind("\n", 0, offset) + 1
    return text[start : start + indent_at(text, offset)]


def placed(items: Iterable[Item], start: int, verbatim: Collection[Item]) -> Iterator[tuple[Item, Span]]:
    """Siblings whose blank text begins at `start`, and the items inside those that are not `verbatim`."""
    for item in items:
        begin = start + item.lead
        start = begin + item.length
        yield item, Span(begin, start)
        for body, body_start in () if item in verbatim else bodies_of(item, begin):
            yield from placed(body, body_start, verbatim)


class Comments:
    def __init__(
        self,
        text: str,
        span: Span,
        items: list[tuple[Item, Span]],
        verbatim: Collection[Item],
        shown: Mapping[object, bool],
        last: Mapping[object, object],
    ) -> None:
        """`items` lie in `span`, in order. The `verbatim` ones bring the comments inside them along themselves.

        `shown` holds those that have left something behind, each with whether that ends in a brace. The comments of
        any other pass to the next that is shown, or become `leftovers`. Those at the end of a region stay with it:
        they go below what `last` gives for its last item, which is the last op that has come of that.
        """
        self._text = text
        self._items = items
        self._starts = [place.start for _, place in items]
        self._ending = {place.end: item for item, place in items if shown.get(item) or not item.bodies}
        self._remarks: defaultdict[Item | None, Remarks] = defaultdict(Remarks)
        self._last = last
        self._below: defaultdict[object, list[str]] = defaultdict(list)
        for found in _REMARK.finditer(text, *span):
            at = bisect_right(self._starts, found.start()) - 1
            is_inside = at >= 0 and items[at][0] in verbatim and found.start() < items[at][1].end
            if found.lastgroup and not is_inside:
                self._assign(found, at)
        carried: list[str] = []
        ends: defaultdict[object, list[str]] = defaultdict(list)
        for at, (item, place) in enumerate(items):
            if item in shown:
                self._remarks[item].before[:0], carried = carried, []
                continue
            carried += self._remarks.pop(item, Remarks()).lines()
            if carried and not item.bodies and (op := self._last_op_before(place.end, at)):
                ends[op], carried = ends[op] + carried, []
        for op, lines in ends.items():
            self._below[op][:0] = lines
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
        elif found["comment"] and (op := self._last_op_before(found.start(), at)):
            self._below[op].append(found[0].strip())
        else:
            self._remarks[following].before.append(found[0].strip())

    def _last_op_before(self, offset: int, at: int) -> object:
        """If the offset is at the end of one of the regions: what has come of that region's last item."""
        item = self._items[at][0] if at >= 0 else None
        while item and item.body.after(item) is None and (owner := item.body.owner) and owner.start >= self._starts[0]:
            start, end = item.body.span
            if offset <= end + 1:
                inside = (self._items[number][0] for number in range(at, bisect_left(self._starts, start) - 1, -1))
                return next(
                    (self._last[each] for each in inside if each.body is item.body and each in self._last), None
                )
            item = owner
        return None

    def leftovers(self) -> list[str]:
        """All that have not been taken."""
        items = (*(item for item, _ in self._items), None)
        pairs = ((self._remarks.pop(item, Remarks()), self.take_below(self._last.get(item))) for item in items)
        return [line for remarks, below in pairs for line in (*remarks.lines(), *below)]

    def take_below(self, op: object) -> list[str]:
        return self._below.pop(op, [])

    def take(self, item: object) -> Remarks:
        """They are given out once."""
        return self._remarks.pop(item, Remarks()) if isinstance(item, Item) else Remarks()
