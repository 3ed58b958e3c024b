"""Tells a file that is not text from a text with errors. An editor has decoded it before we see it."""

from collections.abc import Iterable

from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Span

BYTECODE_MAGIC = b"ML\xefR"
BYTECODE = "this is MLIR bytecode; `mlir-lens opt` prints it as text"
NOT_UTF8 = "this is not UTF-8 text"

_REPLACEMENT = "\ufffd"
_SAMPLE = 1_000


def binary_content(buffer: Buffer) -> Diagnostic | None:
    """What the start of the text gives away. To MLIR a few NULs are just white space."""
    sample = buffer.slice(0, _SAMPLE)
    if sample.startswith((f"ML{_REPLACEMENT}R", "ML\xefR")):
        return Diagnostic(Span(0, 4), BYTECODE)
    if sample.count("\0") > max(len(sample) // 10, 3):
        return Diagnostic(Span(0, 1), f"{NOT_UTF8}; it is binary, or in UTF-16")
    return None


def undecoded_byte(buffer: Buffer, diagnostics: Iterable[Diagnostic]) -> Diagnostic | None:
    """One in a comment or a string is no error."""
    errors = (each for each in diagnostics if each.severity is Severity.ERROR)
    return next((Diagnostic(each.span, NOT_UTF8) for each in errors if buffer.slice(*each.span) == _REPLACEMENT), None)
