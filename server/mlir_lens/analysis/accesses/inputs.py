"""What a kernel is given: its sizes, and the values from outside it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.accesses import arithmetic
from mlir_lens.analysis.accesses.computing import filled
from mlir_lens.analysis.accesses.descriptors import Descriptor, descriptors_of
from mlir_lens.analysis.accesses.plans import Plan, Role
from mlir_lens.analysis.accesses.threads import Number, coordinates, per_thread
from mlir_lens.analysis.accesses.values import Buffer, Elements, Given, Known, View, whole
from mlir_lens.analysis.aliasing import function_taking, is_buffer
from mlir_lens.analysis.calls import arguments_of
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.analysis.intervals import width_of
from mlir_lens.analysis.memory_spaces import MemorySpace, space_named, space_of
from mlir_lens.interfaces import memory
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.interfaces.threads import Id, Register
from mlir_lens.ir import MemRefType, Operation, Value

Triple = tuple[int, int, int]

_DEEPEST = 64
_LARGE_BUFFER_BITS = 20


class Guess(NamedTuple):
    """For the integer arguments and dynamic sizes that the text leaves open."""

    number: int
    size: int | None
    """None makes each buffer as large as a run can easily hold."""
    spread: int = 0
    """Each further integer argument is so much greater."""
    is_uneven: bool = False
    """They are also scattered, so that no small multiples of some add up to those of others."""

    def number_at(self, position: int) -> int:
        return self.number + self.spread * position + self.is_uneven * 2 * pow(31, position + 3, 2053)

    def shape(self, stated: Sequence[int]) -> tuple[int, ...]:
        room = (1 << _LARGE_BUFFER_BITS) // max(prod(each for each in stated if each != ir.DYNAMIC), 1)
        size = self.size or 1 << max(room.bit_length() - 1, 0) // max(stated.count(ir.DYNAMIC), 1)
        return tuple(size if each == ir.DYNAMIC else each for each in stated)


class Setup(NamedTuple):
    """One way to run a kernel."""

    block: Triple
    grid: Triple
    subgroup_size: int
    guess: Guess
    launch: Operation | None = None
    """An op that launches the kernel by name, and so gives its arguments."""
    zeroed: frozenset[Value] = frozenset()
    """The origins of the buffers that are taken to hold zeros."""

    @property
    def thread_count(self) -> int:
        return prod(self.block)

    def read(self, register: Register, block_id: Triple) -> Number | None:
        id, axis = register
        if id is Id.GLOBAL:
            return arithmetic.plus(_thread_ids(self.block, axis), block_id[axis] * self.block[axis])
        if id is Id.THREAD:
            return _thread_ids(self.block, axis)
        if id in (Id.LANE, Id.SUBGROUP):
            split = arithmetic.modulo if id is Id.LANE else arithmetic.floor_divided
            return split(_thread_ids((self.thread_count, 1, 1), 0), self.subgroup_size)
        if id is Id.SUBGROUP_SIZE:
            return self.subgroup_size
        if id is Id.SUBGROUP_COUNT:
            return -(-self.thread_count // self.subgroup_size)
        return (block_id if id is Id.BLOCK else self.block if id is Id.BLOCK_SIZE else self.grid)[axis]


@lru_cache(64)
def _thread_ids(block: Triple, axis: int) -> Number:
    return per_thread(coordinates(thread, block)[axis] for thread in range(prod(block)))


def _size_in_bytes(type: ir.Type) -> int | None:
    if isinstance(type, MemRefType) and (type.layout or not type.has_static_shape):
        return None
    try:
        return DEFAULT_LAYOUT.size_of(type)
    except ir.Unknowable:
        return None


class Inputs(dict[Value, Known]):
    """The values from outside a kernel, each worked out when it is first asked for. All blocks share them."""

    def __init__(self, plan: Plan, guess: Guess, launch: Operation | None = None) -> None:
        super().__init__()
        self._plan, self._program, self.guess, self._launch = plan, plan.program, guess, launch
        self._buffers: dict[Value | Operation | None, Buffer] = {}
        self._descriptors: dict[Operation, Mapping[Value, Descriptor]] = {}
        self._depth = 0
        self.has_guessed = False
        """Whether a guess has been handed out."""
        self.guessed_shapes: dict[Buffer, Sequence[int]] = {}
        """Of the buffers behind pointers."""
        self.wholes: dict[Buffer, tuple[MemRefType, View]] = {}
        """Each buffer that is a memref, as it was declared."""

    @property
    def sized_by_launch(self) -> Buffer | None:
        return self._buffers.get(None)

    def __missing__(self, value: Value) -> Known:
        self[value] = None
        if self._depth < _DEEPEST:
            self._depth += 1
            try:
                self[value] = self._from_outside(value)
            finally:
                self._depth -= 1
        return self[value]

    def _from_outside(self, value: Value) -> Known:
        function = function_taking(value)
        if function is self._plan.kernel and self._launch:
            passed = arguments_of(self._launch)
            if (
                len(passed) == len(signature_of(self._plan.kernel).inputs)
                and (found := self[passed[value.index]]) is not None
            ):
                if isinstance(found, View) and found in self.wholes.get(found.buffer, ()):
                    found.buffer.parameter = found.buffer.parameter or value
                return found
        if function:
            return self._guessed(value, function)
        if (op := self._program.definition(value)) is None:
            return self._stranger(value)
        _, role, compute = self._plan.action(op)
        if role is Role.NAME_BUFFER and not value.index:
            return self.buffer_of(op, self, is_in_kernel=False)
        if role is not Role.COMPUTE or not compute:
            return self._stranger(value)
        found = compute(*(self[each] for each in op.operands))
        found = found.items[value.index] if isinstance(found, Elements) and len(op.results) > 1 else found
        return self._stranger(value) if found is None else found

    def _stranger(self, value: Value) -> Known:
        """What the host computes in a way that is not followed."""
        if is_buffer(value):
            return self._guessed(value, None)
        return None if width_of(value.type) else Given(value)

    def descriptor(self, value: Value, function: Operation) -> Descriptor | None:
        if function not in self._descriptors:
            self._descriptors[function] = descriptors_of(function)
        return self._descriptors[function].get(value)

    def _guessed(self, value: Value, function: Operation | None) -> Known:
        type, descriptor = value.type, function and self.descriptor(value, function)
        if width := width_of(type):
            self.has_guessed = True
            if descriptor and not (self.guess.spread and descriptor.may_be_any(value)):
                return descriptor.number(value, self.guess.shape([ir.DYNAMIC] * descriptor.rank))
            fits = (1 << width - 1) - 1 or 1
            return min(self.guess.number_at(value.index), fits)
        if not is_buffer(value):
            return Given(value)
        buffer = self._buffer(descriptor.pointer if descriptor else value, MemorySpace.GLOBAL)
        if not isinstance(type, MemRefType):
            if descriptor:
                self.guessed_shapes[buffer] = self.guess.shape([ir.DYNAMIC] * descriptor.rank)
            return View(buffer)
        self.has_guessed |= not type.has_static_shape
        return self._whole(buffer, type, self.guess.shape(type.shape)) if type.has_rank else None

    def _whole(self, buffer: Buffer, type: MemRefType, sizes: Sequence[Number | None]) -> View | None:
        if view := whole(buffer, type, sizes):
            self.wholes[buffer] = type, view
        return view

    def _buffer(self, origin: Value, usual: MemorySpace) -> Buffer:
        if origin not in self._buffers:
            size = _size_in_bytes(origin.type) if isinstance(origin.type, MemRefType) else None
            self._buffers[origin] = Buffer(origin, space_of(origin.type) or usual, size)
        return self._buffers[origin]

    def own_buffer(self, argument: Value, space: MemorySpace) -> Known:
        """One that the kernel declares among its arguments."""
        type, buffer = argument.type, self._buffer(argument, space)
        if isinstance(type, MemRefType) and type.has_rank:
            return self._whole(buffer, type, filled(type.shape, ()))
        return View(buffer)

    def buffer_of(self, op: Operation, values: Mapping[Value, Known], *, is_in_kernel: bool) -> Known:
        """The result of an op that allocates memory or names it."""
        result = op.results[0]
        if name := memory.GlobalAddress.of(op.kind):
            buffer = self._global(self._program.symbol(op, name), result)
        elif memory.SizedByLaunch.of(op.kind):
            buffer = self._buffers.setdefault(None, Buffer(result, MemorySpace.WORKGROUP))
        elif is_in_kernel:  # each run of the op makes a new one, for each thread unless it is the workgroup's
            space = MemorySpace.WORKGROUP if space_of(result.type) is MemorySpace.WORKGROUP else MemorySpace.PRIVATE
            buffer = Buffer(result, space, _size_in_bytes(result.type) if isinstance(result.type, MemRefType) else None)
        else:
            buffer = self._buffer(result, MemorySpace.GLOBAL)
        if buffer is None or not isinstance(type := result.type, MemRefType):
            return View(buffer) if buffer else None
        sizes = filled(type.shape, [values[each] for each in op.operands if each.type is ir.INDEX])
        return self._whole(buffer, type, [None if buffer is self.sized_by_launch else size for size in sizes])

    def _global(self, variable: Operation | None, address: Value) -> Buffer | None:
        if variable is None or not (held := memory.GlobalVariable.of(variable.kind)):
            return None
        if variable not in self._buffers:
            type = held(variable)
            stated = space_named(type.memory_space) if isinstance(type, MemRefType) else None
            buffer = Buffer(variable, stated or space_of(address.type) or MemorySpace.GLOBAL, _size_in_bytes(type))
            is_sized_by_launch = buffer.size == 0 and buffer.space is MemorySpace.WORKGROUP
            self._buffers[variable] = self._buffers.setdefault(None, buffer) if is_sized_by_launch else buffer
        return self._buffers[variable]
