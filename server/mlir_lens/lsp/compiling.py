"""Answers that wait for LLVM or ptxas, while the server goes on with other messages."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from mlir_lens.lsp.answers import Superseded, stoppable
from mlir_lens.lsp.open_file import OpenFile
from mlir_lens.lsp.server import Server

if TYPE_CHECKING:  # the backends take long to import, so they wait for the first request
    from mlir_lens.backends.cache import Compilations
    from mlir_lens.backends.compilation import Job
    from mlir_lens.backends.results import BackendError, Compiled

_Answer = TypeVar("_Answer")
_of_file: dict[OpenFile, "Compilations"] = {}
_last_asked: dict[tuple[OpenFile, Hashable], object] = {}
"""A later request for a slot may share the compilation of an earlier one, which then cannot end it."""


def compile_for(
    server: Server, file: OpenFile, slot: Hashable, job: "Job", then: "Callable[[Compiled | BackendError], _Answer]"
) -> _Answer | Future[_Answer]:
    """A later job for the same slot of the file ends this one, whose request is then refused."""
    from mlir_lens.backends.cache import Compilations

    compilation = _of_file.setdefault(file, Compilations()).start(replace(job, trust=server.trust_for(file)), slot)

    def finish(outcome: "Compiled | BackendError") -> _Answer:
        if compilation.is_cancelled:
            raise Superseded
        return then(outcome)

    def stop() -> None:
        if _last_asked.get((file, slot)) is work:
            give_up(file, slot)

    if compilation.is_done:
        return finish(compilation.outcome())
    work = _last_asked[file, slot] = server.in_background(compilation.outcome, finish)
    work.add_done_callback(lambda _: _last_asked.get((file, slot)) is work and _last_asked.pop((file, slot)))
    return stoppable(work, stop)


def give_up(file: OpenFile, slot: Hashable) -> None:
    if file in _of_file:
        _of_file[file].give_up(slot)


def forget(file: OpenFile) -> None:
    if file in _of_file:
        _of_file.pop(file).give_up_all()
