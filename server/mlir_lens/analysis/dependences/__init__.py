"""Which iterations of nested loops use the same memory, and so must keep their order."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from mlir_lens.analysis.dependences.constraints import Range, range_of
from mlir_lens.analysis.dependences.touches import Touch, touches_in
from mlir_lens.analysis.index_expressions import Sum, number
from mlir_lens.ir import Operation, Value

Overlap = Callable[[Value, Value], bool]
"""Whether two different buffers may share memory."""

CARRIED = ("<",)
"""The directions that keep a loop from running in parallel."""
CROSSING = ("<>",)
"""Those that keep two loops from changing places."""

MOST_PAIRS = 2000


class TooManyAccesses(Exception):
    """More than `MOST_PAIRS` pairs would have to be compared."""


class Dependence(NamedTuple):
    """The target may use memory that the source has used in an earlier iteration, and one of them writes it."""

    source: Touch
    target: Touch
    distances: Sequence[Range]
    """For each loop: its counter at the target, less that at the source."""


def against_tiling(sizes: Sequence[int]) -> list[str]:
    """The directions that tiles of these sizes would reverse."""
    return [
        ("=" * outer + "<").ljust(inner, "*") + ">"
        for inner in range(len(sizes))
        for outer in range(inner)
        if sizes[outer] > 1
    ]


def _distances(source: Touch, target: Touch, counters: Sequence[Value], directions: str) -> list[Range] | None:
    (earlier, written), (later, read) = source.earlier, target.later
    distances = [later.value(counter).plus(earlier.value(counter), -1) for counter in counters]
    zero, not_negative = earlier.zero + later.zero, earlier.not_negative + later.not_negative
    if source.buffer is target.buffer:
        zero += [one.plus(other, -1) for one, other in zip(written, read, strict=False)]
    return distances_within(distances, directions, zero, not_negative)


def distances_within(
    distances: Sequence[Sum], directions: str, zero: Sequence[Sum], not_negative: Sequence[Sum]
) -> list[Range] | None:
    """The range of each. None if they cannot have these directions."""
    zero, not_negative = list(zero), list(not_negative)
    for distance, direction in zip(distances, directions, strict=False):
        if direction == "=":
            zero.append(distance)
        elif direction != "*":
            not_negative.append(number(-1).plus(distance, 1 if direction == "<" else -1))
    ranges = []
    for distance in distances:
        if (found := range_of(distance, zero, not_negative)) is None:
            return None
        ranges.append(found)
    return ranges


def _distinct(touches: Sequence[Touch]) -> list[Touch]:
    return list({touch.identity: touch for touch in reversed(touches)}.values())[::-1]


def _conflicts(loop: Operation, overlap: Overlap) -> Iterator[tuple[Touch, Touch]]:
    touches = touches_in(loop)
    for buffer, own in touches.items():
        if writers := _distinct([touch for touch in own if touch.writes]):
            others = (other for other in touches if other is not buffer and overlap(buffer, other))
            for other in (buffer, *others):
                for writer, user in product(writers, _distinct(touches[other])):
                    yield writer, user
                    if not user.writes:
                        yield user, writer


def dependence_in(nest: Sequence[Operation], directions: Sequence[str], overlap: Overlap) -> Dependence | None:
    """The first that may have one of these directions, in one run of perfectly nested counted loops.

    A direction has a character for each loop from the outside in: `<` if the source has the lower count, `>`, `=`, or
    `*` for any. The ops of `with_unknown_effects` are left to the caller.
    """
    counters = [loop.regions[0].entry.arguments[0] for loop in nest]
    for count, (source, target) in enumerate(_conflicts(nest[0], overlap) if directions else ()):
        if count == MOST_PAIRS:
            raise TooManyAccesses
        for each in directions:
            if distances := _distances(source, target, counters, each):
                return Dependence(source, target, distances)
    return None
