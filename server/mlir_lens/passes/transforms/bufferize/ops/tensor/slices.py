"""Ops that take or replace a part of a tensor."""

from collections.abc import Sequence
from dataclasses import replace

from mlir_lens import ir
from mlir_lens.dialects.common.slices import Slice, dropped_dimensions
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.memref.types import strided_layout, subview_type
from mlir_lens.ir import MemRefType, Operation, TensorType, Value
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.folds.memref import SLICE_PARTS, Index, are_all, number_of, slice_parts, statics_of, values_among
from mlir_lens.passes.folds.tensor import same_indices
from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer
from mlir_lens.passes.transforms.bufferize.flow import Flow
from mlir_lens.passes.transforms.bufferize.model import (
    Alias,
    Bufferizable,
    DestinationStyle,
    Use,
    View,
    failure,
    owner_of,
    parent_of,
)

dialect = Dialect("tensor")

Parts = Sequence[Sequence[Index]]
"""Offsets, sizes and strides."""


def _view_type(op: Operation, whole: MemRefType, parts: Parts, shape: Sequence[int]) -> MemRefType:
    if strided_layout(whole) is None:
        raise failure(op, f"cannot take a part of a buffer of type {whole!r}, which has no strides")
    full = subview_type(whole, Slice(*map(statics_of, parts)))
    layout, dropped = strided_layout(full), dropped_dimensions(full.shape, shape) or ()
    assert layout
    kept = [at for at in range(full.rank) if at not in dropped]
    strides = tuple(layout.strides[at] for at in kept)
    return replace(full.with_shape(full.shape[at] for at in kept), layout=replace(layout, strides=strides))


def slice_op(build: Bufferizer, name: str, whole: dict[str, Value], parts: Parts, type: ir.Type) -> Value:
    lists = dict(zip(SLICE_PARTS, parts, strict=True))
    statics = {f"static_{part}": ir.i64_array(statics_of(each)) for part, each in lists.items()}
    values = {part: values_among(each) for part, each in lists.items()}
    return build.op(name, {**whole, **values}, [type], attributes=statics).result


def subview(op: Operation, build: Bufferizer, whole: Value, parts: Parts, shape: Sequence[int]) -> Value:
    type = _view_type(op, whole.typed(MemRefType), parts, shape)
    return slice_op(build, "memref.subview", {"source": whole}, parts, type)


class ExtractSlice(View):
    def aliases(self, use: Use, flow: Flow) -> Sequence[Alias]:
        return [Alias(use.op.result, is_whole=False)]

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        op = owner_of(value)
        return _view_type(op, build.buffer_type(op.operands[0]), slice_parts(op), value.typed(TensorType).shape)

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        shape = op.result.typed(TensorType).shape
        build.replace_by_buffers(op, [subview(op, build, build.buffer(op.operands[0]), slice_parts(op), shape)])


def _replaces_everything(insertion: Operation) -> bool:
    offsets, sizes, strides = slice_parts(insertion)
    has_all_sizes = tuple(map(number_of, sizes)) == insertion.operands[1].typed(TensorType).shape
    return has_all_sizes and are_all(offsets, 0) and are_all(strides, 1)


class InsertSlice(DestinationStyle):
    def destinations(self, op: Operation) -> Sequence[int]:
        return [1]

    def reads(self, use: Use, flow: Flow) -> bool:
        return use.at == 0 or not _replaces_everything(use.op)

    def insertion(self, op: Operation) -> tuple[Use, Use] | None:
        return Use(op, 0), Use(op, 1)

    def is_inserted_part(self, op: Operation, value: Value) -> bool:
        taken = made_by(value, "tensor.extract_slice")
        if taken is None or taken.operands[0] is not op.operands[1]:
            return False
        return all(map(same_indices, slice_parts(taken), slice_parts(op)))

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        whole = build.buffer(op.operands[1])
        part = subview(op, build, whole, slice_parts(op), op.operands[0].typed(TensorType).shape)
        build.copy(build.buffer(op.operands[0]), part)
        build.replace_by_buffers(op, [whole] if op.results else [])


class ParallelInsertSlice(InsertSlice):
    def reads(self, use: Use, flow: Flow) -> bool:
        return use.at == 0

    def must_be_in_place(self, use: Use) -> bool:
        return use.at == 1

    def is_elementwise(self, read: Use, write: Use) -> bool:
        return _replaces_everything(read.op)

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        build.move_before(parent_of(op))
        super().bufferize(op, build)


class Insert(DestinationStyle):
    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        element, tensor, *indices = op.operands
        build.op("memref.store", [element, buffer := build.buffer(tensor), *indices])
        build.replace_by_buffers(op, [buffer])


dialect.implements(Bufferizable, "tensor.extract_slice")(ExtractSlice())
dialect.implements(Bufferizable, "tensor.insert_slice")(InsertSlice())
dialect.implements(Bufferizable, "tensor.parallel_insert_slice")(ParallelInsertSlice())
dialect.implements(Bufferizable, "tensor.insert")(Insert())
