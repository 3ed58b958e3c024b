"""Compilations for an editor, which asks for the same code often, and soon loses interest in older code."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from mlir_lens.workspace.scheduling import Scheduler, Superseded, stoppable

if TYPE_CHECKING:  # the backends take long to import, so they wait for the first request
    from mlir_lens.backends.compilation import Compilation, Job
    from mlir_lens.backends.results import BackendError, Compiled

_Answer = TypeVar("_Answer")

_MOST_KEPT = 64


class Compilations:
    """Of one file. A *slot* is anything that shows one result at a time."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Compilation] = {}
        """By what is compiled, the latest used last."""
        self._awaited: dict[Hashable, Compilation] = {}
        """By slot."""
        self._last_asked: dict[Hashable, object] = {}
        """A later request for a slot may share the compilation of an earlier one, which then cannot end it."""

    def answer(
        self, scheduler: Scheduler, job: Job, slot: Hashable, then: Callable[[Compiled | BackendError], _Answer]
    ) -> _Answer | Future[_Answer]:
        """A later job for the same slot ends this one, whose request is then refused."""
        compilation = self.start(job, slot)

        def finish(outcome: Compiled | BackendError) -> _Answer:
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

    def start(self, job: Job, slot: Hashable) -> Compilation:
        """It may be under way, or done already. It supersedes what the slot was waiting for."""
        from mlir_lens.backends.compilation import Compilation

        key = job.unit.llvm_ir.text, job.unit.machine, job.format, job.wants_resources
        known = self._known.pop(key, None)
        compilation = self._known[key] = known if known and known.is_lasting else Compilation(job)
        if len(self._known) > _MOST_KEPT:
            del self._known[next(iter(self._known))]
        if self._awaited.get(slot) is not compilation:
            self.give_up(slot)
        self._awaited = {other: each for other, each in self._awaited.items() if not each.is_done}
        self._awaited[slot] = compilation
        return compilation

    def give_up(self, slot: Hashable) -> None:
        """What it was waiting for is cancelled, unless another slot waits for that too."""
        compilation = self._awaited.pop(slot, None)
        if compilation and not compilation.is_done and compilation not in self._awaited.values():
            compilation.cancel()

    def give_up_all(self) -> None:
        for slot in list(self._awaited):
            self.give_up(slot)
