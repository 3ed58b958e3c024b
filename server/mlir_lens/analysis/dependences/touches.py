"""The memory that the ops in a loop use, and which elements of it."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from mlir_lens.analysis.aliasing import base_of, is_global
from mlir_lens.analysis.dependences.constraints import range_of
from mlir_lens.analysis.dependences.iterations import Iteration, identity_of
from mlir_lens.analysis.effects import accesses_of, own_effects
from mlir_lens.analysis.index_expressions import Sum, Term, number
from mlir_lens.interfaces.memory import ALLOCATE, READ, Tile
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Value
from mlir_lens.ir.layout import strides_and_offset
from mlir_lens.ir.nesting import is_defined_in


def _overlaps_itself(type: MemRefType) -> bool:
    """MLIR forbids such a layout without checking it, so only what the type shows counts."""
    if (layout := strides_and_offset(type)) is None:
        return True
    extent = 1
    stated = [(abs(stride), size) for stride, size in zip(layout[0], type.shape, strict=True) if stride != DYNAMIC]
    for stride, size in sorted(each for each in stated if each[1] not in (0, 1)):
        if stride < extent:
            return True
        extent += stride * (1 if size == DYNAMIC else size - 1)
    return False


class Touch:
    """An op's use of one buffer."""

    def __init__(self, loop: Operation, op: Operation, buffer: Value, *, writes: bool) -> None:
        self.op, self.buffer, self.writes = op, buffer, writes
        self._loop = loop

    @cached_property
    def earlier(self) -> tuple[Iteration, list[Sum]]:
        """A run of the op, and the subscripts of an element that it uses. There are none if it may use any."""
        return self._run(0)

    @cached_property
    def later(self) -> tuple[Iteration, list[Sum]]:
        return self._run(1)

    @property
    def identity(self) -> Hashable:
        """Touches that agree in it have the same dependences."""
        return self.op.block, self.writes, tuple(map(identity_of, self.earlier[1]))

    def _run(self, copy: int) -> tuple[Iteration, list[Sum]]:
        run, type = Iteration(self._loop, self.op, copy), self.buffer.type
        accesses = [each for each in accesses_of(self.op) if each.buffer.defined is self.buffer]
        is_fixed = not is_defined_in(self.buffer, self._loop) or is_global(self.buffer)
        if len(accesses) != 1 or not is_fixed or not isinstance(type, MemRefType) or _overlaps_itself(type):
            return run, []
        subscripts, span = run.subscripts(accesses[0]), accesses[0].span
        if isinstance(span, Tile) or len(span) > len(subscripts) or len(subscripts) != len(type.shape):
            return run, []
        for at, length in enumerate(span, len(subscripts) - len(span)):
            offset = Sum({Term((self.op, at, copy)): 1})
            run.not_negative += [offset, number(length - 1).plus(offset, -1)]
            subscripts[at] = subscripts[at].plus(offset)
            if at and accesses[0].inside != "all":
                reach = range_of(subscripts[at], run.zero, run.not_negative)
                if reach and reach.high >= type.shape[at]:
                    return run, []  # it may run on into the next row
        return run, subscripts


def with_unknown_effects(loop: Operation) -> Iterator[Operation]:
    """The ops in it that may do more than use buffers which they name."""
    for op in loop.regions[0].walk():
        effects = own_effects(op)
        if effects is None or any(effect.buffer is None for effect in effects):
            yield op


def touches_in(loop: Operation) -> dict[Value, list[Touch]]:
    """By buffer, without those of `with_unknown_effects`. What an iteration allocates is its own."""
    found: dict[Value, list[Touch]] = {}
    for op in loop.regions[0].walk():
        writes: dict[Value, bool] = {}
        for kind, buffer in own_effects(op) or ():
            if buffer and not _is_allocated_in(buffer, loop):
                writes[buffer.defined] = writes.get(buffer.defined, False) or kind != READ
        for used, is_written in writes.items():
            found.setdefault(used, []).append(Touch(loop, op, used, writes=is_written))
    return found


def _is_allocated_in(buffer: Value, loop: Operation) -> bool:
    base = base_of(buffer)
    return is_defined_in(base, loop) and (made := base.defining_op) is not None and made.has_trait(ALLOCATE)
