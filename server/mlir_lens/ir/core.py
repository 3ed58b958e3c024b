"""Operations, values, blocks and regions.

An accessor that leads away from the op in hand records the read (see `tracking`). The underscored links
record nothing: they are for the `ir` package and for the code that keeps a document's IR up to date.
"""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TypeVar

from mlir_lens.ir.attributes import DenseArrayAttr, IntegerAttr, StringAttr, TypeAttr
from mlir_lens.ir.interning import Attribute, Type
from mlir_lens.ir.kinds import NO_ATTRIBUTES, OPERAND_SEGMENTS, RESULT_SEGMENTS, OpKind
from mlir_lens.ir.locations import Location
from mlir_lens.ir.tracking import READS, Unknowable, record
from mlir_lens.ir.types import UNKNOWN

_log = logging.getLogger(__name__)

_Attr = TypeVar("_Attr", bound=Attribute)
_Type = TypeVar("_Type", bound=Type)
_ORDER_GAP = 1 << 24


def _read(op: Operation | None) -> Operation | None:
    if op is not None and (log := READS.log) is not None:
        log.append(op)
        if op.is_opaque:
            raise Unknowable
    return op


class Value:
    __slots__ = ("_owner", "_users", "index", "name", "type")

    def __init__(self, type: Type, name: str = "", owner: Operation | Block | None = None, index: int = 0) -> None:
        self.type = type
        self.name = name
        """As the source spells a use of it: `%sum`, `%pair#1`. Empty where it has none."""
        self.index = index
        self._owner = owner
        self._users: list[Operation] = []

    @property
    def owner(self) -> Operation | Block:
        record(self.defined)
        owner = self.defined._owner
        if owner is None:
            raise Unknowable
        if isinstance(owner, Operation):
            _read(owner)
        return owner

    @property
    def defining_op(self) -> Operation | None:
        """None for a block argument."""
        if self.defined._owner is None and READS.log is None:
            return None
        return owner if isinstance(owner := self.owner, Operation) else None

    @property
    def block(self) -> Block | None:
        return owner.block if isinstance(owner := self.owner, Operation) else owner

    @property
    def users(self) -> list[Operation]:
        """One entry for each use, in no set order."""
        record((self.defined, "users"))
        for user in self._users:
            _read(user)
        return list(self._users)

    @property
    def defined(self) -> Value:
        """The value as its definition gives it, where this one only stands in for that."""
        return self

    def typed(self, expected: type[_Type]) -> _Type:
        """The type, where a constraint already ensures its class."""
        if not isinstance(self.type, expected):
            raise Unknowable
        return self.type

    def replace_uses(self, replacement: Value) -> None:
        for user in dict.fromkeys(self._users):
            user.set_operands(
                [replacement if operand.defined is self.defined else operand for operand in user.operands]
            )

    def __repr__(self) -> str:
        return f"<{self.name or 'value'}: {self.type}>"


class StandIn(Value):
    """An operand as its user states it, where the definition is missing or gives no such type."""

    __slots__ = ("real",)

    def __init__(self, type: Type, name: str, real: Value | None = None) -> None:
        super().__init__(type, name)
        self.real = real
        if real is not None:
            self._users = real._users

    @property
    def defined(self) -> Value:
        return self.real or self


class Operation:
    __slots__ = (
        "_next",
        "_order",
        "_previous",
        "attributes",
        "block",
        "is_opaque",
        "kind",
        "location",
        "operands",
        "origin",
        "regions",
        "results",
        "successors",
    )

    def __init__(
        self,
        kind: OpKind,
        operands: Sequence[Value] = (),
        result_types: Sequence[Type] = (),
        attributes: Mapping[str, Attribute] = NO_ATTRIBUTES,
        regions: Sequence[Region] = (),
        successors: Sequence[Block] = (),
    ) -> None:
        self.kind = kind
        self.operands: tuple[Value, ...] = ()
        self.results: tuple[Value, ...] = (
            (Value(result_types[0], "", self),)
            if len(result_types) == 1
            else tuple([Value(type, "", self, index) for index, type in enumerate(result_types)])
        )
        self.attributes = attributes
        """Inherent and discardable ones alike. Ops share these mappings: change one by `set_attribute`."""
        self.regions: tuple[Region, ...] = ()
        self.successors = tuple(successors) if successors else ()
        self.location: Location | None = None
        self.origin: object = None
        """The syntax this op was read from, or that of the op it was lowered from."""
        self.is_opaque = False
        """Its text is broken or in a syntax we do not know: only its name, values and regions are known."""
        self.block: Block | None = None
        self._previous: Operation | None = None
        self._next: Operation | None = None
        self._order = 0
        if operands:
            self.set_operands(operands)
        if regions:
            self.regions = tuple(regions)
            for region in regions:
                region._parent = self

    @property
    def name(self) -> str:
        return self.kind.name

    def has_trait(self, trait: str) -> bool:
        return trait in self.kind.traits

    def __repr__(self) -> str:
        return f"<{self.name}>"

    # Named parts

    def _segments(self, attribute: str) -> Sequence[int] | None:
        sizes = self.attributes.get(attribute)
        return sizes.values if isinstance(sizes, DenseArrayAttr) and attribute in self.kind.inherent else None

    def operand_group(self, name: str) -> tuple[Value, ...]:
        return self.operands[self.kind.operands.range_of(name, len(self.operands), self._segments(OPERAND_SEGMENTS))]

    def operand(self, name: str) -> Value:
        return self.operand_group(name)[0]

    def optional_operand(self, name: str) -> Value | None:
        return next(iter(self.operand_group(name)), None)

    def nested_operands(self, name: str, sizes_attribute: str) -> list[tuple[Value, ...]]:
        values = iter(self.operand_group(name))
        return [tuple(next(values) for _ in range(size)) for size in self.integers(sizes_attribute)]

    def result_group(self, name: str) -> tuple[Value, ...]:
        return self.results[self.kind.results.range_of(name, len(self.results), self._segments(RESULT_SEGMENTS))]

    @property
    def result(self) -> Value:
        return self.results[0]

    @property
    def operand_types(self) -> tuple[Type, ...]:
        return tuple([operand.type for operand in self.operands])

    @property
    def result_types(self) -> tuple[Type, ...]:
        return tuple([result.type for result in self.results])

    def region(self, name: str) -> Region:
        return self.regions[self.kind.regions.range_of(name, len(self.regions))][0]

    def optional_attr(self, name: str, expected: type[_Attr]) -> _Attr | None:
        found = self.attributes.get(name)
        return found if isinstance(found, expected) else None

    def attr(self, name: str, expected: type[_Attr]) -> _Attr:
        """An attribute that the op's constraints ensure. To ask for one that it cannot have is a fault of ours."""
        if not isinstance(found := self.attributes.get(name), expected):
            is_declared = name in self.kind.inherent or name == "sym_name"
            if found is None and not is_declared and self.kind.is_registered and self.kind.hook_name:
                _log.error("'%s' was asked for '%s', which is not among its attributes", self.name, name)
            raise Unknowable
        return found

    def integer(self, name: str) -> int:
        return self.attr(name, IntegerAttr).value

    def integers(self, name: str) -> tuple[int, ...]:
        return self.attr(name, DenseArrayAttr).values

    def string(self, name: str) -> str:
        return self.attr(name, StringAttr).value

    def type_attr(self, name: str, expected: type[_Type]) -> _Type:
        if not isinstance(found := self.attr(name, TypeAttr).value, expected):
            raise Unknowable
        return found

    def enum(self, name: str) -> str | None:
        """The keyword of an enum attribute, however it is stored; None where it is absent."""
        found = self.attributes.get(name)
        return None if found is None else self.kind.enum_case(name, found)

    @property
    def symbol_name(self) -> str | None:
        name = self.attributes.get("sym_name")
        return name.value if isinstance(name, StringAttr) else None

    # Surroundings

    @property
    def _parent(self) -> Operation | None:
        return self.block.region._parent if self.block and self.block.region else None

    @property
    def parent(self) -> Operation | None:
        return _read(self._parent)

    def ancestors(self) -> Iterator[Operation]:
        op = self.parent
        while op is not None:
            yield op
            op = op.parent

    def enclosing(self, *names_or_traits: str) -> Operation | None:
        """The nearest ancestor with one of these names or traits."""
        for op in self.ancestors():
            if op.kind.name in names_or_traits or not op.kind.traits.isdisjoint(names_or_traits):
                return op
        return None

    @property
    def next(self) -> Operation | None:
        record(self.block)
        return _read(self._next)

    @property
    def previous(self) -> Operation | None:
        record(self.block)
        return _read(self._previous)

    def is_before(self, sibling: Operation) -> bool:
        return self._order < sibling._order

    def children(self) -> Iterator[Operation]:
        """The ops directly in its regions."""
        return (op for region in self.regions for block in region.blocks for op in block.ops)

    def walk(self) -> Iterator[Operation]:
        """This op, then everything inside it, in text order. The op in hand may be erased meanwhile."""
        pending: list[Iterator[Operation]] = [iter((self,))]  # recursion would need a higher limit than Python's own
        while pending:
            for op in pending[-1]:
                yield op
                if op.regions:
                    pending.append(each for region in op.regions for block in list(region.blocks) for each in block.ops)
                    break
            else:
                pending.pop()

    # Changes

    def set_operands(self, operands: Iterable[Value]) -> None:
        old, self.operands = self.operands, tuple(operands)
        if not old:
            for operand in self.operands:
                operand._users.append(self)
            return
        for before, after in zip_longest(old, self.operands):
            if before is not after:
                if before is not None and before._users:
                    before._users.remove(self)
                if after is not None:
                    after._users.append(self)

    def set_attribute(self, name: str, value: Attribute | None) -> None:
        """None removes it."""
        region = self.block.region if self.block and name == "sym_name" else None
        if region:
            region._forget_symbol(self)
        others = {key: old for key, old in self.attributes.items() if key != name}
        self.attributes = others if value is None else {**others, name: value}
        if region:
            region._learn_symbol(self)

    def detach(self) -> None:
        if (block := self.block) is None:
            return
        if self._previous:
            self._previous._next = self._next
        else:
            block._first = self._next
        if self._next:
            self._next._previous = self._previous
        else:
            block._last = self._previous
        if block.region:
            block.region._forget_symbol(self)
        self.block = self._previous = self._next = None

    def erase(self) -> None:
        self.detach()
        for op in self.walk():
            op.set_operands(())


class Block:
    __slots__ = ("_arguments", "_first", "_last", "name", "origin", "region")

    def __init__(self, argument_types: Iterable[Type] = (), name: str = "") -> None:
        self.name = name
        """With its caret. Empty where it has none."""
        self.origin: object = None
        self.region: Region | None = None
        self._arguments = tuple([Value(type, "", self, index) for index, type in enumerate(argument_types)])
        self._first: Operation | None = None
        self._last: Operation | None = None

    @property
    def arguments(self) -> tuple[Value, ...]:
        record((self, "arguments"))
        if READS.log is not None and any(argument.type is UNKNOWN for argument in self._arguments):
            raise Unknowable
        return self._arguments

    @property
    def argument_types(self) -> tuple[Type, ...]:
        return tuple(argument.type for argument in self.arguments)

    def set_arguments(self, arguments: Iterable[Value]) -> None:
        self._arguments = tuple(arguments)
        for index, argument in enumerate(self._arguments):
            argument._owner, argument.index = self, index

    def add_argument(self, type: Type, name: str = "") -> Value:
        self.set_arguments([*self._arguments, Value(type, name)])
        return self._arguments[-1]

    @property
    def first(self) -> Operation | None:
        record(self)
        return _read(self._first)

    @property
    def last(self) -> Operation | None:
        record(self)
        return _read(self._last)

    @property
    def terminator(self) -> Operation:
        """The last op. A rule that asks for it in a block without one has no verdict: that is another error."""
        last = self.last
        if last is None or (last.kind.is_registered and "IsTerminator" not in last.kind.traits):
            raise Unknowable
        return last

    @property
    def ops(self) -> list[Operation]:
        record(self)
        record((self, "ops"))  # nothing changes this key: it tells that more was read than the block's ends
        ops = list(self._linked())
        if READS.log is not None and any(op.is_opaque for op in ops):
            raise Unknowable
        return ops

    def _linked(self) -> Iterator[Operation]:
        op = self._first
        while op is not None:
            yield op
            op = op._next

    @property
    def parent(self) -> Operation | None:
        return self.region.parent if self.region else None

    def insert(self, op: Operation, before: Operation | None = None) -> None:
        """At the end, where `before` is None. An op that is in a block already is moved."""
        if op.block:
            op.detach()
        previous = before._previous if before else self._last
        op.block, op._previous, op._next = self, previous, before
        if previous:
            previous._next = op
        else:
            self._first = op
        if before is None:
            self._last = op
            op._order = previous._order + _ORDER_GAP if previous else 0
        else:
            before._previous = op
            # Runs are inserted front to back, so most of the gap is left behind the new op.
            step = (before._order - previous._order) // 16 if previous else 1
            op._order = previous._order + step if previous else before._order - _ORDER_GAP
            if not step:
                self._spread_from(op)
        if "sym_name" in op.attributes and self.region:
            self.region._learn_symbol(op)

    @staticmethod
    def _spread_from(op: Operation) -> None:
        """Push order keys along, only as far as they collide."""
        current: Operation | None = op
        while current and current._previous and current._order <= current._previous._order:
            current._order = current._previous._order + 64
            current = current._next


class Region:
    __slots__ = ("_blocks", "_dominators", "_parent", "_symbols")

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self._parent: Operation | None = None
        self._blocks: list[Block] = []
        self._symbols: dict[str, list[Operation]] | None = None
        self._dominators: dict[Block, tuple[int, int]] | None = None
        if blocks:
            self.set_blocks(blocks)

    @property
    def parent(self) -> Operation | None:
        return _read(self._parent)

    @property
    def blocks(self) -> Sequence[Block]:
        record(self)
        return self._blocks

    @property
    def entry(self) -> Block:
        if not (blocks := self.blocks):
            raise Unknowable
        return blocks[0]

    def set_blocks(self, blocks: Iterable[Block]) -> None:
        """Blocks that come from another region must be left out of that one's next `set_blocks`."""
        self._blocks = []
        self.insert_blocks(list(blocks))

    def insert_blocks(self, blocks: Sequence[Block], at: int | None = None) -> None:
        """By default at the end."""
        at = len(self._blocks) if at is None else at
        self._blocks[at:at] = blocks
        self._dominators = None
        for block in blocks:
            if block.region is not self:
                former, block.region = block.region, self
                for op in [op for op in block._linked() if "sym_name" in op.attributes]:
                    if former:
                        former._forget_symbol(op)
                    self._learn_symbol(op)

    def walk(self) -> Iterator[Operation]:
        for block in list(self.blocks):
            for op in block.ops:
                yield from op.walk()

    def symbols_named(self, name: str) -> Sequence[Operation]:
        """Every op directly in this region that has this `sym_name`, opaque ones too."""
        record((self, name))
        return self._symbols.get(name, ()) if self._symbols else ()

    def _learn_symbol(self, op: Operation) -> None:
        if (name := op.symbol_name) is not None:
            if self._symbols is None:
                self._symbols = {}
            self._symbols.setdefault(name, []).append(op)

    def _forget_symbol(self, op: Operation) -> None:
        if self._symbols and (name := op.symbol_name) is not None:
            self._symbols[name].remove(op)
            if not self._symbols[name]:
                del self._symbols[name]
