"""How long a message may wait: the CPU time of each step that the working thread takes between two messages."""

import gc
import random
import time

from mlir_lens.interpreter import deep_recursion
from mlir_lens.lsp.garbage import Collector
from tests.benchmarks.growth.editor import Editor
from tools.raw_client import DOCUMENT, position
from tools.timing import Times
from tools.workloads import additions, staged_product, workload

MOST_MILLISECONDS = 20

_EDITS = 8
_LINES_SHOWN = 60
_SECONDS_OF_REST = 0.2
"""After an edit. By then its lit test has been started."""
_RUN_LINE = "// RUN: mlir-opt %s | FileCheck %s"


def _as_test(lines):
    return [_RUN_LINE, *lines, *(["// CHECK: arith.addf"] * (len(additions(lines)) // 2))]


TEXTS = {
    "tiled products, 200 lines, as a lit test": lambda: _as_test(staged_product(stages=8).split("\n")),
    "tiled products, 900 lines, with races": lambda: [
        line for line in staged_product(stages=40).split("\n") if "barrier" not in line
    ],
    "kernels-14000, as a lit test": lambda: _as_test(workload("kernels-14000", random.Random(0))),
    "flat-50000": lambda: workload("flat-50000", random.Random(0)),
}


class _Watched(Editor):
    """It does what `Loop.run` does, with a clock around each step."""

    def __init__(self, lines):
        super().__init__("\n".join(lines), has_workers=True)
        self.times, self._collector = Times(), Collector()

    def timed(self, figure, step, *arguments):
        start = time.thread_time()
        result = step(*arguments)
        self.times[figure].append((time.thread_time() - start) * 1000)
        return result

    def run_until_idle(self):
        live, rested_at = self.live, time.monotonic() + _SECONDS_OF_REST
        while not self.file.is_warned:
            self.timed("a slice of warnings" if self.file.is_published else "a slice of errors", live.work)
        self.timed("collecting garbage", self._collector.between_messages, self.file.document.buffer.length)
        while time.monotonic() < rested_at or self.server.awaited or self._awaits_test or not live.scheduler.is_idle:
            time.sleep(0.005) if live.scheduler.is_idle else self.timed("a task", live.scheduler.run_next)

    @property
    def _awaits_test(self):
        return self.file.is_small_test and self.file.test_results is None

    def type_at(self, line, text):
        """An editor asks for the hints of the lines that it shows after each key."""
        self.edit(line, text.rindex(":"), "fastmath<fast> ")
        shown = {"start": position(max(line - _LINES_SHOWN, 0), 0), "end": position(line + _LINES_SHOWN, 0)}
        while not self.file.is_published:
            self.timed("a slice of errors", self.live.work)
        request = {"id": 2, "method": "textDocument/inlayHint", "params": {**DOCUMENT, "range": shown}}
        self.timed("asking for hints", self.send, request)
        self.run_until_idle()


def step_times(lines):
    """The samples of each kind of step, over some edits that each change an op."""
    with deep_recursion():
        editor = _Watched(lines)
        try:
            first, *sites = random.Random(0).sample(additions(lines), _EDITS + 1)
            editor.run_until_idle()
            editor.type_at(first, lines[first])  # this starts the workers
            editor.times.clear()
            for line in sites:
                editor.type_at(line, lines[line])
        finally:
            editor.live.shut_down()
            gc.unfreeze()
            gc.enable()
    return editor.times
