"""Affine maps take in their constant operands and the ops behind them, and conditions that are known go."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import AffineMapAttr, IntegerSetAttr, Operation, Value
from mlir_lens.ir.affine import Constant
from mlir_lens.passes.folds.affine.bounds import within_loop_bounds
from mlir_lens.passes.folds.affine.composition import Applied
from mlir_lens.passes.folds.affine.simplification import coefficients
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.scf.conditionals import empty_else

dialect = Dialect("affine")

_EXTREMA = ("affine.min", "affine.max")


@dialect.implements(patterns, *_EXTREMA)
def extremum_of_one(op: Operation, build: Rewriter) -> Value:
    if len(op.attr("map", AffineMapAttr).results) != 1:
        raise Refusal
    return build.value("affine.apply", ir.INDEX, *op.operands, map=op.attributes["map"])


@dialect.implements(patterns, *_EXTREMA)
def extremum_of_extrema(op: Operation, build: Rewriter) -> Kept:
    """Repeated results go too."""
    written = Applied.by(op)
    inputs = dict(written.inputs())
    inner = {each: found for each in written.results if each in inputs and (found := made_by(inputs[each], op.name))}
    merged = written._replace(results=tuple(dict.fromkeys(each for each in written.results if each not in inner)))
    for found in inner.values():
        merged = merged.joined(Applied.by(found))
    if merged == written:
        raise Refusal
    return updated(op, merged.operands, map=merged.map)


@dialect.implements(patterns, "affine.apply", *_EXTREMA, "affine.load", "affine.store", "affine.prefetch")
@dialect.implements(patterns, "affine.vector_load", "affine.vector_store")
def composed_map(op: Operation, build: Rewriter) -> Kept:
    map, scope = op.attr("map", AffineMapAttr), Scope(op)
    others = len(op.operands) - map.input_count
    written = Applied.of(map, op.operands[others:])
    composed = within_loop_bounds(written.composed(scope).canonical(scope))
    if composed == written:
        raise Refusal
    return updated(op, op.operands[:others] + composed.operands, map=composed.map)


@dialect.implements(patterns, *_EXTREMA)
def results_in_order(op: Operation, build: Rewriter) -> Kept:
    """By their coefficients, where all are linear."""
    written = Applied.by(op)
    rows = [coefficients(each, [identifier for identifier, _ in written.inputs()]) for each in written.results]
    keys = {each: row for each, row in zip(written.results, rows, strict=True) if row is not None}
    if None in rows or (results := tuple(sorted(written.results, key=keys.__getitem__))) == written.results:
        raise Refusal
    return updated(op, op.operands, map=written._replace(results=results).map)


dialect.implements(patterns, "affine.if")(empty_else)


@dialect.implements(patterns, "affine.if")
def known_condition(op: Operation, build: Rewriter) -> Sequence[Value]:
    constraints = op.attr("condition", IntegerSetAttr).constraints
    if constraints not in (((Constant(0), True),), ((Constant(1), True),)):
        raise Refusal
    taken = op.regions[constraints[0][0] != Constant(0)]
    return build.splice(taken.entry, ()) if taken.blocks else ()
