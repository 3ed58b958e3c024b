"""Operations, values, blocks and regions.

An accessor that leads away from the op in hand records the read (see `tracking`). The links called `raw_*`
record nothing, and give opaque ops too: they are for code that no edit need run again, or that keeps its own record.
Only this module and a document's linker may change them.
"""

from __future__ import annotations

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Final, TypeVar

from mlir_lens.ir.attributes import ArrayAttr, DenseArrayAttr, IntegerAttr, StringAttr, TypeAttr
from mlir_lens.ir.interning import Attribute, Type
from mlir_lens.ir.kinds import NO_ATTRIBUTES, OPERAND_SEGMENTS, RESULT_SEGMENTS, OpKind
from mlir_lens.ir.locations import Location
from mlir_lens.ir.tracking import ONLOOKERS, READS, Unknowable, record, require_no_onlooker
from mlir_lens.ir.types import UNKNOWN

_log = logging.getLogger(__name__)

_Attr = TypeVar("_Attr", bound=Attribute)
_Type = TypeVar("_Type", bound=Type)
_ORDER_GAP: Final = 1 << 24


def _read(op: Operation | None) -> Operation | None:
    if op is not None and (log := READS.log) is not None:
        log.append(op)
        if op.is_opaque:
            raise Unknowable
    return op


class Value:
    __slots__ = ("index", "name", "raw_owner", "raw_users", "type")

    def __init__(self, type: Type, name: str = "", owner: Operation | Block | None = None, index: int = 0) -> None:
        self.type = type
        self.name = name
        """As the source spells a use of it: `%sum`, `%pair#1`. Empty where it has none."""
        self.index = index
        self.raw_owner = owner
        self.raw_users: list[Operation] = []

    @property
    def owner(self) -> Operation | Block:
        record(self.defined)
        owner = self.defined.raw_owner
        if owner is None:
            raise Unknowable
        if isinstance(owner, Operation):
            _read(owner)
        return owner

    @property
    def defining_op(self) -> Operation | None:
        """None for a block argument."""
        if self.defined.raw_owner is None and READS.log is None:
            return None
        return owner if isinstance(owner := self.owner, Operation) else None

    @property
    def block(self) -> Block | None:
        return owner.block if isinstance(owner := self.owner, Operation) else owner

    @property
    def users(self) -> list[Operation]:
        """One entry for each use, in no set order."""
        record((self.defined, "users"))
        for user in self.raw_users:
            _read(user)
        return list(self.raw_users)

    @property
    def is_used(self) -> bool:
        """Like `raw_users`, it records no read."""
        return bool(self.raw_users)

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
        for user in dict.fromkeys(self.raw_users):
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
            self.raw_users = real.raw_users

    @property
    def defined(self) -> Value:
        return self.real or self


class Operation:
    __slots__ = (
        "attributes",
        "block",
        "is_opaque",
        "kind",
        "location",
        "operands",
        "order",
        "origin",
        "raw_next",
        "raw_previous",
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
        self.raw_previous: Operation | None = None
        self.raw_next: Operation | None = None
        self.order = 0
        """Grows along its block."""
        if operands:
            self.set_operands(operands)
        if regions:
            self.set_regions(regions)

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
        """A dense array's, or those of `[1, 2]`, which is how older releases hold some."""
        if isinstance(listed := self.attributes.get(name), ArrayAttr):
            return tuple(item.value for item in listed if isinstance(item, IntegerAttr))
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
    def raw_parent(self) -> Operation | None:
        return self.block.region.raw_parent if self.block and self.block.region else None

    @property
    def parent(self) -> Operation | None:
        return _read(self.raw_parent)

    def ancestors(self) -> Iterator[Operation]:
        op = self.parent
        while op is not None:
            yield op
            op = op.parent

    def enclosing(self, *names_or_traits: str) -> Operation | None:
        """The nearest ancestor with one of these names or traits.

        Of the known ops on the way it records nothing, since a change of an op's kind has all inside it verified.
        """
        op = self
        while (block := op.block) and (region := block.region) and (outer := region.raw_parent):
            op, kind = outer, outer.kind
            if kind.name in names_or_traits or not kind.traits.isdisjoint(names_or_traits):
                return _read(op)
            if not kind.is_registered:
                _read(op)
        record(op)
        return None

    @property
    def next(self) -> Operation | None:
        record(self.block)
        return _read(self.raw_next)

    @property
    def previous(self) -> Operation | None:
        record(self.block)
        return _read(self.raw_previous)

    def is_before(self, sibling: Operation) -> bool:
        return self.order < sibling.order

    def children(self) -> Iterator[Operation]:
        """The ops directly in its regions."""
        for region in self.regions:
            for block in list(region.blocks):
                yield from block.ops

    def walk(self) -> Iterator[Operation]:
        """This op, then everything inside it, in text order. The op in hand may be erased meanwhile."""
        pending: list[Iterator[Operation]] = [iter((self,))]  # recursion would need a higher limit than Python's own
        while pending:
            for op in pending[-1]:
                yield op
                if op.regions:
                    pending.append(op.children())
                    break
            else:
                pending.pop()

    # Changes

    def set_operands(self, operands: Iterable[Value]) -> None:
        if ONLOOKERS and self.operands:
            require_no_onlooker()
        old, self.operands = self.operands, tuple(operands)
        if not old:
            for operand in self.operands:
                operand.raw_users.append(self)
            return
        for before, after in zip_longest(old, self.operands):
            if before is not after:
                if before is not None and before.raw_users:
                    before.raw_users.remove(self)
                if after is not None:
                    after.raw_users.append(self)

    def set_results(self, results: Iterable[Value]) -> None:
        self.results = tuple(results)
        for index, result in enumerate(self.results):
            result.raw_owner, result.index = self, index

    def set_regions(self, regions: Iterable[Region]) -> None:
        self.regions = tuple(regions)
        for region in self.regions:
            region.raw_parent = self

    def set_attribute(self, name: str, value: Attribute | None) -> None:
        """None removes it."""
        if ONLOOKERS:
            require_no_onlooker()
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
        if ONLOOKERS:
            require_no_onlooker()
        if self.raw_previous:
            self.raw_previous.raw_next = self.raw_next
        else:
            block.raw_first = self.raw_next
        if self.raw_next:
            self.raw_next.raw_previous = self.raw_previous
        else:
            block.raw_last = self.raw_previous
        if block.region:
            block.region._forget_symbol(self)
        self.block = self.raw_previous = self.raw_next = None

    def erase(self) -> None:
        self.detach()
        for op in self.walk():
            op.set_operands(())


class Block:
    __slots__ = ("name", "origin", "raw_arguments", "raw_first", "raw_last", "region")

    def __init__(self, argument_types: Iterable[Type] = (), name: str = "") -> None:
        self.name = name
        """With its caret. Empty where it has none."""
        self.origin: object = None
        self.region: Region | None = None
        self.raw_arguments = tuple([Value(type, "", self, index) for index, type in enumerate(argument_types)])
        self.raw_first: Operation | None = None
        self.raw_last: Operation | None = None

    @property
    def arguments(self) -> tuple[Value, ...]:
        record((self, "arguments"))
        if READS.log is not None and any(argument.type is UNKNOWN for argument in self.raw_arguments):
            raise Unknowable
        return self.raw_arguments

    @property
    def argument_types(self) -> tuple[Type, ...]:
        return tuple(argument.type for argument in self.arguments)

    def set_arguments(self, arguments: Iterable[Value]) -> None:
        self.raw_arguments = tuple(arguments)
        for index, argument in enumerate(self.raw_arguments):
            argument.raw_owner, argument.index = self, index

    def add_argument(self, type: Type, name: str = "") -> Value:
        self.set_arguments([*self.raw_arguments, Value(type, name)])
        return self.raw_arguments[-1]

    @property
    def first(self) -> Operation | None:
        record(self)
        return _read(self.raw_first)

    @property
    def last(self) -> Operation | None:
        record(self)
        return _read(self.raw_last)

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
        ops = list(self.raw_ops())
        if READS.log is not None and any(op.is_opaque for op in ops):
            raise Unknowable
        return ops

    def raw_ops(self) -> Iterator[Operation]:
        op = self.raw_first
        while op is not None:
            yield op
            op = op.raw_next

    @property
    def parent(self) -> Operation | None:
        return self.region.parent if self.region else None

    def insert(self, op: Operation, before: Operation | None = None) -> None:
        """At the end, where `before` is None. An op that is in a block already is moved."""
        if op.block:
            op.detach()
        previous = before.raw_previous if before else self.raw_last
        op.block, op.raw_previous, op.raw_next = self, previous, before
        if previous:
            previous.raw_next = op
        else:
            self.raw_first = op
        if before is None:
            self.raw_last = op
            op.order = previous.order + _ORDER_GAP if previous else 0
        else:
            before.raw_previous = op
            # Runs are inserted front to back, so most of the gap is left behind the new op.
            step = (before.order - previous.order) // 16 if previous else 1
            op.order = previous.order + step if previous else before.order - _ORDER_GAP
            if not step:
                self._spread_from(op)
        if "sym_name" in op.attributes and self.region:
            self.region._learn_symbol(op)

    @staticmethod
    def _spread_from(op: Operation) -> None:
        """Push order keys along, only as far as they collide."""
        current: Operation | None = op
        while current and current.raw_previous and current.order <= current.raw_previous.order:
            current.order = current.raw_previous.order + 64
            current = current.raw_next


class Region:
    __slots__ = ("_dominators", "_symbols", "raw_blocks", "raw_parent")

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.raw_parent: Operation | None = None
        self.raw_blocks: list[Block] = []
        self._symbols: dict[str, list[Operation]] | None = None
        self._dominators: dict[Block, tuple[int, int]] | None = None
        if blocks:
            self.set_blocks(blocks)

    @property
    def parent(self) -> Operation | None:
        return _read(self.raw_parent)

    @property
    def blocks(self) -> Sequence[Block]:
        record(self)
        return self.raw_blocks

    @property
    def entry(self) -> Block:
        if not (blocks := self.blocks):
            raise Unknowable
        return blocks[0]

    def set_blocks(self, blocks: Iterable[Block]) -> None:
        """Blocks that come from another region must be left out of that one's next `set_blocks`."""
        self.raw_blocks = []
        self.insert_blocks(list(blocks))

    def insert_blocks(self, blocks: Sequence[Block], at: int | None = None) -> None:
        """By default at the end."""
        at = len(self.raw_blocks) if at is None else at
        self.raw_blocks[at:at] = blocks
        self._dominators = None
        for block in blocks:
            if block.region is not self:
                former, block.region = block.region, self
                for op in [op for op in block.raw_ops() if "sym_name" in op.attributes]:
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

    @property
    def raw_symbol_names(self) -> Collection[str]:
        return self._symbols or ()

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
