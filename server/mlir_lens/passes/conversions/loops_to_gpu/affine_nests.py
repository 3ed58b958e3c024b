"""Perfectly nested `affine.for` loops: the first ones run on blocks, and the next ones on threads."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.ir import AffineMapAttr, Operation, Value
from mlir_lens.ir.affine import Constant
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.captures import is_defined_in
from mlir_lens.passes.conversions.affine_to_standard.control_flow import loop_bound
from mlir_lens.passes.conversions.loops_to_gpu.launches import PROCESSORS, id_of, new_launch
from mlir_lens.passes.patterns import PassError, Refusal
from mlir_lens.passes.rewriter import Rewriter


class _Range(NamedTuple):
    start: Value | None
    """None for 0."""
    step: Value | None
    """None for 1."""
    trips: Value


def mappable_loops(outermost: Operation) -> Iterator[Operation]:
    """From the outside in. Where there is no further one, a `PassError` says why."""
    loop = outermost
    while True:
        if loop.results:
            raise PassError(loop, "a loop with iter_args cannot run in parallel")
        if any(is_defined_in(operand, outermost) for operand in loop.operands):
            raise PassError(loop, "loops with bounds depending on other mapped loops are not supported")
        yield loop
        body = loop.regions[0].entry.ops
        if len(body) != 2:
            raise PassError(loop, "expected perfectly nested loops in the body")
        if (loop := body[0]).name != "affine.for" or loop.is_opaque:
            raise PassError(loop, "expected a nested loop")


def _constant_bound(loop: Operation, side: str) -> int | None:
    match loop.attr(f"{side}BoundMap", AffineMapAttr).results:
        case [Constant(number)]:
            return number
    return None


def trip_count(loop: Operation) -> int | None:
    start, end = _constant_bound(loop, "lower"), _constant_bound(loop, "upper")
    return None if start is None or end is None else -((start - end) // loop.integer("step"))


def _bound(loop: Operation, side: str, build: Rewriter) -> Value:
    try:
        return loop_bound(loop, side, build)
    except Refusal as refusal:
        raise PassError(loop, refusal.reason) from None


def _range(loop: Operation, build: Rewriter) -> _Range:
    lower, upper = _bound(loop, "lower", build), _bound(loop, "upper", build)
    extent, step = build.like("arith.subi", upper, lower), index_constant(build, loop.integer("step"))
    if loop.integer("step") == 1:
        return _Range(lower, None, extent)
    return _Range(lower, step, build.like("arith.ceildivsi", extent, step))


def _shortest_range(loop: Operation, build: Rewriter) -> _Range:
    start = None if _constant_bound(loop, "lower") == 0 else _bound(loop, "lower", build)
    step = None if loop.integer("step") == 1 else index_constant(build, loop.integer("step"))
    if (trips := trip_count(loop)) is not None:
        return _Range(start, step, index_constant(build, trips))
    end = _bound(loop, "upper", build)
    extent = build.like("arith.subi", end, start, hint="extent") if start else end
    return _Range(start, step, build.like("arith.ceildivsi", extent, step, hint="count") if step else extent)


def launch_affine_nest(outermost: Operation, block_dims: int, thread_dims: int, build: Rewriter) -> None:
    for level, count in (("block", block_dims), ("thread", thread_dims)):
        if not 0 <= count <= 3:
            raise PassError(outermost, f"cannot map to more than 3 {level} dimensions")
    processors = (*PROCESSORS[:block_dims], *PROCESSORS[3 : 3 + thread_dims])
    if not (loops := list(islice(mappable_loops(outermost), len(processors)))):
        raise PassError(outermost, "gpu-block-dims and gpu-thread-dims are both 0, so there is nothing to map")
    build.start_ahead_of(outermost)
    ranges = [(_shortest_range if build.policy.is_for_reading else _range)(loop, build) for loop in loops]
    counts = {processor: each.trips for processor, each in zip(processors, ranges, strict=True)}
    one = index_constant(build, 1) if len(counts) < len(PROCESSORS) else ranges[0].trips
    launch = new_launch(build, outermost, counts, one)
    for loop, processor, (start, step, _) in zip(loops, processors, ranges, strict=True):
        index = id_of(launch, processor)
        index = build.value("arith.muli", ir.INDEX, step, index, hint="scaled") if step else index
        index = build.value("arith.addi", ir.INDEX, start, index) if start else index
        build.replace_value(loop.regions[0].entry.arguments[0], index)
    for op in loops[-1].regions[0].entry.ops[:-1]:
        build.block.insert(op, build.before)
    build.erase(outermost)
