"""The IR as an analysis may see it: only its valid ops, and with a record of what was looked at."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import chain

from mlir_lens import ir
from mlir_lens.analysis.control_flow import ControlFlow
from mlir_lens.interfaces.kernels import Call, launches_its_body
from mlir_lens.ir import Block, Operation, Region, Value, symbols

_UNIT_TRAITS = frozenset({"FunctionOpInterface", "SymbolTable"})

Test = Callable[[Operation], bool]
Searches = dict[tuple[Operation, Test], list[Operation]]


@cache
def _is_named(names: frozenset[str]) -> Test:
    return lambda op: op.kind.name in names


def is_function(op: Operation) -> bool:
    return op.has_trait("FunctionOpInterface")


def is_home(op: Operation) -> bool:
    return is_function(op) or launches_its_body(op)


def is_unit(op: Operation) -> bool:
    """A function or a module: what is analysed at a time, without the units inside it."""
    return not _UNIT_TRAITS.isdisjoint(op.kind.traits)


def unit_of(op: Operation) -> Operation:
    while not is_unit(op) and (parent := op.raw_parent):
        op = parent
    return op


def owner_of(block: Block) -> Operation | None:
    return block.region.raw_parent if block.region else None


def ops_in(owner: Operation) -> Iterator[Operation]:
    """In text order, at any depth, without what is inside a unit."""
    pending = [_children(owner)]  # with recursion, each op would pass through all the levels above it
    while pending:
        for op in pending[-1]:
            yield op
            if op.regions and not is_unit(op):
                pending.append(_children(op))
                break
        else:
            pending.pop()


def _children(owner: Operation) -> Iterator[Operation]:
    return chain.from_iterable(block.raw_ops() for region in owner.regions for block in region.blocks)


def place_in_text(op: Operation) -> list[tuple[int, int, int]]:
    """A key to sort by."""
    place = []
    while op.block and (region := op.block.region) and region.raw_parent:
        place.append((region.raw_parent.regions.index(region), region.blocks.index(op.block), op.order))
        op = region.raw_parent
    return place[::-1]


class Program:
    """It lasts until the next edit."""

    def __init__(
        self,
        is_valid: Callable[[Operation], bool] = lambda op: not op.is_opaque,
        searches: Searches | None = None,
        *,
        is_thorough: bool = False,
    ) -> None:
        """Programs of one version of the text may share `searches`."""
        self.is_valid = is_valid
        self.is_thorough = is_thorough
        """No editor waits for the answers, so they may take as long as they need."""
        self._searches = {} if searches is None else searches
        self.reads: set[Hashable] = set()
        """The units that were looked into, and each symbol that was looked up: its op, and its region and name."""
        self._homes: dict[Block, Operation | None] = {}
        self._flows: dict[Region, ControlFlow] = {}

    def home(self, block: Block | None) -> Operation | None:
        """The function or launch that it belongs to."""
        if block is None:
            return None
        if block not in self._homes:
            owner = owner_of(block)
            if owner:
                self.reads.add(unit_of(owner))
            self._homes[block] = owner if owner is None or is_home(owner) else self.home(owner.block)
        return self._homes[block]

    def block_of(self, value: Value) -> Block | None:
        owner = value.defined.raw_owner
        block = owner.block if isinstance(owner, Operation) else owner
        self.home(block)
        return block

    def definition(self, value: Value) -> Operation | None:
        """The op that has it as a result, if that op is valid."""
        owner = value.defined.raw_owner
        return owner if self.block_of(value) and isinstance(owner, Operation) and self.is_valid(owner) else None

    def entered(self, value: Value) -> Operation | None:
        """The op that has it as an argument of a region, if that op is valid."""
        block = self.block_of(value)
        if block is None or block is not value.defined.raw_owner or not block.region or block is not block.region.entry:
            return None
        return owner if (owner := owner_of(block)) and self.is_valid(owner) else None

    def ops_that(self, owner: Operation, test: Test) -> list[Operation]:
        """The valid ones in a function or launch. They are kept for the next search with the same `test`."""
        self.reads.add(unit_of(owner))
        if (owner, test) not in self._searches:
            self._searches[owner, test] = [op for op in ops_in(owner) if test(op) and self.is_valid(op)]
        return self._searches[owner, test]

    def ops_named(self, owner: Operation, names: frozenset[str]) -> list[Operation]:
        return self.ops_that(owner, _is_named(names))

    def remember(self, owner: Operation, test: Test, ops: list[Operation]) -> None:
        """Spares `ops_that` a walk that the caller has made anyway."""
        self._searches[owner, test] = ops

    def flow(self, region: Region) -> ControlFlow:
        if region not in self._flows:
            self._flows[region] = ControlFlow(region)
        return self._flows[region]

    def symbol(self, user: Operation, attribute: str) -> Operation | None:
        """The valid op that an attribute names."""
        reference, found = user.optional_attr(attribute, ir.SymbolRefAttr), symbols.nearest_table(user)
        for name in reference.path if reference else ():
            if found is None or not found.regions:
                return None
            self.reads.add((found.regions[0], name))
            if found := symbols.lookup_in(found, name):
                self.reads.add(found)
        return found if reference and found and self.is_valid(found) else None

    def called(self, op: Operation) -> Operation | None:
        """The function that it calls or launches by name, if it does."""
        found = self.symbol(op, call.callee) if (call := Call.of(op.kind)) else None
        return found if found and is_function(found) else None

    def callee(self, call: Operation) -> Operation | None:
        """None also where it is only declared."""
        return found if (found := self.called(call)) and found.regions[0].blocks else None
