"""The changes that one pattern makes, each with the way back."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from mlir_lens.ir import UNKNOWN, Attribute, Block, Operation, Region, StandIn, Value, dominance
from mlir_lens.passes.rewriter import is_named


class Journal:
    def __init__(self) -> None:
        self.made: list[Operation] = []
        self.changed: dict[Operation, None] = {}
        """Those that have other operands or attributes by the pattern's own wish, or another place."""
        self.users: dict[Operation, None] = {}
        """Of the values that have been replaced."""
        self.erased: dict[Operation, None] = {}
        """With all that was in them."""
        self.released: list[Value] = []
        """What the erased and changed ops had used."""
        self.blocks: dict[Block, None] = {}
        """Those whose end may have changed."""
        self.regions: list[Region] = []
        """New ones."""
        self.is_closed = False
        """Its pattern has returned, so nothing would check or undo a further change."""
        self._followers: dict[Operation, Operation | None] = {}
        self._undoings: list[Callable[[], object]] = []

    def __bool__(self) -> bool:
        return bool(self._undoings)

    @property
    def only_adds(self) -> bool:
        return len(self._undoings) == len(self.made)

    def survivors(self) -> Iterator[Operation]:
        """The ops that it has made or touched, and that are still there."""
        return (op for op in dict.fromkeys((*self.made, *self.changed, *self.users)) if op not in self.erased)

    def undo(self) -> None:
        while self._undoings:
            self._undoings.pop()()
        self.refresh_dominance()

    def refresh_dominance(self) -> None:
        """Only where branches lead elsewhere now, since working it out again costs the whole region."""
        new, old = ([op.successors for op in ops if op.successors] for ops in (self.made, self.erased))
        for block in self.blocks if new != old else ():
            if block.region:
                dominance.control_flow_changed(block.region)

    def _put(self, op: Operation, block: Block, before: Operation | None) -> None:
        """An op that has been erased still marks its place."""
        while before in self._followers:
            before = self._followers[before]
        block = (before and before.block) or block
        block.insert(op, before)
        if before is None:
            self.blocks[block] = None

    def insert(self, op: Operation, block: Block, before: Operation | None) -> None:
        self._put(op, block, before)
        self.made.append(op)
        self._undoings.append(partial(_take_back, op))

    def _note_place(self, op: Operation) -> None:
        assert op.block
        self._undoings.append(partial(op.block.insert, op, op.raw_next))
        if op.raw_next is None:
            self.blocks[op.block] = None

    def move(self, op: Operation, block: Block, before: Operation | None) -> None:
        self._note_place(op)
        self._put(op, block, before)
        self.changed[op] = None

    def erase(self, op: Operation) -> None:
        self._note_place(op)
        self._followers[op] = op.raw_next
        op.detach()
        for inner in op.walk():
            self.erased[inner] = None
            self._set_operands(inner, ())

    def take_blocks(self, source: Region) -> Region:
        blocks = list(source.blocks)
        self._undoings.append(partial(source.set_blocks, blocks))
        if owner := source.raw_parent:
            self.changed[owner] = None
        taker = Region(blocks)
        source.set_blocks(())
        return taker

    def _set_operands(self, op: Operation, operands: Iterable[Value]) -> None:
        self._undoings.append(partial(op.set_operands, op.operands))
        self.released += op.operands
        op.set_operands(operands)

    def change(self, op: Operation, operands: Iterable[Value], attributes: Mapping[str, Attribute]) -> None:
        self._set_operands(op, operands)
        self._undoings.append(partial(_set_attributes, op, op.attributes))
        _set_attributes(op, attributes)
        self.changed[op] = None

    def replace_uses(self, old: Value, new: Value) -> None:
        if old.name and not is_named(new):
            self._undoings.append(partial(setattr, new, "name", new.name))
            new.name = old.name
        for user in dict.fromkeys(old.raw_users):
            self._set_operands(user, [_for_use(new, each) if each.defined is old else each for each in user.operands])
            self.users[user] = None


def _take_back(op: Operation) -> None:
    """Unlike erasing, it spares the ops inside, which may be on their way back to another op."""
    op.detach()
    op.set_operands(())


def _set_attributes(op: Operation, attributes: Mapping[str, Attribute]) -> None:
    op.set_attribute("sym_name", attributes.get("sym_name"))  # its symbol table must follow
    op.attributes = attributes


def _for_use(new: Value, use: Value) -> Value:
    """A user keeps the type that it states for the result of an op whose syntax is not known."""
    return StandIn(use.type, new.name, new.defined) if new.type is UNKNOWN and use.type is not UNKNOWN else new
