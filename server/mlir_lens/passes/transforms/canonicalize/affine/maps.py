"""Affine maps take in their constant operands and the `affine.apply` ops behind them."""

from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import AffineMapAttr, Operation
from mlir_lens.passes.folds.affine.composition import Applied
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("affine")


@dialect.implements(patterns, "affine.apply", "affine.min", "affine.max", "affine.load", "affine.store")
@dialect.implements(patterns, "affine.vector_load", "affine.vector_store")
def composed_map(op: Operation, build: Rewriter) -> Kept:
    map, scope = op.attr("map", AffineMapAttr), Scope(op)
    others = len(op.operands) - map.input_count
    written = Applied.of(map, op.operands[others:])
    composed = written.composed(scope).canonical(scope)
    if op.name in ("affine.min", "affine.max"):
        composed = composed._replace(results=tuple(dict.fromkeys(composed.results)))
    if composed == written:
        raise Refusal
    return updated(op, op.operands[:others] + composed.operands, map=composed.map)
