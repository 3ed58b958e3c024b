"""`python -m tests.benchmarks.timed_server FILE` is the server. FILE gets the CPU time of each of its steps."""

import sys
import time
from pathlib import Path

from mlir_lens import cli
from mlir_lens.interpreter import prepare_own_process
from mlir_lens.lsp import quick_imports


def _with_clock(loop_class, record):
    class Timed(loop_class):
        def _step(self):
            files = self._live.files.values()
            if any(file.is_as_opened and not file.is_published for file in files):
                self.figure = "reading the file"
            else:
                self.figure = "errors" if not all(file.is_published for file in files) else "in the background"
            start = time.thread_time()
            super()._step()
            print(f"{self.figure}\t{(time.thread_time() - start) * 1000}", file=record)

        def _handle(self, message, **options):
            self.figure = message.get("method", "an answer").rpartition("/")[2]
            super()._handle(message, **options)

    return Timed


if __name__ == "__main__":
    prepare_own_process()
    quick_imports.prepare_for_pygls()
    from mlir_lens.lsp import loop

    with Path(sys.argv[1]).open("w", buffering=1) as record:
        loop.Loop = _with_clock(loop.Loop, record)
        cli.main(["serve"])
