"""A memref's buffer, offset, sizes and strides, each a number where it is known, and arithmetic on them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.dialects.memref.types import metadata_types, strided_layout
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Value
from mlir_lens.ir.affine import Constant, Expr, Symbol
from mlir_lens.passes.builder import HINT, Builder
from mlir_lens.passes.folds.affine.composition import Applied
from mlir_lens.passes.folds.memref import Index, index_attribute
from mlir_lens.passes.patterns import Refusal

QUERY = "memref.extract_strided_metadata"


class Metadata(NamedTuple):
    buffer: Value
    offset: Index
    sizes: Sequence[Index]
    strides: Sequence[Index]

    @staticmethod
    def of(build: Builder, memref: Value) -> Metadata:
        type = memref.typed(MemRefType)
        if not type.has_rank or strided_layout(type) is None:
            raise Refusal(f"the layout of {type!r} is not strided")
        query = build.op(QUERY, [memref], metadata_types(type))
        numbered = (f"{part}{at}" for part in ("size", "stride") for at in range(type.rank))
        for result, hint in zip(query.results, ("buffer", "offset", *numbered), strict=True):
            result.name = HINT + hint
        return Metadata.given_by(query).refined(type)

    @staticmethod
    def given_by(query: Operation) -> Metadata:
        return Metadata(query.results[0], query.results[1], query.result_group("sizes"), query.result_group("strides"))

    def refined(self, type: MemRefType) -> Metadata:
        """With all that the type knows."""
        if (layout := strided_layout(type)) is None:
            return self
        (offset,) = _known([layout.offset], [self.offset])
        return Metadata(self.buffer, offset, _known(type.shape, self.sizes), _known(layout.strides, self.strides))

    def values(self, build: Builder) -> list[Value]:
        return [self.buffer, *(as_value(build, each) for each in (self.offset, *self.sizes, *self.strides))]

    def view(self, build: Builder, type: MemRefType) -> Operation:
        refined = self.refined(type)
        parts = {"offsets": [refined.offset], "sizes": refined.sizes, "strides": refined.strides}
        operands = {name: [each for each in part if isinstance(each, Value)] for name, part in parts.items()}
        statics = {
            f"static_{name}": [DYNAMIC if isinstance(each, Value) else each for each in part]
            for name, part in parts.items()
        }
        return build.op("memref.reinterpret_cast", {"source": [self.buffer], **operands}, [type], attributes=statics)


def _known(statics: Iterable[int], others: Iterable[Index]) -> list[Index]:
    return [other if static == DYNAMIC else static for static, other in zip(statics, others, strict=True)]


def as_value(build: Builder, index: Index) -> Value:
    if isinstance(index, Value):
        return index
    return build.value("arith.constant", ir.INDEX, value=index_attribute(index), hint=f"c{index}".replace("-", "m"))


def compute(build: Builder, expr: Expr, *inputs: Index, hint: str) -> Index:
    """The expression with `inputs` for its symbols."""
    assert build.source
    values = tuple(each for each in inputs if isinstance(each, Value))
    positions = iter(range(len(values)))
    bound = expr.substitute((), [Symbol(next(positions)) if isinstance(x, Value) else Constant(x) for x in inputs])
    applied = Applied((bound,), (), values).composed(Scope(build.source))
    if isinstance(result := applied.results[0], Constant):
        return result.value
    return build.value("affine.apply", ir.INDEX, *applied.operands, map=applied.map, hint=hint)


def product(build: Builder, factors: Iterable[Index], *, hint: str) -> Index:
    inputs = list(factors)
    expr: Expr = Constant(1)
    for at in range(len(inputs)):
        expr *= Symbol(at)
    return compute(build, expr, *inputs, hint=hint)
