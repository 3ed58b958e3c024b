"""Finds the symbols of a text that has not been read, by a scan of its lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens.ide.entities import SYMBOL, unquoted
from mlir_lens.ide.outline import Kind
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN

_DEFINITION = re.compile(
    rf'\n(?P<indent>[ \t]*+)(?:(?P<op>[A-Za-z_][\w.]*+)(?:[ \t]++"?\w++"?){{0,6}}[ \t]*+(?P<name>{SYMBOL})'
    rf'|"(?P<generic>[\w.]++)"\([^\n]*?\bsym_name *= *(?P<declared>{STRING_PATTERN}))'
)
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("func", "named_sequence"), "function"),
    **dict.fromkeys(("module", "binary"), "module"),
    **dict.fromkeys(("global", "GlobalVariable", "SpecConstant", "SpecConstantComposite"), "global"),
}
"""By the last word of the op's name."""


class ScannedSymbol(NamedTuple):
    name: str
    kind: Kind
    container: str | None
    line: int
    before: str
    """The text before it on its line."""
    spelling: str


def scan(text: str) -> Iterator[ScannedSymbol]:
    """The definitions that start a line. Indentation says which module holds each."""
    text = "\n" + text
    modules: list[tuple[int, str]] = []
    line, counted = -1, 0
    for found in _DEFINITION.finditer(text):
        if (kind := _KINDS.get((found["op"] or found["generic"]).rpartition(".")[2])) is None:
            continue
        start, end = found.span("name" if found["op"] else "declared")
        line, counted = line + text.count("\n", counted, start), start
        name, indent = f"@{unquoted(text[start:end]) or ''}", len(found["indent"])
        modules = [module for module in modules if module[0] < indent]
        container = modules[-1][1] if modules else None
        yield ScannedSymbol(name, kind, container, line, text[found.start() + 1 : start], text[start:end])
        if kind == "module":
            modules.append((indent, name))
