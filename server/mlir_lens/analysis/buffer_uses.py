"""Which ops certainly read or write a buffer, through any of its views, and in the functions that it is passed to."""

from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens.analysis.aliasing import base_of, is_buffer, with_views
from mlir_lens.analysis.calls import arguments_of
from mlir_lens.analysis.effects import accesses_of, own_effects
from mlir_lens.analysis.program import Program
from mlir_lens.interfaces.kernels import launches_its_body
from mlir_lens.interfaces.memory import READ, WRITE
from mlir_lens.ir import Operation, Value


class Use(NamedTuple):
    buffer: Value
    """As the op that was asked about has it."""
    kind: str
    """`READ` or `WRITE`."""
    op: Operation
    """The one that touches the memory, which may be in a kernel or another callee."""


def _own_uses(op: Operation) -> Iterator[Use]:
    if accesses := accesses_of(op):
        yield from (Use(access.buffer, READ, op) for access in accesses if access.reads)
        yield from (Use(access.buffer, WRITE, op) for access in accesses if access.writes)
    else:
        effects = own_effects(op) or ()
        yield from (Use(each.buffer, each.kind, op) for each in effects if each.buffer and each.kind in (READ, WRITE))


def _has_operands(op: Operation) -> bool:
    return any(map(is_buffer, op.operands))


class BufferUses:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._of_arguments: dict[Value, dict[str, Operation]] = {}

    def by(self, op: Operation) -> Iterator[Use]:
        """Those of a valid op. A launch has those of its kernel, and a call those of its callee."""
        if launches_its_body(op):
            inner = (use for each in self._program.ops_that(op, _has_operands) for use in self.by(each))
            yield from (
                use for use in inner if self._program.home(self._program.block_of(base_of(use.buffer))) is not op
            )
        elif callee := self._program.callee(op):
            self._program.home(entry := callee.regions[0].entry)
            for given, argument in zip(arguments_of(op), entry.arguments, strict=False):
                found = self._of_argument(argument) if is_buffer(argument) else {}
                yield from (Use(given, kind, user) for kind, user in found.items())
        else:
            yield from _own_uses(op)

    def _of_argument(self, argument: Value) -> dict[str, Operation]:
        """An op for each kind of use."""
        if argument not in self._of_arguments:
            found = self._of_arguments[argument] = {}
            for view in with_views(argument):
                for user in filter(self._program.is_valid, view.users):
                    for use in self.by(user):
                        if use.buffer.defined is view:
                            found.setdefault(use.kind, use.op)
        return self._of_arguments[argument]
