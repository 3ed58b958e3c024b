"""Tiling and unrolling of `scf.for` and `scf.parallel`, for the code actions."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.interfaces.loops import dimensions_of
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.loops.nests import (
    body_of,
    continuation,
    counter_of,
    hint_from,
    initial_values,
    inline_iteration,
    new_body,
    repeat_body,
    wrap,
)

_START, _END, _STEP = range(3)


def _place(loop: Operation, part: int) -> int:
    """Of that operand of the last dimension."""
    return (part + 1) * len(dimensions_of(loop)) - 1


def _last_range(loop: Operation) -> list[Value]:
    return [loop.operands[_place(loop, part)] for part in (_START, _END, _STEP)]


def _set(loop: Operation, part: int, value: Value) -> None:
    place = _place(loop, part)
    loop.set_operands([*loop.operands[:place], value, *loop.operands[place + 1 :]])


def _constant_range(start: object, end: object, step: object) -> range | None:
    first, last, stride = (constant_integer(each) if isinstance(each, Value) else None for each in (start, end, step))
    return None if first is None or last is None or stride is None or stride <= 0 else range(first, last, stride)


def trips_of(loop: Operation) -> list[int | None]:
    """For each dimension."""
    ranges = (_constant_range(each.first, each.end, each.step) for each in dimensions_of(loop))
    return [None if each is None else max(0, -((each.start - each.stop) // each.step)) for each in ranges]


def require_room(loop: Operation, factor: int) -> None:
    """That many steps past the end must not wrap the counter around."""
    counts, type = _constant_range(*_last_range(loop)), counter_of(loop).type
    width = type.width if isinstance(type, ir.IntegerType) else 64
    is_unsigned = dimensions_of(loop)[-1].is_unsigned
    if counts is None:
        has_room = width >= 64 and not is_unsigned
    else:
        is_negative = min(counts.start, counts.stop) < 0
        has_room = max(counts.stop, 0) + factor * counts.step < 2 ** (width - 1) and not (is_unsigned and is_negative)
    if not has_room:
        raise PassError(loop, f"{counter_of(loop).name} could overflow; count with a signed index instead")


def _number(build: Rewriter, like: Value, number: int) -> Value:
    value = constant(build, like.type, number)
    value.name = f"%c{number}" if like.type is ir.INDEX else f"%c{number}_{like.type}"
    return value


def _times(build: Rewriter, step: Value, factor: int) -> Value:
    if (stride := constant_integer(step)) is not None:
        return step if factor == 1 else _number(build, step, stride * factor)
    return step if factor == 1 else build.like("arith.muli", step, _number(build, step, factor), hint=f"{factor}steps")


def tile(nest: Sequence[Operation], size: int, build: Rewriter) -> None:
    """The `scf.for` loops stay, and run within one tile. Only a single loop may carry values."""
    build.start_ahead_of(nest[0])
    spans = {step: _times(build, step, size) for step in dict.fromkeys(loop.operands[_STEP] for loop in nest)}
    corners = []
    for loop in nest:
        require_room(loop, size)
        start, end, step = _last_range(loop)
        operands = [start, end, spans[step], *initial_values(loop)]
        tiles = build.op("scf.for", operands, loop.result_types, regions=[new_body(loop)])
        wrap(nest[0], tiles, build)
        corners.append(counter_of(tiles))
    for loop, corner in zip(nest, corners, strict=True):
        (_, end, step), (trips,) = _last_range(loop), trips_of(loop)
        is_whole = trips is not None and trips % size == 0
        name = hint_from(counter_of(loop), "end")
        limit = build.like("arith.addi", corner, spans[step], hint=name if is_whole else hint_from(corner, "end"))
        _set(loop, _END, limit if is_whole else build.like("arith.minsi", limit, end, hint=name))
        _set(loop, _START, corner)


def unroll(loop: Operation, factor: int, build: Rewriter) -> None:
    """Along its last dimension. A second loop runs the iterations that are left over."""
    (start, end, step), trips = _last_range(loop), trips_of(loop)
    counter = body_of(loop).arguments[len(trips) - 1]
    is_whole = trips == [factor]
    require_room(loop, factor)
    build.start_ahead_of(loop)
    offsets = [_times(build, step, number) for number in range(1, factor)] if counter.is_used else []
    if not is_whole:
        span = _times(build, step, factor)
        if trips[-1] is None or trips[-1] % factor:
            middle = _end_of_whole_spans(start, end, span, hint_from(counter, "rest"), build)
            _set(continuation(loop, build), _START, middle)
            _set(loop, _END, middle)
        _set(loop, _STEP, span)

    def advanced(number: int) -> Value:
        return build.like("arith.addi", counter, offsets[number - 1])

    repeat_body(loop, counter, factor, advanced, build)
    if is_whole:
        inline_iteration(loop, start, build)


def _end_of_whole_spans(start: Value, end: Value, span: Value, hint: str, build: Rewriter) -> Value:
    if (spans := _constant_range(start, end, span)) is not None:
        return _number(build, start, spans.stop - max(0, spans.stop - spans.start) % spans.step)
    last = build.like("arith.maxsi", end, start, hint="end")
    length = last if constant_integer(start) == 0 else build.like("arith.subi", last, start, hint="length")
    return build.like("arith.subi", last, build.like("arith.remui", length, span, hint="left_over"), hint=hint)


def swap_last_dimensions(loop: Operation, build: Rewriter) -> None:
    """Of an `scf.parallel`."""

    def swapped(values: Sequence[Value]) -> list[Value]:
        return [*values[:-2], values[-1], values[-2]]

    bounds = {name: swapped(loop.operand_group(name)) for name in ("lowerBound", "upperBound", "step")}
    body_of(loop).set_arguments(swapped(body_of(loop).arguments))
    build.start(loop)
    operands, regions = {**bounds, "initVals": initial_values(loop)}, build.take_regions(loop)
    build.finish(loop, build.op(loop.name, operands, loop.result_types, regions=regions, attributes=loop.attributes))
