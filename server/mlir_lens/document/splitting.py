"""Where a text falls into separate programs."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from mlir_lens.checks.run_lines import RunLines
from mlir_lens.syntax.tree.braces import braces_in, is_balanced, pair_braces
from mlir_lens.text.edits import Span

MARKER = "// -----"
DUMP_HEADER = "// -----// IR Dump "
SPLIT_FLAG = "split-input-file"

_DIVIDER = re.compile(rf"^(?:[ \t]*+(?P<marker>{MARKER})[ \t]*|{DUMP_HEADER}.*)(?=\r?$)", re.MULTILINE)
_NO_CODE = re.compile(r"[ \t]*+(?://|[\r\n])")


def marker_of(text: str) -> str | None:
    """The one at which its RUN lines have it split."""
    value = RunLines(text).value_of(SPLIT_FLAG)
    return None if value is None else value or MARKER


def markers_in(text: str, marker: str) -> list[Span]:
    """As mlir-opt finds them: anywhere in a line, but not before a zero or at the very end."""
    return [Span(*found.span()) for found in re.finditer(f"{re.escape(marker)}(?=[^0])", text)]


def may_affect_splitting(lines: str, marker: str | None) -> bool:
    marks = (marker,) if marker else (MARKER, "{", "}")
    return any(mark in lines for mark in (*marks, DUMP_HEADER, "RUN:", "DEFINE:"))


def chunk_spans(text: str) -> list[Span]:
    """A chunk after the first starts with its divider where that is a comment to it, and otherwise after it."""
    if (marker := marker_of(text)) is None:
        cuts = [Span(start, start) for start in _likely_starts(text)]
    else:
        cuts = [
            Span(start, start if marker.startswith("//") and _NO_CODE.match(text, end) else end)
            for start, end in markers_in(text, marker)
            if start
        ]
    return list(map(Span, [0, *(cut.end for cut in cuts)], [*(cut.start for cut in cuts), len(text)]))


def _dividers_in(text: str) -> Iterator[re.Match[str]]:
    """Searching for the marker is much faster than trying each line."""
    at = text.find(MARKER)
    while at >= 0:
        if divider := _DIVIDER.match(text, text.rfind("\n", 0, at) + 1):
            yield divider
        line_end = text.find("\n", at)
        at = text.find(MARKER, line_end) if line_end >= 0 else -1


def _likely_starts(text: str) -> list[int]:
    """Where no RUN line asks for splitting: at dumps, and with no RUN line at all, at markers between ops."""
    dividers = list(_dividers_in(text))
    if dividers and RunLines(text):
        dividers = [divider for divider in dividers if not divider["marker"]]
    starts = [max(divider.start(), divider.start("marker")) for divider in dividers if divider.start()]
    if not starts:
        return []
    ends = [*(divider.start() for divider in dividers), len(text)]
    between = {text[start:end] for start, end in zip([0, *(divider.end() for divider in dividers)], ends, strict=True)}
    if all(map(is_balanced, map(braces_in, between))):  # most dumps repeat another, so this reads much less
        return starts
    inside: set[int] = set()
    for opener, closer in pair_braces(text):
        if opener is not None and closer is not None:
            inside.update(starts[bisect_left(starts, opener) : bisect_left(starts, closer)])
    return [start for start in starts if start not in inside]
