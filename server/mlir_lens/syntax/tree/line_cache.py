"""Reads a one-line op by recognising it: most lines differ from an earlier one only in their names."""

import re
from typing import NamedTuple

from mlir_lens.syntax.grammars.cursor import SUFFIX, TRIVIA
from mlir_lens.syntax.tree.item_parser import ItemParser
from mlir_lens.syntax.tree.items import Item, OpForm, OpItem, Reading

# A parser looks one token past its op, so the line is known only together with what kind of token follows.
_NEXT = rf"[ \t]*+(?=//|[\r\n]){TRIVIA.pattern}(?=(?P<next>[%^}}]|[A-Za-z_][\w$.]*+))"
_LINE = re.compile(rf'(?P<code>[^\r\n/"]{{1,2000}}+){_NEXT}')
_CLOSING = re.compile(rf"\}}{_NEXT}")
_split_names = re.compile(rf"(%{SUFFIX})").split
_CAPACITY = 50_000


class _Known(NamedTuple):
    form: OpForm
    body_dialect: str = ""
    after_body: str = ""
    """For a line that opens the op's one region: the kind of token that follows its `}`."""


def _repeats(names: tuple[str, ...]) -> tuple[int, ...]:
    """Which names are the same. An affine map has one input for each distinct one."""
    return () if len(set(names)) == len(names) else tuple(map(names.index, names))


class LineCache:
    def __init__(self) -> None:
        self._known: dict[tuple[object, ...], _Known] = {}

    def read(self, p: ItemParser, default_dialect: str, until: int, run: list[Item]) -> OpItem | None:
        """The item at the cursor, if its line is known.

        While one-line ops are followed by another item before `until`, they go to `run` and reading goes on.
        """
        text, start, lead_start = p.text, p.pos, p.last_end
        while line := _LINE.match(text, start):
            code, following = line.groups()
            code = code.rstrip(" \t")
            parts = _split_names(code)
            names = tuple(parts[1::2])
            repeats = () if len(set(names)) == len(names) else _repeats(names)
            known = self._known.get((default_dialect, "" if code[-1] == "{" else following, repeats, *parts[::2]))
            if known is None:
                break
            item = OpItem(known.form, names)
            item.lead, item.length = start - lead_start, len(code)
            end, next_start = start + len(code), line.end()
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
    def _read_body(p: ItemParser, item: OpItem, known: _Known, own_offset: int) -> bool:
        p.default_dialect = known.body_dialect
        body = p.body(is_inline=False)
        closing = _CLOSING.match(p.text, p.pos)
        if not (body.is_closed and body.size and closing and closing["next"] == known.after_body):
            return False
        p.last_end, p.pos = p.pos + 1, closing.end()
        body.own_offset, item.bodies = own_offset, (body,)
        return True

    def learn(self, p: ItemParser, default_dialect: str, start: int, item: OpItem) -> None:
        """`item` has just been read from `start`."""
        if item.traces or len(item.bodies) > 1 or item.form.reading is Reading.TOLERANT or p.furthest > p.pos:
            return
        if "sym_name" in item.form.attributes:  # it will not come again
            return
        if (line := _LINE.match(p.text, start)) is None:
            return
        code, following = line["code"].rstrip(" \t"), line["next"]
        known = _Known(item.form)
        if item.bodies:
            (body,), closing = item.bodies, _CLOSING.match(p.text, p.last_end - 1)
            if not (closing and body.size and body.own_offset == len(code) == item.length - body.length - 1):
                return
            following, known = "", _Known(item.form, body.default_dialect, closing["next"])
        elif len(code) != item.length:
            return
        parts = _split_names(code)
        if tuple(parts[1::2]) == item.names:
            if len(self._known) >= _CAPACITY:
                self._known.clear()
            self._known[default_dialect, following, _repeats(item.names), *parts[::2]] = known
