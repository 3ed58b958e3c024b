"""A block for loops that may have more iterations than a block has threads."""

from collections.abc import Sequence
from math import prod

from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.loops_to_gpu.parallel_checks import Dimension, dimensions_of, static_limit
from mlir_lens.passes.patterns import Refusal
from mlir_lens.targets import DEFAULT_CHIPS, MOST_THREADS, Vendor
from mlir_lens.targets.limits import limits_of

_USUAL_THREADS = 256
_MOST_BY_AXIS = dict(
    zip(("thread_x", "thread_y", "thread_z"), limits_of(DEFAULT_CHIPS[Vendor.NVIDIA]).block, strict=True)
)


def _most_trips(dimension: Dimension) -> int | None:
    start, end, step = constant_integer(dimension.start), static_limit(dimension.end), constant_integer(dimension.step)
    return None if start is None or end is None or not step else -((start - end) // step)


def threads_taking_turns(loops: Sequence[Operation]) -> dict[str, int]:
    """By processor, the number of threads that share the iterations, wherever one thread for each may not fit."""
    dimensions = [each for loop in loops for each in dimensions_of(loop) if each.processor in _MOST_BY_AXIS]
    if not all(each.index_map.is_identity and each.count_map.is_identity for each in dimensions):
        return {}
    trips = {each.processor: _most_trips(each) for each in dimensions}
    known = {processor: count for processor, count in trips.items() if count is not None}
    may_fit = prod(known.values()) <= MOST_THREADS and all(known[each] <= _MOST_BY_AXIS[each] for each in known)
    if may_fit and known == trips:
        return {}
    if any(loop.results for loop in loops):
        if may_fit:
            return {}
        raise Refusal("a reduction needs a thread for each iteration, and a block cannot have that many")
    shared, room = {}, _USUAL_THREADS
    for processor, count in sorted(trips.items()):
        threads = max(min(room if count is None else count, room, _MOST_BY_AXIS[processor]), 1)
        if threads != count:
            shared[processor] = threads
        room //= threads
    return shared
