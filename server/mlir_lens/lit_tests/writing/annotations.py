"""Updates `expected-error` comments and their kin, from what `--verify-diagnostics` has reported."""

import re
from collections.abc import Iterator, Sequence

from mlir_lens.checks.expectations import Expectation, expectations_in
from mlir_lens.lit_tests.writing.comments import indentation_of, insertion, removal
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Edit

_UNEXPECTED = re.compile(r"unexpected (error|warning|note|remark): (.*)")
_UNMET = re.compile(r'expected (?:error|warning|note|remark) ".*" was not produced')
_WRONG_KIND = re.compile(r"'(\w+)' diagnostic emitted when expecting a '\w+'")
_OWN_WORDS = re.compile(r"; |[\r\n]")
"""Our advice follows mlir-opt's message after a semicolon."""


def upstreams_words(message: str) -> str:
    return _OWN_WORDS.split(message, maxsplit=1)[0]


def annotation(buffer: Buffer, line: int, kind: str, text: str) -> Edit:
    return insertion(buffer, line, [f"{indentation_of(buffer, line)}// expected-{kind} @below {{{{{text}}}}}"])


def _reworded(buffer: Buffer, old: Expectation, kind: str, text: str) -> Edit:
    written = buffer.slice(*old.span)
    head = re.sub(r"^expected-\w+(?:-re)?", f"expected-{kind}", written[: written.index("{{")])
    return Edit(*old.span, f"{head}{{{{{text}}}}}")


def is_unexpected_error(diagnostic: Diagnostic) -> bool:
    return diagnostic.message.startswith("unexpected error: ")


def annotation_edits(buffer: Buffer, reported: Sequence[Diagnostic], *, is_ours: bool) -> Iterator[Edit]:
    """Our own passes do not give every diagnostic, so with them no expectation is removed for want of one."""
    by_line = {buffer.line_of(each.span.start): each for each in expectations_in(buffer)}
    unmet_lines = (buffer.line_of(each.span.start) for each in reported if _UNMET.match(each.message))
    unmet = [by_line[line] for line in dict.fromkeys(unmet_lines) if line in by_line]
    wanted: dict[tuple[int, str, str], None] = {}
    for each in reported:
        line = buffer.line_of(each.span.start)
        if found := _UNEXPECTED.match(each.message):
            wanted[line, found[1], upstreams_words(found[2]) if is_ours else found[2]] = None
        elif (found := _WRONG_KIND.match(each.message)) and (old := by_line.get(line)):
            unmet = [other for other in unmet if other is not old]
            yield Edit(old.span.start, old.span.start + len(f"expected-{old.kind}"), f"expected-{found[1]}")
    for line, kind, message in wanted:
        if old := next((each for each in unmet if (each.line, each.kind) == (line, kind)), None):
            unmet.remove(old)
            yield _reworded(buffer, old, kind, message)
            continue
        moved = [each for each in unmet if not each.is_pattern and each.kind == kind and each.text in message]
        if old := min(moved, key=lambda each: abs((each.line or 0) - line), default=None):
            unmet.remove(old)
            yield removal(buffer, old.span)
        yield annotation(buffer, line, kind, old.text if old else message)
    yield from () if is_ours else (removal(buffer, each.span) for each in unmet)
