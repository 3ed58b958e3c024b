"""What a pattern changes the IR with."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from typing import Any, Self

from mlir_lens.ir import Block, Operation, Region, Type, Unknowable, Value, symbols
from mlir_lens.ir.locations import FileLoc, FusedLoc, UnknownLoc
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.patterns import Kept, PassError, Patterns, Refusal, Replacement
from mlir_lens.passes.policy import AS_UPSTREAM, Policy
from mlir_lens.syntax.context import Context

RESTS_ON_THE_UNKNOWN = "it depends on an op, type or attribute whose definition is not known"
_MOST_OPS_TO_READ = 10_000
"""For one op of the source. Unrolling a large vector can give millions."""

_recorded: ContextVar[dict[Operation, str] | None] = ContextVar("recorded", default=None)


@contextmanager
def recorded_refusals() -> Iterator[dict[Operation, str]]:
    """Why patterns have not applied meanwhile. A pass that leaves such an op does not say."""
    refusals: dict[Operation, str] = {}
    token = _recorded.set(refusals)
    try:
        yield refusals
    finally:
        _recorded.reset(token)


def record_refusal(op: Operation, reason: str) -> None:
    if reason and (recorded := _recorded.get()) is not None:
        recorded.setdefault(op, reason)


def is_named(value: Value) -> bool:
    """Whether it has a name from the source, rather than a hint or none."""
    return value.name.startswith("%")


def free_name(wanted: str, tables: Sequence[Operation], numbers: Iterator[int]) -> str:
    """For a new symbol. While one of the tables has the name, it ends in the next of the numbers."""
    name = wanted
    while any(symbols.lookup_in(table, name) for table in tables):
        name = f"{wanted}_{next(numbers)}"
    return name


class Rewriter(Builder):
    def __init__(self, context: Context, policy: Policy = AS_UPSTREAM) -> None:
        super().__init__(context)
        self.policy = policy
        self.refusals: dict[Operation, str] = {}
        self.released: list[Value] = []
        """What the ops inside those erased since `start` had used."""
        self._op_counts: Counter[object] = Counter()

    def insert(self, op: Operation) -> Operation:
        super().insert(op)
        if self.policy.is_for_reading and op.origin and self.source:
            self._op_counts[op.origin] += 1
            if self._op_counts[op.origin] > _MOST_OPS_TO_READ:
                raise PassError(self.source, f"'{self.source.name}' would become more than {_MOST_OPS_TO_READ:,} ops")
        return op

    def needs(self, result: Value) -> bool:
        """Whether it must be computed. If not, it may stand for itself in the replacement."""
        return result.is_used or self.policy.keeps_source_ops

    def leave_unused(self, make: Callable[[], object]) -> None:
        """For ops that mlir-opt makes to no purpose. Tests expect them, and readers are spared them."""
        if not self.policy.is_for_reading:
            make()

    def replace_value(self, old: Value, new: Value) -> None:
        if not is_named(new) and old.name:
            new.name = old.name
        self._substitute(old, new)

    def _substitute(self, old: Value, new: Value) -> None:
        old.replace_uses(new)

    def replace(self, op: Operation, values: Sequence[Value]) -> None:
        for result, value in zip(op.results, values, strict=True):
            self.replace_value(result, value)
        self.erase(op)

    def erase(self, op: Operation) -> None:
        if self.before is op:
            self.before = op.next
        if op.regions:
            self.released += [operand for inner in op.walk() for operand in inner.operands]
        op.erase()

    def inline_block(self, block: Block, arguments: Sequence[Value]) -> None:
        """Move the block's ops, its terminator too, to the present place. Its region is left without it."""
        for argument, value in zip(block.arguments, arguments, strict=True):
            self.replace_value(argument, value)
        for op in block.ops:
            self.block.insert(op, self.before)
        if block.region:
            block.region.set_blocks(other for other in block.region.blocks if other is not block)

    def splice(self, block: Block, arguments: Sequence[Value]) -> Sequence[Value]:
        """The same without its terminator. Gives what that yielded."""
        terminator = block.terminator
        self.inline_block(block, arguments)
        yielded = terminator.operands
        terminator.erase()
        return yielded

    def replace_terminator(self, block: Block, name: str, regions: Sequence[Region] = ()) -> None:
        """By an op of that name with the same operands."""
        old = block.terminator
        with self.excursion():
            self.move_before(old)
            self.op(name, old.operands, regions=regions).origin = old.origin
        old.erase()

    def symbol_table(self) -> Operation:
        """The one around the present place."""
        owner = self.block.parent
        assert owner
        table = owner if owner.has_trait("SymbolTable") else symbols.nearest_table(owner)
        assert table
        return table

    def numbered_symbol(self, stem: str, first: int = 0) -> str:
        """The stem and the first number that makes it a name which the nearest table does not have."""
        table = self.symbol_table()
        return next(name for number in count(first) if not symbols.lookup_in(table, name := f"{stem}{number}"))

    def free_symbol(self, wanted: str) -> str:
        return free_name(wanted, [self.symbol_table()], count())

    def declare_symbol(self, kind: str, name: str, *, before: Operation | None = None, **inherent: Any) -> Operation:
        """The symbol of that name in the nearest table. A new one goes before `before`, or first in the table."""
        table = self.symbol_table()
        if known := symbols.lookup_in(table, name):
            if known.name != kind:
                raise Refusal(f"the lowering needs the name @{name}, which a '{known.name}' has")
            return known
        with self.excursion():
            if before:
                self.move_before(next(op for op in (before, *before.ancestors()) if op.parent is table))
            else:
                self.move_to_start(table.regions[0].entry)
            symbol = self.op(kind, sym_name=name, **inherent)
        if isinstance(symbol.location, FusedLoc):  # its metadata describes the function that needs the symbol
            symbol.location = next(
                (part for part in symbol.location.locations if isinstance(part, FileLoc)), UnknownLoc()
            )
        return symbol

    def declare_function(self, name: str, type: Type, *, before: Operation | None = None, **inherent: Any) -> Operation:
        """`type` is an `!llvm.func`."""
        function = self.declare_symbol("llvm.func", name, before=before, function_type=type, **inherent)
        if (declared := function.type_attr("function_type", Type)) is not type:
            raise Refusal(f"the lowering needs @{name} to be of type {type!r}, but it is of type {declared!r}")
        return function

    def apply(self, op: Operation, patterns: Patterns[Self]) -> bool:
        """Rewrite `op` by the first pattern that applies. Afterwards `made` holds the new ops."""
        for pattern in patterns.for_kind(op.kind):
            self.start(op)
            try:
                self.finish(op, pattern(op, self))
            except (Refusal, Unknowable) as refusal:
                for made in reversed(self.made):
                    made.erase()
                if reason := refusal.reason if isinstance(refusal, Refusal) else RESTS_ON_THE_UNKNOWN:
                    self.refusals.setdefault(op, reason)
                    record_refusal(op, reason)
            else:
                return True
        return False

    def start(self, op: Operation) -> None:
        self.source, self.made, self.released = op, [], []
        self.move_before(op)

    def start_ahead_of(self, op: Operation) -> None:
        """For new ops that only prepare for `op`, and so must not take its comments."""
        self.start(op)
        self.source = None if self.policy.is_for_reading else op

    def finish(self, op: Operation, replacement: Replacement) -> None:
        if isinstance(replacement, Operation):
            self.replace(op, replacement.results)
        elif not isinstance(replacement, Kept):
            self.replace(op, [replacement] if isinstance(replacement, Value) else replacement or ())
