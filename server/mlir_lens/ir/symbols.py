"""Looking symbols up."""

from collections.abc import Iterable, Iterator

from mlir_lens.ir.attributes import SymbolRefAttr
from mlir_lens.ir.core import Operation
from mlir_lens.ir.elements import ElementsAttr
from mlir_lens.ir.interning import Interned
from mlir_lens.ir.tracking import READS, Unknowable, record


def first_in_text(ops: Iterable[Operation]) -> Operation | None:
    """Of ops in one region."""

    def place(op: Operation) -> tuple[int, int]:
        assert op.block and op.block.region
        return op.block.region.blocks.index(op.block), op.order

    return min(ops, key=place, default=None)


def lookup_in(table: Operation, name: str) -> Operation | None:
    """The symbol of that name directly inside `table`."""
    if not table.regions:
        return None
    found = table.regions[0].symbols_named(name)
    if READS.log is not None:
        for op in found:
            record(op)
            if op.is_opaque:
                raise Unknowable
    return found[0] if len(found) == 1 else first_in_text(found)


def nearest_table(op: Operation) -> Operation | None:
    """The symbol table around `op`."""
    for ancestor in op.ancestors():
        if ancestor.has_trait("SymbolTable"):
            return ancestor
        if not ancestor.kind.is_registered and READS.log is not None:
            raise Unknowable  # it may be a table itself
    return None


def resolve_in(table: Operation, reference: SymbolRefAttr) -> Operation | None:
    found: Operation | None = table
    for name in reference.path:
        if found is None or (found.kind.is_registered and not found.has_trait("SymbolTable")):
            return None
        found = lookup_in(found, name)
    return found


def resolve(user: Operation, reference: SymbolRefAttr) -> Operation | None:
    """What a reference in one of `user`'s attributes names."""
    table = nearest_table(user)
    return resolve_in(table, reference) if table else None


def referred_to(op: Operation) -> Iterator[Operation]:
    """A reference to a nested symbol needs each table on the way too."""
    pending: list[Interned] = list(op.attributes.values())
    seen = set(pending)
    while pending:
        part = pending.pop()
        if isinstance(part, SymbolRefAttr):
            found = nearest_table(op)
            for name in part.path:
                if found := found and lookup_in(found, name):
                    yield found
        elif not isinstance(part, ElementsAttr):
            pending += (inner := set(part.parts()) - seen)
            seen |= inner
