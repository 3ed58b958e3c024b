"""affine-loop-tile"""

from collections.abc import Sequence
from dataclasses import dataclass

from mlir_lens.analysis.dependences import against_tiling
from mlir_lens.analysis.dependences.touches import with_unknown_effects
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.interfaces.threads import is_group_op
from mlir_lens.ir import Block, IntegerSetAttr, Operation, Region
from mlir_lens.ir.affine import Constant, Dim
from mlir_lens.passes.folds.affine.composition import Applied
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.loops.affine_bounds import (
    FOR,
    bound_of,
    constant_trips,
    is_affine_loop,
    runs_a_multiple_of,
    set_bound,
)
from mlir_lens.passes.transforms.loops.nests import (
    counter_of,
    has_dependence,
    has_fixed_bounds,
    initial_values,
    new_body,
    perfect_nest,
    wrap,
)
from mlir_lens.passes.transforms.loops.tile_sizes import DEFAULT_SIZE, sizes_for_cache
from mlir_lens.syntax.context import context_of


@dataclass(frozen=True)
class Options:
    cache_size: int = 512
    separate: bool = False
    tile_size: int = 0
    tile_sizes: tuple[int, ...] = ()


@defines_pass("affine-loop-tile", anchor="func.func", options=Options)
def tile_nests(function: Operation, options: Options) -> None:
    """Tile each outermost perfect nest of affine.for loops, where its dependences allow."""
    if min(options.tile_size, options.cache_size) < 0 or any(size <= 0 for size in options.tile_sizes):
        raise PassError(function, "tile sizes must be positive, and the cache size cannot be negative")
    build = Rewriter(context_of(function))
    for nest in [perfect_nest(op) for op in function.children() if is_affine_loop(op)]:
        if all(is_affine_loop(loop) and not loop.results and has_fixed_bounds(loop, nest[0]) for loop in nest):
            sizes = _sizes(nest, options)
            if _may_tile(nest, sizes):
                tile(nest, sizes, build)
                if options.separate:
                    _separate_whole_tiles(nest, build)


def _sizes(nest: Sequence[Operation], options: Options) -> list[int]:
    if options.tile_size:
        return [options.tile_size] * len(nest)
    if options.tile_sizes:
        return [*options.tile_sizes, *[DEFAULT_SIZE] * len(nest)][: len(nest)]
    return sizes_for_cache(nest, options.cache_size * 1024)


def _may_tile(nest: Sequence[Operation], sizes: Sequence[int]) -> bool:
    """As in mlir-opt, the ops of an unknown dialect are no obstacle."""
    if not (directions := against_tiling(sizes)):
        return True
    if any(op.kind.is_registered for op in with_unknown_effects(nest[0])) or any(map(is_group_op, nest[0].walk())):
        return False
    return not has_dependence(nest, directions)


def tile(nest: Sequence[Operation], sizes: Sequence[int], build: Rewriter) -> None:
    """The loops stay, and run within one tile. Only a single loop may carry values."""
    build.start_ahead_of(nest[0])
    for loop, size in zip(nest, sizes, strict=True):
        lower, upper, step = bound_of(loop, "lower"), bound_of(loop, "upper"), loop.integer("step")
        operands = {"lowerBoundOperands": lower.operands, "upperBoundOperands": upper.operands}
        tiles = build.op(
            FOR,
            {**operands, "inits": initial_values(loop)},
            loop.result_types,
            regions=[new_body(loop)],
            lowerBoundMap=lower.map,
            upperBoundMap=upper.map,
            step=step * size,
        )
        corner, trips = counter_of(tiles), constant_trips(loop)
        if trips is not None and trips < size:
            end = Applied((Dim(0) + trips * step,), (corner,), ())
        elif runs_a_multiple_of(loop, size):
            end = Applied((Dim(0) + size * step,), (corner,), ())
        else:
            end = Applied((Dim(len(upper.dims)) + size * step, *upper.results), (*upper.dims, corner), upper.symbols)
        set_bound(loop, "lower", Applied((Dim(0),), (corner,), ()))
        set_bound(loop, "upper", end)
        wrap(nest[0], tiles, build)


def _separate_whole_tiles(nest: Sequence[Operation], build: Rewriter) -> None:
    """An `affine.if` chooses a copy of the tiled loops, with no `min`, for the tiles that are whole."""
    if any(loop.integer("step") != 1 for loop in nest):
        return
    scope, room = Scope(nest[0]), Applied((), (), ())
    ends = [bound_of(loop, "upper") for loop in nest]
    for end in ends:
        room = room.joined(end._replace(results=tuple(limit - end.results[0] for limit in end.results[1:])))
    room = room.composed(scope)
    constraints = tuple((each, False) for each in dict.fromkeys(room.results)) or ((Constant(0), True),)
    branches = Block(), Block()
    condition = IntegerSetAttr(len(room.dims), len(room.symbols), constraints)
    build.start(nest[0])
    build.op("affine.if", room.operands, regions=[Region([each]) for each in branches], condition=condition)
    build.move_to_end(branches[0])
    for whole, end in zip(perfect_nest(build.clone(nest[0])), ends, strict=True):
        set_bound(whole, "upper", end._replace(results=end.results[:1]).canonical(scope))
    branches[1].insert(nest[0])
    for branch in branches:
        build.move_to_end(branch)
        build.op("affine.yield")
