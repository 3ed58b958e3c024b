"""Comments and settings that turn warnings and hints off."""

import re
from collections.abc import Collection

from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Severity

_MARK = "mlir-lens:"
_CODES = r"[ \t]+([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)"
_FOR_A_LINE = re.compile(rf"//[ \t]*{_MARK}[ \t]*ignore{_CODES}")
_FOR_THE_FILE = re.compile(rf"//[ \t]*{_MARK}[ \t]*ignore-file{_CODES}")


def _codes(comment: re.Pattern[str], text: str) -> frozenset[str]:
    return frozenset(code.strip() for codes in comment.findall(text) for code in codes.split(","))


class Silencer:
    def __init__(self, buffer: Buffer) -> None:
        self._buffer = buffer
        self._has_comments = False
        """A text that never had one is spared the search for them."""
        self._in_file: frozenset[str] | None = frozenset()

    def note(self, lines: str) -> None:
        """Takes the lines that an edit has touched, as they were and as they are."""
        if _MARK in lines:
            self._has_comments, self._in_file = True, None

    def hides(self, by_settings: Collection[str], diagnostic: Diagnostic) -> bool:
        """A comment counts for its own line and, where it stands alone, for the next. Errors cannot be silenced."""
        buffer, code = self._buffer, diagnostic.code
        if diagnostic.severity is Severity.ERROR or code is None:
            return False
        if self._in_file is None:
            self._in_file = _codes(_FOR_THE_FILE, buffer.text)
        if code in by_settings or code in self._in_file:
            return True
        if not self._has_comments:
            return False
        line = buffer.line_of(diagnostic.span.start)
        above = buffer.line_text(line - 1).lstrip() if line else ""
        return code in _codes(_FOR_A_LINE, f"{buffer.line_text(line)}\n{above * above.startswith('//')}")
