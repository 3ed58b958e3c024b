"""`vector.print` of a vector, as loops that print its elements and the brackets around them."""

import math
from collections.abc import Sequence
from functools import reduce

from mlir_lens import ir
from mlir_lens.dialects.vector.types import Extent, extents
from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.passes.arithmetic import compare, index_constant
from mlir_lens.passes.conversions.vector_to_llvm.building import extract
from mlir_lens.passes.conversions.vector_to_scf.control import bounds_for, conditional, counted_loop
from mlir_lens.passes.conversions.vector_to_scf.rows import element_at
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()


def _in_whole_bytes(build: Rewriter, vector: Value) -> Value:
    """LLVM's backends go wrong on a variable index into a vector of other integers."""
    type = vector.typed(VectorType)
    if not isinstance(element := type.element, ir.IntegerType):
        return vector
    width = 1 << (max(element.width, ir.I8.width) - 1).bit_length()
    if width == element.width:
        return vector
    extension = "arith.extui" if element.sign == "u" or element.width == 1 else "arith.extsi"
    bits = build.value("vector.bitcast", type.with_element(ir.IntegerType(element.width)), vector)
    wide = build.value(extension, type.with_element(ir.IntegerType(width)), bits)
    return build.value("vector.bitcast", type.with_element(ir.IntegerType(width, element.sign)), wide)


@patterns.lowers("vector.print")
def by_elements(op: Operation, build: Rewriter) -> Operation:
    if not op.operands or not isinstance(type := op.operands[0].type, VectorType):
        raise Refusal
    if type.rank > 1 and type.scalable:
        raise Refusal(f"LLVM cannot pick an element of {type!r} by variable indices")
    flat, dimensions = _in_whole_bytes(build, op.operands[0]), extents(type) or [Extent(1)]
    if type.rank > 1:
        flat = build.value("vector.shape_cast", flat.typed(VectorType).with_shape([type.element_count]), flat)

    def punctuate(mark: str) -> Sequence[Value]:
        return build.op(op.name, punctuation=mark).results

    def element(indices: Sequence[Value]) -> Value:
        if not type.rank:
            return extract(build, flat)
        steps = (
            build.like("arith.muli", index_constant(build, math.prod(type.shape[at + 1 :])), indices[at])
            for at in reversed(range(type.rank))
        )
        return element_at(build, flat, reduce(lambda total, step: build.like("arith.addi", total, step), steps))

    def print_part(indices: Sequence[Value]) -> None:
        if len(indices) == len(dimensions):
            build.op(op.name, [element(indices)], punctuation="no_punctuation")
            return
        _, end, step = bounds = bounds_for(build, dimensions[len(indices)])
        last = build.like("arith.subi", end, step)

        def body(index: Value, _: Sequence[Value]) -> Sequence[Value]:
            print_part([*indices, index])
            return conditional(build, compare(build, "ult", index, last), (), lambda: punctuate("comma"))

        punctuate("open")
        counted_loop(build, bounds, (), body)
        punctuate("close")

    print_part(())
    return build.op(op.name, punctuation=op.enum("punctuation"))
