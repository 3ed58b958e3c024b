"""Passes that the user has named. Importing every pass takes time, so only those who run some import this."""

from collections.abc import Sequence

from mlir_lens.document import Chunk
from mlir_lens.document.transforming import run_steps
from mlir_lens.ir import Operation
from mlir_lens.passes.pipeline import Step, option_values
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.trust import Trust
from mlir_lens.workspace.file import File


class Pipeline:
    def __init__(self, steps: Sequence[Step], trust: Trust) -> None:
        """The values of their options need no trust, since no file has chosen them."""
        self._steps, self._trust = steps, trust.with_typed(option_values(steps))

    def run(self, program: Operation, file: File, chunk: Chunk) -> list[Diagnostic]:
        """Changes `program`, which is the chunk's or a copy of it."""
        with file.transforming(chunk, self._trust):
            failure = run_steps(program, self._steps)
        return [failure.error] if failure else []
