"""Outer products become multiplications of rows."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.passes.arithmetic import combined
from mlir_lens.passes.conversions.vector_to_llvm.building import (
    broadcast,
    extract,
    filled,
    masked_op,
    require_unmasked,
    zeros,
)
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()


def _accumulate(build: Rewriter, kind: str, left: Value, right: Value, sum: Value | None, mask: Value | None) -> Value:
    if sum and kind == "add" and isinstance(ir.element_of(sum.type), ir.FloatType):
        result = build.like("vector.fma", left, right, sum, hint="row")
    else:
        product = combined(build, "mul", left, right)
        result = combined(build, kind, product, sum) if sum else product
    return build.like("arith.select", mask, result, sum, hint="row") if mask and sum else result


def _outer_product(op: Operation, build: Rewriter, mask: Value | None) -> Value:
    left, right, sum = op.operand("lhs"), op.operand("rhs"), op.optional_operand("acc")
    kind = op.enum("kind") or "add"
    if not isinstance(right.type, VectorType):
        return _accumulate(build, kind, left, broadcast(build, right, left.type), sum, mask)

    def row(at: int) -> Value:
        factor = broadcast(build, extract(build, left, at), right.type)
        return _accumulate(
            build, kind, factor, right, sum and extract(build, sum, at), mask and extract(build, mask, at)
        )

    return filled(build, zeros(build, op.result.type), row)


@patterns.lowers("vector.outerproduct")
def outer_product(op: Operation, build: Rewriter) -> Value:
    require_unmasked(op)
    return _outer_product(op, build, None)


@patterns.lowers("vector.mask")
def masked_outer_product(op: Operation, build: Rewriter) -> Value:
    return _outer_product(masked_op(op, "vector.outerproduct"), build, op.operand("mask"))
