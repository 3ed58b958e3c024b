"""Makes loops and conditionals from functions that make their bodies."""

from collections.abc import Callable, Sequence

from mlir_lens import ir
from mlir_lens.dialects.vector.types import Extent
from mlir_lens.ir import Block, Region, Value
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.builder import Builder

Body = Callable[[], Sequence[Value]]
"""Makes ops at the builder's place, and gives what they yield."""


def _fill(build: Builder, block: Block, body: Body) -> None:
    """The block must be in its op already, because affine maps depend on the ops around them."""
    with build.excursion():
        build.move_to_end(block)
        build.op("scf.yield", body())


def scaled(build: Builder, size: Value) -> Value:
    return build.like("arith.muli", size, build.value("vector.vscale", ir.INDEX))


def bounds_for(build: Builder, extent: Extent) -> tuple[Value, Value, Value]:
    """The start, the end and the step of a loop along it."""
    start, end, step = (index_constant(build, number) for number in (0, extent.size, 1))
    return start, scaled(build, end) if extent.is_scalable else end, step


def counted_loop(
    build: Builder,
    bounds: Sequence[Value],
    initial: Sequence[Value],
    body: Callable[[Value, Sequence[Value]], Sequence[Value]],
) -> Sequence[Value]:
    """`body` takes the index and the carried values."""
    types = [each.type for each in initial]
    block = Block([ir.INDEX, *types])
    loop = build.op("scf.for", [*bounds, *initial], types, regions=[Region([block])])
    _fill(build, block, lambda: body(block.arguments[0], block.arguments[1:]))
    return loop.results


def conditional(
    build: Builder, condition: Value | None, types: Sequence[ir.Type], then: Body, otherwise: Body | None = None
) -> Sequence[Value]:
    """No condition counts as a true one."""
    if condition is None:
        return then()
    op = build.op("scf.if", [condition], types, regions=[Region(), Region()])
    for region, body in zip(op.regions, (then, otherwise), strict=True):
        if body:
            _fill(build, build.new_block(region), body)
    return op.results
