"""Reductions of one element, and sums that a contraction can take in."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.vector.types import Extent, extents
from mlir_lens.ir import Operation, Type, Value, VectorType
from mlir_lens.passes.arithmetic import combined
from mlir_lens.passes.folds.constants import splat_of
from mlir_lens.passes.folds.vector.parts import shape_of
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.vector.building import extract, shape_cast

dialect = Dialect("vector")


def _mask_around(op: Operation, build: Rewriter) -> Value | None:
    """New ops then go before the `vector.mask`, which holds only one."""
    outer = op.parent
    if outer is None or outer.name != "vector.mask":
        return None
    if outer.optional_operand("passthru"):
        raise Refusal
    build.move_before(outer)
    return outer.operands[0]


def _only_elements(build: Rewriter, vector: Value, like: Type) -> Value:
    if isinstance(like, VectorType):
        return shape_cast(build, vector, like.with_element(ir.element_of(vector.type)))
    return extract(build, vector, [0] * len(shape_of(vector)))


@dialect.implements(patterns, "vector.reduction", "vector.multi_reduction")
def reduction_of_one_element(op: Operation, build: Rewriter) -> Value | Kept:
    source, initial, type = op.operands[0], op.optional_operand("acc"), op.result.type
    is_plain, dimensions = op.name == "vector.reduction", extents(source.type)
    if any(
        dimensions[at] != Extent(1) for at in (range(len(dimensions)) if is_plain else op.integers("reduction_dims"))
    ):
        raise Refusal
    mask = _mask_around(op, build)
    if mask and not initial:
        raise Refusal
    mask = mask and _only_elements(build, mask, type)
    element = _only_elements(build, source, type)
    if not initial:
        return element
    result = combined(build, op.enum("kind") or "", *((element, initial) if is_plain else (initial, element)))
    if isinstance(ir.element_of(type), ir.FloatType) and "fastmath" in op.attributes:
        build.made[-1].set_attribute("fastmath", op.attributes["fastmath"])
    if not mask:
        return result
    assert op.parent
    build.replace(op.parent, [build.like("arith.select", mask, result, initial)])
    return Kept.CHANGED


@dialect.implements(patterns, "vector.contract")
def sum_with_a_contraction(op: Operation, build: Rewriter) -> Kept:
    sums = (user for user in op.result.raw_users if user.name in ("arith.addi", "arith.addf") and not user.is_opaque)
    if op.enum("kind") not in (None, "add") or splat_of(op.operands[2]) != 0 or not (total := next(sums, None)):
        raise Refusal
    other = total.operands[total.operands[0] is op.result]
    build.move_before(total)
    build.replace(
        total, build.op(op.name, [*op.operands[:2], other], op.result_types, attributes=op.attributes).results
    )
    return Kept.CHANGED
