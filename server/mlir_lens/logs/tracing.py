"""Follows an op through the passes: back to the one that made it, or on to what it became."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice
from typing import Literal, NamedTuple

from mlir_lens.logs import LogError
from mlir_lens.logs.headers import Identity
from mlir_lens.logs.index import Dump, Progress
from mlir_lens.logs.log import Log
from mlir_lens.logs.matching import Matching
from mlir_lens.logs.printout import Printout, SourcePlace, split_location
from mlir_lens.logs.state import Line, State

Event = Literal["made", "changed", "replaced", "merged", "removed", "first", "last"]
_MOST_RELATIVES = 50
_MOST_CONTAINERS_TRIED = 20
_MOST_GUESSES = 8
_LEAST_LIKENESS = 0.6


class Sighting(NamedTuple):
    printout: Printout
    line: int

    @property
    def text(self) -> str:
        return split_location(self.printout.lines[self.line])[0].strip()


class Step(NamedTuple):
    event: Event
    by: Dump | None
    """That of the pass. None if the log leaves the pass out, or if the op is there at the log's start or end."""
    op: Sighting
    """Where it was last seen on the way there."""
    others: list[Sighting]
    """On the other side of the pass: the op itself if it is `changed`, else those that it came from or became."""
    is_guess: bool


class _Found(NamedTuple):
    kind: Literal["kept", "changed", "merged", "replaced"]
    lines: list[Line]
    is_guess: bool
    is_removed: bool = False


def op_at(log: Log, dump: Dump, line: int) -> Sighting:
    """The one that starts in that line of the dump, or else the one that the line belongs to."""
    printout = log.read(dump)
    if printout.start <= line < printout.end:
        for each in reversed(State.of(printout).lines):
            is_closer = printout.lines[line].lstrip().startswith(("}", "^"))
            if each.op and each.at <= line and (not is_closer or line < (printout.end_of(each.at) or printout.end)):
                return Sighting(printout, each.at)
    raise LogError("there is no op in that line")


def source_of(op: Sighting) -> tuple[SourcePlace, ...]:
    return op.printout.source_of(op.line)


def trace(log: Log, op: Sighting, *, is_forward: bool, progress: Progress) -> Iterator[Step]:
    """The passes that change it, and last the one that makes or ends it."""
    is_guess = False
    while True:
        dump = op.printout.dump
        progress(dump.number if is_forward else len(log.dumps) - dump.number, len(log.dumps))
        if not (sides := _next_sides(log, op, is_forward=is_forward)):
            yield Step("last" if is_forward else "first", None, op, [], is_guess)
            return
        if isinstance(near := _follow(op, *sides, is_forward=is_forward), Sighting):
            op = near
            continue
        found, other_dump = near
        is_guess |= found.is_guess
        others = [Sighting(line.piece.printout, line.at) for line in found.lines[:_MOST_RELATIVES]]
        by = _pass_between(dump, others[0].printout.dump if found.kind == "changed" else other_dump)
        if found.kind == "changed":
            yield Step("changed", by, op, others, is_guess)
        elif found.kind != "kept":
            end: Event = "merged" if found.kind == "merged" else "removed" if found.is_removed else "replaced"
            yield Step(end if is_forward else "made", by, op, others, is_guess)
            return
        op = others[0]


def _pass_between(one: Dump, other: Dump) -> Dump | None:
    earlier, later = sorted((one, other), key=lambda dump: dump.number)
    return later if later.header.when == "after" else earlier if earlier.header.when == "before" else None


def _next_sides(log: Log, op: Sighting, *, is_forward: bool) -> tuple[State, State] | None:
    """A state that has the op, and the next one in that direction."""
    dump = op.printout.dump
    onward, back = (log.future, log.past) if is_forward else (log.past, log.future)
    following = log.dumps[dump.number :] if is_forward else log.dumps[: dump.number - 1][::-1]
    around = _ops_around(op)
    if other := onward.last_state(dump):
        if not other.parts(lambda each: each == around[-1]):  # passes may run on the function before it is removed
            between = following[: abs(other.dump.number - dump.number)]
            other = next((State.of(log.read(each)) for each in between if each.printed == around[-1]), other)
        return None if other.is_cut else (State.of(op.printout), other)
    containers = (each for each in following if not each.printed.is_function or each.printed in around)
    for container in islice(containers, _MOST_CONTAINERS_TRIED):  # the op is seen again only in part, or within another
        if (own := back.last_state(container)) and own.holds(dump, op.line) and not log.read(container).is_cut:
            return own, State.of(log.read(container))
    return None


def _ops_around(op: Sighting) -> list[Identity]:
    return [part.identity for part in op.printout.root.walk() if part.start <= op.line < part.end]


def _follow(op: Sighting, own: State, other: State, *, is_forward: bool) -> Sighting | tuple[_Found, Dump]:
    """It is looked for in its function first, which is quicker, and which tells which dump is the next of that."""
    place = op.printout.dump, op.line
    function = _ops_around(op)[-1]
    own_part, other_part = own.narrowed(function), other.narrowed(function)
    attempts = [(own_part, other_part)] if own_part and other_part and own_part.holds(*place) else []
    if not attempts or function != own.dump.printed:
        attempts.append((own, other))
    results = []
    for ours, theirs in attempts:
        if ours.is_printed_as(theirs):
            places = [(printout.dump, line) for printout, line in ours.places()]
            return Sighting(*theirs.places()[places.index(place)])
        at = next(at for at, line in enumerate(ours.lines) if (line.piece.printout.dump, line.at) == place)
        results.append(found := _Search(Matching(ours, theirs), at).result(is_orphan=is_forward and not other_part))
        if found.kind != "replaced":
            break
    best = results[-1] if results[-1].kind != "replaced" or not results[0].lines else results[0]
    return best, attempts[0][1].dump


def _location(line: Line) -> tuple[SourcePlace, ...]:
    return line.piece.printout.source_of(line.at)


class _Search:
    """For the op in one of the matching's old lines, whichever way time runs."""

    def __init__(self, matching: Matching, at: int) -> None:
        self._matching, self._at, self._line = matching, at, matching.old[at]
        paired = set(matching.pairs.values())
        self._ops = [j for j, line in enumerate(matching.new) if line.op]
        self._unpaired = [j for j in self._ops if j not in paired]
        before = max((j for i, j in matching.pairs.items() if i < at), default=-1)
        after = min((j for i, j in matching.pairs.items() if i > at), default=len(matching.new))
        self._gap = range(before + 1, after)

    def result(self, *, is_orphan: bool) -> _Found:
        """If its function is gone, an earlier pass may have copied it to where it was called."""
        found = self._by_location() or self._by_structure()
        if is_orphan and found.kind == "replaced" and not found.lines:
            new, line = self._matching.new, self._line
            alike = [
                j for j in self._ops if new[j].shape == line.shape and _location(new[j])[:1] == _location(line)[:1]
            ]
            if alike:
                return self._found("kept", alike[:1], True)
        return found

    def _found(self, kind: Literal["kept", "changed", "merged", "replaced"], at: list[int], is_guess: bool) -> _Found:
        return _Found(kind, [self._matching.new[j] for j in at], is_guess)

    def _rivals(self) -> list[Line]:
        """The other ops that have no partner."""
        old, pairs = self._matching.old, self._matching.pairs
        return [line for i, line in enumerate(old) if line.op and i not in pairs and i != self._at]

    def _twins(self, among: list[int]) -> list[int]:
        return [j for j in among if self._matching.new_prints[j] == self._matching.old_prints[self._at]]

    def _likeliest(self, among: list[int]) -> list[int]:
        """The one whose result has the same users, or else the one with the same rank among its like."""
        matching, line = self._matching, self._line
        results = set(map(matching.values.get, line.defined))
        if heirs := [j for j in among if not results.isdisjoint(matching.new[j].defined)]:
            return heirs[:1]
        rank = 0
        for i in reversed(range(self._at)):
            if i in matching.pairs:
                break
            rank += matching.old[i].op == line.op
        among = [j for j in among if j in self._gap] or among
        return among[min(rank, len(among) - 1) :][:1]

    def _by_location(self) -> _Found | None:
        matching, line = self._matching, self._line
        if not (location := _location(line)):
            return None
        partner = matching.pairs.get(self._at)
        if partner is not None and _location(matching.new[partner]) == location:
            return self._found("kept", [partner], False)
        owners = {j: i for i, j in matching.pairs.items()}
        related = [
            j
            for j in self._ops
            if location[0] in (theirs := _location(matching.new[j])) or (theirs and theirs[0] in location)
            if j not in owners or j == partner or _location(matching.old[owners[j]]) != theirs
        ]
        if alike := [j for j in related if matching.new[j].shape == line.shape]:
            alike = self._twins(alike) or alike
            return self._found("kept", self._likeliest(alike), len(alike) > 1)
        if namesakes := [j for j in related if matching.new[j].op == line.op]:
            return self._found("changed", self._likeliest(namesakes), len(namesakes) > 1)
        if len(related) > 1 and any(location[0] in _location(rival) for rival in self._rivals()):
            guessed = {id(each) for each in self._by_structure().lines}  # the location does not say which is whose
            return self._found("replaced", [j for j in related if id(matching.new[j]) in guessed] or related, True)
        if related:
            return self._found("replaced", related, False)
        if self._twins(self._ops) or not any(_location(matching.new[j]) for j in self._ops):
            return None  # it has been merged with another, or the locations have been stripped
        return _Found("replaced", [], is_guess=False, is_removed=True)

    def _by_structure(self) -> _Found:
        matching, line, new = self._matching, self._line, self._matching.new
        if (partner := matching.pairs.get(self._at)) is not None:
            is_sure = self._at in matching.same or sum(each.shape == line.shape for each in new) == 1
            if is_sure or not self._twins(self._unpaired):
                return self._found("kept", [partner], not is_sure)
        if moved := self._twins(self._unpaired):
            return self._found("kept", self._likeliest(moved), len(moved) > 1)
        if line.defined and (twins := self._twins(self._ops)):
            return self._found("merged", twins[:1], True)
        if alike := [j for j in self._unpaired if new[j].shape == line.shape]:
            return self._found("kept", self._likeliest(alike), True)
        results = set(map(matching.values.get, line.defined))
        heirs = [j for j in self._unpaired if not results.isdisjoint(new[j].defined)]
        in_place = [j for j in self._unpaired if j in self._gap]
        if namesakes := [j for j in heirs or in_place if new[j].op == line.op]:
            return self._found("changed", self._likeliest(namesakes), True)
        likeness = {name: _likeness(line.op or "", name or "") for name in {new[j].op for j in in_place}}
        best = max(likeness.values(), default=0)
        if best >= _LEAST_LIKENESS and all(likeness.get(new[j].op) != best and "cast" in new[j].shape for j in heirs):
            heirs = [*self._likeliest([j for j in in_place if likeness[new[j].op] == best]), *heirs]
        taken = {rival.op for rival in self._rivals()}
        free = [j for j in in_place if new[j].op not in taken]
        relatives = heirs or (free if len(free) <= _MOST_GUESSES else [])
        return _Found("replaced", [new[j] for j in relatives], bool(self._unpaired), not (heirs or in_place))


def _likeness(one: str, other: str) -> float:
    """Of the names of two ops, without their dialects: `addf` is like `fadd`, and `mfma` like `mfma.f32`."""
    stems = [name.partition(".")[2] or name for name in (one, other)]
    share_first_word = len({re.split(r"[._]", stem)[0] for stem in stems}) == 1
    return max(SequenceMatcher(None, stems[0], stems[1]).ratio(), _LEAST_LIKENESS * share_first_word)
