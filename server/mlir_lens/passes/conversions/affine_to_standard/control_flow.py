"""Loops and conditionals."""

from collections.abc import Iterator, Sequence
from itertools import islice

from mlir_lens import ir
from mlir_lens.dialects.affine import parallel
from mlir_lens.dialects.affine.control_flow import COMBINERS
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.ir import AffineMapAttr, Block, Operation, Region, Type, Value
from mlir_lens.passes.arithmetic import NEUTRAL, compare, index_constant
from mlir_lens.passes.conversions.affine_to_standard.expressions import combine, expand, expand_map
from mlir_lens.passes.folds.constants import number_attribute
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()

_REDUCTIONS = ("addf", "mulf", "maximumf", "minimumf", "addi", "muli", "andi", "ori")


def _tightest(build: Rewriter, side: str, bounds: Sequence[Value]) -> Value:
    return combine(build, f"arith.{COMBINERS[side]}si", bounds, hint=side)


def loop_bound(loop: Operation, side: str, build: Rewriter) -> Value:
    map, operands = loop.attr(f"{side}BoundMap", AffineMapAttr), loop.operand_group(f"{side}BoundOperands")
    return _tightest(build, side, expand_map(build, map, operands))


@patterns.lowers("affine.for")
def loop(op: Operation, build: Rewriter) -> Operation:
    bounds = [loop_bound(op, side, build) for side in COMBINERS]
    step = index_constant(build, op.integer("step"))
    build.replace_terminator(op.regions[0].entry, "scf.yield")
    return build.op(
        "scf.for", [*bounds, step, *op.operand_group("inits")], op.result_types, regions=build.take_regions(op)
    )


@patterns.lowers("affine.if")
def conditional(op: Operation, build: Rewriter) -> Operation:
    condition, zero = op.attr("condition", ir.IntegerSetAttr), index_constant(build, 0)
    dims, symbols = op.operands[: condition.dims], op.operands[condition.dims :]
    tests = (
        compare(build, "eq" if is_equality else "sge", expand(build, expr, dims, symbols), zero, hint="holds")
        for expr, is_equality in condition.constraints
    )
    if condition.constraints:
        holds = combine(build, "arith.andi", tests, hint="all")
    else:
        holds = build.value("arith.constant", ir.I1, value=ir.TRUE)
    for region in op.regions:
        if region.blocks:
            build.replace_terminator(region.entry, "scf.yield")
    return build.op("scf.if", [holds], op.result_types, regions=build.take_regions(op))


def _reduction(kind: str, type: Type, build: Rewriter) -> tuple[Value, Region]:
    """Its initial value, and the region that combines two values."""
    if kind not in _REDUCTIONS or (isinstance(type, ir.IntegerType) and type.sign):
        raise Refusal(f"arith has no op for the reduction '{kind}' of {type!r}")
    name = f"arith.{kind}"
    value = number_attribute(type, NEUTRAL[name])
    initial, body = build.value("arith.constant", type, value=value, hint="initial"), Block([type, type])
    with build.excursion():
        build.move_to_end(body)
        build.op("scf.reduce.return", [build.like(name, *body.arguments, hint="combined")])
    return initial, Region([body])


def _parallel_bounds(op: Operation, side: str, build: Rewriter) -> Iterator[Value]:
    map, operands = parallel.bounds_of(op, side)
    bounds = (expand(build, result, operands[: map.dims], operands[map.dims :]) for result in map.results)
    return (_tightest(build, side, list(islice(bounds, size))) for size in parallel.bound_groups(op, side))


@patterns.lowers("affine.parallel")
def parallel_loop(op: Operation, build: Rewriter) -> Operation:
    if not op.regions[0].entry.arguments:
        raise Refusal("an scf.parallel needs at least one dimension")
    pairs_of_bounds = list(zip(*(_parallel_bounds(op, side, build) for side in COMBINERS), strict=True))
    operands = {f"{side}Bound": [pair[at] for pair in pairs_of_bounds] for at, side in enumerate(COMBINERS)}
    operands["step"] = [index_constant(build, step) for step in integer_items(op.attributes["steps"])]
    pairs = zip(parallel.reductions_of(op), op.result_types, strict=True)
    reductions = [_reduction(kind, type, build) for kind, type in pairs]
    operands["initVals"] = [initial for initial, _ in reductions]
    build.replace_terminator(op.regions[0].entry, "scf.reduce", [region for _, region in reductions])
    return build.op("scf.parallel", operands, op.result_types, regions=build.take_regions(op))
