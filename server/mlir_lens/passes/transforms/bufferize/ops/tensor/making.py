"""Ops that make a new tensor."""

from collections.abc import Sequence
from itertools import product

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, Block, MemRefType, Operation, Region, TensorType, Value
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.folds.memref import Index, statics_of
from mlir_lens.passes.sizes import as_value, padded_sizes, padding_amounts, size_of, sum_of
from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer, plain_buffer_type
from mlir_lens.passes.transforms.bufferize.model import (
    Bufferizable,
    Model,
    owner_of,
)
from mlir_lens.passes.transforms.bufferize.ops.tensor.slices import Parts, slice_op, subview

dialect = Dialect("tensor")


class Maker(Model):
    def new_result(self, op: Operation, build: Bufferizer, sizes: Sequence[Value]) -> Value:
        return build.new_tensor(op.result.typed(TensorType), sizes, build.buffer_type(op.result).memory_space)


class Empty(Maker):
    def has_contents(self, op: Operation) -> bool:
        return False

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        if op.result.is_used:
            build.replace(op, [self.new_result(op, build, op.operands)])
        else:
            build.erase(op)


class FromElements(Maker):
    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        shape, buffer = op.result.typed(TensorType).shape, build.buffer(self.new_result(op, build, ()))
        numbers = [index_constant(build, number) for number in range(max(shape, default=0) if op.operands else 0)]
        for element, place in zip(op.operands, product(*map(range, shape)), strict=True):
            build.op("memref.store", [element, buffer, *(numbers[at] for at in place)])
        build.replace_by_buffers(op, [buffer])


def _filled(tensor: Value, build: Bufferizer, content: Value | Block) -> Value:
    """With one element throughout, or with what a block yields for the indices of each."""
    type = tensor.typed(TensorType)
    body = Block([type.element])
    with build.excursion():
        build.move_to_end(body)
        if isinstance(content, Block):
            indices = [build.value("linalg.index", ir.INDEX, dim=at) for at in range(type.rank)]
            (content,) = build.splice(content, indices)
        build.op("linalg.yield", [content])
    return build.op("linalg.map", {"init": tensor}, [type], regions=[Region([body])]).result


class Generate(Maker):
    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        build.replace(op, [_filled(self.new_result(op, build, op.operands), build, op.regions[0].entry)])


class Splat(Maker):
    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        build.replace(op, [_filled(self.new_result(op, build, op.operands[1:]), build, op.operands[0])])


class Pad(Maker):
    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        return plain_buffer_type(value.typed(TensorType), build.buffer_type(owner_of(value).operands[0]).memory_space)

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        source, type = op.operands[0], op.result.typed(TensorType)
        low = padding_amounts(op, "low")
        lengths = zip(padded_sizes(build, op), type.shape, strict=True)
        sizes = [as_value(build, length) for length, size in lengths if size == DYNAMIC]
        padded = _filled(self.new_result(op, build, sizes), build, op.regions[0].entry)
        parts: Parts = [low, [size_of(build, source, at) for at in range(type.rank)], [1] * type.rank]
        build.replace(op, [slice_op(build, "tensor.insert_slice", {"source": source, "dest": padded}, parts, type)])


class Concat(Maker):
    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        axis, type = op.integer("dim"), op.result.typed(TensorType)

        def extent(at: int) -> Index:
            return sum_of(
                build, [size_of(build, each, at) for each in (op.operands if at == axis else op.operands[:1])]
            )

        sizes = [as_value(build, extent(at)) for at, size in enumerate(type.shape) if size == DYNAMIC]
        whole = build.buffer(self.new_result(op, build, sizes))
        lengths = [0 if at == axis else size_of(build, whole, at) for at in range(type.rank)]
        offsets: list[Index] = [0] * type.rank
        for source in map(build.buffer, op.operands):
            lengths[axis] = size_of(build, source, axis)
            build.copy(source, subview(op, build, whole, [offsets, lengths, [1] * type.rank], statics_of(lengths)))
            offsets[axis] = sum_of(build, [offsets[axis], lengths[axis]])
        build.replace_by_buffers(op, [whole])


dialect.implements(Bufferizable, "tensor.empty")(Empty())
dialect.implements(Bufferizable, "tensor.from_elements")(FromElements())
dialect.implements(Bufferizable, "tensor.generate")(Generate())
dialect.implements(Bufferizable, "tensor.splat")(Splat())
dialect.implements(Bufferizable, "tensor.pad")(Pad())
dialect.implements(Bufferizable, "tensor.concat")(Concat())
