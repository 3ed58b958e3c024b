"""Converts ops, and their types, from some dialects to others.

Ops are visited from the top down. A replaced op stays until the end, so a pattern or fold sees the program as it
was written: `op.operands` are the old values, and `build.converted(value)` gives what has taken their place.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar, Self

from mlir_lens.ir import Block, Operation, Region, Type, Value
from mlir_lens.ir.dominance import dominates
from mlir_lens.passes.casts import CAST, reconcile
from mlir_lens.passes.folding import fold
from mlir_lens.passes.patterns import PassError, Patterns, Refusal
from mlir_lens.passes.policy import AS_UPSTREAM, Policy
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sealing import described, unsealed
from mlir_lens.syntax.context import Context

_DEEPEST_EXPANSION = 200


OpTest = Callable[[Operation], bool]


def of_dialects(*dialects: str) -> OpTest:
    return lambda op: op.kind.dialect in dialects


_NO_OP = of_dialects()


def _depth_first(region: Region) -> Iterable[Block]:
    """The blocks that nothing leads to come last."""
    found: dict[Block, None] = {}
    pending = list(region.blocks[:1])
    while pending:
        if (block := pending.pop()) not in found:
            found[block] = None
            pending += reversed(block.last.successors if block.last else ())
    return found | dict.fromkeys(region.blocks)


def _along_the_branches(ops: Sequence[Operation]) -> list[Operation]:
    """The order in which MLIR converts them."""
    wanted, found = set(ops), []
    for root in ops:
        pending = [root] if root in wanted else []
        while pending:
            if (op := pending.pop()) in wanted:
                wanted.remove(op)
                found.append(op)
            pending += reversed(
                [inner for region in op.regions for block in _depth_first(region) for inner in block.ops]
            )
    return found


class Converter(Rewriter):
    """One instance serves one `convert`."""

    dialect: ClassVar[str | None] = None
    """The one that it converts to, whose ops are legal."""

    def __init__(
        self, context: Context, policy: Policy = AS_UPSTREAM, convert_type: Callable[[Type], Type] = lambda type: type
    ) -> None:
        super().__init__(context, policy)
        self.convert_type = convert_type
        """Raises a `Refusal` where the type has no counterpart."""
        self._is_legal = self._is_illegal = self._is_only_folded = _NO_OP
        self._final: set[Operation] = set()
        self._from_patterns: set[Operation] = set()
        self._replacements: dict[Value, Value] = {}
        self._replaced: dict[Operation, None] = {}
        self._bridges: dict[tuple[Value, Type], Value] = {}
        self._casts: list[Operation] = []
        self._deferred: dict[Value, Callable[[], Value]] = {}
        self._unconverted_operands: Sequence[Value] = ()

    # For patterns

    def is_legal(self, op: Operation) -> bool:
        """Whether it is left as it is. Any other op is folded, or rewritten if a pattern applies."""
        return op.kind.dialect == self.dialect or op in self._final or self._is_legal(op)

    def make_legal(self, op: Operation) -> Operation:
        self._final.add(op)
        return op

    def cast(self, value: Value, type: Type) -> Value:
        cast = Operation(self.context.kind(CAST), [value], [type])
        self._casts.append(self.insert(cast))
        self.made.pop()  # other patterns may come to use it, so it is not taken back with this one's ops
        return cast.result

    def latest(self, value: Value) -> Value:
        """What has taken the value's place so far, of whatever type."""
        while value in self._replacements:
            if make := self._deferred.pop(value, None):
                self.replace_value(value, make())
            value = self._replacements[value]
        return value

    def replace_on_demand(self, argument: Value, block: Block, make: Callable[[], Value]) -> None:
        """By what `make` builds at the start of the block, once a pattern or an unconverted op needs it."""
        source = self.source

        def at_start() -> Value:
            interrupted, self.source, self.made = (self.source, self.made), source, []
            with self.excursion():
                self.move_to_start(block)
                value = make()
            self.source, self.made = interrupted
            return value

        self._deferred[argument] = at_start
        self._replacements[argument] = argument  # keeps its place in the order

    def converted(self, value: Value) -> Value:
        """The value, with the converted type."""
        # MLIR converts all of an op's operands first, which decides the order of the casts.
        operands, self._unconverted_operands = self._unconverted_operands, ()
        for operand in operands:
            with suppress(Refusal):
                self._bridged(self.latest(operand), self.convert_type(operand.type))
        return self._bridged(self.latest(value), self.convert_type(value.type))

    def all_converted(self, values: Iterable[Value]) -> list[Value]:
        return [self.converted(value) for value in values]

    def operand(self, op: Operation, name: str) -> Value:
        return self.converted(op.operand(name))

    def convert_types(self, types: Iterable[Type]) -> list[Type]:
        return [self.convert_type(type) for type in types]

    def result_type(self, op: Operation) -> Type:
        return self.convert_type(op.result.type)

    def convert_block(self, block: Block) -> None:
        """Give its arguments their converted types."""
        old, types = block.arguments, self.convert_types(block.argument_types)
        block.set_arguments(each if each.type is type else Value(type) for each, type in zip(old, types, strict=True))
        for before, after in zip(old, block.arguments, strict=True):
            if before is not after:
                self.replace_value(before, after)

    def _bridged(self, value: Value, type: Type) -> Value:
        if value.type is type:
            return value
        if self.policy.lowers_single_ops or value.raw_owner is None:
            casts = (user for user in value.raw_users if user.name == CAST and user.operands == (value,))
            earlier = (cast.result for cast in casts if cast.result_types == (type,) and cast not in self._replaced)
            return next((each for each in earlier if self.before and dominates(each, self.before)), None) or self.cast(
                value, type
            )
        known = self._bridges.get((value, type))
        if known is None or not isinstance(known.raw_owner, Operation) or known.raw_owner.block is None:
            known = self._bridges[value, type] = self._cast_at_definition(value, type)
        return known

    def _cast_at_definition(self, value: Value, type: Type) -> Value:
        source, owner = self.source, value.owner
        with self.excursion():
            if isinstance(owner, Operation):
                self.source = owner
                self.move_after(owner)
            else:
                self.source = owner.parent
                self.move_to_start(owner)
            cast = self.cast(value, type)
        self.source = source
        return cast

    def _substitute(self, old: Value, new: Value) -> None:
        if old is not new:
            self._replacements[old] = new

    def start(self, op: Operation) -> None:
        super().start(op)
        self._unconverted_operands = () if self.policy.is_for_reading else op.operands

    def erase(self, op: Operation) -> None:
        if op.results:
            self._replaced.update(dict.fromkeys(op.walk()))
        else:
            self._replaced.update(dict.fromkeys(list(op.walk())[1:]))
            super().erase(op)

    # The driver

    def convert(
        self,
        ops: Iterable[Operation],
        patterns: Patterns[Self],
        *,
        legal: OpTest = _NO_OP,
        illegal: OpTest = _NO_OP,
        only_folded: OpTest = _NO_OP,
    ) -> None:
        """`ops` are in text order: `root.walk()` for all of a program. It fails if an `illegal` op would remain.

        An op that is `only_folded` gets a pattern only if another pattern has made it.
        """
        ops = list(ops) if self.policy.is_for_reading else _along_the_branches(list(ops))
        self._is_legal, self._is_illegal, self._is_only_folded = legal, illegal, only_folded
        was_used = {op for op in ops if op.name == CAST and any(result.is_used for result in op.results)}
        for op in ops:
            self._legalize(op, patterns, 0)
        self._commit()
        made = set(self._casts)
        if not self.policy.is_for_reading:
            reconcile(self._casts, made.__contains__)
            return
        neighbours = {user for cast in made for result in cast.results for user in result.users if user.name == CAST}
        behind = {operand.raw_owner for cast in made for operand in cast.operands}
        reconcile(
            [*self._casts, *neighbours],
            lambda cast: cast in made or cast in neighbours or cast in behind or cast in was_used,
        )

    def _legalize(self, op: Operation, patterns: Patterns[Self], depth: int) -> None:
        if op.block is None or op in self._replaced or op.name == CAST or self.is_legal(op):
            return
        if depth > _DEEPEST_EXPANSION:
            raise PassError(op, f"lowering '{op.name}' does not come to an end")
        has_folded = not self.policy.lowers_single_ops and fold(op, self, partial(self._can_legalize, patterns))
        takes_patterns = not op.is_opaque and (op in self._from_patterns or not self._is_only_folded(op))
        if has_folded or (takes_patterns and self.apply(op, patterns)):
            self._from_patterns.update(self.made)
            for new in [*self.made, op] if has_folded else list(self.made):
                self._legalize(new, patterns, depth + 1)
        elif self.policy.lowers_single_ops or self._is_illegal(op):
            reason = self.refusals.get(op) or f"there is no lowering of {described(op)} for this target"
            illegal = f"failed to legalize operation '{unsealed(op.kind).name}' that was explicitly marked illegal"
            raise PassError(op, reason, f"{illegal}: {reason}")

    def _can_legalize(self, patterns: Patterns[Self], constant: Operation) -> bool:
        """MLIR takes a fold back if the constant that it gives cannot be lowered."""
        if self.is_legal(constant):
            return True
        try:
            self.convert_types(constant.result_types)
        except Refusal:
            return False
        return bool(patterns.for_kind(constant.kind)) and not self._is_only_folded(constant)

    def _commit(self) -> None:
        for op in self._replaced:
            op.set_operands(())
        restored: dict[Value, Value] = {}
        for old in self._replacements:
            if old.is_used:
                new = self.latest(old)
                # Where several values have one replacement, MLIR casts each from the one before.
                while new.type is not old.type and new in restored and not self.policy.is_for_reading:
                    new = restored[new]
                if new.type is not old.type:
                    restored[new] = cast = self._cast_at_definition(new, old.type)
                    new, cast.name = cast, old.name
                old.replace_uses(new)
        for op in self._replaced:
            op.detach()
