"""Writes a `linalg.softmax`, which has no loops of its own, as structured ops."""

import math
from collections.abc import Callable, Sequence

from mlir_lens import ir
from mlir_lens.interfaces.structured import IteratorKind
from mlir_lens.ir import AffineMapAttr, Operation, ShapedType, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.folds.constants import number_attribute
from mlir_lens.passes.folds.memref import statics_of, values_among
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import size_of
from mlir_lens.passes.structured_ops import build_generic
from mlir_lens.passes.transforms.linalg.common import is_on_buffers, is_on_tensors

SOFTMAX = "linalg.softmax"


def decompose_softmax(op: Operation, build: Rewriter) -> Sequence[Value]:
    """The maximum of each row, the powers, their sum, and the quotients. The output holds the powers meanwhile."""
    input, output = op.operands
    type, axis = input.typed(ShapedType), op.integer("dimension")
    element, rank = type.element, type.rank
    if not isinstance(element, ir.FloatType) or ir.element_of(output.type) is not element:
        raise Refusal("its input and its output must hold floats of one type")
    if not (is_on_buffers(op) or is_on_tensors(op)):
        raise Refusal("it mixes a tensor and a memref")
    others = [at for at in range(rank) if at != axis]
    sizes = [size_of(build, input, at) for at in others]
    order = [*others, axis]
    by_rows = AffineMapAttr(rank, 0, tuple(Dim(order.index(at)) for at in range(rank)))
    parallel = [IteratorKind.PARALLEL] * rank

    def step(
        hint: str,
        operands: list[Value],
        maps: list[AffineMapAttr],
        kinds: list[IteratorKind],
        body: Callable[..., Value],
    ) -> Value:
        made = build_generic(build, operands[:-1], operands[-1:], maps, kinds, lambda each: [body(*each)])
        for result in made.results:
            result.name = f"_{hint}"
        return made.result if made.results else operands[-1]

    def reduced(source: Value, hint: str, start: float, combiner: str) -> Value:
        maker, kind = ("tensor.empty", ir.TensorType) if op.results else ("memref.alloc", ir.MemRefType)
        sized = {"dynamicSizes": values_among(sizes)}
        rows = build.op(maker, sized, [kind(tuple(statics_of(sizes)), element)]).result
        rows.name = "_empty" if op.results else f"_{hint}"
        first = build.value("arith.constant", element, value=number_attribute(element, start), hint="start")
        rows = step("filled", [rows], [AffineMapAttr.identity(rank - 1)], parallel[1:], lambda _: first)
        maps = [by_rows, AffineMapAttr(rank, 0, tuple(map(Dim, range(rank - 1))))]
        kinds = [*parallel[1:], IteratorKind.REDUCTION]
        return step(hint, [source, rows], maps, kinds, lambda each, total: build.like(combiner, total, each))

    def power(each: Value, most: Value, _: Value) -> Value:
        return build.like("math.exp", build.like("arith.subf", each, most))

    whole, row = AffineMapAttr.identity(rank), AffineMapAttr(rank, 0, tuple(map(Dim, others)))
    maxima = reduced(input, "maxima", -math.inf, "arith.maxnumf")
    powers = step("powers", [input, maxima, output], [whole, row, whole], parallel, power)
    sums = reduced(powers, "sums", 0, "arith.addf")
    result = step("shares", [sums, powers], [row, whole], parallel, lambda sum, own: build.like("arith.divf", own, sum))
    if not op.results:
        for buffer in (maxima, sums):
            build.op("memref.dealloc", [buffer])
    return [result] if op.results else []
