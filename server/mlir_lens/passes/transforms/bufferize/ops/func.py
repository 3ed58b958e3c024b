"""Bufferizes functions and calls."""

from collections.abc import Sequence
from dataclasses import replace

from mlir_lens import ir
from mlir_lens.analysis.calls import callee_of
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.functions import attributes_at, signature_of
from mlir_lens.ir import Attribute, MemRefType, Operation, TensorType, Value
from mlir_lens.passes.buffer_casts import with_dynamic_layout
from mlir_lens.passes.transforms.bufferize.buffers import TO_BUFFER, Bufferizer, plain_buffer_type
from mlir_lens.passes.transforms.bufferize.flow import Flow, Summary
from mlir_lens.passes.transforms.bufferize.functions import LAYOUT, WRITABLE
from mlir_lens.passes.transforms.bufferize.model import (
    Alias,
    Bufferizable,
    Model,
    Use,
    failure,
    is_tensor,
    owner_of,
    parent_of,
    region_of,
    tensor_uses,
)
from mlir_lens.passes.transforms.bufferize.ops.cf import block_argument_type
from mlir_lens.passes.transforms.bufferize.options import Layout

dialect = Dialect("func")


def _boundary_type(function: Operation, type: ir.Type, build: Bufferizer, layout: Attribute | None = None) -> ir.Type:
    if not isinstance(type, TensorType):
        return type
    plain = plain_buffer_type(type, build.default_space(type, function))
    if layout:
        return replace(plain, layout=layout)
    return plain if build.options.function_boundary_type_conversion is Layout.IDENTITY else with_dynamic_layout(plain)


def _signature_on_buffers(function: Operation, build: Bufferizer) -> ir.FunctionType:
    signature = signature_of(function)
    inputs = (
        _boundary_type(function, type, build, attributes_at(function, "arg_attrs", at).get(LAYOUT))
        for at, type in enumerate(signature.inputs)
    )
    return ir.FunctionType(tuple(inputs), tuple(_boundary_type(function, type, build) for type in signature.results))


def _as_buffer_type(type: ir.Type) -> MemRefType:
    assert isinstance(type, MemRefType)
    return type


def _is_parameter(value: Value) -> bool:
    return value.block is region_of(value).entry


class Function(Model):
    has_branches = True

    def is_writable(self, value: Value, flow: Flow) -> bool:
        return (
            not _is_parameter(value)
            or attributes_at(owner_of(value), "arg_attrs", value.index).get(WRITABLE) is not ir.FALSE
        )

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        if not _is_parameter(value):
            return block_argument_type(value, build)
        layout = attributes_at(function := owner_of(value), "arg_attrs", value.index).get(LAYOUT)
        return _as_buffer_type(_boundary_type(function, value.type, build, layout))

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        build.retype(argument for block in op.regions[0].blocks for argument in block.arguments)
        op.set_attribute("function_type", ir.TypeAttr(_signature_on_buffers(op, build)))


class Return(Model):
    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        types = _signature_on_buffers(parent_of(op), build).results
        for use in tensor_uses(op):
            use.set(build.value(TO_BUFFER, types[use.at], use.value))


def _callee(call: Operation) -> Operation:
    if (callee := callee_of(call)) is None:
        raise failure(call, "calls a function that is not known")
    return callee


def _summary(call: Operation, flow: Flow) -> Summary | None:
    return flow.summaries.get(_callee(call))


class Call(Model):
    def reads(self, use: Use, flow: Flow) -> bool:
        return (summary := _summary(use.op, flow)) is None or use.at in summary.read

    def writes(self, use: Use, flow: Flow) -> bool:
        return (summary := _summary(use.op, flow)) is None or use.at in summary.written

    def aliases(self, use: Use, flow: Flow) -> Sequence[Alias]:
        if (summary := _summary(use.op, flow)) is None:
            return [Alias(result, False, False) for result in use.op.results if is_tensor(result)]
        results = summary.aliased[use.at]
        is_same = len(results) == 1 and summary.equivalent.get(results[0]) == use.at
        return [Alias(use.op.results[at], is_same, is_same) for at in results]

    def is_writable(self, value: Value, flow: Flow) -> bool:
        summary = _summary(owner_of(value), flow)
        return summary is not None and value.index not in summary.read_only

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        return _as_buffer_type(_signature_on_buffers(_callee(owner_of(value)), build).results[value.index])

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        types = _signature_on_buffers(_callee(op), build).inputs
        for use in tensor_uses(op):
            use.set(build.buffer_as(use.value, _as_buffer_type(types[use.at])))
        build.retype(op.results)


dialect.implements(Bufferizable, "func.func")(Function())
dialect.implements(Bufferizable, "func.return")(Return())
dialect.implements(Bufferizable, "func.call")(Call())
