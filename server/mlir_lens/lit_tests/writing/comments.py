"""Edits of a test's comments that leave its code, and what its other comments point at, as they are."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence

from mlir_lens.checks.expectations import expectations_in
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit, Span

_BARE_COMMENT = re.compile(r"[ \t]*+//+[ \t]*+")
_TRAILING_COMMENT = re.compile(r"[ \t]*//+[ \t]*$")
_ANNOTATION_BELOW = re.compile(r"\s*+//.*expected-\w+(?:-re)? *@(?:\+|below)")
_ANNOTATION_ABOVE = re.compile(r"\s*+//.*expected-\w+(?:-re)? *@above")


def indentation_of(buffer: Buffer, line: int) -> str:
    text = buffer.line_text(line)
    return text[: len(text) - len(text.lstrip(" \t"))]


def lead_of(buffer: Buffer, offset: int) -> str:
    """What goes before a new comment's text, for it to stand below or above the one at that offset."""
    line = buffer.line_of(offset)
    before = buffer.slice(buffer.line_start(line), offset)
    return before if _BARE_COMMENT.fullmatch(before) else indentation_of(buffer, line) + "// "


def insertion(buffer: Buffer, line: int, lines: Iterable[str]) -> Edit:
    """Before that line, which may be one past the last."""
    start, text = buffer.line_start(line), "".join(each + buffer.newline for each in lines)
    is_unended = start == buffer.length and buffer.line_span(buffer.line_count - 1).start < start
    return Edit(start, start, buffer.newline * is_unended + text)


def clear_of_annotations(buffer: Buffer, line: int) -> int:
    """The nearest place for new lines that does not part an `expected-error` from its line."""
    while line > 0 and _ANNOTATION_BELOW.match(buffer.line_text(line - 1)):
        line -= 1
    while _ANNOTATION_ABOVE.match(buffer.line_text(line)):
        line += 1
    return line


def removal(buffer: Buffer, span: Span) -> Edit:
    """Of the text that ends a comment, with the comment if it has no other, and with the line if that has no code."""
    line = buffer.line_of(span.start)
    start, end = buffer.line_span(line)
    opener = _TRAILING_COMMENT.search(before := buffer.slice(start, span.start))
    if opener and not opener.start():
        return Edit(start, buffer.line_start(line + 1), "")
    return Edit(start + (opener.start() if opener else len(before.rstrip())), end, "")


def with_distances_kept(buffer: Buffer, edits: Sequence[Edit]) -> list[Edit]:
    """With edits of each `@+2` that counts across lines which they add or remove."""
    edits = sorted(edits, key=lambda edit: (edit.start, edit.end))
    ends, gains = [edit.end for edit in edits], [0]
    for edit in edits:
        gains.append(gains[-1] + edit.text.count("\n") - buffer.slice(edit.start, edit.end).count("\n"))
    more = []
    for each in expectations_in(buffer) if any(gains) else ():
        if each.distance is None or each.line is None:
            continue
        own, target = buffer.line_of(each.span.start), buffer.line_start(max(each.line, 0))
        before = bisect_right(ends, each.distance.start)
        is_edited = before < len(edits) and edits[before].start <= each.distance.start
        if not is_edited and (gain := gains[bisect_right(ends, target)] - gains[before]):
            more.append(Edit(*each.distance, f"{each.line - own + gain:+}"))
    return [*edits, *more]
