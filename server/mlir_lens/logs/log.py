"""A log: its dumps, and what each pass did."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from mlir_lens.logs import LogError
from mlir_lens.logs.headers import Identity
from mlir_lens.logs.index import Dump
from mlir_lens.logs.printout import Printout
from mlir_lens.logs.relations import Relations
from mlir_lens.logs.state import State
from mlir_lens.logs.timeline import Timeline

_MOST_BYTES_KEPT = 16 << 20
_FEWEST_KEPT = 3
_INLINER_PIPELINE = re.compile(r"default-pipeline=([\w-]+)")


class Change(NamedTuple):
    changed: bool | None
    """None where the log does not show both sides of the pass."""
    ops: int | None
    """How many more there are after it."""


class Log:
    def __init__(self, dumps: list[Dump]) -> None:
        self.dumps = dumps
        self._kept: dict[Dump, Printout] = {}
        self._kept_bytes = 0
        self._relations = Relations(dumps, self.read)
        self._changes: dict[Dump, Change] = {}

    def dump(self, number: int) -> Dump:
        if not 1 <= number <= len(self.dumps):
            raise LogError(f"there is no dump {number}; the log has {len(self.dumps)}")
        return self.dumps[number - 1]

    @cached_property
    def _anchors(self) -> set[str]:
        return {op for dump in self.dumps for op in (dump.printed.op, dump.subject.op)}

    def read(self, dump: Dump) -> Printout:
        if not (printout := self._kept.pop(dump, None)):
            printout = Printout(dump, self._anchors)
            self._kept_bytes += dump.end - dump.start
        self._kept[dump] = printout
        while self._kept_bytes > _MOST_BYTES_KEPT and len(self._kept) > _FEWEST_KEPT:
            oldest = self._kept.pop(next(iter(self._kept))).dump
            self._kept_bytes -= oldest.end - oldest.start
        return printout

    @cached_property
    def past(self) -> Timeline:
        return Timeline(self.dumps, self.read, self._relations)

    @cached_property
    def future(self) -> Timeline:
        return Timeline(self.dumps[::-1], self.read, self._relations)

    @cached_property
    def partners(self) -> dict[Dump, Dump]:
        """For the dumps before and after one run of a pass, each other."""
        partners: dict[Dump, Dump] = {}
        running = defaultdict[tuple[str, Identity], list[Dump]](list)
        for dump in self.dumps:
            if dump.header.when == "before":
                running[dump.header.name, dump.subject].append(dump)
            elif started := running.get((dump.header.name, dump.subject)):
                partners[dump] = started.pop()
                partners[partners[dump]] = dump
        return partners

    def sides(self, dump: Dump) -> tuple[State | None, State | None]:
        """The op before and after the dump's pass."""
        own = State.of(self.read(dump))
        if partner := self.partners.get(dump):
            other: State | None = State.of(self.read(partner))
        elif dump.header.when == "after":
            other = self.past.last_state(dump)
        else:
            other = self.future.last_state(dump) if (end := self._end_of_inliner(dump)) is None else end
        scope = dump.header.scope
        if scope and other and (part := own.narrowed(scope)) and (other_part := other.narrowed(scope)):
            own, other = part, other_part
        return (other, own) if dump.header.when == "after" else (own, other)

    def _end_of_inliner(self, dump: Dump) -> State | None:
        """It runs passes on functions before it changes anything, so the next dump does not show its result."""
        if dump.header.flag != "inline" or not dump.header.scope:
            return None
        inner = found[1] if (found := _INLINER_PIPELINE.search(dump.header.options or "")) else "canonicalize"
        for other in map(self.dumps.__getitem__, range(dump.number, len(self.dumps))):
            if other.header.flag != inner or not other.subject.is_function:
                return State.of(self.read(other))
        return None

    def change(self, dump: Dump) -> Change:
        if dump not in self._changes:
            change = _change_between(*self.sides(dump))
            self._changes[dump] = self._changes[self.partners.get(dump, dump)] = change
        return self._changes[dump]

    @cached_property
    def quickest_order(self) -> list[Dump]:
        """For finding all changes: each timeline is replayed in its own direction."""
        ahead = {dump for dump in self.dumps if dump.header.when == "before" and dump not in self.partners}
        return [dump for dump in self.dumps if dump not in ahead] + [dump for dump in self.dumps[::-1] if dump in ahead]

    def function_sides(self, dump: Dump, symbol: str) -> tuple[State | None, State | None] | None:
        """As `sides`, for one symbol of what the pass ran on. None if that does not have it."""
        *outer, name = path = [each.removeprefix("@") for each in symbol.split("::")]
        if dump.subject.symbol == symbol:
            return self.sides(dump)
        if dump.subject.is_function and (not outer or dump.subject.symbol != name):
            return None
        if dump.printed.is_function:
            return self.sides(dump) if list(self._owners(dump)[-len(outer) :]) == outer else None
        old, new = sides = self.sides(dump)
        old_parts, new_parts = (_named(side, [symbol]) or _named(side, path) if side else [] for side in sides)
        if not old_parts and not new_parts:
            return None
        return old and _joined(old, old_parts), new and _joined(new, new_parts)

    def _owners(self, dump: Dump) -> tuple[str, ...]:
        """The names of the ops around a function, as far as the log tells."""
        return self._relations.owners(dump) or self.past.owners(dump) or self.future.owners(dump) or ()

    def function_change(self, dump: Dump, symbol: str) -> Change | None:
        if dump.subject.symbol == symbol:
            return self.change(dump)
        if not (sides := self.function_sides(dump, symbol)):
            return None
        return _change_between(*sides)


def _change_between(old: State | None, new: State | None) -> Change:
    if old is None or new is None or old.is_cut or new.is_cut:
        return Change(None, None)
    return Change(False, 0) if old.equals(new) else Change(True, new.op_count - old.op_count)


def _named(state: State, path: list[str]) -> list[State]:
    found = state.parts(lambda each: each.symbol == path[0])
    return [inner for part in found for inner in _named(part, path[1:])] if path[1:] else found


def _joined(whole: State, parts: list[State]) -> State:
    first = whole.pieces[0]
    return State([piece for part in parts for piece in part.pieces] or [first._replace(end=first.start)])
