"""Ops that make a new tensor."""

from collections.abc import Sequence
from functools import reduce
from itertools import product

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, Block, MemRefType, Operation, Region, ShapedType, TensorType, Value
from mlir_lens.ir.affine import Constant, Expr, Symbol
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.buffer_casts import size_of
from mlir_lens.passes.folds.memref import Index, are_all, number_of, statics_of, values_among
from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer, plain_buffer_type
from mlir_lens.passes.transforms.bufferize.model import (
    Bufferizable,
    Model,
    owner_of,
)
from mlir_lens.passes.transforms.bufferize.ops.tensor.slices import Parts, slice_op, subview

dialect = Dialect("tensor")


class Maker(Model):
    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        op, type = owner_of(value), value.typed(TensorType)
        return plain_buffer_type(type, build.default_space(type, op))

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


def _size(build: Bufferizer, shaped: Value, at: int) -> Index:
    size = shaped.typed(ShapedType).shape[at]
    return size_of(build, shaped, at) if size == DYNAMIC else size


def _sum(build: Bufferizer, terms: Sequence[Index]) -> Index:
    values = values_among(each for each in terms if number_of(each) is None)
    known = sum(number_of(each) or 0 for each in terms)
    if not values or (len(values) == 1 and not known):
        return values[0] if values else known
    total = reduce(Expr.__add__, [*map(Symbol, range(len(values))), Constant(known)])
    return build.value("affine.apply", ir.INDEX, *values, map=ir.AffineMapAttr(0, len(values), (total,)))


def _as_value(build: Bufferizer, index: Index) -> Value:
    return index if isinstance(index, Value) else index_constant(build, index)


class Pad(Maker):
    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        return plain_buffer_type(value.typed(TensorType), build.buffer_type(owner_of(value).operands[0]).memory_space)

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        source, type = op.operands[0], op.result.typed(TensorType)
        low, high = (mixed(op.integers(f"static_{side}"), op.operand_group(side)) for side in ("low", "high"))
        sizes = [
            _as_value(build, _sum(build, [_size(build, source, at), low[at], high[at]]))
            for at, size in enumerate(type.shape)
            if size == DYNAMIC
        ]
        padded = self.new_result(op, build, sizes)
        if not are_all([*low, *high], 0):
            padded = _filled(padded, build, op.regions[0].entry)
        parts: Parts = [low, [_size(build, source, at) for at in range(type.rank)], [1] * type.rank]
        build.replace(op, [slice_op(build, "tensor.insert_slice", {"source": source, "dest": padded}, parts, type)])


class Concat(Maker):
    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        axis, type = op.integer("dim"), op.result.typed(TensorType)

        def extent(at: int) -> Index:
            return _sum(build, [_size(build, each, at) for each in (op.operands if at == axis else op.operands[:1])])

        sizes = [_as_value(build, extent(at)) for at, size in enumerate(type.shape) if size == DYNAMIC]
        whole = build.buffer(self.new_result(op, build, sizes))
        lengths = [0 if at == axis else _size(build, whole, at) for at in range(type.rank)]
        offsets: list[Index] = [0] * type.rank
        for source in map(build.buffer, op.operands):
            lengths[axis] = _size(build, source, axis)
            build.copy(source, subview(op, build, whole, [offsets, lengths, [1] * type.rank], statics_of(lengths)))
            offsets[axis] = _sum(build, [offsets[axis], lengths[axis]])
        build.replace_by_buffers(op, [whole])


dialect.implements(Bufferizable, "tensor.empty")(Empty())
dialect.implements(Bufferizable, "tensor.from_elements")(FromElements())
dialect.implements(Bufferizable, "tensor.generate")(Generate())
dialect.implements(Bufferizable, "tensor.splat")(Splat())
dialect.implements(Bufferizable, "tensor.pad")(Pad())
dialect.implements(Bufferizable, "tensor.concat")(Concat())
