"""Reads a one-line op by recognising it: most lines differ from an earlier one only in their names."""

import re
import sys
from itertools import accumulate

from mlir_lens.syntax.cursor import SUFFIX, TRIVIA
from mlir_lens.syntax.op_parser import OpParser
from mlir_lens.syntax.tree import OpForm, OpItem, Reading

# A parser looks one token past its op, so the line is known only together with what kind of token follows.
_LINE = re.compile(
    rf'(?P<code>[^\s/"]{{1,200}}+(?: ++[^\s/"]{{1,200}}+){{0,60}}+)[ \t]*+(?=//|[\r\n])'
    rf"{TRIVIA.pattern}(?=(?P<next>[%^}}]|[A-Za-z_][\w$.]*+))"
)
_split_names = re.compile(rf"(%{SUFFIX})").split
_CAPACITY = 50_000


class LineCache:
    def __init__(self) -> None:
        self._forms: dict[tuple[str, ...], OpForm] = {}

    def read(self, p: OpParser, default_dialect: str) -> OpItem | None:
        start = p.pos
        if (line := _LINE.match(p.text, start)) is None:
            return None
        code, following = line.groups()
        parts = _split_names(code)
        if (form := self._forms.get((default_dialect, following, *parts[::2]))) is None:
            return None
        item = OpItem(form, tuple(map(sys.intern, parts[1::2])), tuple(accumulate(map(len, parts)))[:-1:2], ())
        item.lead, item.length = start - p.last_end, len(code)
        p.last_end, p.pos = start + len(code), line.end()
        return item

    def learn(self, p: OpParser, default_dialect: str, start: int, item: OpItem) -> None:
        """`item` has just been read from `start`."""
        if item.traces or item.bodies or item.form.reading is Reading.TOLERANT or p.furthest > p.pos:
            return
        line = _LINE.match(p.text, start)
        if line is None or line.end("code") != p.last_end:
            return
        parts = _split_names(line["code"])
        if tuple(parts[1::2]) == item.names:
            if len(self._forms) >= _CAPACITY:
                self._forms.clear()
            self._forms[default_dialect, line["next"], *parts[::2]] = item.form
