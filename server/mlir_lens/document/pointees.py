"""Keeps the fix of a typed pointer from dropping an element type that an op still needs."""

import re
from collections.abc import Iterator

from mlir_lens.checks.retired.modernizing import Spelling, modernized
from mlir_lens.checks.retired.rules import BODY, Site
from mlir_lens.document.chunk import Chunk
from mlir_lens.syntax.tree.items import AliasItem, Item, OpItem

_NEEDS_ONE = re.compile(r"\bllvm\.(?:load|store|getelementptr|alloca)\b")
_ALIAS = re.compile(r"[!#][\w$-]++(?![.<])")
_MOST_LEVELS = 8
_LONGEST_TEXT = 100_000


def readers_of(chunk: Chunk, alias: AliasItem) -> Iterator[OpItem]:
    """Also through other aliases. It goes by the text, since an op that is broken has not read all of its own."""
    seen: set[Item | None] = {alias}
    pending = [alias.name]
    while pending:
        for found in re.finditer(rf"{re.escape(pending.pop())}(?![\w$.<-])", chunk.text):
            if (item := chunk.source.root.item_at(found.end() - 1)) not in seen:
                seen.add(item)
                pending += [item.name] if isinstance(item, AliasItem) else []
                yield from [item] if isinstance(item, OpItem) else []


def has_its_element_types(text: str, chunk: Chunk, site: Site) -> bool:
    """Whether the ops in it that need one can be read and have one, once all aliases are up to date."""

    def updated(found: re.Match[str]) -> str:
        old = site.expand(found[0])
        new = modernized(Spelling("", old), site)
        return new.choices[0].rest if new and new.choices else old

    if not _NEEDS_ONE.search(text):
        return True
    for _ in range(_MOST_LEVELS):
        text = _ALIAS.sub(updated, text) if len(text) < _LONGEST_TEXT else text
    trial = Chunk(text.replace(BODY, ""), chunk.context)
    ops = [op for op in trial.module.walk() if op.name in ("llvm.getelementptr", "llvm.alloca")]
    return not trial.source.broken and all("elem_type" in op.attributes for op in ops)
