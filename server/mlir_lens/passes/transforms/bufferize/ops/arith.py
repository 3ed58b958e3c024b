"""Bufferizes the arith dialect."""

from collections.abc import Sequence
from dataclasses import replace

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Attribute, MemRefType, Operation, Value
from mlir_lens.passes.rewriter import free_name
from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer
from mlir_lens.passes.transforms.bufferize.flow import Flow
from mlir_lens.passes.transforms.bufferize.model import (
    Alias,
    Bufferizable,
    Model,
    Use,
    View,
    failure,
    is_tensor,
    owner_of,
)

dialect = Dialect("arith")


def _global_for(op: Operation, type: MemRefType, build: Bufferizer) -> Operation:
    def key(each: Operation) -> tuple[Attribute | None, ...]:
        return tuple(map(each.attributes.get, ("initial_value", "type", "alignment")))

    table, value, alignment = build.symbol_table(), op.attributes["value"], build.options.buffer_alignment
    if table not in build.globals:
        constants = [
            each for each in table.children() if each.name == "memref.global" and "constant" in each.attributes
        ]
        build.globals[table] = {key(each): each for each in reversed(constants)}
    stated = ir.IntegerAttr(alignment) if alignment else None
    if (wanted := (value, ir.TypeAttr(type), stated)) not in build.globals[table]:
        name = free_name(f"__constant_{'x'.join(map(str, type.shape))}x{type.element}", [table], build.symbol_numbers)
        facts = {"sym_visibility": "private", "type": type, "initial_value": value, "constant": ir.UNIT}
        aligned = {"alignment": stated} if stated else {}
        build.globals[table][wanted] = build.declare_symbol("memref.global", name, attributes=facts | aligned)
    return build.globals[table][wanted]


class Constant(Model):
    def is_writable(self, value: Value, flow: Flow) -> bool:
        return False

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        type = replace(build.unknown_type(op.result), layout=None)
        name = ir.symbol(_global_for(op, type, build).string("sym_name"))
        build.replace_by_buffers(op, build.op("memref.get_global", (), [type], name=name).results)


class IndexCast(View):
    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        return build.buffer_type(owner_of(value).operands[0]).with_element(ir.element_of(value.type))

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        type = build.buffer_type(op.result)
        build.replace_by_buffers(op, [build.value(op.name, type, build.buffer(op.operands[0]))])


class Select(View):
    def aliases(self, use: Use, flow: Flow) -> Sequence[Alias]:
        return [Alias(use.op.result, is_certain=False)]

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        types = map(build.buffer_type, owner_of(value).operands[1:])
        return build.common_type(value, types, "inconsistent memory space on true/false operands")

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        condition, *choices = op.operands
        if is_tensor(condition):
            raise failure(op, "only i1 condition values are supported")
        type = build.buffer_type(op.result)
        buffers = [build.buffer_as(each, type) for each in choices]
        build.replace_by_buffers(op, [build.value(op.name, type, condition, *buffers)])


dialect.implements(Bufferizable, "arith.constant")(Constant())
dialect.implements(Bufferizable, "arith.index_cast")(IndexCast())
dialect.implements(Bufferizable, "arith.select")(Select())
