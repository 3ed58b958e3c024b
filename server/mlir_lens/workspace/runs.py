"""A run in a child process, which another thread may cancel."""

from functools import partial

from mlir_lens.document import Document
from mlir_lens.ide.running.reports import Report, Request
from mlir_lens.process import ProcessError
from mlir_lens.simulator.options import ShowProgress
from mlir_lens.trust import Trust
from mlir_lens.workspace.workers.pool import Work


def _report_for(request: Request, document: Document, show_progress: ShowProgress | None = None) -> Report:
    from mlir_lens.ide.running.worker import report_for  # only the child needs NumPy

    return report_for(request, document, show_progress)


class BackgroundRun:
    def __init__(
        self, request: Request, document: Document, trust: Trust, show_progress: ShowProgress | None = None
    ) -> None:
        self.offset = request.offset
        """Of the function that runs."""
        self.is_running = True
        self.is_cancelled = False
        self.report: Report | None = None
        self._work = Work("the run", partial(_report_for, request), document, trust, None, show_progress)

    def perform(self) -> Report | ProcessError:
        """Waits for the child, so it needs a thread of its own."""
        try:
            return self._work.perform()
        except ProcessError as error:
            return error

    def cancel(self) -> None:
        self.is_cancelled = True
        self._work.cancel()
