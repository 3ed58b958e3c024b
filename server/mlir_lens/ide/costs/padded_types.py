"""The types that change when the rows of a buffer are made longer."""

from collections.abc import Iterator, Sequence
from math import lcm

from mlir_lens import ir
from mlir_lens.analysis.aliasing import base_of, passes_on
from mlir_lens.analysis.calls import arguments_of, callee_of
from mlir_lens.analysis.costs.buffers import is_declared
from mlir_lens.analysis.effects import accesses_of, effects_of
from mlir_lens.interfaces.branches import CarriedValues, SuccessorOperands
from mlir_lens.interfaces.kernels import is_call
from mlir_lens.interfaces.loops import Running, RunsRegions
from mlir_lens.interfaces.memory import FREE, GlobalAddress, PartialAccess, ShapeQuery, Tile
from mlir_lens.interfaces.views import ViewType
from mlir_lens.ir import MemRefType, Operation, Value, symbols

Typed = Value | Operation
"""The op is a global."""


class CannotPad(Exception):
    """Longer rows might change what the program means."""


def _passed_along(op: Operation) -> Iterator[Sequence[Sequence[Value]]]:
    """Lists whose values of one position must have one type."""
    if op.has_trait("SelectLikeOpInterface"):
        yield op.operands[1:2], op.operands[2:], op.results
    elif carried := CarriedValues.of(op.kind):
        yield [each for each in carried(op) if each]
    elif RunsRegions.of(op.kind) in (Running.ONCE, Running.ONE_REGION):
        yield [op.results, *(block.terminator.operands for region in op.regions for block in region.blocks)]
    elif passed := SuccessorOperands.of(op.kind):
        yield from ((passed(op, at), target.arguments) for at, target in enumerate(op.successors))
    elif is_call(op) and (callee := callee_of(op)) and callee.regions[0].blocks:
        yield arguments_of(op), callee.regions[0].entry.arguments


def global_named_by(address: Value) -> Operation | None:
    name = (op := address.defining_op) and GlobalAddress.of(op.kind)
    return symbols.resolve(op, op.attr(name, ir.SymbolRefAttr)) if op and name else None


class Padding:
    """Of a buffer in a module without errors, and of those that must have the same type. Raises `CannotPad`."""

    def __init__(self, module: Operation, buffer: Value, elements: int) -> None:
        self.types: dict[Typed, tuple[MemRefType, MemRefType]] = {}
        """The old one and the new one."""
        self.buffers: list[Value] = []
        self.alignment = 1
        """In bytes: the most that an op states of them. Rows must move by a multiple of it."""
        self._elements = elements
        self._ties: dict[Value, list[Sequence[Value]]] = {}
        self._addresses: dict[Operation, list[Value]] = {}
        self._pending: list[Value] = []
        self._survey(module)
        self._pad(buffer)
        while self._pending:
            self._follow(self._pending.pop())

    def _survey(self, module: Operation) -> None:
        for op in (op for op in module.walk() if op.kind.is_registered):
            for group in (group for lists in _passed_along(op) for group in zip(*lists, strict=False)):
                for value in group if isinstance(group[0].type, MemRefType) else ():
                    self._ties.setdefault(value, []).append(group)
            if op.results and (variable := global_named_by(op.results[0])):
                self._addresses.setdefault(variable, []).append(op.results[0])

    def _pad(self, buffer: Value) -> None:
        old, variable = buffer.type, global_named_by(buffer)
        if not (isinstance(old, MemRefType) and old.has_static_shape and old.rank > 1 and old.layout is None):
            raise CannotPad
        if not variable and not is_declared(buffer):
            raise CannotPad
        new = old.with_shape((*old.shape[:-1], old.shape[-1] + self._elements))
        self.buffers.append(buffer)
        if variable:
            self.types[variable] = old, new
        for value in self._addresses[variable] if variable else [buffer]:
            self._retype(value, new)

    def _retype(self, value: Value, new: MemRefType) -> None:
        if value not in self.types:
            self.types[value] = value.typed(MemRefType), new
            self._pending.append(value)
        elif self.types[value][1] is not new:
            raise CannotPad

    def _follow(self, value: Value) -> None:
        old, new = self.types[value]
        for tied in (tied for group in self._ties.get(value, ()) for tied in group):
            base = base_of(tied)
            if base not in self.types and (is_declared(base) or global_named_by(base)) and old is not new:
                self._pad(base)
            elif tied is base and (old is not new or base not in self.types):
                self._retype(tied, new)
        for user in value.users:
            if view_type := ViewType.of(user.kind):
                if (type := view_type(user, new)) is None:
                    raise CannotPad
                self._retype(user.result, type)
            elif not self._is_indifferent(user, value):
                raise CannotPad
            if stated := user.optional_attr("alignment", ir.IntegerAttr):
                self.alignment = lcm(self.alignment, max(stated.value, 1))

    def _is_indifferent(self, user: Operation, value: Value) -> bool:
        """Whether it means the same with longer rows, provided that its elements stay inside their row."""
        old, new = self.types[value]
        if partial := PartialAccess.of(user.kind):
            return not any(access.distances for access in partial(user))
        if accesses := accesses_of(user):
            own = (access for access in accesses if access.buffer is value)
            return not passes_on(value, user) and not any(isinstance(access.span, Tile) for access in own)
        if ShapeQuery.of(user.kind):
            return old.shape == new.shape and old.has_static_shape
        hands_on = user.parent if user.has_trait("IsTerminator") and not user.successors else user
        return effects_of(user) == frozenset({FREE}) or bool(hands_on and any(_passed_along(hands_on)))
