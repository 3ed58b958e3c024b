"""The order in which changes are tried, and how many at once."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from hashlib import sha256
from typing import TypeVar

from mlir_lens.reducer import details, operands, ops, regions
from mlir_lens.reducer.changes import Change, changed
from mlir_lens.reducer.program import Program
from mlir_lens.reducer.stand_ins import StandIns
from mlir_lens.reducer.value_types import ValueTypes
from mlir_lens.syntax.context import Context

_Part = TypeVar("_Part")
_Step = Callable[[StandIns], Iterable[Change]]


def _reads_unknown_syntax(holds: Callable[[str], bool], program: Program) -> bool:
    """Whether the test notices a stray token that only a parser for that dialect would."""
    end = next((written.span.end for written in program.ops.values() if written.op.is_opaque), None)
    return end is not None and not holds(f"{program.text[:end]} ?{program.text[end:]}")


class Search:
    def __init__(
        self, text: str, context: Context, holds: Callable[[str], bool], report: Callable[[str, str], None]
    ) -> None:
        """The test `holds` for `text`. Around each try, `report` gets the best text and the name of the step."""
        self._holds, self._report = holds, report
        self._tried: set[bytes] = set()
        self._types = ValueTypes()
        self._step = ""
        program = Program(text, context).under_one_release()
        self._may_guess = not program.errors and _reads_unknown_syntax(holds, program)
        self._best = StandIns(program, self._types, may_guess=self._may_guess)

    def run(self) -> None:
        """Until no step gains. The finer steps wait, since they need fewer runs on a smaller text."""
        while self._gains(self._remove_ops) or self._gains(self._simplify_structure) or self._gains(self._trim):
            pass

    def _gains(self, stage: Callable[[], None]) -> bool:
        before = self._best
        stage()
        return self._best is not before

    def _remove_ops(self) -> None:
        self._step, depth = "ops", 0
        while any(written.depth >= depth for written in self._best.program.ops.values()):
            self._bisect(partial(ops.removable, depth=depth), ops.removing)
            depth += 1
        self._together("aliases", details.dropping_definitions)

    def _simplify_structure(self) -> None:
        self._together("comments", details.dropping_comments)
        self._together("locations", details.dropping_locations)
        self._singly("results", operands.dropping_results)
        self._singly("blocks", regions.straightening)
        self._singly("regions", regions.unwrapping)
        self._singly("ops", ops.results_as_arguments, frees_ops=True)
        self._singly("blocks", regions.choosing_successors)
        self._singly("blocks", regions.merging_blocks)

    def _trim(self) -> None:
        self._together("arguments", operands.dropping_arguments)
        self._singly("arguments", regions.dropping_block_arguments)
        self._together("operands", operands.dropping_operands)
        self._singly("ops", ops.bypassing)
        self._singly("ops", ops.results_from_nothing, frees_ops=True)
        self._together("attributes", details.dropping_attributes)
        self._together("constants", details.making_splats)
        self._singly("shapes", details.shrinking_shapes)
        self._singly("blank lines", details.dropping_blank_lines)

    def _together(self, name: str, step: _Step) -> None:
        self._step = name
        self._bisect(lambda best: list(step(best)), lambda _, changes: [part for each in changes for part in each])

    def _singly(self, name: str, step: _Step, *, frees_ops: bool = False) -> None:
        """From the end, so that a gain leaves the positions of the untried changes as they are."""
        self._step, changes = name, list(step(self._best))
        at = len(changes)
        while (at := min(at, len(changes)) - 1) >= 0:
            if self._try(changes[at]):
                if frees_ops:  # those are cheaper to remove in bulk
                    self._remove_ops()
                self._step, changes = name, list(step(self._best))

    def _bisect(
        self, find: Callable[[StandIns], Sequence[_Part]], change: Callable[[StandIns, Sequence[_Part]], Change]
    ) -> None:
        """All the parts at once, then halves, and so on. Later parts go first, as they use earlier ones."""
        parts = find(self._best)
        size = len(parts)
        while size:
            end = len(parts)
            while end > 0:
                start = max(end - size, 0)
                if self._try(change(self._best, parts[start:end])):
                    parts = find(self._best)
                end = min(start, len(parts))
            size = 0 if size == 1 else (min(size, len(parts)) + 1) // 2

    def _try(self, change: Change) -> bool:
        best = self._best.program
        text = changed(best.text, change)
        if text == best.text or (digest := sha256(text.encode()).digest()) in self._tried:
            return False
        self._tried.add(digest)
        self._report(best.text, self._step)
        program = Program(text, best.context)
        if program.size >= best.size or not program.is_as_sound_as(best) or not self._holds(text):
            return False
        self._report(text, self._step)
        self._best = StandIns(program, self._types, may_guess=self._may_guess)
        return True
