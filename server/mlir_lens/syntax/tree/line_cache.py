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
_match_code: Final = re.compile(rf"{_PLAIN}(?:{STRING_PATTERN}{_PLAIN}){{0,20}}+").match
_match_next: Final = re.compile(_NEXT).match
_LONGEST_LINE: Final = 2_000
_LONGEST_INDENT: Final = 40
"""A regex skips a longer one faster."""
_CAPACITY: Final = 50_000
_RECENT_NAMES: Final = 5_000

# Compiled code goes through a few characters in less time than it takes to call a regex.
_TAB: Final = 0x09
_LINE_FEED: Final = 0x0A
_RETURN: Final = 0x0D
_SPACE: Final = 0x20
_PERCENT: Final = 0x25
_ZERO: Final = 0x30
_NINE: Final = 0x39
_OPENER: Final = 0x7B
_CLOSER: Final = 0x7D
_ASCII: Final = 0x80
_IS_IN_NAMES: Final = bytes([bool(re.fullmatch(SUFFIX, chr(code))) for code in range(_ASCII)])


def _code_end(text: str, start: int) -> int:
    """Before the blanks and the comment that end the line."""
    end = text.find("\n", start, start + _LONGEST_LINE)
    slash = text.find("/", start, end) if end >= 0 else -1
    if slash >= 0 and text.startswith("//", slash) and text.find('"', start, slash) < 0:
        end = slash
    elif end < 0 or slash >= 0:
        end = _match_code(text, start).end()  # type: ignore[union-attr]  # it matches the empty text too
    while end > start and ord(text[end - 1]) in (_SPACE, _RETURN, _TAB):
        end -= 1
    return end


def _next_token(text: str, end: int) -> tuple[str, int]:
    """Its kind and its start, after code that ends its line. The kind is empty where that is not so."""
    last, start = len(text) - 1, end
    while start < last and ord(text[start]) in (_SPACE, _RETURN):
        start += 1
    if start < last and ord(text[start]) == _LINE_FEED:
        start += 1
        last = min(last, start + _LONGEST_INDENT)
        while (first := ord(text[start])) == _SPACE and start < last:
            start += 1
        if first == _PERCENT:
            return "%", start
        if first == _CLOSER:
            return "}", start
    found = _match_next(text, end)
    return (found[1], found.end()) if found else ("", end)


def _name_end(text: str, percent: int, limit: int) -> int:
    end = percent + 1
    while end < limit and _ZERO <= ord(text[end]) <= _NINE:
        end += 1
    if end == percent + 1:
        while end < limit and (code := ord(text[end])) < _ASCII and _IS_IN_NAMES[code]:
            end += 1
    return end


def _has_repeats(names: list[str]) -> bool:
    """Equal ones are one object."""
    count = len(names)
    if count > 3:
        return len(set(names)) < count
    return count > 1 and (names[0] is names[1] or (count == 3 and (names[2] is names[0] or names[2] is names[1])))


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
        self._known: dict[str, _KnownLine] = {}
        self._names: dict[str, str] = {}
        """So that the uses of a name share one string with its definition."""

    def _split(self, text: str, start: int, end: int, dialect: str, following: str) -> tuple[str, tuple[str, ...]]:
        """The line's key, and its names."""
        parts, names = [dialect, "" if ord(text[end - 1]) == _OPENER else following], []
        while (percent := text.find("%", start, end)) >= 0:
            parts.append(text[start:percent])
            start = _name_end(text, percent, end)
            if start == percent + 1:  # it is no name, and must not pass for one
                parts[-1] += "%"
                continue
            name = text[percent:start]
            names.append(self._names.setdefault(name, name))
        parts.append(text[start:end])
        if _has_repeats(names):  # an affine map has one input for each distinct name
            parts[1] += str([names.index(name) for name in names])
        return "\n".join(parts), tuple(names)

    def read(self, p: ItemParser, default_dialect: str, until: int, run: list[Item]) -> OpItem | None:
        """The item at the cursor, if its line is known.

        While one-line ops are followed by another item before `until`, they go to `run` and reading goes on.
        """
        text, start, lead_start = p.text, p.pos, p.last_end
        if len(self._names) > _RECENT_NAMES:
            self._names.clear()
        while (end := _code_end(text, start)) <= start + _LONGEST_LINE:
            following, next_start = _next_token(text, end)
            if not following:
                break
            key, names = self._split(text, start, end, default_dialect, following)
            known = self._known.get(key)
            if known is None or not (known.is_plain or known.holds(p, next_start)):
                break
            item = OpItem(known.form, names)
            item.lead, item.length = start - lead_start, end - start
            if not known.is_plain:
                item.traces = known.traces_for(names)
            if known.after_body or following == "}" or next_start >= until:
                p.last_end, p.pos = end, next_start
                if known.after_body and not self._read_body(p, item, known, end - start):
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
        following, next_start = _next_token(p.text, p.pos + 1)
        if not (body.is_closed and body.size and following == known.after_body):
            return False
        p.last_end, p.pos = p.pos + 1, next_start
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
        text, end = p.text, _code_end(p.text, start)
        following, length = _next_token(text, end)[0], end - start
        if not following or length > _LONGEST_LINE or text.find("\r", start, end) >= 0:
            return
        if text.startswith('"', end - 1):  # what follows a string is looked at more closely
            return
        known = _KnownLine(p, item)
        if item.bodies:
            body, after_body = item.bodies[0], _next_token(text, p.last_end)[0]
            is_closed = after_body and text.startswith("}", p.last_end - 1)
            if not (is_closed and body.size and body.own_offset == length == item.length - body.length - 1):
                return
            if any(not isinstance(each, AliasRead) and each.span.end >= length for each in item.traces):
                return
            known.body_dialect, known.after_body = body.default_dialect, after_body
        elif length != item.length:
            return
        key, names = self._split(text, start, end, default_dialect, following)
        if names == item.names:
            if len(self._known) >= _CAPACITY:
                self._known.clear()
            self._known[key] = known
