"""Transfers as loops. A row cannot be picked by a variable index, so the vector goes through a buffer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.vector.types import extents, vector_of
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.conversions.vector_to_llvm.building import broadcast, require_unmasked
from mlir_lens.passes.conversions.vector_to_llvm.rewrites.transfers import is_side_by_side
from mlir_lens.passes.conversions.vector_to_scf.control import bounds_for, conditional, counted_loop
from mlir_lens.passes.conversions.vector_to_scf.rows import Transfer, element_at
from mlir_lens.passes.patterns import Refusal


class _Slot(NamedTuple):
    """The place of a vector in a buffer."""

    buffer: Value
    indices: tuple[Value, ...] = ()

    @property
    def type(self) -> ir.Type:
        return ir.element_of(self.buffer.type)

    def split(self, build: Builder) -> _Slot:
        """The same memory as rows. It needs one more index."""
        first, *rest = extents(self.type)
        shape = (*self.buffer.typed(MemRefType).shape, first.size)
        type = MemRefType(shape, vector_of(rest, ir.element_of(self.type)))
        return _Slot(build.value("vector.type_cast", type, self.buffer), self.indices)

    def at(self, index: Value) -> _Slot:
        return _Slot(self.buffer, (*self.indices, index))

    def load(self, build: Builder) -> Value:
        return build.value("memref.load", self.type, self.buffer, *self.indices)

    def store(self, build: Builder, vector: Value) -> Sequence[Value]:
        return build.op("memref.store", [vector, self.buffer, *self.indices]).results


def _slots_for(op: Operation, build: Builder, types: Sequence[ir.Type]) -> list[_Slot]:
    inner = next((each for each in (op, *op.ancestors()) if _opens_a_scope(each.parent)), None)
    if inner is None:
        raise Refusal("no op around it can hold the buffer that its loops need")
    assert inner.block and inner.block.region
    with build.excursion():
        build.move_to_start(inner.block.region.entry)
        return [
            _Slot(build.value("memref.alloca", MemRefType((), type), operandSegmentSizes=ir.i32_array((0, 0))))
            for type in types
        ]


def _opens_a_scope(op: Operation | None) -> bool:
    return op is not None and op.has_trait("AutomaticAllocationScope")


def _move(build: Builder, transfer: Transfer, data: _Slot, mask: _Slot | None, target_rank: int) -> Sequence[Value]:
    """Between the base and `data`. Gives the written tensor, if there is one."""
    vector = None if transfer.padding else data.load(build)
    transfer = transfer._replace(mask=mask and mask.load(build))
    if not transfer.is_split_further(target_rank):
        return transfer.write(build, vector) if vector else data.store(build, transfer.read(build))
    rows = data.split(build)
    mask_rows = mask.split(build) if mask and transfer.has_mask_rows else None

    def body(index: Value, tensors: Sequence[Value]) -> Sequence[Value]:
        def move() -> Sequence[Value]:
            row_mask = mask_rows.at(index) if mask_rows else mask if transfer.leading is None else None
            return _move(build, transfer.onto(tensors).row(build, index), rows.at(index), row_mask, target_rank)

        def skip() -> Sequence[Value]:
            padding = transfer.padding
            return rows.at(index).store(build, broadcast(build, padding, rows.type)) if padding else tensors

        return conditional(build, transfer.is_row_moved(build, index), [each.type for each in tensors], move, skip)

    return counted_loop(build, bounds_for(build, extents(transfer.type)[0]), transfer.tensors, body)


def by_rows(op: Operation, build: Builder, target_rank: int) -> Sequence[Value]:
    transfer = Transfer.of(op)
    data, *masks = _slots_for(op, build, [transfer.type, *([transfer.mask.type] if transfer.mask else [])])
    if transfer.mask:
        masks[0].store(build, transfer.mask)
    if not transfer.padding:
        data.store(build, op.operands[0])
    tensors = _move(build, transfer, data, next(iter(masks), None), target_rank)
    return [data.load(build)] if transfer.padding else tensors


def by_elements(op: Operation, build: Builder) -> Sequence[Value]:
    """Of one dimension, where the elements do not lie side by side."""
    require_unmasked(op)
    transfer = Transfer.of(op)
    type, base = transfer.type, transfer.base
    if type.rank != 1 or not isinstance(base.type, MemRefType) or not transfer.moves_scalars:
        raise Refusal
    if transfer.mask if transfer.leading is None else is_side_by_side(op, base.type):
        raise Refusal

    def body(index: Value, vectors: Sequence[Value]) -> Sequence[Value]:
        place = [base, *transfer.indices_of_row(build, index)]

        def move() -> Sequence[Value]:
            if not vectors:
                return build.op("memref.store", [element_at(build, op.operands[0], index), *place]).results
            element = build.value("memref.load", type.element, *place)
            return [build.value("vector.insert", type, element, *vectors, index, static_position=[ir.DYNAMIC])]

        return conditional(build, transfer.is_row_moved(build, index), op.result_types, move, lambda: vectors)

    bounds = bounds_for(build, extents(type)[0])
    return counted_loop(build, bounds, [broadcast(build, transfer.padding, type)] if transfer.padding else [], body)
