"""A run in a child process, which another thread may cancel."""

import pickle

from mlir_lens.document import Document
from mlir_lens.ide.running.reports import Report, Request, describe_lanes
from mlir_lens.process import ProcessError, Runner

_MOST_SECONDS = 600


class BackgroundRun:
    def __init__(self, offset: int) -> None:
        self.offset = offset
        """Of the function that runs."""
        self.is_running = True
        self.is_cancelled = False
        self.report: Report | None = None
        self._runner = Runner()

    def perform(self, request: Request) -> Report | ProcessError:
        """Waits for the child, so it needs a thread of its own."""
        try:
            finished = self._runner.run_python(
                f"{__package__}.worker", title="the run", seconds=_MOST_SECONDS, stdin=pickle.dumps(request)
            )
        except ProcessError as error:
            return error
        report: Report = pickle.loads(finished.output)
        return report

    def describe_lanes(self, document: Document, offset: int) -> str | None:
        return describe_lanes(document, offset, self.report) if self.report else None

    def cancel(self) -> None:
        self.is_cancelled = True
        self._runner.cancel()
