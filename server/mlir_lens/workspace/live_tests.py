"""Runs an open lit test again once its text has been still for a moment."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Generic

from mlir_lens.importing import in_steps
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.workspace.editor import ShownFile

if TYPE_CHECKING:
    from mlir_lens.lit_tests.live import Results
    from mlir_lens.workspace.live import LiveWorkspace

_SHORTEST_DELAY, _LONGEST_DELAY = 0.12, 0.5
"""In seconds. To give up a slow run costs a worker, so the next one waits for a longer pause in typing."""


class LiveTests(Generic[ShownFile]):
    def __init__(self, workspace: "LiveWorkspace[ShownFile]", changed: Callable[[], None]) -> None:
        self._workspace, self._changed = workspace, changed
        self._is_on = True
        self._delay = _SHORTEST_DELAY
        self._running: dict[str, Future[None]] = {}
        self._latest: dict[str, object] = {}
        """By URI: what stands for the last wish for a run."""

    def switch(self, *, is_on: bool) -> None:
        was_on, self._is_on = self._is_on, is_on
        for file in self._workspace.files.values() if was_on != is_on else ():
            self.want(file)

    def want(self, file: ShownFile) -> None:
        """Its text, its project or its compiler may have changed."""
        if file.document.may_be_test:
            wish = self._latest[file.uri] = object()
            self._workspace.scheduler.later(self._delay, partial(self._prepare, file, file.version, wish))

    def _is_run(self, file: ShownFile) -> bool:
        return self._is_on and file.is_small_test and "filecheck" in file.document.text.lower()

    def _prepare(self, file: ShownFile, version: int, wish: object) -> None:
        is_wanted = self._latest.get(file.uri) is wish and self._is_run(file)
        loading = in_steps("mlir_lens.lit_tests.live") if is_wanted else iter(())
        scheduler = self._workspace.scheduler
        scheduler.in_slices(loading, len).add_done_callback(lambda _: self._start(file, version, wish))

    def _start(self, file: ShownFile, version: int, wish: object) -> None:
        if self._latest.get(file.uri) is not wish:
            return
        del self._latest[file.uri]
        if earlier := self._running.pop(file.uri, None):
            earlier.cancel()
        if file.version != version or self._workspace.files.get(file.uri) is not file:
            return
        if not self._is_run(file):
            self._show(file, None)
            return
        from mlir_lens.lit_tests.live import results_of  # only a test needs it

        began, task = time.monotonic(), partial(results_of, setup=file.test_setup())

        def finish(results: "Results") -> None:
            self._delay = min(max(time.monotonic() - began, _SHORTEST_DELAY), _LONGEST_DELAY)
            self._running.pop(file.uri, None)
            self._show(file, results)

        self._running[file.uri] = self._workspace.in_a_worker(file, "the test", task, finish)

    def _show(self, file: ShownFile, results: "Results | None") -> None:
        problems, summaries = file.test_news(), file.test_summaries
        file.test_results, file.test_problems = results, results.problems if results else []
        file.test_summaries = [Diagnostic(*each) for each in results.summaries] if results else []
        if problems != file.test_news():
            self._workspace.show(file)
        if summaries != file.test_summaries:
            self._changed()
