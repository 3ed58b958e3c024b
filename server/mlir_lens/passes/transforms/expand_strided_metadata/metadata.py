"""A memref's buffer, offset, sizes and strides, each a number where it is known, and arithmetic on them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.dialects.memref.types import metadata_types, strided_layout
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Value
from mlir_lens.ir.affine import Constant, Expr, Symbol
from mlir_lens.passes.builder import HINT, Builder
from mlir_lens.passes.folds.affine.composition import Applied
from mlir_lens.passes.folds.memref import SLICE_PARTS, Index, statics_of, values_among
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.sizes import as_value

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

    def offset_of(self, build: Builder, indices: Sequence[Index], *, hint: str) -> Index:
        """Of the element at these indices, in the buffer."""
        expr = sum((Symbol(2 * at + 1) * Symbol(2 * at + 2) for at in range(len(indices))), Symbol(0))
        factors = (factor for pair in zip(indices, self.strides, strict=True) for factor in pair)
        return compute(build, expr, self.offset, *factors, hint=hint)

    def view(self, build: Builder, type: MemRefType) -> Operation:
        buffer, offset, sizes, strides = self.refined(type)
        return new_view(build, "memref.reinterpret_cast", buffer, ([offset], sizes, strides), type)


def new_view(build: Builder, name: str, source: Value, parts: Sequence[Sequence[Index]], type: ir.Type) -> Operation:
    """`parts` are the offsets, the sizes and the strides."""
    named = dict(zip(SLICE_PARTS, parts, strict=True))
    operands = {"source": [source], **{group: values_among(part) for group, part in named.items()}}
    statics = {f"static_{group}": statics_of(part) for group, part in named.items()}
    return build.op(name, operands, [type], attributes=statics)


def _known(statics: Iterable[int], others: Iterable[Index]) -> list[Index]:
    return [other if static == DYNAMIC else static for static, other in zip(statics, others, strict=True)]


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
    return compute(build, math.prod(map(Symbol, range(len(inputs))), start=Constant(1)), *inputs, hint=hint)
