"""Reads an op by recognising its line: most lines differ from an earlier one only in their names."""

import re
from bisect import bisect_right
from operator import add
from typing import Final

from mlir_lens.ir import Attribute, Type
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN, SUFFIX, TRIVIA
from mlir_lens.syntax.grammars.trail import AliasRead, Borrowed, Trace
from mlir_lens.syntax.tree.item_parser import ItemParser
from mlir_lens.syntax.tree.items import Item, OpItem, Reading
from mlir_lens.syntax.tree.tolerant import clearly_ends_an_op
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span

# A parser looks one token past its op, so the line is known only together with what kind of token follows.
_NEXT: Final = rf'[ \t]*+(?=//|[\r\n]){TRIVIA.pattern}(?=([%^}}]|[A-Za-z_][\w$.]*+|(?={STRING_PATTERN})"))'
_PLAIN: Final = r'[^\r\n/"]{0,2000}+'
_match_line: Final = re.compile(rf"({_PLAIN}(?:{STRING_PATTERN}{_PLAIN}){{0,20}}+){_NEXT}").match
_match_closing: Final = re.compile(rf"\}}{_NEXT}").match
_split_names: Final = re.compile(rf"(%{SUFFIX})").split
_LONGEST_LINE: Final = 2_000
_CAPACITY: Final = 50_000
_RECENT_NAMES: Final = 5_000


def _key(default_dialect: str, code: str, following: str, parts: list[str], names: tuple[str, ...]) -> object:
    """It tells which names are the same, since an affine map has one input for each distinct one."""
    repeats = tuple(map(names.index, names)) if len(names) > 1 and len(set(names)) < len(names) else None
    return default_dialect, "" if code.endswith("{") else following, repeats, "\n".join(parts[::2])


def _alias_value(p: ItemParser, name: str) -> Type | Attribute | bool:
    """For an alias that has none: whether it is defined."""
    alias = p.visible_alias(name)
    return alias is not None and (True if alias.value is None else alias.value)


class _KnownLine:
    __slots__ = ("_aliases", "_name_ends", "_names", "_traces", "after_body", "body_dialect", "form", "is_plain")

    def __init__(self, p: ItemParser, item: OpItem) -> None:
        self.form = item.form
        self.body_dialect = ""
        self.after_body = ""
        """For a line that opens the op's one region: the kind of token that follows its `}`."""
        self.is_plain = not item.traces and item.form.reading is not Reading.TOLERANT
        """If so, its text is all that counts."""
        self._traces = item.traces
        self._names = item.names if item.traces else ()
        self._name_ends: tuple[int, ...] = tuple(map(add, item.offsets, map(len, item.names))) if item.traces else ()
        self._aliases = tuple(
            [(each.name, _alias_value(p, each.name)) for each in item.traces if isinstance(each, AliasRead)]
        )

    def holds(self, p: ItemParser, next_start: int) -> bool:
        for name, value in self._aliases:
            if _alias_value(p, name) is not value:
                return False
        return self.form.reading is not Reading.TOLERANT or clearly_ends_an_op(p.text, next_start)

    def traces_for(self, names: tuple[str, ...]) -> tuple[Trace, ...]:
        traces: list[Trace] = []
        for trace in self._traces:
            assert not isinstance(trace, Diagnostic)
            if not isinstance(trace, AliasRead):
                start, end = self._moved(trace.span.start, names), self._moved(trace.span.end, names)
                if start != trace.span.start or end != trace.span.end:
                    trace = trace._replace(span=Span(start, end))
            traces.append(trace)
        return tuple(traces)

    def _moved(self, offset: int, names: tuple[str, ...]) -> int:
        for slot in range(bisect_right(self._name_ends, offset)):
            offset += len(names[slot]) - len(self._names[slot])
        return offset


def _holds_for_other_names(trace: Trace, item: OpItem) -> bool:
    if isinstance(trace, Diagnostic) or (isinstance(trace, Borrowed) and "%" in trace.refusal):
        return False
    return isinstance(trace, AliasRead) or trace.span.end <= item.length


class LineCache:
    """Texts that are read with one context may share it."""

    def __init__(self) -> None:
        self._known: dict[object, _KnownLine] = {}
        self._names: dict[str, str] = {}
        """So that the uses of a name share one string with its definition."""

    def read(self, p: ItemParser, default_dialect: str, until: int, run: list[Item]) -> OpItem | None:
        """The item at the cursor, if its line is known.

        While one-line ops are followed by another item before `until`, they go to `run` and reading goes on.
        """
        text, start, lead_start, recent = p.text, p.pos, p.last_end, self._names
        if len(recent) > _RECENT_NAMES:
            recent.clear()
        while (line := _match_line(text, start)) is not None:
            written: str
            following: str
            written, following = line.groups()
            code = written.rstrip(" \t")
            parts: list[str] = _split_names(code)
            names = tuple([recent.setdefault(name, name) for name in parts[1::2]])
            known = self._known.get(_key(default_dialect, code, following, parts, names))
            end, next_start = start + len(code), line.end()
            if known is None or not (known.is_plain or known.holds(p, next_start)):
                break
            item = OpItem(known.form, names)
            item.lead, item.length = start - lead_start, len(code)
            if not known.is_plain:
                item.traces = known.traces_for(names)
            if known.after_body or following == "}" or next_start >= until:
                p.last_end, p.pos = end, next_start
                if known.after_body and not self._read_body(p, item, known, len(code)):
                    break
                item.length = p.last_end - start
                return item
            item.reach = next_start - end
            run.append(item)
            start, lead_start = next_start, end
        p.last_end, p.pos = lead_start, start
        return None

    @staticmethod
    def _read_body(p: ItemParser, item: OpItem, known: _KnownLine, own_offset: int) -> bool:
        p.default_dialect = known.body_dialect
        body = p.body(is_inline=False)
        closing = _match_closing(p.text, p.pos)
        if not (body.is_closed and body.size and closing and closing[1] == known.after_body):
            return False
        p.last_end, p.pos = p.pos + 1, closing.end()
        body.own_offset, item.bodies = own_offset, (body,)
        return True

    def learn(self, p: ItemParser, default_dialect: str, start: int, item: OpItem) -> None:
        """`item` has just been read from `start`."""
        if (
            len(item.bodies) > 1
            or p.furthest > p.pos
            or not all(_holds_for_other_names(each, item) for each in item.traces)
        ):
            return
        if item.bodies and "sym_name" in item.form.attributes:  # it will hardly come again
            return
        if item.form.reading is Reading.TOLERANT and (
            item.bodies or p.was_left_open or not clearly_ends_an_op(p.text, p.pos)
        ):
            return
        if (line := _match_line(p.text, start)) is None:
            return
        code = line[1].rstrip(" \t")
        if len(code) > _LONGEST_LINE or code.endswith('"'):  # what follows a string is looked at more closely
            return
        known = _KnownLine(p, item)
        if item.bodies:
            body, closing = item.bodies[0], _match_closing(p.text, p.last_end - 1)
            if not (closing and body.size and body.own_offset == len(code) == item.length - body.length - 1):
                return
            if any(not isinstance(each, AliasRead) and each.span.end >= len(code) for each in item.traces):
                return
            known.body_dialect, known.after_body = body.default_dialect, closing[1]
        elif len(code) != item.length:
            return
        parts = _split_names(code)
        if tuple(parts[1::2]) == item.names:
            if len(self._known) >= _CAPACITY:
                self._known.clear()
            self._known[_key(default_dialect, code, line[2], parts, item.names)] = known
