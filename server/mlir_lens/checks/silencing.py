"""Comments and settings that turn warnings and hints off."""

import re
from collections.abc import Collection

from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Severity

MARK = "mlir-lens:"
_CODES = r"[ \t]+([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)"
_FOR_A_LINE = re.compile(rf"//[ \t]*{MARK}[ \t]*ignore{_CODES}")
_FOR_THE_FILE = re.compile(rf"//[ \t]*{MARK}[ \t]*ignore-file{_CODES}")


def _codes(comment: re.Pattern[str], text: str) -> frozenset[str]:
    return frozenset(code.strip() for codes in comment.findall(text) for code in codes.split(","))


def ignored_in_file(text: str) -> frozenset[str]:
    return _codes(_FOR_THE_FILE, text)


def is_silenced(diagnostic: Diagnostic, buffer: Buffer, ignored: Collection[str]) -> bool:
    """A comment counts for its own line and, where it stands alone, for the next. Errors cannot be silenced."""
    if diagnostic.severity is Severity.ERROR or diagnostic.code is None:
        return False
    if diagnostic.code in ignored:
        return True
    line = buffer.line_of(diagnostic.span.start)
    above = buffer.line_text(line - 1).lstrip() if line else ""
    return diagnostic.code in _codes(_FOR_A_LINE, f"{buffer.line_text(line)}\n{above * above.startswith('//')}")
