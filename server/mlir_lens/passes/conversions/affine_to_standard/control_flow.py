"""Loops and conditionals."""

import math
from collections.abc import Sequence
from itertools import islice

from mlir_lens import ir
from mlir_lens.dialects.affine import parallel
from mlir_lens.dialects.affine.control_flow import COMBINERS
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.ir import AffineMapAttr, Block, Operation, Region, Type, Value
from mlir_lens.passes.conversions.affine_to_standard.expressions import (
    combine,
    compare,
    expand,
    expand_map,
    index_constant,
)
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()

_REDUCTIONS = {
    "addf": ("arith.addf", 0.0),
    "mulf": ("arith.mulf", 1.0),
    "maximumf": ("arith.maximumf", -math.inf),
    "minimumf": ("arith.minimumf", math.inf),
    "addi": ("arith.addi", 0),
    "muli": ("arith.muli", 1),
    "andi": ("arith.andi", -1),
    "ori": ("arith.ori", 0),
}
"""The op that combines two values, and its neutral element."""


def _taken(op: Operation, build: Rewriter) -> list[Region]:
    regions = [Region() for _ in op.regions]
    for old, new in zip(op.regions, regions, strict=True):
        build.move_blocks(old, new)
    return regions


def _tightest(build: Rewriter, side: str, bounds: Sequence[Value]) -> Value:
    return combine(build, f"arith.{COMBINERS[side]}si", bounds, hint=side)


def _end_with(name: str, region: Region, build: Rewriter, regions: Sequence[Region] = ()) -> None:
    old = region.entry.terminator
    with build.excursion():
        build.move_before(old)
        build.op(name, old.operands, regions=regions).origin = old.origin
    old.erase()


@patterns.lowers("affine.for")
def loop(op: Operation, build: Rewriter) -> Operation:
    bounds = []
    for side in COMBINERS:
        map, operands = op.attr(f"{side}BoundMap", AffineMapAttr), op.operand_group(f"{side}BoundOperands")
        bounds.append(_tightest(build, side, expand_map(build, map, operands)))
    step = index_constant(build, op.integer("step"))
    _end_with("scf.yield", op.regions[0], build)
    return build.op("scf.for", [*bounds, step, *op.operand_group("inits")], op.result_types, regions=_taken(op, build))


@patterns.lowers("affine.if")
def conditional(op: Operation, build: Rewriter) -> Operation:
    condition, zero = op.attr("condition", ir.IntegerSetAttr), index_constant(build, 0)
    dims, symbols = op.operands[: condition.dims], op.operands[condition.dims :]
    tests = [
        compare(build, "eq" if is_equality else "sge", expand(build, expr, dims, symbols), zero, hint="holds")
        for expr, is_equality in condition.constraints
    ]
    holds = combine(build, "arith.andi", tests or [build.value("arith.constant", ir.I1, value=ir.TRUE)], hint="all")
    for region in op.regions:
        if region.blocks:
            _end_with("scf.yield", region, build)
    return build.op("scf.if", [holds], op.result_types, regions=_taken(op, build))


def _reduction(kind: str, type: Type, build: Rewriter) -> tuple[Value, Region]:
    """Its initial value, and the region that combines two values."""
    if kind not in _REDUCTIONS or (isinstance(type, ir.IntegerType) and type.sign):
        raise Refusal(f"arith has no op for the reduction '{kind}' of {type!r}")
    name, neutral = _REDUCTIONS[kind]
    value = ir.FloatAttr.of(neutral, type) if isinstance(type, ir.FloatType) else ir.IntegerAttr(int(neutral), type)
    initial, body = build.value("arith.constant", type, value=value, hint="initial"), Block([type, type])
    with build.excursion():
        build.move_to_end(body)
        build.op("scf.reduce.return", [build.like(name, *body.arguments, hint="combined")])
    return initial, Region([body])


@patterns.lowers("affine.parallel")
def parallel_loop(op: Operation, build: Rewriter) -> Operation:
    if not op.regions[0].entry.arguments:
        raise Refusal("an scf.parallel needs at least one dimension")
    operands = {}
    for side in COMBINERS:
        bounds = iter(expand_map(build, *parallel.bounds_of(op, side)))
        groups = parallel.bound_groups(op, side)
        operands[f"{side}Bound"] = [_tightest(build, side, list(islice(bounds, size))) for size in groups]
    operands["step"] = [index_constant(build, step) for step in integer_items(op.attributes["steps"])]
    pairs = zip(parallel.reductions_of(op), op.result_types, strict=True)
    reductions = [_reduction(kind, type, build) for kind, type in pairs]
    operands["initVals"] = [initial for initial, _ in reductions]
    _end_with("scf.reduce", op.regions[0], build, [region for _, region in reductions])
    return build.op("scf.parallel", operands, op.result_types, regions=_taken(op, build))
