"""Tiles, unrolls and interchanges `affine.for`, `scf.for` and `scf.parallel` loops."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile

from mlir_lens.analysis.dependences import CROSSING, against_tiling
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.program import Program
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.analysis.targets import targets_at
from mlir_lens.analysis.uniformity.analysis import Uniformity
from mlir_lens.ide.assists.racing import require_no_race
from mlir_lens.ide.assists.reordering import named, require_no_dependence, require_no_group_op
from mlir_lens.ide.assists.site import Site
from mlir_lens.ide.assists.transformation import Transformation
from mlir_lens.interfaces.kernels import launches_its_body
from mlir_lens.interfaces.loops import dimensions_of
from mlir_lens.interfaces.threads import Level, group_of
from mlir_lens.ir import Operation, Unknowable
from mlir_lens.passes.patterns import PassError, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_map_parallel_loops import LOOP as PARALLEL
from mlir_lens.passes.transforms.loops import affine_tile, affine_unroll, scf_loops
from mlir_lens.passes.transforms.loops.affine_bounds import FOR as AFFINE
from mlir_lens.passes.transforms.loops.affine_bounds import constant_trips
from mlir_lens.passes.transforms.loops.nests import body_of, has_fixed_bounds, interchange, perfect_nest
from mlir_lens.passes.transforms.parallel_loop_tiling import tile_parallel_loop

_TILE_SIZES = (8, 32)
_UNROLL_FACTOR = 4
_SMALLEST = 2
"""The size and the factor for a loop that is too short for those."""
_MOST_TRIPS_UNROLLED = 32

_Change = Callable[[Site, Operation, Rewriter], None]


def offer(site: Site) -> Iterator[Transformation]:
    if site.op.name in (AFFINE, PARALLEL, "scf.for") and site.error is None:
        with suppress(Unknowable):
            for name, title, change in list(_choices(site.op)):
                yield Transformation(site, name, title, site.op, partial(_checked, change, site))


def _trips(loop: Operation) -> list[int | None]:
    if loop.name == AFFINE:
        return [constant_trips(loop) if loop.integer("step") > 0 else 0]
    return scf_loops.trips_of(loop)


def _band(loop: Operation) -> list[Operation]:
    """The loops that are tiled together."""
    if loop.results or loop.name == PARALLEL:
        return [loop]
    return list(takewhile(lambda each: has_fixed_bounds(each, loop) and not each.results, perfect_nest(loop)))


def _below(numbers: tuple[int, ...], trips: list[int | None]) -> list[int]:
    """Those that split one of the loops."""
    fitting = [each for each in (_SMALLEST, *numbers) if any(count is None or count > each for count in trips)]
    return fitting[1:] or fitting


def _choices(loop: Operation) -> Iterator[tuple[str, str, _Change]]:
    band, trips = _band(loop), _trips(loop)
    tiled = f"these {len(band)} loops" if band[1:] else "this loop"
    for size in _below(_TILE_SIZES, [count for each in band for count in _trips(each)]):
        yield "tile", f"Tile {tiled} by {size}", partial(_tile, size)
    for factor in _below((_UNROLL_FACTOR,), trips[-1:]):
        yield "unroll", f"Unroll this loop by {factor}", partial(_unroll, factor)
    if len(trips) == 1 and trips[0] and trips[0] <= _MOST_TRIPS_UNROLLED:
        yield "unroll", "Unroll this loop fully", partial(_unroll, trips[0])
    if trips[1:]:
        yield "interchange", "Interchange the last two dimensions of this loop", _swap_dimensions
    elif any(op.kind is loop.kind for op in loop.children()):
        yield "interchange", "Interchange this loop with the one inside it", _interchange


def _kernel_around(op: Operation) -> Operation | None:
    return next((each for each in op.ancestors() if launches_its_body(each) or is_kernel(each)), None)


def _checked(change: _Change, site: Site, copy: Operation, build: Rewriter) -> None:
    kernel = _kernel_around(copy)
    if site.op.name == PARALLEL:
        _require_free_order(site.op, site)
    change(site, copy, build)
    if kernel:
        require_no_race(kernel, site.chips, _kernel_around(site.op))


def _require_free_order(loop: Operation, site: Site) -> None:
    """An `scf.parallel` says itself that its iterations are independent."""
    require_no_group_op(loop, site)
    if "mapping" in loop.attributes:
        raise PassError(loop, "the loop's mapping would no longer fit it; remove that first")


def _tile(size: int, site: Site, copy: Operation, build: Rewriter) -> None:
    band = _band(copy)
    if directions := against_tiling([size] * len(band)):
        require_no_dependence(_band(site.op), directions, site)
    if copy.name == AFFINE:
        affine_tile.tile(band, [size] * len(band), build)
    elif copy.name != PARALLEL:
        scf_loops.tile(band, size, build)
    elif copy.results:
        raise Refusal("an scf.parallel with a reduction cannot be tiled")
    else:
        tile_parallel_loop(copy, [size] * len(_trips(copy)), build, has_guard=False)


def _require_same_trips(loop: Operation, site: Site) -> None:
    """Otherwise some threads would meet in the unrolled loop, and the others in the one for the rest."""
    meetings: dict[Level, Operation] = {group: op for op in loop.walk() if (group := group_of(op)) is not None}
    if not meetings or None not in _trips(loop):
        return
    widest = min(meetings)
    program, sizes = Program(), targets_at(loop, site.chips).subgroup_sizes
    uniformity, is_in_kernel = Uniformity(program, Ranges(program, sizes)), _kernel_around(loop) is not None
    for bound in map(uniformity.of, loop.operands[: len(loop.operands) - len(loop.results)]):
        if bound.level is None or bound.level > widest or (bound.parameters and not is_in_kernel):
            reason = f"threads meet at {named(meetings[widest], site)}, and may not all run the loop equally often"
            raise PassError(meetings[widest], reason)


def _unroll(factor: int, site: Site, copy: Operation, build: Rewriter) -> None:
    _require_same_trips(site.op, site)
    if body_of(copy).first is body_of(copy).terminator:
        raise Refusal("the loop has no ops to repeat")
    if copy.name == PARALLEL and copy.results:
        raise Refusal("an scf.parallel with a reduction cannot be unrolled")
    if copy.name != AFFINE:
        scf_loops.unroll(copy, factor, build)
    elif not affine_unroll.unroll(copy, factor, build):
        raise Refusal("with a min or max in its bounds, no affine.for can run the iterations that are left over")


def _swap_dimensions(site: Site, copy: Operation, build: Rewriter) -> None:
    scf_loops.swap_last_dimensions(copy, build)


def _interchange(site: Site, copy: Operation, build: Rewriter) -> None:
    pair = perfect_nest(site.op)[:2]
    if len(pair) < 2:
        raise Refusal("the inner loop must be the only op in the body")
    if any(loop.results for loop in pair):
        raise Refusal("a loop that has results must keep the order of its iterations")
    if not has_fixed_bounds(pair[1], pair[0]):
        raise PassError(pair[1], "the inner loop's bounds depend on the outer loop")
    if copy.name == PARALLEL:
        _require_free_order(pair[1], site)
    else:
        for loop in pair:
            if any(each.is_unsigned for each in dimensions_of(loop)):
                scf_loops.require_room(loop, 1)
        require_no_dependence(pair, CROSSING, site)
    interchange(copy, perfect_nest(copy)[1], build)
