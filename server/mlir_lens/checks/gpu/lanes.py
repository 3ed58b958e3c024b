"""undefined-lane: follows the lanes whose value is undefined, as a mask, until one of them does something with it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from mlir_lens import ir
from mlir_lens.analysis import intervals
from mlir_lens.analysis.program import place_in_text
from mlir_lens.analysis.ranges import SELECTS, Guard, Ranges, Source, guards_of
from mlir_lens.analysis.threads import SOURCE_LANE
from mlir_lens.analysis.uniformity.graph import Choice
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard, Repair
from mlir_lens.interfaces.branches import SuccessorOperands
from mlir_lens.interfaces.formulas import formula_of, values_in
from mlir_lens.interfaces.loops import Running, RunsRegions, condition_of, counting_of, is_return
from mlir_lens.interfaces.threads import Id, Level, Register, Varies, Varying, variation_of
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.hooks import Answers

answers = Answers()
CODE = "undefined-lane"

_MOST_USES = 100
_MOST_LANES = 128
_ACTS = re.compile(r".*\.(\w*[sS]tore|transfer_write|scatter|atomic_?rmw|printf|all_reduce|subgroup_reduce|if|assert)")


def _gives_what_is_yielded(op: Operation) -> bool:
    is_an_if = isinstance(condition_of(op), Value)
    return bool(is_an_if or counting_of(op) or RunsRegions.of(op.kind) is Running.ONCE)


class _Trail:
    """Of the first subgroup of a workgroup."""

    def __init__(self, shuffle: Operation, analyses: Analyses, lanes: int) -> None:
        self._analyses, self._lanes = analyses, lanes
        self._shared_guards = set(guards_of(analyses.program, shuffle))
        self._threads: dict[int, Ranges] = {}
        self._sizes = analyses.ranges.sizes(analyses.program.home(shuffle.block), "block")
        self.shuffles = 0
        """How often the value is shuffled again."""

    def _thread(self, lane: int) -> Ranges:
        if lane not in self._threads:
            x, y = self._sizes[0] or self._lanes, self._sizes[1] or self._lanes
            ids = lane % x, lane // x % y, lane // (x * y)
            pinned: dict[Source, int] = {Register(Id.THREAD, axis): id for axis, id in enumerate(ids)}
            self._threads[lane] = self._analyses.ranges.pinning(pinned)
        return self._threads[lane]

    def lanes_where(self, mask: int, test: Callable[[Ranges], object]) -> int:
        return sum(1 << lane for lane in range(self._lanes) if mask >> lane & 1 and test(self._thread(lane)))

    def passing(self, mask: int, guard: Guard) -> int:
        """Those that are certain to pass it if any lane does."""
        if self._analyses.uniformity.of(Choice(guard.op)).level in (Level.WORKGROUP, Level.SUBGROUP):
            return 0 if self._analyses.ranges.passes(guard) is False else mask
        return self.lanes_where(mask, lambda thread: thread.passes(guard))

    def _reaching(self, mask: int, user: Operation) -> int:
        for guard in guards_of(self._analyses.program, user):
            mask = self.passing(mask, guard) if mask and guard not in self._shared_guards else mask
        return mask

    def _selected(self, select: Operation, value: Value, mask: int) -> int:
        condition, if_true, _ = select.operands
        if condition is value or self._analyses.uniformity.of(condition).level is Level.WORKGROUP:
            return 0 if self._analyses.ranges.constant(condition) == int(value is not if_true) else mask
        return self.lanes_where(mask, lambda thread: thread.constant(condition) == int(value is if_true))

    def _shuffled(self, shuffle: Operation, mask: int) -> int:
        self.shuffles += 1
        if (offset := self._analyses.ranges.constant(shuffle.operands[1])) is None:
            return 0
        source_of = SOURCE_LANE[shuffle.enum("mode")]
        sources = (source_of(lane, offset) for lane in range(self._lanes))
        return sum(1 << lane for lane, source in enumerate(sources) if 0 <= source < self._lanes and mask >> source & 1)

    def _onward(self, user: Operation, value: Value, mask: int) -> Iterator[tuple[Value, int]]:
        """The values that it makes undefined."""
        parent = user.raw_parent
        if user.name in SELECTS:
            yield user.result, self._selected(user, value, mask)
        elif user.name == "gpu.shuffle":
            yield user.result, self._shuffled(user, mask) if user.operands[0] is value else 0
        elif counting_of(user):
            carried = zip(reversed(user.operands), reversed(user.regions[0].entry.arguments[1:]), strict=False)
            yield from ((argument, mask) for passed, argument in carried if passed is value)
        elif forwarded := SuccessorOperands.of(user.kind):
            for number, target in enumerate(user.successors):
                lanes = self.passing(mask, Guard(user, number)) if len(user.successors) > 1 else mask
                pairs = zip(forwarded(user, number), target.arguments, strict=False)
                yield from ((argument, lanes) for passed, argument in pairs if passed is value)
        elif user.name.endswith(".yield") and parent and _gives_what_is_yielded(parent):
            pairs = zip(user.operands, parent.results, strict=False)
            yield from ((result, mask) for passed, result in pairs if passed is value)
        elif variation_of(user, 0, self._analyses.ranges.known) is Varying.AS_OPERANDS:
            if (formula := formula_of(user)) is not None and value not in values_in(formula):
                return
            if formula or intervals.OPERATIONS.get(user.name) in ("and", "or", "mul"):  # another operand may mask it
                mask = self.lanes_where(mask, lambda thread: thread.constant(user.result) is None)
            yield from ((result, mask) for result in user.results)

    def uses(self, start: Value, mask: int) -> Iterator[tuple[Operation, int]]:
        """The ops that act on what comes of it, each with the lanes in which that is undefined."""
        masks, pending, budget = {start: mask}, [start], _MOST_USES
        for value in pending:
            for user in sorted(filter(self._analyses.program.is_valid, set(value.raw_users)), key=place_in_text):
                if (budget := budget - 1) < 0:
                    return
                if not (lanes := self._reaching(masks[value], user)):
                    continue
                is_condition = len(user.successors) > 1 and user.operands[0] is value
                is_address = Varies.of(user.kind) is Varying.AS_ADDRESS
                if _ACTS.fullmatch(user.name) or is_return(user) or is_condition or is_address:
                    yield user, lanes
                    continue
                for other, more in self._onward(user, value, lanes):
                    if more & ~masks.get(other, 0):
                        masks[other] = masks.get(other, 0) | more
                        pending.append(other)


def _follows_a_shuffle(value: Value, analyses: Analyses, depth: int = 3) -> bool:
    op = analyses.program.definition(value)
    if op is None or not depth:
        return False
    return op.name == "gpu.shuffle" or any(_follows_a_shuffle(each, analyses, depth - 1) for each in op.operands)


def _spelled(mask: int) -> str:
    first = (mask & -mask).bit_length() - 1
    count = (run := mask >> first ^ (mask >> first) + 1).bit_length() - 1
    return f"lane {first}" if run == 0b11 else f"lanes {first} to {first + count - 1}"


def _renamed_and_followed(name: str, new_name: str, lines: Sequence[str], text: str) -> str | None:
    return "\n".join([new_name + text[len(name) :], *lines]) if text.startswith(name) else None


def _repairs(shuffle: Operation, analyses: Analyses) -> Iterator[Repair]:
    """A select on the flag takes over the name of the result."""
    (name, flag), type = (result.name for result in shuffle.results), shuffle.result.type
    if "#" in name or "#" in flag:
        return
    stem = f"%lane{name[1:]}" if name[1].isdigit() else name
    while not analyses.value_names.isdisjoint((f"{stem}_raw", f"{stem}_zero")):
        stem += "_"

    def selecting(what: str, other: str, *before: str) -> Repair:
        lines = *before, f"{name} = arith.select {flag}, {stem}_raw, {other} : {type}"
        rewrite = partial(_renamed_and_followed, name, f"{stem}_raw", lines)
        return Repair(f"Use {what} in the lanes that have no source", shuffle, rewrite)

    if isinstance(type, ir.FloatType) or ir.is_signless(type):
        zero = "0.0" if isinstance(type, ir.FloatType) else "0"
        yield selecting("zero", f"{stem}_zero", f"{stem}_zero = arith.constant {zero} : {type}")
    yield selecting("their own value", shuffle.operands[0].name)


@answers.implements(Warns, "gpu.shuffle")
def edge_lanes_are_left_out(op: Operation, analyses: Analyses) -> Hazards:
    if op.results[1].is_used or (mode := op.enum("mode")) not in ("up", "down"):
        return
    ranges = analyses.ranges
    width = ranges.constant(op.operands[2])
    offsets = ranges.of(op.operands[1])
    if (offsets and offsets.high <= 0) or (width is not None and not 0 < width <= _MOST_LANES):
        return
    width = width or min(ranges.subgroup_sizes.high, _MOST_LANES)
    lanes = min(width, ranges.thread_count(analyses.program.home(op.block)) or width)
    offset = min(max(offsets.low if offsets else 1, 1), width)
    trail, mask = _Trail(op, analyses, lanes), ((1 << offset) - 1 << (width - offset) * (mode == "down")) % (1 << lanes)
    # An offset that differs by lane may be zero just at the edge.
    if (offsets is None or offsets.low <= 0) and analyses.uniformity.of(op.operands[1]).evidence is Level.LANE:
        mask = trail.lanes_where(mask, lambda thread: thread.constant(op.operands[1]))
    for user, undefined in trail.uses(op.result, mask):
        # A reduction by steps down leaves its total in lane 0, and its caller reads only that.
        is_step = trail.shuffles or _follows_a_shuffle(op.operands[0], analyses) or op.enclosing("LoopLikeOpInterface")
        if not (is_return(user) and mode == "down" and is_step and not undefined & 1):
            edge = _spelled(mask) if ranges.constant(op.operands[2]) or mode == "up" else "the last lane"
            message = f"the result of this shuffle is undefined in {edge}, and the flag that says so is ignored"
            note = user, f"this '{user.name}' uses it in a lane where it is undefined"
            yield Hazard(CODE, op, message, (note,), tuple(_repairs(op, analyses)))
            return
