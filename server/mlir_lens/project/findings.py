"""The diagnostics of a project's compiler: read from its log, moved by edits, and merged with ours."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Note, Severity
from mlir_lens.text.edits import Edit, Span

STDIN = "<stdin>"

_ENTRY = re.compile(
    r"^(?:within split at \S+:(?P<split>\d{1,9}) offset )?(?P<file>\S.*?)??"
    r":(?P<line>\d{1,9})(?::(?P<column>\d{1,9}))?: (?P<kind>error|warning|remark|note): (?P<message>[^\r\n]*)",
    re.MULTILINE,
)
_SEVERITIES = {"error": Severity.ERROR, "warning": Severity.WARNING, "remark": Severity.HINT}
_TOKEN = re.compile(r'(?:%[\w$.:, %-]*= *)?"?[%^#!@]?[\w$.]*"?')
_STACK_FRAME = re.compile(r" *#?\d+ +(?:\S+ +)?0x")
_OP_DUMP = "see current operation"
_MOST_DIAGNOSTICS = 1_000


def _span(buffer: Buffer, line: int, column: int) -> Span:
    """Both count from one, and the column counts bytes."""
    row = min(max(line - 1, 0), buffer.line_count - 1)
    text = buffer.line_text(row)
    start = len(text.encode(errors="replace")[: max(column - 1, 0)].decode(errors="ignore"))
    token = _TOKEN.match(text, start)
    return Span(start, max(token.end() if token else 0, min(start + 1, len(text)))).shifted(buffer.line_start(row))


def diagnostics_in(log: str, buffer: Buffer, name: str = STDIN) -> list[Diagnostic]:
    """`buffer` holds what the compiler was given. What it says about another file is shown at the start."""
    found: list[Diagnostic] = []
    for entry in _ENTRY.finditer(log):
        is_here = entry["file"] == name or entry["split"]
        line = int(entry["line"]) + int(entry["split"] or 1) - 1
        span = _span(buffer, line, int(entry["column"] or 1)) if is_here else Span(0, 0)
        message = entry["message"].strip()
        if not is_here and entry["file"] != "<unknown>":
            message = f"{entry['file']}:{line}: {message}"
        if entry["kind"] != "note":
            found.append(Diagnostic(span, message, _SEVERITIES[entry["kind"]]))
        elif found and _OP_DUMP not in message:
            found[-1] = replace(found[-1], notes=(*found[-1].notes, Note(span, message)))
    return list(dict.fromkeys(found))[:_MOST_DIAGNOSTICS]


def telling_lines(log: str) -> list[str]:
    """LLVM's long stack traces would push out the line that says what went wrong."""
    return [line for line in log.splitlines() if line.strip() and not _STACK_FRAME.match(line)]


def moved(diagnostics: Sequence[Diagnostic], edit: Edit) -> list[Diagnostic]:
    """After the edit. Those that it touches are dropped."""
    growth = len(edit.text) - (edit.end - edit.start)

    def place(span: Span) -> Span:
        if span.start >= edit.end:
            return span.shifted(growth)
        return Span(min(span.start, edit.start), min(span.end, edit.start))

    return [each.mapped(place) for each in diagnostics if edit.end <= each.span.start or edit.start >= each.span.end]


def without_repeats(theirs: Sequence[Diagnostic], ours: Sequence[Diagnostic], buffer: Buffer) -> Iterator[Diagnostic]:
    """Two errors on one line count as one, since another MLIR may word it otherwise."""

    def gist(diagnostic: Diagnostic, span: Span) -> tuple[int, str]:
        return buffer.line_of(span.start), "" if diagnostic.severity is Severity.ERROR else diagnostic.message

    said = {gist(each, span) for each in ours if theirs for span in (each.span, each.upstream_span) if span}
    return (each for each in theirs if not each.span.end or gist(each, each.span) not in said)
