"""Where a text falls into separate programs."""

import re
from bisect import bisect_left

from mlir_lens.checks.run_lines import RunLines
from mlir_lens.syntax.braces import pair_braces
from mlir_lens.text.edits import Span

DUMP_HEADER = "// -----// IR Dump "

_DIVIDER = re.compile(rf"^(?:// -----[ \t]*|(?P<dump>{DUMP_HEADER}.*))(?=\r?$)", re.MULTILINE)


def may_affect_splitting(lines: str) -> bool:
    return any(mark in lines for mark in ("-----", "RUN:", "DEFINE:", "{", "}"))


def chunk_spans(text: str) -> list[Span]:
    """A chunk after the first starts with its divider, which is a comment to it."""
    dividers = list(_DIVIDER.finditer(text)) if "// -----" in text else []
    if dividers and (run_lines := RunLines(text)) and not run_lines.has_flag("split-input-file"):
        dividers = [divider for divider in dividers if divider["dump"]]
    starts = [divider.start() for divider in dividers if divider.start()]
    inside: set[int] = set()
    for opener, closer in pair_braces(text) if starts else ():
        if opener is not None and closer is not None:
            inside.update(starts[bisect_left(starts, opener) : bisect_left(starts, closer)])
    starts = [0, *(start for start in starts if start not in inside)]
    return [Span(start, end) for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]
