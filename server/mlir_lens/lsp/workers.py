"""Answers that a worker process works out from its copy of the file."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from mlir_lens.document import Document
from mlir_lens.lsp.answers import RequestFailed, Superseded, stoppable
from mlir_lens.lsp.open_file import OpenFile
from mlir_lens.lsp.server import Server
from mlir_lens.process import ProcessError

_Done = TypeVar("_Done")
_Answer = TypeVar("_Answer")

LONGEST_COPIED_UNASKED = 1_000_000
"""In characters. For a longer file, a copy is not worth what nobody has asked for."""


def in_a_worker(
    server: Server,
    file: OpenFile,
    title: str,
    task: Callable[[Document], _Done],
    then: Callable[[_Done], _Answer | Future[_Answer]],
) -> Future[_Answer]:
    """`then` runs on the working thread. An edit of the file ends the work, and the request is refused."""
    from mlir_lens.ide.background.pool import Pool, Work  # start-up time counts

    server.pool = server.pool or Pool()
    server.apply_settings(file)
    work = Work(title, task, file.document, server.trust_for(file), server.pool)

    def perform() -> _Done:
        try:
            return work.perform()
        except ProcessError as error:
            raise RequestFailed(str(error)) from None

    def finish(done: _Done) -> _Answer | Future[_Answer]:
        if answer.done():
            raise Superseded
        return then(done)

    answer: Future[_Answer] = file.until_changed(stoppable(server.in_background(perform, finish), work.cancel))
    return answer
