"""Marks a module as one that launches kernels, whether or not the text spells that module out."""

import re
from collections.abc import Sequence

from mlir_lens.checks.run_lines import directives_in
from mlir_lens.dialects.gpu.launch_func import CONTAINER_MODULE
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.rewriting.comments import after_comment
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.edits import Edit, apply_edits

_ATTRIBUTES = f"attributes {{{CONTAINER_MODULE}}}"
_DICTIONARY = re.compile(r"\battributes\s*+\{(?P<is_empty>(?=\s*+\}))?")
_FILLED_LINE = re.compile(r"^(?=[^\r\n])", re.MULTILINE)


def marking(text: str, module: OpItem) -> Edit:
    """For a module in custom form."""
    brace = module.bodies[0].start - 1
    if found := _DICTIONARY.search(text, module.start, brace):
        return Edit(found.end(), found.end(), CONTAINER_MODULE + ", " * (found["is_empty"] is None))
    return Edit(brace, brace, " " * (not text[brace - 1].isspace()) + f"{_ATTRIBUTES} ")


def with_comments_above(text: str, start: int) -> int:
    """Those that belong to the op there, and not to the file."""
    while start and text[start - 1] == "\n":
        line = text[text.rfind("\n", 0, start - 1) + 1 : start]
        if not line.lstrip(" \t").startswith("//") or any(directives_in(line)):
            break
        start -= len(line)
    return start


def wrapped_in_a_container(chunk: Chunk, edits: Sequence[Edit]) -> list[Edit]:
    """One edit that makes the others too. Aliases must stay at the top level, so those among the ops move up."""
    text, items = chunk.text, list(chunk.source.root)
    ops = [item for item in items if isinstance(item, OpItem)]
    start = min(with_comments_above(text, ops[0].start), *(edit.start for edit in edits))
    end = max(after_comment(text, ops[-1].span.end), *(edit.end for edit in edits))
    aliases = [
        Edit(item.start, after_comment(text, item.span.end), "")
        for item in items
        if not isinstance(item, OpItem) and start <= item.start < end
    ]
    hoisted = "".join(f"{text[alias.start : alias.end]}\n" for alias in aliases)
    body = apply_edits(text[start:end], (edit.shifted(-start) for edit in (*edits, *aliases)))
    # An edit may start at the end of the line above the first op.
    lead = body[: len(body) - len(body.lstrip("\r\n"))]
    body = _FILLED_LINE.sub("  ", body.removeprefix(lead))
    return [Edit(start, end, f"{lead}{hoisted}module {_ATTRIBUTES} {{\n{body}\n}}")]
