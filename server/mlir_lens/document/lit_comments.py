"""What the comments of a lit test say: its RUN lines, its expectations, and the checks that check nothing."""

import time
from collections.abc import Iterator
from functools import cached_property

from mlir_lens.checks.expectations import Expectation, expectations_in
from mlir_lens.checks.run_lines import RunLines
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic

_SECONDS_AT_ONCE = 0.002


def has_test_marks(lines: str) -> bool:
    """A document that never had any is spared the search for them."""
    return any(mark in lines for mark in ("RUN:", "DEFINE:", "expected-", "CHECK"))


class LitComments:
    """Of one version of a text. Each part is read when it is first asked for."""

    def __init__(self, buffer: Buffer) -> None:
        self._buffer = buffer
        self._idle_checks: list[Diagnostic] = []
        self._search: Iterator[Diagnostic | None] | None = self._searching()
        self._prefixes: set[str] = set()

    @cached_property
    def run_lines(self) -> RunLines:
        return RunLines(self._buffer.text)

    @cached_property
    def expectations(self) -> list[Expectation]:
        return expectations_in(self._buffer)

    def after_edit(self, lines: str) -> "LitComments":
        """`lines` are those that it touched, as they were and as they are. Mere code makes no check idle."""
        edited = LitComments(self._buffer)
        is_code = not has_test_marks(lines) and not any(mark in lines for mark in ("//", *self._prefixes))
        if is_code and self._search is None and not self._idle_checks:
            edited._search, edited._prefixes = None, self._prefixes
        return edited

    def _searching(self) -> Iterator[Diagnostic | None]:
        if self.run_lines:
            from mlir_lens.checks.idle_checks import idle_checks  # only a test needs it

            yield None
            self._prefixes = {
                prefix for each in self.run_lines.filechecks for prefix in (*each.prefixes, *each.comment_prefixes)
            }
            yield from idle_checks(self._buffer.text, self.run_lines, self.expectations)

    def work(self) -> bool:
        """Search for idle checks for a moment. Returns whether any of that was left."""
        if self._search is None:
            return False
        deadline = time.perf_counter() + _SECONDS_AT_ONCE
        for found in self._search:
            self._idle_checks += [found] if found else ()
            if time.perf_counter() > deadline:
                return True
        self._search = None
        return True

    @property
    def idle_checks(self) -> list[Diagnostic]:
        while self.work():
            pass
        return self._idle_checks
