"""Makes ops and blocks. Everything that it makes remembers the source op that it came from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from mlir_lens import ir
from mlir_lens.ir import Block, Operation, Region, Type, Value
from mlir_lens.ir.cloning import Cloner
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.syntax.context import Context, OpDefinition

Operands = Sequence[Value] | Mapping[str, Value | Sequence[Value] | None]
"""In order, or by the names of their groups."""

HINT = "_"
"""A value's name that starts with this is a hint: `_mask` in the lowering of `%sum` becomes `%sum_mask`."""


class Builder:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.block = Block()
        self.before: Operation | None = None
        """New ops go before this one, or at the end of `block`."""
        self.source: Operation | None = None
        """The op being rewritten."""
        self.made: list[Operation] = []

    # Where new ops go

    def move_before(self, op: Operation) -> None:
        assert op.block
        self.block, self.before = op.block, op

    def move_after(self, op: Operation) -> None:
        assert op.block
        self.block, self.before = op.block, op.next

    def move_to_start(self, block: Block) -> None:
        self.block, self.before = block, block.first

    def move_to_end(self, block: Block) -> None:
        self.block, self.before = block, None

    @contextmanager
    def excursion(self) -> Iterator[None]:
        """Come back to the present place afterwards."""
        block, before = self.block, self.before
        try:
            yield
        finally:
            self.block, self.before = (before and before.block) or block, before

    # Ops

    def op(
        self,
        name: str,
        operands: Operands = (),
        results: Iterable[Type] = (),
        /,
        *,
        regions: Sequence[Region] = (),
        successors: Sequence[Block] = (),
        attributes: Mapping[str, Any] | None = None,
        **inherent: Any,
    ) -> Operation:
        """Inherent attributes may be plain values: an enum's keyword, a number, a flag, a type, a list.

        Regions that are not given are made empty.
        """
        kind = self.context.definition(name)
        assert kind, f"{name} is not an op"
        values = kind.attributes_from({**(attributes or {}), **inherent})
        if isinstance(operands, Mapping):
            groups = _groups(kind, operands)
            operands = [value for group in groups for value in group]
            if OPERAND_SEGMENTS in kind.inherent:
                values[OPERAND_SEGMENTS] = ir.i32_array(map(len, groups))
        regions = regions or [Region() for group in kind.regions.all if group.arity == "one"]
        return self.insert(Operation(kind, operands, tuple(results), values, regions, successors))

    def value(self, name: str, type: Type, /, *operands: Value, hint: str = "", **inherent: Any) -> Value:
        """The result of a new op that has one. `hint` says what it is, for its name in an in-place lowering."""
        result = self.op(name, operands, (type,), **inherent).result
        result.name = hint and HINT + hint
        return result

    def like(self, name: str, /, *operands: Value, hint: str = "", **inherent: Any) -> Value:
        """The same, where the result has the type of the last operand."""
        return self.value(name, operands[-1].type, *operands, hint=hint, **inherent)

    def enum_number(self, attribute: str, spelling: str) -> int:
        """`attribute` has its sigil: `#arith.overflow`."""
        definition = self.context.attr_or_type_def(attribute)
        assert definition and definition.enum
        return definition.enum.combine(definition.enum.split(spelling))

    def insert(self, op: Operation) -> Operation:
        if op.origin is None and self.source:
            op.origin, op.location = self.source.origin, self.source.location
        self.block.insert(op, self.before)
        self.made.append(op)
        return op

    def clone(self, op: Operation, cloner: Cloner | None = None) -> Operation:
        return self.insert((cloner or Cloner()).op(op))

    # Blocks. `hint` gives a label in an in-place lowering.

    def new_block(self, region: Region, types: Iterable[Type] = (), *, hint: str = "") -> Block:
        """At the end of the region."""
        block = Block(types, hint and HINT + hint)
        region.insert_blocks([block], None)
        return block

    def block_before(self, following: Block, types: Iterable[Type] = (), *, hint: str) -> Block:
        block = Block(types, HINT + hint)
        _insert_beside(following, [block])
        return block

    def split_block(self, first: Operation, *, hint: str = "") -> Block:
        """A new block, next in the region, with `first` and all the ops after it."""
        old = first.block
        assert old
        block = Block((), hint and HINT + hint)
        _insert_beside(old, [block], after=True)
        op: Operation | None = first
        while op:
            following: Operation | None = op.next
            block.insert(op)
            op = following
        if self.before and self.before.block:
            self.block = self.before.block
        return block

    def move_blocks(self, source: Region, target: Region) -> None:
        target.insert_blocks(list(source.blocks), None)
        source.set_blocks(())

    def take_regions(self, op: Operation) -> list[Region]:
        """For the op that replaces it."""
        regions = [Region() for _ in op.regions]
        for old, new in zip(op.regions, regions, strict=True):
            self.move_blocks(old, new)
        return regions

    def inline_region(self, source: Region, following: Block, hint: str = "") -> list[Block]:
        """Move its blocks before that one. `hint` is for the first, if it has no label."""
        blocks = list(source.blocks)
        if hint and not blocks[0].name:
            blocks[0].name = HINT + hint
        _insert_beside(following, blocks)
        source.set_blocks(())
        return blocks


def _insert_beside(block: Block, new: list[Block], *, after: bool = False) -> None:
    assert block.region
    block.region.insert_blocks(new, block.region.blocks.index(block) + after)


def _groups(kind: OpDefinition, named: Mapping[str, Value | Sequence[Value] | None]) -> list[Sequence[Value]]:
    assert named.keys() <= kind.operands.index.keys(), f"{kind.name} has the operands {list(kind.operands.index)}"
    given = (named.get(name) for name in kind.operands.index)
    return [[group] if isinstance(group, Value) else group or () for group in given]
