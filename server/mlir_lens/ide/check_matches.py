"""What a CHECK line has matched: in its hover, and among the lines of a preview."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from mlir_lens.checks.filecheck.directives import Kind
from mlir_lens.document.splitting import MARKER
from mlir_lens.ide.hover import Hover
from mlir_lens.ide.markdown import code, code_block, escaped, paragraphs
from mlir_lens.lit_tests.live import Checked, Matched, Results
from mlir_lens.text.edits import Span

_MOST_LINES = 12
_WIDEST = 400
_MOST_LINES_ALIGNED = 5_000
_INCIDENTAL = re.compile(r"[%^#][\w$.-]++|//.*|\s++|\b(?:func|builtin)\.")
"""What a preview, which keeps the source's text, may spell otherwise than the printer."""


def matches_in(results: Results, span: Span) -> Iterator[tuple[Checked, Matched]]:
    for run in results.runs:
        yield from (
            (run, each) for each in run.matches if each.directive.start <= span.end and span.start <= each.directive.end
        )


def _described(run: Checked, match: Matched) -> str:
    first, last = match.lines[0] + 1, match.lines[-1] + 1
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    where = f"the output of RUN line {run.run_line + 1}" + f", from {escaped(run.source)}" * bool(run.source)
    values = ", ".join(f"{code(name)} = {code(value[:_WIDEST])}" for name, value in match.values.items())
    if match.kind is Kind.NOT and match.holds:
        return paragraphs(f"**Holds:** nothing in {lines} of {where}, matches.", values)
    shown = [line.strip()[:_WIDEST] for line in run.output[first - 1 : last]]
    heading = f"**Matches** {lines}" if match.holds else f"**Fails** at {lines}"
    listing = "\n".join([*shown[:_MOST_LINES], *["..."] * (len(shown) > _MOST_LINES)])
    return paragraphs(f"{heading} of {where}:", code_block(listing), values)


def check_hover(results: Results, offset: int) -> Hover | None:
    found = list(matches_in(results, Span(offset, offset)))
    return Hover(found[0][1].directive, paragraphs(*(_described(*each) for each in found))) if found else None


def _counterparts(run: Checked, match: Matched, preview: Sequence[str]) -> tuple[float, list[int]]:
    """With how alike the preview and that chunk of the output are."""
    markers = [at for at, line in enumerate(run.output) if line.strip() == MARKER]
    start = max((at + 1 for at in markers if at < match.lines[0]), default=0)
    stop = min((at for at in markers if at >= match.lines[0]), default=len(run.output))

    def gist(lines: Sequence[str], first: int = 0) -> dict[int, str]:
        texts = (_INCIDENTAL.sub("", line) for line in lines[:_MOST_LINES_ALIGNED])
        return {at: text for at, text in enumerate(texts, first) if text}

    ours, theirs = gist(run.output[start:stop], start), gist(preview)
    matcher, own, other = (
        SequenceMatcher(None, [*ours.values()], [*theirs.values()], autojunk=False),
        [*ours],
        [*theirs],
    )
    found = [
        other[first + at - low]
        for _, low, high, first, last in matcher.get_opcodes()
        if high - low == last - first
        for at in range(low, high)
        if own[at] in match.lines
    ]
    return matcher.ratio(), found


def lines_in_preview(results: Results, line: Span, preview: str) -> list[int]:
    """Those that the directive on that line of the source matches, in the run whose output is most like the preview."""
    lines = preview.split("\n")
    matches = (each for each in matches_in(results, line) if each[1].kind is not Kind.NOT or not each[1].holds)
    return max((_counterparts(run, match, lines) for run, match in matches), default=(0, []))[1]
