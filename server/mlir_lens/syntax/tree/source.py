"""A text with its syntax tree, kept up to date through edits."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from mlir_lens.syntax.context import Context
from mlir_lens.syntax.grammars.trail import AliasRead, Borrowed, Claim, Foreign, LocationUse
from mlir_lens.syntax.tree.brace_pages import BracePages
from mlir_lens.syntax.tree.braces import Repairs, braces_in, is_balanced
from mlir_lens.syntax.tree.items import AliasItem, Body, Item, OpItem, Splice, Standstill, UnreadItem
from mlir_lens.syntax.tree.line_cache import LineCache
from mlir_lens.syntax.tree.reparser import Change, Reparser
from mlir_lens.syntax.tree.windows import grow, window_around
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Edit
from mlir_lens.text.pieces import PieceTable

_TEXT_PER_PASS = 1_000
"""Reading this much text costs about what it costs to read one op again in its place."""
_BEARS_ON_BRACES = re.compile(r'[{}"/\\\r\n\v\f]')


def notable_items(items: Iterable[Item], skipped: set[Body], found: list[Item]) -> list[Item]:
    """Adds those at any depth that the source may keep track of."""
    for item in items:
        if item.traces or type(item) is not OpItem:
            found.append(item)
        for body in item.bodies:
            if body not in skipped:
                notable_items(body, skipped, found)
    return found


class Source:
    def __init__(self, context: Context, piece_size: int | None = None, lines: LineCache | None = None) -> None:
        """Given `piece_size`, long stretches of new text are left `unread`, in pieces of about that size."""
        self._piece_size = piece_size
        self.unread: dict[UnreadItem, None] = {}
        self.context = context
        self.pieces = PieceTable()
        self.root = Body("builtin")
        self.aliases: dict[str, list[AliasItem]] = {}
        self.alias_readers: defaultdict[str, set[Item]] = defaultdict(set)
        self.location_users: defaultdict[str, set[Item]] = defaultdict(set)
        self.claimants: defaultdict[str, set[Item]] = defaultdict(set)
        self.foreign: defaultdict[str, set[Item]] = defaultdict(set)
        """By dialect, the items that use one that we have no definition of."""
        self.broken: set[Item] = set()
        self.borrowed: defaultdict[str, set[Item]] = defaultdict(set)
        """By the name of the op, the items that are read as another release's."""
        self.items_read = 0
        self.braces = BracePages(self.pieces)
        self._repairs = Repairs()
        self._lines = lines or LineCache()

    @property
    def text(self) -> str:
        """After an edit, this copies all of it. `pieces` gives a part."""
        return self.pieces.text

    @property
    def has_unpaired_braces(self) -> bool:
        return bool(self._repairs)

    def alias_named(self, name: str) -> AliasItem | None:
        """The definition that counts."""
        return min(self.aliases.get(name, ()), key=lambda item: item.start, default=None)

    def apply(self, edit: Edit) -> Iterator[list[Splice]]:
        """Yields the splices of each pass, while the tree is as that pass left it."""
        touched = self.pieces.slice(max(edit.start - 1, 0), edit.end)
        may_change_braces = bool(_BEARS_ON_BRACES.search(touched) or _BEARS_ON_BRACES.search(edit.text))
        before = braces_in(self.pieces.lines_around(edit.start, edit.end)) if may_change_braces else ""
        self.pieces.apply(edit)
        change = Change(edit.start, edit.start + len(edit.text), len(edit.text) - (edit.end - edit.start))
        self.braces.note(change.start, change.end, change.growth)
        after = braces_in(self.pieces.lines_around(change.start, change.end)) if may_change_braces else ""
        if self._repairs or not (before == after or (is_balanced(before) and is_balanced(after))):
            return self._passes(change, self._update_repairs(change))
        return self._passes(change, ())

    def read(self, piece: UnreadItem) -> Iterator[list[Splice]]:
        """Likewise. The piece may leave smaller ones behind."""
        return self._passes(Change(*piece.span, 0, is_edit=False), ())

    def _passes(self, change: Change, stale: Iterable[int]) -> Iterator[list[Splice]]:
        """`stale` are further places to read again."""
        pending, may_use_window = sorted(stale), change.is_edit
        while True:
            self.root.standstill.is_over = True
            parser = self._read_in_window(change) if may_use_window and not (self._repairs or pending) else None
            if parser is None:
                parser = self._parser(self.text, change, self._piece_size)
                parser.update(self.root)
            self.root.standstill = Standstill()
            self.items_read += parser.items_read
            renamed = {name for splice in parser.splices for name in self._index(splice)}
            yield parser.splices
            readers = {item for name in renamed for item in self.alias_readers.get(name, ())} - parser.fresh
            if (len(readers) + len(pending)) * _TEXT_PER_PASS > self.pieces.length > _TEXT_PER_PASS * 20:
                first = min(pending + [item.start for item in readers])
                change, pending = Change(first, self.pieces.length, 0), []
                continue
            for item in readers:
                heapq.heappush(pending, item.start)
            if not pending:
                return
            offset = heapq.heappop(pending)
            while pending and pending[0] == offset:
                heapq.heappop(pending)
            change = Change(offset, offset, 0)

    def _parser(self, text: str, change: Change, piece_size: int | None = None) -> Reparser:
        return Reparser(text, self.context, self._repairs, change, self._lines, self.aliases, piece_size)

    def _read_in_window(self, change: Change) -> Reparser | None:
        if (window := window_around(self.root, change, self.pieces)) is None:
            return None
        origin = window.span.start
        parser = self._parser(
            self.pieces.slice(*window.span), Change(change.start - origin, change.end - origin, change.growth)
        )
        if not parser.update_within(window.body, window.body_start - origin, window.depth):
            return None
        grow(window.body, change.growth)
        return parser

    def _update_repairs(self, change: Change) -> set[int]:
        """Returns the braces whose meaning has changed."""
        old, self._repairs = self._repairs, self.braces.repairs()

        def moved(offset: int) -> int:
            return offset if offset < change.start else max(offset + change.growth, change.start)

        unclosed = {
            (moved(opener), moved(end)) for opener, end in old.unclosed.items()
        } ^ self._repairs.unclosed.items()
        changed = {opener for opener, _ in unclosed}
        self._repairs.unchanged = self._repairs.unclosed.keys() - changed
        return changed | (set(map(moved, old.stray)) ^ self._repairs.stray)

    def _index(self, splice: Splice) -> Iterator[str]:
        """Yields the aliases whose definitions it changes."""
        kept = {body for item in splice.removed for body in item.bodies}
        kept &= {body for item in splice.added for body in item.bodies}
        for items, is_added in ((splice.removed, False), (splice.added, True)):
            for item in notable_items(items, kept, []):
                if item.traces:
                    self._index_traces(item, is_added)
                if isinstance(item, UnreadItem):
                    self.unread.setdefault(item) if is_added else self.unread.pop(item)
                elif isinstance(item, AliasItem):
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
                case Borrowed():
                    index, key = self.borrowed, item.form.kind.name if isinstance(item, OpItem) else ""
                case AliasRead():
                    index, key = self.alias_readers, trace.name
                case LocationUse():
                    index, key = self.location_users, trace.name
                case Claim():
                    index, key = self.claimants, trace.key
                case Foreign():
                    index, key = self.foreign, trace.dialect
            (index[key].add if is_added else index[key].discard)(item)
            if not index[key]:
                del index[key]
