"""Answers that wait for LLVM or ptxas, while the working thread goes on."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from mlir_lens.workspace.scheduling import Scheduler, Superseded, stoppable

if TYPE_CHECKING:  # the backends take long to import, so they wait for the first request
    from mlir_lens.backends.cache import Compilations
    from mlir_lens.backends.compilation import Job
    from mlir_lens.backends.results import BackendError, Compiled

_Answer = TypeVar("_Answer")


class Compiling:
    """For one file. A *slot* is anything that shows one result at a time."""

    def __init__(self) -> None:
        self._compilations: Compilations | None = None
        self._last_asked: dict[Hashable, object] = {}
        """A later request for a slot may share the compilation of an earlier one, which then cannot end it."""

    def start(
        self, scheduler: Scheduler, slot: Hashable, job: "Job", then: "Callable[[Compiled | BackendError], _Answer]"
    ) -> _Answer | Future[_Answer]:
        """A later job for the same slot ends this one, whose request is then refused."""
        from mlir_lens.backends.cache import Compilations

        self._compilations = self._compilations or Compilations()
        compilation = self._compilations.start(job, slot)

        def finish(outcome: "Compiled | BackendError") -> _Answer:
            if compilation.is_cancelled:
                raise Superseded
            return then(outcome)

        def is_last() -> bool:
            return self._last_asked.get(slot) is work

        if compilation.is_done:
            return finish(compilation.outcome())
        work = self._last_asked[slot] = scheduler.in_background(compilation.outcome, finish)
        work.add_done_callback(lambda _: is_last() and self._last_asked.pop(slot))
        return stoppable(work, lambda: self.give_up(slot) if is_last() else None)

    def give_up(self, slot: Hashable) -> None:
        if self._compilations:
            self._compilations.give_up(slot)

    def give_up_all(self) -> None:
        if self._compilations:
            self._compilations.give_up_all()
