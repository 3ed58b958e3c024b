"""The complex dialect: parts of negations, and chains of bitcasts."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("complex")


@dialect.implements(patterns, "complex.re", "complex.im")
def part_of_a_negation(op: Operation, build: Rewriter) -> Value:
    parts = maker(maker(op.operands[0], "complex.neg").operands[0], "complex.create").operands
    return build.like("arith.negf", parts[op.name == "complex.im"])


def _bitcast(build: Rewriter, source: Value, type: Type) -> Value:
    is_complex = isinstance(source.type, ir.ComplexType) or isinstance(type, ir.ComplexType)
    return (
        source
        if source.type is type
        else build.value("complex.bitcast" if is_complex else "arith.bitcast", type, source)
    )


@dialect.implements(patterns, "complex.bitcast")
def bitcast_of_a_bitcast(op: Operation, build: Rewriter) -> Value:
    source = maker(op.operands[0], op.name, "arith.bitcast").operands[0]
    if source.type is not op.result.type and all(isinstance(each.type, ir.ComplexType) for each in (source, op.result)):
        raise Refusal
    return _bitcast(build, source, op.result.type)


@dialect.implements(patterns, "complex.bitcast")
def bitcast_that_is_cast_again(op: Operation, build: Rewriter) -> Kept:
    for user in op.result.raw_users:
        if user.name == "arith.bitcast" and not user.is_opaque:
            build.move_before(user)
            build.replace(user, [_bitcast(build, op.operands[0], user.result.type)])
            return Kept.CHANGED
    raise Refusal
