"""A sequence of text items that finds one by offset, and the offset of one, without visiting the others."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import Any, Final, Generic, TypeVar

_PAGE_ITEMS: Final = 128


class Sibling:
    __slots__ = ("lead", "length", "page")

    lead: int
    """The length of the blank text and comments before it."""
    length: int
    page: Page[Any]


_Item = TypeVar("_Item", bound=Sibling)


class Page(Generic[_Item]):
    __slots__ = ("items", "number", "owner", "sizes")

    def __init__(self, owner: Siblings[_Item], items: list[_Item], sizes: list[int]) -> None:
        self.owner = owner
        self.items = items
        self.sizes = sizes
        self.number = 0
        for item in items:
            item.page = self


class Siblings(Generic[_Item]):
    """An item's size covers the blank text before it. Offsets count from the start of the first one's."""

    __slots__ = ("_ends", "_pages")

    def __init__(self) -> None:
        self._pages: list[Page[_Item]] = []
        self._ends: list[int] = []

    def __iter__(self) -> Iterator[_Item]:
        pages = self._pages
        return iter(pages[0].items) if len(pages) == 1 else chain.from_iterable([page.items for page in pages])

    @property
    def size(self) -> int:
        return self._ends[-1] if self._ends else 0

    @property
    def first(self) -> _Item | None:
        return self._pages[0].items[0] if self._pages else None

    @property
    def last(self) -> _Item | None:
        return self._pages[-1].items[-1] if self._pages else None

    def _page_offset(self, number: int) -> int:
        return self._ends[number - 1] if number else 0

    def offset_of(self, item: _Item) -> int:
        page = item.page
        return self._page_offset(page.number) + sum(page.sizes[: page.items.index(item)])

    def locate(self, offset: int) -> tuple[_Item | None, int]:
        """The item that covers `offset`, and where it begins. Past the last one: None, and where that ends."""
        number = bisect_right(self._ends, offset)
        if number == len(self._pages):
            return None, self.size
        page = self._pages[number]
        starts = list(accumulate(page.sizes, initial=self._page_offset(number)))
        at = max(bisect_right(starts, offset) - 1, 0)
        return page.items[at], starts[at]

    def after(self, item: _Item) -> _Item | None:
        page: Page[_Item] = item.page
        if item is not page.items[-1]:
            return page.items[page.items.index(item) + 1]
        return self._pages[page.number + 1].items[0] if page is not self._pages[-1] else None

    def before(self, item: _Item | None) -> _Item | None:
        """Before None, which stands for the end, comes the last item."""
        if item is None:
            return self.last
        page: Page[_Item] = item.page
        if item is not page.items[0]:
            return page.items[page.items.index(item) - 1]
        return self._pages[page.number - 1].items[-1] if page.number else None

    def resize(self, item: _Item, growth: int) -> None:
        page = item.page
        page.sizes[page.items.index(item)] += growth
        self._ends[page.number :] = [end + growth for end in self._ends[page.number :]]

    def _place(self, item: _Item | None) -> tuple[int, int]:
        if item is None:
            return len(self._pages) - 1, len(self._pages[-1].items)
        return item.page.number, item.page.items.index(item)

    def replace(self, first: _Item | None, stop: _Item | None, items: Sequence[_Item]) -> None:
        """Put `items` in place of those from `first` up to `stop`. None stands for the end."""
        run, sizes = list(items), [item.lead + item.length for item in items]
        if not self._pages and 0 < len(run) <= _PAGE_ITEMS:
            self._pages, self._ends = [Page(self, run, sizes)], [sum(sizes)]
            return
        low = high = 0
        if self._pages:
            (low, head), (high, tail) = self._place(first), self._place(stop)
            run = self._pages[low].items[:head] + run + self._pages[high].items[tail:]
            sizes = self._pages[low].sizes[:head] + sizes + self._pages[high].sizes[tail:]
            high += 1
        step = _PAGE_ITEMS if len(run) >= 2 * _PAGE_ITEMS else len(run) or 1
        pages = [Page(self, run[at : at + step], sizes[at : at + step]) for at in range(0, len(run), step)]
        offset = self._page_offset(low)
        growth = offset + sum(sizes) - self._page_offset(high)
        ends = list(accumulate([sum(page.sizes) for page in pages], initial=offset))[1:]
        self._ends[low:] = ends + [end + growth for end in self._ends[high:]]
        self._pages[low:high] = pages
        for number in range(low, low + len(pages) if len(pages) == high - low else len(self._pages)):
            self._pages[number].number = number
