"""What can be folded. It goes by the text alone, so it needs nothing to be read and survives any error."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mlir_lens.document import Document
from mlir_lens.document.splitting import chunk_spans
from mlir_lens.syntax.tree.braces import pair_braces
from mlir_lens.text.buffer import Buffer

Kind = Literal["braces", "comments", "aliases", "chunk"]

_COMMENT = r"[ \t]*+//(?! -----)[^\r\n]*+"
_ALIAS = r"[#!][\w$-]++[ \t]*+=[^\r\n]*+(?:\r?\n(?:[ \t]++[^\s/]|[>)\]}])[^\r\n]*+)*+"
_RUNS: dict[Kind, re.Pattern[str]] = {
    "comments": re.compile(rf"\n{_COMMENT}(?:\r?\n{_COMMENT})++"),
    "aliases": re.compile(rf"\n{_ALIAS}(?:\r?\n{_ALIAS})*+"),
}


class Fold(NamedTuple):
    """Lines count from zero. The first stays visible."""

    first_line: int
    last_line: int
    kind: Kind


def folds(document: Document) -> list[Fold]:
    """By their first lines. Of those that start on one line, only the longest."""
    found = sorted(fold for fold in _candidates(document.buffer) if fold.last_line > fold.first_line)
    return list({fold.first_line: fold for fold in found}.values())


def _candidates(buffer: Buffer) -> Iterator[Fold]:
    text, line_of = buffer.text, buffer.line_of
    for opener, closer in pair_braces(text):  # `{-# #-}` among them
        if opener is not None and closer is not None and text.find("\n", opener, closer) >= 0:
            # The closing line stays: it may open the next region, as `} else {` does.
            yield Fold(line_of(opener), line_of(closer) - 1, "braces")
    padded = "\n" + text  # a pattern that starts with a literal is searched for many times faster than `^`
    for kind, pattern in _RUNS.items():
        yield from (Fold(line_of(run.start()), line_of(run.end() - 1), kind) for run in pattern.finditer(padded))
    for start, end in chunk_spans(text):
        if text.startswith("// -----", start):
            yield Fold(line_of(start), line_of(start + len(text[start:end].rstrip())), "chunk")
