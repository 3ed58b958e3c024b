"""Compilations for an editor, which asks for the same code often, and soon loses interest in older code."""

from collections.abc import Hashable

from mlir_lens.backends.compilation import Compilation, Job

_MOST_KEPT = 64


class Compilations:
    """For one thread. A *slot* is anything that shows one result at a time."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Compilation] = {}
        """By what is compiled, the latest used last."""
        self._awaited: dict[Hashable, Compilation] = {}
        """By slot."""

    def start(self, job: Job, slot: Hashable) -> Compilation:
        """It may be under way, or done already. It supersedes what the slot was waiting for."""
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
