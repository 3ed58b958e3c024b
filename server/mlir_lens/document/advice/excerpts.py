"""A small program cut from a large one: a few items, the ops around them, and what they name."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, islice

from mlir_lens.document.chunk import Chunk
from mlir_lens.document.scopes import definition_site
from mlir_lens.document.walking import own_length, own_spans
from mlir_lens.ir import Block, symbols
from mlir_lens.syntax.grammars.cursor import SUFFIX
from mlir_lens.syntax.tree.items import Item, OpItem

_NAME = re.compile(rf"[%^@#!]{SUFFIX}")
_LONGEST_ITEM = 4_000
"""Characters, without its regions. A longer item is left out."""
_MOST_ITEMS = 200
_MOST_BLOCKS = 16
_FIRST_OPS = 12
_MOST_USERS = 20
_DEEPEST_INDENT = 80


def is_small(item: Item) -> bool:
    return own_length(item) <= _LONGEST_ITEM


class Excerpt:
    """Its size does not grow with the function's. What is left out causes errors, both before an edit and after."""

    def __init__(self, chunk: Chunk, subjects: Iterable[tuple[Item, str]]) -> None:
        """Each subject comes with the text that may be written at it."""
        self._chunk = chunk
        self._kept: set[Item] = set()
        for item, new_text in subjects:
            self._keep_subject(item)
            self._keep_named(
                f"{new_text} {self._own_text(item)} {new_text}", item
            )  # `@a::@b` may change in either part
        self._spans = sorted(span for item in self._kept for span in own_spans(item))
        lines = [f"\n{self._indent(span.start)}{chunk.slice(*span)}" for span in self._spans]
        self._ends = list(accumulate(map(len, lines)))
        self.text = "".join(lines)

    def offset(self, offset: int) -> int:
        """From the chunk's coordinates. A place that is left out moves back to the end of what is kept."""
        at = max(bisect_right(self._spans, offset, key=lambda span: span.start) - 1, 0)
        return self._ends[at] - max(self._spans[at].end - offset, 0)

    def _indent(self, offset: int) -> str:
        """Recovery from a syntax error goes by it."""
        line = self._chunk.slice(max(offset - _DEEPEST_INDENT, 0), offset).rpartition("\n")[2]
        return line[: len(line) - len(line.lstrip())]

    def _keep_subject(self, item: Item) -> None:
        near = [item]
        for body in item.bodies:
            near += filter(None, [*islice(body, _FIRST_OPS), body.last])
        for value in item.op.results if isinstance(item, OpItem) else ():
            users = (user.origin for user in value.raw_users if isinstance(user.origin, Item))
            near += sorted(users, key=lambda user: user.start)[:1] if len(value.raw_users) <= _MOST_USERS else ()
        for each in filter(is_small, near):
            self._keep(each)
            self._keep_named(self._own_text(each), each)

    def _own_text(self, item: Item) -> str:
        return " ".join(self._chunk.slice(*span) for span in own_spans(item))

    def _keep(self, item: object) -> None:
        """With what gives its place and its regions their shape."""
        if not isinstance(item, Item) or item in self._kept or not is_small(item):
            return
        self._kept.add(item)
        self._keep(item.body.owner)
        if isinstance(item, OpItem) and item.op.block and self._chunk.scopes[item.body].labels:
            self._keep_block(item.op.block)
        for body in item.bodies if isinstance(item, OpItem) and not item.op.has_trait("NoTerminator") else ():
            blocks = self._chunk.scopes[body].region.blocks
            for block in blocks if len(blocks) <= _MOST_BLOCKS else blocks[:1]:
                self._keep_block(block)
            self._keep(body.last)
        for name in _NAME.findall(self._own_text(item)) if item.traces else ():
            self._keep_alias(name)

    def _keep_block(self, block: Block) -> None:
        self._keep(block.origin)
        self._keep(block.last and block.last.origin)

    def _keep_alias(self, name: str) -> None:
        if len(self._kept) < _MOST_ITEMS:
            self._keep(self._chunk.source.alias_named(name))

    def _keep_named(self, text: str, user: Item) -> None:
        scope = self._chunk.scopes[user.body]
        tables = [owner for outer in scope.outwards() if (owner := outer.region.parent) and owner.regions]
        for name in _NAME.findall(text):
            if name[0] == "%":
                site = (value := scope.find(name, user)) and definition_site(value)
                self._keep(site and site[0])
            elif name[0] == "^":
                for block in (block for block in (scope.labels or {}).values() if block.name == name):
                    self._keep_block(block)
            elif name[0] == "@":
                for symbol in filter(None, [symbols.lookup_in(table, name[1:]) for table in tables]):
                    self._keep(symbol.origin)
                    tables += [symbol] if symbol.regions else []
            else:
                self._keep_alias(name)
