"""Keeps what each page of a text adds to the pairing of braces, so that an edit scans only its own page."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from mlir_lens.syntax.tree.braces import LAYOUT_REACH, Brace, Repairs, doubtful_braces, is_balanced, paired, region_end
from mlir_lens.text.edits import Span
from mlir_lens.text.pieces import PieceTable


class _Page:
    """Whole lines. It starts with the line feed that ends the page before."""

    def __init__(self, length: int, braces: list[Brace] | None = None) -> None:
        self.length = length
        self.braces = braces
        """The doubtful ones. None until it is scanned."""
        self.region_ends: dict[int, int | None] = {}
        """For a region that starts on an earlier page, by the indent of its op."""


class BracePages:
    def __init__(self, text: PieceTable, page_size: int = 32_000) -> None:
        self._text, self._page_size = text, page_size
        self._pages = [_Page(text.length)]
        self._starts = [0, text.length]
        """Of each page, and then the end."""
        self._scanned = 0
        """So many pages at the start are scanned."""

    def note(self, start: int, end: int, growth: int) -> None:
        """The text from `start` to `end` is new, and `growth` longer than what it replaced."""
        first = last = 0
        if len(self._pages) > 1:
            lines = self._text.whole_lines(start, end)
            first = max(bisect_left(self._starts, lines.start - LAYOUT_REACH - 1) - 1, 0)
            last = min(bisect_right(self._starts, lines.end - growth + LAYOUT_REACH + 1), len(self._pages)) - 1
        self._pages[first : last + 1] = [_Page(self._starts[last + 1] - self._starts[first] + growth)]
        self._starts = list(accumulate([page.length for page in self._pages], initial=0))
        self._scanned = min(self._scanned, first)

    def work(self) -> bool:
        """Scan a page, ahead of the need. Returns whether one was left."""
        while self._scanned < len(self._pages) and self._pages[self._scanned].braces is not None:
            self._scanned += 1
        if self._scanned == len(self._pages):
            return False
        number, text = self._scanned, self._text
        start, limit = self._starts[number], self._starts[number + 1]
        cut = start + self._page_size
        end = limit if limit - cut < self._page_size else text.whole_lines(cut, cut).end
        seen = text.whole_lines(max(start - LAYOUT_REACH, 0), min(end + LAYOUT_REACH, text.length))
        braces = doubtful_braces(text.slice(seen.start, seen.end), start - seen.start, end - seen.start)
        self._pages[number] = _Page(end - start, braces)
        if end < limit:
            self._pages.insert(number + 1, _Page(limit - end))
            self._starts.insert(number + 1, end)
        return True

    def repairs(self) -> Repairs:
        while self.work():
            pass
        braces: list[tuple[int, bool]] = []
        indents: dict[int, int] = {}
        for number, page in enumerate(self._pages):
            for brace in page.braces or ():
                braces.append((offset := self._starts[number] + brace.offset, brace.is_opener))
                indents[offset] = brace.indent
        repairs = Repairs()
        if is_balanced("".join(["{" if is_opener else "}" for _, is_opener in braces])):
            return repairs
        for opener, closer in paired(braces, indents.__getitem__, indents.__getitem__):
            if opener is None and closer is not None:
                repairs.stray.add(closer)
            elif opener is not None and closer is None:
                repairs.unclosed[opener] = self._region_end(opener, indents[opener])
        return repairs

    def _region_end(self, opener: int, indent: int) -> int:
        own = bisect_right(self._starts, opener) - 1
        if (end := self._region_end_within(Span(opener, self._starts[own + 1]), indent)) is not None:
            return opener + end
        for number in range(own + 1, len(self._pages)):
            ends, start = self._pages[number].region_ends, self._starts[number]
            if indent not in ends:
                ends[indent] = self._region_end_within(Span(start, self._starts[number + 1]), indent)
            if (end := ends[indent]) is not None:
                return start + end
        return self._text.length

    def _region_end_within(self, span: Span, indent: int) -> int | None:
        return region_end(self._text.slice(span.start, span.end), indent)
