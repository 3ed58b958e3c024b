"""The warnings of a chunk. Ours are found a function at a time, and an edit redoes only what it can affect."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import NamedTuple

from mlir_lens.analysis.program import Program, Searches, is_unit, owner_of, unit_of
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.document.linker import Changes
from mlir_lens.ir import Block, Operation, Value

_SECONDS_AT_ONCE = 0.001


class _Outcome(NamedTuple):
    """Of the last scan of a unit."""

    surroundings: tuple[Operation, ...]
    reads: tuple[Hashable, ...]


def _is_in_the_text(place: Operation | Value) -> bool:
    owner = place if isinstance(place, Operation) else place.defined.raw_owner
    if not isinstance(owner, Block):
        is_held = owner is place or (owner is not None and isinstance(place, Value) and place.defined in owner.results)
        return owner is not None and owner.block is not None and is_held
    is_held = owner.region is not None and owner in owner.region.blocks and place in owner.raw_arguments
    return is_held and (op := owner_of(owner)) is not None and op.block is not None


def _without_repeats(hazards: Iterable[Hazard]) -> Iterator[Hazard]:
    """Which one stays does not depend on the order in which the units were scanned."""

    def rank(hazard: Hazard) -> list[str]:
        runner = hazard.run[0].symbol_name if hazard.run else None
        return [hazard.message, *(text for _, text in hazard.notes), runner or ""]

    repeated = defaultdict(list)
    for hazard in hazards:
        if hazard.is_said_once:
            repeated[hazard.code, hazard.op].append(hazard)
        else:
            yield hazard
    yield from (min(alike, key=rank) for alike in repeated.values())


class Hazards:
    def __init__(
        self, root: Operation, is_valid: Callable[[Operation], bool], of_plugins: Callable[[], Iterator[Hazard | None]]
    ) -> None:
        self._root, self._is_valid, self._scan_for_plugins = root, is_valid, of_plugins
        self._of_plugins: list[Hazard] = []
        self._are_plugins_due = True
        self._choice, self.is_thorough = ChipChoice(), False
        self._outcomes: dict[Operation, _Outcome] = {}
        self._found: dict[Operation, list[Hazard]] = {}
        """By unit. Those of a unit that has been replaced stay until all is scanned, for the ops that it leaves."""
        self._readers: defaultdict[Hashable, set[Operation]] = defaultdict(set)
        self._pending: dict[Operation, None] = {root: None}
        self._running: Iterator[None] | None = None
        self._searches: Searches = {}
        self.revision = 0
        """It grows when what is found may have changed."""
        self.scans = 0
        """How many times a unit has been scanned."""

    def choose(self, choice: ChipChoice, *, is_thorough: bool) -> None:
        if (choice, is_thorough) != (self._choice, self.is_thorough):
            self._choice, self.is_thorough, self._running = choice, is_thorough, None
            self._pending.update(dict.fromkeys(self._outcomes))

    def note_edit(self) -> None:
        """Plug-ins read the text too, which can change while the IR stays as it is."""
        self._running, self._are_plugins_due = None, True

    def note(self, changes: Changes, reverified: Collection[Operation]) -> None:
        self._running, self._searches = None, {}
        if not self._outcomes:
            return
        blocks = {op.block for op in reverified} | {key for key in changes.changed if isinstance(key, Block)}
        units = {unit_of(owner) for block in blocks if block and (owner := owner_of(block))}
        units.update(filter(is_unit, reverified))
        for key in (*units, *reverified, *changes.changed) if self._readers else ():
            self._pending.update(dict.fromkeys(self._readers.get(key, ())))
        self._pending.update(dict.fromkeys(units))
        for unit in changes.dropped_ops:
            self._forget(unit)

    def _forget(self, unit: Operation) -> None:
        for key in self._outcomes.pop(unit).reads if unit in self._outcomes else ():
            self._readers[key].discard(unit)
            if not self._readers[key]:
                del self._readers[key]

    @property
    def is_settled(self) -> bool:
        return not (self._pending or self._are_plugins_due)

    def work(self) -> None:
        """Do about a millisecond of what is left. All the ops must have been verified."""
        running, self._running = self._running or self._scan_all(), None
        deadline = time.perf_counter() + _SECONDS_AT_ONCE
        for _ in running:
            if time.perf_counter() > deadline:
                self._running = running
                return

    def _scan_all(self) -> Iterator[None]:
        while self._pending:
            unit = next(reversed(self._pending))
            if unit.block or unit is self._root:
                yield from self._scan(unit)
            del self._pending[unit]
        self._searches = {}
        for unit in self._found.keys() - self._outcomes.keys():
            del self._found[unit]
            self.revision += 1
        if self._are_plugins_due:
            found: list[Hazard] = []
            for each in self._scan_for_plugins():
                found += [each] if each else ()
                yield
            self.revision += bool(found or self._of_plugins)
            self._of_plugins, self._are_plugins_due = found, False

    def _scan(self, unit: Operation) -> Iterator[None]:
        from mlir_lens.checks.gpu.scan import scan  # not needed for the first diagnostics, and start-up time counts

        program, found, unscanned = Program(self._is_valid, self._searches, is_thorough=self.is_thorough), [], []
        surroundings = tuple(unit.ancestors())
        for each in scan(unit, program, self._choice):
            if isinstance(each, Hazard):
                found.append(each)
            elif each and (each not in self._outcomes or self._outcomes[each].surroundings != tuple(each.ancestors())):
                unscanned.append(each)
            yield
        self.scans += 1
        self._forget(unit)
        self._outcomes[unit] = _Outcome(surroundings, tuple(program.reads - {unit}))
        for key in self._outcomes[unit].reads:
            self._readers[key].add(unit)
        self._pending.update(dict.fromkeys(reversed(unscanned)))
        self.revision += bool(self._found.pop(unit, None) or found)
        if found:
            self._found[unit] = found

    def found(self) -> Iterator[Hazard]:
        """Until it is settled, these include the earlier ones of ops that are still there, without their repairs."""
        hazards = _without_repeats(
            hazard for hazards in (*self._found.values(), self._of_plugins) for hazard in hazards
        )
        if self.is_settled:
            return hazards
        return (
            hazard._replace(
                notes=tuple(note for note in hazard.notes if _is_in_the_text(note[0])), repairs=(), run=None
            )
            for hazard in hazards
            if hazard.op.block
        )
