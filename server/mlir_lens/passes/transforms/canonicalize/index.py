"""The index dialect: constants that meet, and differences that are compared with zero."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folds.constants import is_splat, maker
from mlir_lens.passes.folds.index import on_constants
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("index")


@dialect.implements(
    patterns, *(f"index.{name}" for name in ("add", "mul", "and", "or", "xor", "maxs", "maxu", "mins", "minu"))
)
def two_constant_operands(op: Operation, build: Rewriter) -> Value:
    inner = maker(op.operands[0], op.name)
    if (number := on_constants(op.name, inner.operands[1], op.operands[1])) is None:
        raise Refusal
    return build.like(op.name, inner.operands[0], build.value("index.constant", ir.INDEX, value=number))


@dialect.implements(patterns, "index.cmp")
def difference_compared_with_zero(op: Operation, build: Rewriter) -> Kept:
    """Only for equality, since the difference may wrap around."""
    for difference, zero in (op.operands, op.operands[::-1]):
        if op.enum("pred") in ("eq", "ne") and is_splat(zero, 0):
            terms = maker(difference, "index.sub").operands
            return updated(op, terms if difference is op.operands[0] else terms[::-1])
    raise Refusal
