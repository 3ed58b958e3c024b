"""Ops that read a tensor, or see it in another way."""

from dataclasses import replace
from functools import reduce

from mlir_lens.dialects.common.shapes import Reassociation, reassociation_of
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.memref.types import collapsed_type, expanded_type, strided_layout
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, TensorType, Value
from mlir_lens.ir.layout import times
from mlir_lens.passes.buffer_casts import allocate, with_dynamic_layout
from mlir_lens.passes.sizes import dynamic_sizes
from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer, plain_buffer_type
from mlir_lens.passes.transforms.bufferize.flow import Flow
from mlir_lens.passes.transforms.bufferize.model import (
    Bufferizable,
    Model,
    Use,
    View,
    failure,
    owner_of,
)

dialect = Dialect("tensor")


class Query(Model):
    """It has a counterpart on memrefs with the same operands."""

    def __init__(self, name: str, *, reads: bool = False) -> None:
        self._name, self._reads = name, reads

    def reads(self, use: Use, flow: Flow) -> bool:
        return self._reads

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        build.replace(op, [build.value(self._name, op.result.type, *map(build.buffer, op.operands))])


class Cast(View):
    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        source, type = build.buffer_type(owner_of(value).operands[0]), value.typed(TensorType)
        if source.has_rank and type.has_rank:
            return source.with_shape(type.shape)
        return with_dynamic_layout(plain_buffer_type(type, source.memory_space))

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        source, type = build.buffer(op.operands[0]), build.buffer_type(op.result)
        build.replace_by_buffers(op, [source if source.type is type else build.value("memref.cast", type, source)])


def _plain_copy(buffer: Value, build: Bufferizer) -> Value:
    type = replace(buffer.typed(MemRefType), layout=None)
    new = allocate(build, type, dynamic_sizes(build, buffer), build.options.buffer_alignment)
    build.copy(buffer, new)
    return new


def _is_sure_to_collapse(type: MemRefType, groups: Reassociation) -> bool:
    if type.layout is None:
        return True
    if (layout := strided_layout(type)) is None or (collapsed := collapsed_type(type, groups)) is None:
        return False
    merged = strided_layout(collapsed)
    assert merged
    return not any(
        DYNAMIC in (layout.strides[at], reduce(times, type.shape[at + 1 : group[-1] + 1], stride))
        for group, stride in zip(groups, merged.strides, strict=True)
        for at in group[:-1]
        if type.shape[at] != 1
    )


class Collapse(View):
    def reads(self, use: Use, flow: Flow) -> bool:
        return True  # it copies a source whose rows are apart

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        op = owner_of(value)
        source, groups = build.buffer_type(op.operands[0]), reassociation_of(op)
        collapsed = collapsed_type(source, groups) if _is_sure_to_collapse(source, groups) else None
        return collapsed or plain_buffer_type(value.typed(TensorType), source.memory_space)

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        source, type = build.buffer(op.operands[0]), build.buffer_type(op.result)
        if not _is_sure_to_collapse(source.typed(MemRefType), reassociation_of(op)):
            source = _plain_copy(source, build)
        groups = op.attributes["reassociation"]
        build.replace_by_buffers(op, [build.value("memref.collapse_shape", type, source, reassociation=groups)])


class Expand(View):
    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        op = owner_of(value)
        source = build.buffer_type(op.operands[0])
        if type := expanded_type(source, value.typed(TensorType).shape, reassociation_of(op)):
            return type
        raise failure(op, f"cannot expand a buffer of type {source!r}, which has no strides")

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        operands = [build.buffer(each) for each in op.operands]
        kept = {name: op.attributes[name] for name in ("reassociation", "static_output_shape")}
        view = build.op("memref.expand_shape", operands, [build.buffer_type(op.result)], attributes=kept)
        build.replace_by_buffers(op, view.results)


class Reshape(View):
    def reads(self, use: Use, flow: Flow) -> bool:
        return use.at == 1

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        return plain_buffer_type(value.typed(TensorType), build.buffer_type(owner_of(value).operands[0]).memory_space)

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        source, shape = map(build.buffer, op.operands)
        if source.typed(MemRefType).layout:
            source = _plain_copy(source, build)
        build.replace_by_buffers(op, [build.value("memref.reshape", build.buffer_type(op.result), source, shape)])


dialect.implements(Bufferizable, "tensor.dim")(Query("memref.dim"))
dialect.implements(Bufferizable, "tensor.rank")(Query("memref.rank"))
dialect.implements(Bufferizable, "tensor.extract")(Query("memref.load", reads=True))
dialect.implements(Bufferizable, "tensor.cast")(Cast())
dialect.implements(Bufferizable, "tensor.collapse_shape")(Collapse())
dialect.implements(Bufferizable, "tensor.expand_shape")(Expand())
dialect.implements(Bufferizable, "tensor.reshape")(Reshape())
