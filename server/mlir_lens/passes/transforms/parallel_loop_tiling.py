"""scf-parallel-loop-tiling"""

from collections.abc import Sequence
from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.ir import AffineMapAttr, Block, Operation, Region, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.arithmetic import compare, constant, index_constant
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_map_parallel_loops import LOOP
from mlir_lens.syntax.context import context_of

_REST_OF_TILE = AffineMapAttr(3, 0, (Dim(0), Dim(1) - Dim(2)))


@dataclass(frozen=True)
class Options:
    parallel_loop_tile_sizes: tuple[int, ...] = ()
    no_min_max_bounds: bool = False


@defines_pass("scf-parallel-loop-tiling", options=Options)
def tile_parallel_loops(root: Operation, options: Options) -> None:
    """Split each innermost scf.parallel into a loop over tiles and a loop within a tile."""
    if 0 in options.parallel_loop_tile_sizes:
        raise PassError(root, "tile size cannot be 0")
    if any(size < 0 for size in options.parallel_loop_tile_sizes):
        raise PassError(root, "tile size cannot be negative")
    build = Rewriter(context_of(root))
    loops = [op for op in inside_out(root) if op.name == LOOP]
    outer = {loop.enclosing(LOOP) for loop in loops}
    for loop in loops:
        if not (loop in outer or loop.is_opaque or loop.results):
            tile_parallel_loop(loop, options.parallel_loop_tile_sizes, build, has_guard=options.no_min_max_bounds)


def _fills_its_tiles(start: Value, end: Value, step: Value, size: int) -> bool:
    first, last, stride = map(constant_integer, (start, end, step))
    return first is not None and last is not None and bool(stride) and -((first - last) // (stride or 1)) % size == 0


def _open_loop(build: Rewriter, starts: Sequence[Value], ends: Sequence[Value], steps: Sequence[Value]) -> Block:
    body = Block([ir.INDEX] * len(steps))
    build.op(LOOP, {"lowerBound": starts, "upperBound": ends, "step": steps}, regions=[Region([body])])
    build.move_to_end(body)
    build.move_before(build.op("scf.reduce"))
    return body


def tile_parallel_loop(loop: Operation, sizes: Sequence[int], build: Rewriter, *, has_guard: bool) -> None:
    """A dimension with no size gets 1. With `has_guard`, the last tile is whole too, and an `scf.if` skips its rest."""
    starts, ends, steps = map(loop.operand_group, ("lowerBound", "upperBound", "step"))
    sizes = [*sizes, *[1] * len(steps)][: len(steps)]
    build.start(loop)
    zero = index_constant(build, 0)
    factors = [index_constant(build, size) for size in sizes]
    spans = [build.like("arith.muli", step, factor) for step, factor in zip(steps, factors, strict=True)]
    corners = _open_loop(build, starts, ends, spans).arguments
    are_whole = list(map(_fills_its_tiles, starts, ends, steps, sizes))
    limits = [
        span if is_whole or has_guard else build.value("affine.min", ir.INDEX, span, end, corner, map=_REST_OF_TILE)
        for span, end, corner, is_whole in zip(spans, ends, corners, are_whole, strict=True)
    ]
    offsets = _open_loop(build, [zero] * len(steps), limits, steps).arguments
    counters = [build.like("arith.addi", *pair) for pair in zip(offsets, corners, strict=True)]
    if has_guard and not all(are_whole):
        is_inside = constant(build, ir.I1, 1)
        for offset, corner, step, end in zip(offsets, corners, steps, ends, strict=True):
            # mlir-opt multiplies by the step once more, and so skips iterations.
            scaled = offset if (constant_integer(step) or 1) > 1 else build.like("arith.muli", offset, step)
            is_before_end = compare(build, "ult", build.like("arith.addi", scaled, corner), end)
            is_inside = build.like("arith.andi", is_inside, is_before_end)
        build.op("scf.if", [is_inside], regions=[Region([guarded := Block()]), Region()])
        build.move_to_end(guarded)
        build.move_before(build.op("scf.yield"))
    build.splice(loop.regions[0].entry, counters)
    build.erase(loop)
