"""Rewrites ops on tensors one at a time. `to_tensor` and `to_buffer` ops join them to those not yet rewritten."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count

from mlir_lens import ir
from mlir_lens.ir import Attribute, Block, MemRefType, Operation, ShapedType, TensorType, Value
from mlir_lens.passes.buffer_casts import cast_or_copy, with_dynamic_layout
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import dynamic_sizes
from mlir_lens.passes.transforms.bufferize.model import Model, failure, is_tensor, model_of, owner_of, uses_of
from mlir_lens.passes.transforms.bufferize.options import Layout, Options
from mlir_lens.syntax.context import Context

TO_TENSOR, TO_BUFFER = "bufferization.to_tensor", "bufferization.to_buffer"


def plain_buffer_type(type: ShapedType, space: Attribute | None) -> MemRefType:
    return MemRefType(type.dimensions, type.element, None, space)


class Bufferizer(Rewriter):
    def __init__(self, context: Context, options: Options) -> None:
        super().__init__(context)
        self.options = options
        self.globals: dict[Operation, dict[tuple[Attribute | None, ...], Operation]] = {}
        """For each symbol table, the globals that hold constants."""
        self.symbol_numbers = count()
        self._types: dict[Value, MemRefType] = {}
        self._carried: dict[Value, MemRefType] = {}
        """For the arguments of loops, or each loop of a nest would look through all those inside it."""
        self._foreseen: dict[Value, MemRefType] = {}
        """The last type found for each value. `_carried` holds until one of them turns out otherwise."""

    def model(self, op: Operation) -> Model:
        return model_of(op, self.options)

    # Types

    def buffer_type(self, value: Value) -> MemRefType:
        """The type that a tensor's buffer has, or one that it can be cast to."""
        if isinstance(value.type, MemRefType):
            return value.type
        if value not in self._types:
            self._foresee(value, self.model(owner_of(value)).buffer_type(value, self))
        return self._types[value]

    def _foresee(self, value: Value, type: MemRefType) -> None:
        if self._foreseen.get(value, type) is not type:
            self._carried.clear()
        self._types[value] = self._foreseen[value] = type

    def forget_types(self, values: Iterable[Value] | None = None) -> None:
        """By default all. One that was foreseen may be less exact than what is known once the operands are buffers."""
        for value in list(self._types) if values is None else values:
            self._types.pop(value, None)
        if values is None:
            self._carried.clear()

    def _substitute(self, old: Value, new: Value) -> None:
        made = made_by(new, TO_TENSOR)
        if old in self._foreseen and not (made and made.operands[0].type is self._foreseen[old]):
            self._carried.clear()
        super()._substitute(old, new)

    def default_space(self, type: TensorType, op: Operation) -> Attribute | None:
        if self.options.must_infer_memory_space:
            raise PassError(op, "could not infer memory space")
        return type.encoding if self.options.use_encoding_for_memory_space else None

    def unknown_type(self, value: Value) -> MemRefType:
        type = value.typed(TensorType)
        plain = plain_buffer_type(type, self.default_space(type, owner_of(value)))
        return plain if self.options.unknown_type_conversion is Layout.IDENTITY else with_dynamic_layout(plain)

    def common_type(self, value: Value, types: Iterable[MemRefType], complaint: str) -> MemRefType:
        """For a value that may be any of several buffers. The complaint is for those in different memory spaces."""
        first, *others = dict.fromkeys(types)
        if any(other.memory_space is not first.memory_space for other in others):
            raise PassError(owner_of(value), complaint)
        return with_dynamic_layout(plain_buffer_type(value.typed(ShapedType), first.memory_space)) if others else first

    def carried_type(
        self, argument: Value, initial: Sequence[Value], later: Sequence[Value], complaint: str
    ) -> MemRefType:
        """For the argument of a loop, whose `later` values may depend on it."""
        first = self.common_type(argument, map(self.buffer_type, initial), complaint)
        if self._carried.get(argument) is first:
            return first
        certain, earlier = len(self._types), self._types.get(argument)
        self._foresee(argument, first)
        types = [first, *map(self.buffer_type, later)]
        while len(self._types) > certain:  # those rest on the assumption
            self._types.popitem()
        if earlier:
            self._types[argument] = earlier
        if (type := self.common_type(argument, types, complaint)) is first:
            self._carried[argument] = type
        else:
            self._carried.clear()
        return type

    # Values

    def _move_to_definition(self, value: Value) -> None:
        if isinstance(owner := value.owner, Block):
            self.move_to_start(owner)
        else:
            self.move_after(owner)

    def buffer(self, value: Value) -> Value:
        """That of a tensor. Any other value is given back."""
        if not is_tensor(value):
            return value
        if known := made_by(value, TO_TENSOR):
            return known.operands[0]
        with self.excursion():
            self._move_to_definition(value)
            return self.value(TO_BUFFER, self.buffer_type(value), value)

    def buffer_as(self, value: Value, type: MemRefType) -> Value:
        buffer = self.buffer(value)
        if cast := cast_or_copy(self, buffer, type, self.options.buffer_alignment):
            return cast
        assert self.source
        raise failure(self.source, f"cannot pass a buffer of type {buffer.type!r} as {type!r}")

    def tensor_of(self, buffer: Value, type: ir.Type) -> Value:
        return self.value(TO_TENSOR, type, buffer)

    def new_tensor(self, type: TensorType, sizes: Sequence[Value], space: Attribute | None) -> Value:
        """It is bufferized later, as any other."""
        stated = space or ir.IntegerAttr(0)
        return self.op("bufferization.alloc_tensor", {"dynamic_sizes": sizes}, [type], memory_space=stated).result

    def tensor_like(self, tensor: Value, *, is_copy: bool) -> Value:
        if is_copy:
            return self.op("bufferization.alloc_tensor", {"copy": tensor}, [tensor.type]).result
        empty = made_by(tensor, "tensor.empty")
        sizes = empty.operands if empty else dynamic_sizes(self, tensor)
        return self.new_tensor(tensor.typed(TensorType), sizes, self.buffer_type(tensor).memory_space)

    def copy(self, source: Value, target: Value) -> None:
        self.op("memref.copy", [source, target])

    # Ops

    def replace_by_buffers(self, op: Operation, values: Sequence[Value]) -> None:
        pairs = zip(op.results, values, strict=True)
        self.replace(op, [self.tensor_of(new, old.type) if is_tensor(old) else new for old, new in pairs])

    def keep_on_buffers(self, op: Operation, destinations: Sequence[int]) -> None:
        """The op stays and takes buffers. If it has destinations, they take the place of its results."""
        op.set_operands([self.buffer(operand) for operand in op.operands])
        if destinations:
            for result, at in zip(op.results, destinations, strict=True):
                self.move_after(op)
                self.replace_value(result, self.tensor_of(op.operands[at], result.type))
            op.set_results(())

    def retype(self, values: Iterable[Value], type_of: Callable[[Value], MemRefType] | None = None) -> None:
        """Make buffers of the tensors among these results and arguments."""
        types = {value: (type_of or self.buffer_type)(value) for value in values if is_tensor(value)}
        for value, type in reversed(types.items()):
            uses, old, value.type = list(uses_of(value)), value.type, type
            with self.excursion():
                self._move_to_definition(value)
                tensor = self.tensor_of(value, old)
            for use in uses:
                use.set(tensor)
