"""A text with its syntax tree, kept up to date through edits."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator

from mlir_lens.syntax.braces import Repairs, braces_in, find_repairs
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.line_cache import LineCache
from mlir_lens.syntax.reparser import Change, Reparser
from mlir_lens.syntax.trail import AliasRead, Foreign, LocationUse
from mlir_lens.syntax.tree import AliasItem, Body, Item, Splice
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Edit


def lines_around(text: str, start: int, end: int) -> str:
    stop = text.find("\n", end)
    return text[text.rfind("\n", 0, start) + 1 : len(text) if stop < 0 else stop]


def _walk(items: Iterable[Item], skipped: set[Body]) -> Iterator[Item]:
    for item in items:
        yield item
        for body in item.bodies:
            if body not in skipped:
                yield from _walk(body, skipped)


class Source:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.text = ""
        self.root = Body("builtin")
        self.aliases: dict[str, list[AliasItem]] = {}
        self.alias_readers: defaultdict[str, set[Item]] = defaultdict(set)
        self.location_users: defaultdict[str, set[Item]] = defaultdict(set)
        self.foreign: defaultdict[str, set[Item]] = defaultdict(set)
        """By dialect, the items that use one that we have no definition of."""
        self.broken: set[Item] = set()
        self.items_read = 0
        self._repairs = Repairs()
        self._lines = LineCache()

    @property
    def has_unpaired_braces(self) -> bool:
        return bool(self._repairs)

    def apply(self, edit: Edit, text: str) -> Iterator[list[Splice]]:
        """`text` is the old one with `edit` made. Yields the splices of each pass, while the tree is as it left it."""
        old_text, self.text = self.text, text
        change = Change(edit.start, edit.start + len(edit.text), len(text) - len(old_text))
        stale = self._update_repairs(change, old_text)
        pending: list[int] = []
        while True:
            parser = Reparser(text, self.context, self._repairs, change, self._lines, self.aliases)
            parser.update(self.root)
            self.items_read += parser.items_read
            renamed = {name for splice in parser.splices for name in self._index(splice)}
            yield parser.splices
            stale.update(
                item.start for name in renamed for item in self.alias_readers.get(name, ()) if item not in parser.fresh
            )
            for offset in stale:
                heapq.heappush(pending, offset)
            stale = set()
            if not pending:
                return
            offset = heapq.heappop(pending)
            while pending and pending[0] == offset:
                heapq.heappop(pending)
            change = Change(offset, offset + 1, 0)

    def _update_repairs(self, change: Change, old_text: str) -> set[int]:
        """Returns the braces whose meaning has changed."""
        before = lines_around(old_text, change.start, change.end - change.growth)
        if not self._repairs and braces_in(before) == braces_in(lines_around(self.text, change.start, change.end)):
            return set()
        old, self._repairs = self._repairs, find_repairs(self.text)

        def moved(offset: int) -> int:
            return offset if offset < change.start else max(offset + change.growth, change.start)

        unclosed = {
            (moved(opener), moved(end)) for opener, end in old.unclosed.items()
        } ^ self._repairs.unclosed.items()
        return {opener for opener, _ in unclosed} | (set(map(moved, old.stray)) ^ self._repairs.stray)

    def _index(self, splice: Splice) -> Iterator[str]:
        """Yields the aliases whose definitions it changes."""
        kept = {body for item in splice.removed for body in item.bodies}
        kept.intersection_update(body for item in splice.added for body in item.bodies)
        for items, is_added in ((splice.removed, False), (splice.added, True)):
            for item in _walk(items, kept):
                if item.traces:
                    self._index_traces(item, is_added)
                if isinstance(item, AliasItem):
                    definitions = self.aliases.setdefault(item.name, [])
                    (definitions.append if is_added else definitions.remove)(item)
                    if not definitions:
                        del self.aliases[item.name]
                    yield item.name

    def _index_traces(self, item: Item, is_added: bool) -> None:
        for trace in item.traces:
            match trace:
                case Diagnostic():
                    (self.broken.add if is_added else self.broken.discard)(item)
                    continue
                case AliasRead():
                    index, key = self.alias_readers, trace.name
                case LocationUse():
                    index, key = self.location_users, trace.name
                case Foreign():
                    index, key = self.foreign, trace.dialect
            (index[key].add if is_added else index[key].discard)(item)
            if not index[key]:
                del index[key]
