"""The ops that compute indices."""

from collections.abc import Sequence
from itertools import pairwise

from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.ir import AffineMapAttr, Operation, Value
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.conversions.affine_to_standard.expressions import combine, expand_map, modulo
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()


@patterns.lowers("affine.apply")
def application(op: Operation, build: Rewriter) -> Sequence[Value]:
    return expand_map(build, op.attr("map", AffineMapAttr), op.operands)


@patterns.lowers("affine.min", "affine.max")
def extremum(op: Operation, build: Rewriter) -> Value:
    which = op.name.removeprefix("affine.")
    return combine(build, f"arith.{which}si", application(op, build), hint=which)


def _strides(op: Operation, build: Rewriter, index_count: int, *, is_non_negative: bool) -> list[Value]:
    """Of all the indices but the last."""
    basis = mixed(op.integers("static_basis"), op.operand_group("dynamic_basis"))
    overflow = "nsw, nuw" if is_non_negative else "nsw"
    strides: list[Value] = []
    dynamic: list[Value] = []
    static = 1
    for size in reversed(basis[len(basis) - index_count + 1 :]):
        if isinstance(size, Value):
            dynamic = [combine(build, "arith.muli", [*dynamic, size], hint="stride", overflow=overflow)]
        else:
            static *= size
        factors = dynamic if dynamic and static == 1 else [*dynamic, index_constant(build, static)]
        strides.append(combine(build, "arith.muli", factors, hint="stride", overflow=overflow))
    return strides[::-1]


@patterns.lowers("affine.delinearize_index")
def delinearize(op: Operation, build: Rewriter) -> Sequence[Value]:
    linear = op.operands[0]
    if not (strides := _strides(op, build, len(op.results), is_non_negative=True)):
        return [linear] * len(op.results)
    zero = index_constant(build, 0)
    indices = [build.like("arith.floordivsi", linear, strides[0])]
    for outer, inner in pairwise(strides):
        indices.append(build.like("arith.divsi", modulo(build, linear, outer, "nsw", zero), inner))
    return [*indices, modulo(build, linear, strides[-1], "nsw", zero)]


def _loops_without(value: Value, user: Operation) -> int:
    """How many of the loops around `user` the value is defined outside of."""
    holder = value.defined.raw_owner and value.block and value.block.parent
    around = {holder, *holder.ancestors()} if holder else set()
    return sum(each.has_trait("LoopLikeOpInterface") and each not in around for each in user.ancestors())


@patterns.lowers("affine.linearize_index")
def linearize(op: Operation, build: Rewriter) -> Value:
    if not (indices := op.operand_group("multi_index")):
        return index_constant(build, 0)
    strides = _strides(op, build, len(indices), is_non_negative="disjoint" in op.attributes)
    terms = [
        build.like("arith.muli", index, stride, overflowFlags="nsw", hint="scaled")
        for index, stride in zip(indices, strides, strict=False)
    ]
    # The terms that change least are added first, so that their sum can be hoisted.
    ordered = sorted(zip(indices, [*terms, indices[-1]], strict=True), key=lambda pair: -_loops_without(pair[0], op))
    return combine(build, "arith.addi", (term for _, term in ordered), hint="sum", overflow="nsw")
