"""Brings a tree up to date with an edit, from the top down.

The items around the edit are read again, and take over their old bodies. In each body, reading starts at the
first item that looked at the changed text, and stops at the first old boundary after it. An item that comes out
as it was stays, so the log of splices holds only real changes.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens.ir import Attribute, Type
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.grammars.trail import AliasRead
from mlir_lens.syntax.limits import MAX_REGION_DEPTH
from mlir_lens.syntax.tree.braces import Repairs, closer_after
from mlir_lens.syntax.tree.item_parser import ItemParser
from mlir_lens.syntax.tree.items import AliasItem, Body, Item, OpItem, Splice, UnreadItem
from mlir_lens.syntax.tree.line_cache import LineCache
from mlir_lens.syntax.tree.skimming import piece_ends
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span


class Change(NamedTuple):
    """From `start` to `end` of the new text is new, and `growth` longer than what it replaced."""

    start: int
    end: int
    growth: int
    is_edit: bool = True
    """If not, it is a piece that has been left unread."""


class _Run:
    """The state of reading again in one body."""

    def __init__(self, donor: Body | None, start: int) -> None:
        self.donor = donor
        self.start = start
        """Of the donor, in the old text."""
        self.visited: set[Item] = set()
        self._seen_from = self._seen_to = 0
        """The extent of the last of them. An unread piece is asked for each region in it."""
        self.old_bodies: dict[int, Body] = {}
        self.read: dict[tuple[int, str], tuple[Body, int]] = {}
        """An op that fails after a body is read a second time, and must not read that body again."""

    def take(self, old_start: int) -> Body | None:
        if self.donor is None:
            return None
        offset = old_start - 1 - self.start
        item, begin = (None, 0) if self._seen_from <= offset < self._seen_to else self.donor.locate(offset)
        if item:
            self._seen_from, self._seen_to = begin, begin + item.lead + item.length
        if item and item not in self.visited:
            self.visited.add(item)
            offset = self.start + self.donor.offset_of(item) + item.lead
            for body in item.bodies:
                self.old_bodies[offset + body.own_offset] = body
                offset += body.length
        return self.old_bodies.pop(old_start, None)


class Reparser(ItemParser):
    def __init__(
        self,
        text: str,
        context: Context,
        repairs: Repairs,
        change: Change,
        lines: LineCache,
        aliases: dict[str, list[AliasItem]],
        piece_size: int | None,
    ) -> None:
        """Given `piece_size`, about that much new text is read, and the rest is left in unread pieces."""
        super().__init__(text, context)
        self.splices: list[Splice] = []
        self.fresh: set[Item] = set()
        """The items with traces that this pass has read, so with the aliases as they now are."""
        self.items_read = 0
        self._far: set[Item] = set()
        self._repairs = repairs
        self._change = change
        # Tolerant reading goes by indentation, so the rest of the line counts as changed.
        line_end = text.find("\n", change.end) if change.is_edit else change.end
        self._changed_to = line_end if line_end >= 0 else len(text)
        self._lines = lines
        self._piece_size = piece_size or len(text)
        self._skims_from = change.start + 2 * self._piece_size  # a piece ends somewhat past its size
        self._old_aliases = aliases
        self._top_level_start = 0
        self._aliases: dict[str, AliasItem | None] = {}
        self._run = _Run(None, 0)
        self._depth = 0
        self._is_window = False

    # Aliases. Only those defined further up are visible.

    def visible_alias(self, name: str) -> AliasItem | None:
        if name not in self._aliases:
            earlier = [(item.start, item) for item in self._old_aliases.get(name, ())]
            start, first = min(earlier, key=lambda entry: entry[0], default=(0, None))
            self._aliases[name] = first if start < self._top_level_start else None
        return self._aliases[name]

    def alias_item(self, name: str) -> AliasItem | None:
        self.trail.append(AliasRead(name))
        return self.visible_alias(name)

    def alias(self, name: str, span: Span) -> Type | Attribute:
        if (definition := self.alias_item(name)) is None:
            raise self.plain_error(f"undefined symbol alias id '{name[1:]}'", span)
        if definition.value is None:
            raise self.unreadable()
        return definition.value

    # Bodies

    def is_unclosed(self, opener: int) -> bool:
        return opener in self._repairs.unclosed

    def update(self, root: Body) -> None:
        self._refresh(root, 0, 0, None, is_new=False)

    def update_within(self, body: Body, start: int, depth: int) -> bool:
        """Where the text is only a window on the body, whose `start` lies before it.

        Returns whether the window was enough. If not, nothing has changed.
        """
        first, position = self._first_affected(body, start, self._change.start)
        assert first
        offsets = {inner: inner.own_offset for item in self._items_from(body, first, start) for inner in item.bodies}
        self._depth, self._run, self._top_level_start = depth, _Run(body, start), body.start
        self._is_window = True
        self.advance(position)
        items, stop = self._read_items(body, None, start + self._change.growth, first, 0)
        is_enough = stop is not None and self.text.find("\n", max(self.furthest, self.pos)) >= 0
        if is_enough and not self._far:
            self._splice(body, first, stop, items, is_new=False)
            return True
        for inner, offset in offsets.items():
            inner.own_offset = offset
        return False

    def _items_from(self, body: Body, item: Item | None, start: int) -> Iterator[Item]:
        offset = start + body.offset_of(item) if item else 0
        while item and offset < len(self.text) - self._change.growth:
            yield item
            offset += item.lead + item.length
            item = body.after(item)

    def body(self, *, is_inline: bool) -> Body:
        start, run, dialect = self.last_end, self._run, self.default_dialect
        if (known := run.read.get((start, self.default_dialect))) is not None:
            self.furthest = max(self.furthest, known[1])
            self.advance(start + known[0].length)
            return known[0]
        change = self._change
        old_start = start if start <= change.start else start - change.growth if start > change.end else None
        body = run.take(old_start) if old_start is not None and not is_inline else None
        is_cut_off = self._is_window and body is not None and start + body.length >= len(self.text)
        is_new = body is None or body.default_dialect != self.default_dialect or is_cut_off
        if body is None or is_new:
            body = Body(self.default_dialect)
        self._depth += 1
        try:
            limit = self.pos + 1 if is_inline else self._repairs.unclosed.get(start - 1)
            self._refresh(body, start, old_start or 0, limit, is_new=is_new)
        finally:
            self._depth -= 1
            self._run, self.default_dialect = run, dialect
        run.read[start, self.default_dialect] = body, self.furthest
        return body

    def _first_affected(self, body: Body, start: int, offset: int) -> tuple[Item | None, int]:
        """The first item whose reading looked at `offset` or later, and where the blank text before it begins."""
        item, begin = body.locate(offset - start)
        line_start = self.text.rfind("\n", 0, offset) + 1 - start
        while (earlier := body.before(item)) and begin + earlier.reach >= line_start:
            item, begin = earlier, begin - earlier.lead - earlier.length
        for far in body.far_reaching:
            far_begin = body.offset_of(far)
            if far_begin < begin and far_begin + far.lead + far.length + far.reach >= line_start:
                item, begin = far, far_begin
        return item, start + begin

    def _refresh(self, body: Body, start: int, old_start: int, limit: int | None, *, is_new: bool) -> None:
        """Leaves the cursor at the end of the body. `limit` is where one without a closing brace ends."""
        change = self._change
        is_top_level = self._depth == 0
        first: Item | None = None
        position = start
        if not is_new and start <= self._changed_to:
            first, position = self._first_affected(body, start, min(max(change.start, start), start + body.length))
            if start > change.start:
                first, position = body.first, start
        elif not is_new:
            position = start + body.size
        ends_as_before = start - 1 in self._repairs.unchanged or (limit is None and body.is_closed)
        if not ends_as_before:
            # Its end may have moved, and the items near it with it.
            first, position = (body.first, start) if not is_new else (None, start)
        can_rejoin = not is_new and ends_as_before
        if is_top_level:
            self._top_level_start = position
        self._run = _Run(None if is_new else body, old_start)
        self.advance(position)
        origin = old_start + change.growth if can_rejoin and first else None
        items, stop = self._read_items(body, limit, origin, first, len(self.text) if is_new else self._changed_to)
        self._splice(body, first, stop, items, is_new=is_new)
        if stop:
            self.advance(start + body.size)
        body.is_closed = self.at("}") and (limit is None or self.pos < limit)
        if body.is_closed or is_top_level:
            self.last_end = self.pos
        body.is_closed |= is_top_level
        body.length = self.last_end - start
        for far in body.far_reaching:
            self.furthest = max(self.furthest, start + body.offset_of(far) + far.lead + far.length + far.reach)

    def _read_items(
        self, body: Body, limit: int | None, origin: int | None, first: Item | None, new_until: int
    ) -> tuple[list[Item], Item | None]:
        """Up to the body's end, or an old item, which is returned.

        `origin` turns the body's old offsets into new ones. Before `new_until` there is no old item to keep.
        """
        items: list[Item] = []
        is_top_level = self._depth == 0
        text, stray, dialect = self.text, self._repairs.stray, body.default_dialect
        end = len(text) if limit is None else min(limit, len(text))
        outermost, may_skim = self.furthest, True
        while self.pos < end and (text[self.pos] != "}" or is_top_level or self.pos in stray):
            if origin is not None and first and self._change.start < self.last_end >= self._changed_to:
                old, begin = body.locate(self.last_end - origin)
                if old and begin == self.last_end - origin and begin >= body.offset_of(first):
                    self.furthest = outermost
                    return items, old
            if self._skims_from < self.pos < (skim_end := min(end, new_until)) and may_skim:
                may_skim = False
                items += self._skim(skim_end)
                continue
            self.furthest = 0
            until = min(end, self._skims_from) if may_skim else end
            until = until if origin is None else min(until, self._changed_to)
            is_too_deep = self._depth > MAX_REGION_DEPTH
            item = self._too_deep(end) if is_too_deep else self._lines.read(self, dialect, until, items)
            item = item or self._new_item(is_top_level, dialect, is_inline=limit == self.pos + 1)
            item.reach = max(self.furthest, self.pos) - self.last_end
            if self.furthest > self.pos and text.find("\n", self.pos, self.furthest) >= 0:
                self._far.add(item)
            outermost = max(outermost, self.furthest)
            items.append(item)
        self.furthest = outermost
        return items, None

    def _too_deep(self, limit: int) -> Item:
        """All that is left of the body."""
        item, start = Item(), self.pos
        end = max(min(closer_after(self.text, start), limit), start + 1)
        item.lead, item.length = start - self.last_end, end - start
        item.traces = (Diagnostic(Span(0, 1), f"regions are nested more than {MAX_REGION_DEPTH} levels deep"),)
        self.advance(end)
        return item

    def _skim(self, limit: int) -> Iterator[Item]:
        for end in piece_ends(self.text, self.last_end, self.pos, limit, self._piece_size):
            piece = UnreadItem()
            piece.lead, piece.length = self.pos - self.last_end, end - self.pos
            self.advance(end)
            yield piece

    def _new_item(self, is_top_level: bool, dialect: str, *, is_inline: bool) -> Item:
        start = self.pos
        self.default_dialect = dialect
        item = self.item(is_top_level=is_top_level, is_inline=is_inline)
        if isinstance(item, AliasItem) and self.visible_alias(item.name) is None:
            self._aliases[item.name] = item
        elif isinstance(item, OpItem):
            self._lines.learn(self, dialect, start, item)
        return item

    def _splice(self, body: Body, first: Item | None, stop: Item | None, items: list[Item], *, is_new: bool) -> None:
        self.items_read += len(items)
        old: list[Item] = []
        item = first
        while item is not None and item is not stop:
            old.append(item)
            item = body.after(item)
        far = [each for each in body.far_reaching if each not in old] if body.far_reaching else []
        head, tail = self._keep_equal_ends(old, items) if old else (0, 0)
        for each in items:
            if each.traces:
                self.fresh.add(each)
            for inner in each.bodies:
                assert isinstance(each, OpItem)
                inner.owner = each
        body.far_reaching = (*far, *[each for each in items if each in self._far]) if self._far else tuple(far)
        if old or items:
            body.replace(first, stop, items)
        if is_new:
            return
        removed, added = old[head : len(old) - tail], items[head : len(items) - tail]
        if removed or added:
            self.splices.append(Splice(body, removed, added))

    def _keep_equal_ends(self, old: list[Item], items: list[Item]) -> tuple[int, int]:
        """Put the old items back where the new ones only repeat them. Returns how many at the start and at the end."""
        shared = min(len(old), len(items))
        head = next((at for at in range(shared) if old[at].content() != items[at].content()), shared)
        tail = next((at for at in range(shared - head) if old[~at].content() != items[~at].content()), shared - head)
        for at in (*range(head), *range(-tail, 0)):
            kept, new = old[at], items[at]
            kept.lead, kept.length, kept.reach = new.lead, new.length, new.reach
            items[at] = kept
            if new in self._far:
                self._far.add(kept)
        return head, tail
