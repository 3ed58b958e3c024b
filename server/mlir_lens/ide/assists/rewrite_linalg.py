"""The steps from one linalg op towards a kernel."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from mlir_lens import ir
from mlir_lens.analysis.dependences.structured import ordered_update_in, overlap_in
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.ide.assists.racing import require_no_race
from mlir_lens.ide.assists.reordering import spelled_distances
from mlir_lens.ide.assists.site import Site
from mlir_lens.ide.assists.transformation import Transformation
from mlir_lens.ide.describe_structure import shown_loop_names
from mlir_lens.interfaces.kernels import launches_its_body
from mlir_lens.interfaces.structured import Structure, structure_of
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.rewriter import Rewriter, is_named
from mlir_lens.passes.transforms.linalg import generalizing, launching, tiling, unit_dimensions
from mlir_lens.passes.transforms.linalg.common import GENERIC, loop_names, structure
from mlir_lens.passes.transforms.linalg.softmax import SOFTMAX, decompose_softmax
from mlir_lens.syntax.tree.items import OpItem

_Rewrite = Callable[[Operation, Rewriter], Operation | Sequence[Value]]
_Offer = tuple[str, str, _Rewrite]
_TILE_SIZES = (32, 16, 8, 4, 2)
_MOST_TILINGS = 2


def offer(site: Site) -> Iterator[Transformation]:
    op = site.op
    if site.error:
        return
    offers: Iterator[_Offer] = iter([("decompose", "Decompose this softmax", decompose_softmax)] * (op.name == SOFTMAX))
    for name, title, rewrite in _offers(op, of, site) if (of := structure_of(op)) else offers:
        yield Transformation(site, name, title, op, partial(_apply, rewrite))


def _offers(op: Operation, of: Structure, site: Site) -> Iterator[_Offer]:
    names = shown_loop_names(site.chunk, op.origin, of) if isinstance(op.origin, OpItem) else loop_names(of)
    if op.name != GENERIC:
        yield "generalize", f"Write this {op.name} as a {GENERIC}", generalizing.generalize
    if any(1 in shape for shape in of.shapes):
        yield "drop_units", "Drop the dimensions of size 1", unit_dimensions.drop_unit_dimensions
    yield from _tilings(of, names)
    for outer in range(len(names) - 1):
        order = [*range(outer), outer + 1, outer, *range(outer + 2, len(names))]
        title = f"Interchange the loops {names[outer]} and {names[outer + 1]}"
        rewrite = partial(generalizing.interchange, order=order)
        yield f"interchange.{outer}", title, _reordering(rewrite, ["=" * outer + "<>"], names)
    yield "to_loops", "Lower this op to loops", tiling.lower_to_loops
    if not op.enclosing("gpu.launch", "gpu.module"):
        across_threads = ["*" * loop + "<" for loop in launching.mapped_loops(of)]
        yield "map", "Map this op to the GPU", _reordering(partial(_launch, chips=site.chips), across_threads, names)


def _reordering(rewrite: _Rewrite, directions: Sequence[str], loops: Sequence[str]) -> _Rewrite:
    """It refuses an op that has a dependence in one of the directions."""

    def checked(op: Operation, build: Rewriter) -> Operation | Sequence[Value]:
        if found := overlap_in(op, structure(op), directions):
            other = "it" if found.used is found.written else f"it as one of {found.used.name}"
            reason = f"one iteration may write an element of {found.written.name} and another use {other}"
        elif found := ordered_update_in(op, structure(op), directions):
            reason = f"two iterations update one element of {found.written.name}, and their order may matter"
        else:
            return rewrite(op, build)
        raise PassError(op, f"{reason}; their distance is {spelled_distances(found.distances, loops)}")

    return checked


def _tilings(of: Structure, names: Sequence[str]) -> Iterator[_Offer]:
    """By the largest sizes that split a loop."""
    choices = [("tile", "the parallel loops", False, _MOST_TILINGS), ("tile_all", "all loops", True, 1)]
    for name, loops, with_reductions, most in choices[: 1 + bool(of.reductions)]:
        tiles = ((size, tiling.tile_sizes(of, size, with_reductions=with_reductions)) for size in _TILE_SIZES)
        useful = (each for each in tiles if each[1] and (not with_reductions or each[1].keys() & of.reductions))
        for size, sizes in islice(useful, most):
            backwards = [("=" * outer + "<").ljust(inner, "*") + ">" for inner in sizes for outer in range(inner)]
            rewrite = _reordering(partial(tiling.tile, sizes=sizes), backwards, names)
            yield f"{name}.{size}", f"Tile {loops} by {size}", rewrite


def _launch(op: Operation, build: Rewriter, chips: ChipChoice) -> Sequence[Value]:
    if host_op := next((each for each in op.walk() if each.has_trait("AsyncOpInterface")), None):
        raise PassError(host_op, f"it holds a '{host_op.name}', which only the host can run")
    results = launching.launch(op, build)
    require_no_race(next(filter(launches_its_body, build.made)), chips)
    return results


def _apply(rewrite: _Rewrite, op: Operation, build: Rewriter) -> None:
    build.start(op)
    previous, block = op.previous, build.block
    build.finish(op, rewrite(op, build))
    first = previous.next if previous else block.first
    if first:
        _share_constants(first, build.made)


def _index_of(op: Operation) -> int | None:
    return constant_integer(op.result) if op.name == "arith.constant" and op.result.type is ir.INDEX else None


def _share_constants(first: Operation, made: Sequence[Operation]) -> None:
    """One op for each index, above the other new ones. The block may have it already."""
    block = first.block
    assert block
    known = {_index_of(op): op for op in block.ops if op.is_before(first)}
    constants = [op for op in made if op.block and _index_of(op) is not None]
    top = next((op for op in block.ops if not op.is_before(first) and op not in constants), None)
    for op in reversed(made):
        if op.block and op.name in ("tensor.dim", "memref.dim") and not op.result.is_used and op is not top:
            op.erase()
    for op in constants:
        same = known.setdefault(_index_of(op), op) if op.result.is_used else None
        if same is op:
            block.insert(op, top)
            op.origin = None  # the op's comments are not about it
            if not is_named(op.result):
                op.result.name = f"%c{_index_of(op)}"
            continue
        if same:
            op.result.replace_uses(same.result)
        op.erase()
