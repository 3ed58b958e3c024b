"""Bufferizes the ops of the bufferization dialect itself."""

from collections.abc import Sequence

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import MemRefType, Operation, TensorType, Value
from mlir_lens.passes.buffer_casts import allocate
from mlir_lens.passes.sizes import dynamic_sizes
from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer, plain_buffer_type
from mlir_lens.passes.transforms.bufferize.flow import Flow
from mlir_lens.passes.transforms.bufferize.in_place import Decisions
from mlir_lens.passes.transforms.bufferize.model import Bufferizable, DestinationStyle, Model, Use, failure, owner_of

dialect = Dialect("bufferization")


class AllocTensor(Model):
    def has_contents(self, op: Operation) -> bool:
        return op.optional_operand("copy") is not None

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        op, type = owner_of(value), value.typed(TensorType)
        if stated := op.attributes.get("memory_space"):
            return plain_buffer_type(type, stated)
        copied = op.optional_operand("copy")
        return plain_buffer_type(
            type, build.buffer_type(copied).memory_space if copied else build.default_space(type, op)
        )

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        if not op.result.is_used:
            build.erase(op)
            return
        source = build.buffer(copied) if (copied := op.optional_operand("copy")) else None
        sizes = dynamic_sizes(build, source) if source else list(op.operand_group("dynamic_sizes"))
        new = allocate(build, build.buffer_type(op.result), sizes, build.options.buffer_alignment)
        if source:
            build.copy(source, new)
        build.replace_by_buffers(op, [new])


class DeallocTensor(Model):
    def reads(self, use: Use, flow: Flow) -> bool:
        return False

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        build.op("memref.dealloc", [build.buffer(op.operands[0])])
        build.erase(op)


class Materialize(DestinationStyle):
    def destinations(self, op: Operation) -> Sequence[int]:
        return [1] if op.results else []

    def reads(self, use: Use, flow: Flow) -> bool:
        return use.at == 0

    def must_be_in_place(self, use: Use) -> bool:
        return True

    def is_elementwise(self, read: Use, write: Use) -> bool:
        return True

    def insertion(self, op: Operation) -> tuple[Use, Use] | None:
        return Use(op, 0), Use(op, 1)

    def is_inserted_part(self, op: Operation, value: Value) -> bool:
        return value is op.operands[1]

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        target = build.buffer(op.operands[1])
        build.copy(build.buffer(op.operands[0]), target)
        build.replace_by_buffers(op, [target] if op.results else [])


class ToTensor(Model):
    def is_writable(self, value: Value, flow: Flow) -> bool:
        return "writable" in owner_of(value).attributes

    def check(self, op: Operation, decisions: Decisions) -> None:
        if "restrict" not in op.attributes and op.result.is_used:
            raise failure(op, "to_tensor ops without `restrict` are not supported by One-Shot Analysis")

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        return owner_of(value).operands[0].typed(MemRefType)


class ToBuffer(Model):
    def writes(self, use: Use, flow: Flow) -> bool:
        return "read_only" not in use.op.attributes


dialect.implements(Bufferizable, "bufferization.alloc_tensor")(AllocTensor())
dialect.implements(Bufferizable, "bufferization.dealloc_tensor")(DeallocTensor())
dialect.implements(Bufferizable, "bufferization.materialize_in_destination")(Materialize())
dialect.implements(Bufferizable, "bufferization.to_tensor")(ToTensor())
dialect.implements(Bufferizable, "bufferization.to_buffer")(ToBuffer())
