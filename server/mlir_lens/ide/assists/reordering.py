"""An assist that would run a loop's iterations in another order is refused unless that is proved to be harmless."""

import math
from collections.abc import Sequence

from mlir_lens.analysis.aliasing import how_to_tell_apart, may_alias
from mlir_lens.analysis.dependences import CARRIED, MOST_PAIRS, Dependence, TooManyAccesses, dependence_in
from mlir_lens.analysis.dependences.constraints import Range
from mlir_lens.analysis.dependences.touches import Touch, with_unknown_effects
from mlir_lens.document import problems
from mlir_lens.ide.assists.site import Site
from mlir_lens.interfaces.threads import is_group_op
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.transforms.loops.nests import counter_of


def named(op: Operation, site: Site) -> str:
    line = site.document.buffer.line_of(site.chunk.start + problems.span_of(op).start) + 1
    return f"'{op.name}' on line {line}"


def _distance(distance: Range) -> str:
    if distance.low == distance.high:
        return str(distance.low)
    if distance.low > 0 or distance.high < 0:
        return f"{distance.low} or more" if distance.low > 0 else f"{distance.high} or less"
    return "any" if distance.high - distance.low == math.inf else f"{distance.low} to {distance.high}"


def spelled_distances(distances: Sequence[Range], loops: Sequence[str]) -> str:
    return " and ".join(f"{_distance(each)} in {name}" for each, name in zip(distances, loops, strict=True))


def _explained(dependence: Dependence, nest: Sequence[Operation], site: Site) -> str:
    def verb(touch: Touch) -> str:
        return "writes" if touch.writes else "reads"

    source, target, distances = dependence
    if source.buffer is not target.buffer:
        writer, user = (source, target) if source.writes else (target, source)
        return (
            f"the loop writes {writer.buffer.name} and uses {user.buffer.name}, which may overlap "
            f"({named(writer.op, site)} and {named(user.op, site)}){how_to_tell_apart(writer.buffer, user.buffer)}"
        )
    counters = [counter_of(loop).name for loop in nest]
    return (
        f"iterations of {', '.join(counters)} may use the same element of {source.buffer.name}: "
        f"{named(source.op, site)} {verb(source)} it, and later {named(target.op, site)} {verb(target)} it, "
        f"at a distance of {spelled_distances(distances, counters)}"
    )


def require_no_group_op(loop: Operation, site: Site) -> None:
    for op in filter(is_group_op, loop.walk()):
        raise PassError(op, f"threads meet at {named(op, site)}, so the iterations must keep their order")


def require_no_dependence(
    nest: Sequence[Operation], directions: Sequence[str], site: Site, *, aim: str = "in another order"
) -> None:
    """The loops are the document's own, since a copy lacks the callers that may prove two buffers to differ."""

    def overlap(first: Value, second: Value) -> bool:
        return may_alias(first, second, within=nest[0], callers=site.callers)

    require_no_group_op(nest[0], site)
    for op in with_unknown_effects(nest[0]):
        raise PassError(op, f"it is not known whether '{op.name}' may run {aim}")
    try:
        dependence = dependence_in(nest, directions, overlap)
    except TooManyAccesses:
        raise PassError(nest[0], f"the loop has more than {MOST_PAIRS:,} pairs of accesses to compare") from None
    if dependence:
        blamed = dependence.source if dependence.source.writes else dependence.target
        raise PassError(blamed.op, _explained(dependence, nest, site))


def require_independence(loop: Operation, site: Site) -> None:
    require_no_dependence([loop], CARRIED, site, aim="in parallel")
