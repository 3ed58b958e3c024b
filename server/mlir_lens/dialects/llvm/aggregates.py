"""Taking structs, arrays and vectors apart and putting them together."""

from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser
from mlir_lens.dialects.llvm import types
from mlir_lens.ir import Operation, Type, Unknowable

dialect = Dialect("llvm")

_MOST_VECTOR_BITS = 2**17

dialect.prints_directive("llvm.InsertExtractValueElementType", "llvm.ShuffleType")(lambda p, op, *parts: None)


@dialect.parses_directive("llvm.InsertExtractValueElementType")
def _part_type(p: OpParser, container: Type, position: ir.DenseArrayAttr) -> tuple[Any, ...]:
    try:
        return (types.type_at(container, position.values),)
    except ValueError as error:
        raise p.error(str(error)) from None
    except Unknowable:
        raise p.unreadable() from None


@dialect.verifies("llvm.extractvalue", "llvm.insertvalue")
def part_has_the_type_at_its_position(op: Operation) -> Faults:
    container = op.operand("container").type
    try:
        part = types.type_at(container, op.integers("position"))
    except ValueError as error:
        yield str(error)
        return
    if op.name == "llvm.insertvalue":
        if (given := op.operand("value").type) is not part:
            yield f"Type mismatch: cannot insert {given!r} into {container!r}"
    elif (given := op.result.type) is not part:
        yield f"Type mismatch: extracting from {container!r} should produce {part!r} but this op returns {given!r}"


@dialect.parses_directive("llvm.ShuffleType")
def _shuffled_type(p: OpParser, vector: Type, mask: ir.DenseArrayAttr) -> tuple[Any, ...]:
    if not isinstance(vector, ir.VectorType) or types.is_known_incompatible(vector):
        raise p.error("expected an LLVM compatible vector type")
    return (vector.with_shape([len(mask.values)]),)


@dialect.verifies("llvm.shufflevector")
def scalable_shuffle_is_a_splat(op: Operation) -> Faults:
    if op.operand("v1").typed(ir.VectorType).scalable and any(op.integers("mask")):
        yield "expected a splat operation for scalable vectors"


@dialect.verifies("llvm.intr.vector.insert", "llvm.intr.vector.extract")
def vectors_are_not_too_big(op: Operation) -> Faults:
    for value in (*op.operands, *op.results):
        vector = value.typed(ir.VectorType)
        is_sized = isinstance(vector.element, ir.IntegerType | ir.FloatType)
        if is_sized and vector.element_count * ir.bit_width(vector.element) > _MOST_VECTOR_BITS:
            yield "failed to verify that vectors are not bigger than 2^17 bits."
