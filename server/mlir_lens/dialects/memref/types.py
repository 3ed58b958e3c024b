"""The types that memref ops give, for rules and for the passes that build such ops."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.ir import MemRefType, Operation, Type, Value


def metadata_types(source: MemRefType) -> list[Type]:
    """The results of `memref.extract_strided_metadata`: base buffer, offset, sizes and strides."""
    return [MemRefType((), source.element, None, source.memory_space), *[ir.INDEX] * (1 + 2 * source.rank)]


class DmaParts(NamedTuple):
    """The operands of `memref.dma_start`. Each memref is followed by its indices."""

    source: Sequence[Value]
    target: Sequence[Value]
    element_count: Value
    tag: Sequence[Value]
    stride: Sequence[Value]


def dma_parts(op: Operation) -> DmaParts:
    def split(operands: Sequence[Value]) -> tuple[Sequence[Value], Sequence[Value]]:
        end = 1 + operands[0].typed(MemRefType).rank
        return operands[:end], operands[end:]

    source, rest = split(op.operands)
    target, rest = split(rest)
    return DmaParts(source, target, rest[0], *split(rest[1:]))
