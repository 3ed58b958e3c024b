"""Which function calls or launches which."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mlir_lens.document import Chunk, Document
from mlir_lens.ide.entities import Symbol, global_names, is_function, occurrence_at, occurrences_of
from mlir_lens.ide.outline import Entry, op_entry
from mlir_lens.ir import Operation
from mlir_lens.syntax.tree.items import Item, OpItem
from mlir_lens.text.edits import Span


class Calls(NamedTuple):
    other: Entry
    """The function at the other end."""
    spans: list[Span]
    """Where the caller names the callee."""


def function_at(document: Document, offset: int) -> Entry | None:
    """The one that is named at the offset, or else the one around it."""
    chunk, function = _function_at(document, offset)
    return _entry(chunk, function) if function else None


def incoming_calls(document: Document, offset: int) -> list[Calls]:
    chunk, function = _function_at(document, offset)
    calls = []
    for use in occurrences_of(chunk, Symbol(function)) if function else ():
        item = chunk.source.root.item_at(use.span.start + 1)
        if not use.is_definition and isinstance(item, OpItem) and _may_call(item) and (caller := _holder(item.op)):
            calls.append((caller, use.span))
    return list(_grouped(chunk, calls))


def outgoing_calls(document: Document, offset: int) -> list[Calls]:
    chunk, function = _function_at(document, offset)
    if function is None or not isinstance(function.origin, OpItem):
        return []
    items = (item for body in function.origin.bodies for item in body.walk() if _may_call(item))
    calls = [
        (entity.op, span)
        for item in items
        for span, entity, is_definition in global_names(chunk, item)
        if not is_definition and isinstance(entity, Symbol) and is_function(entity.op)
    ]
    return list(_grouped(chunk, calls))


def _may_call(item: Item) -> bool:
    """An op of an unknown dialect is taken to call any function that it names."""
    if not isinstance(item, OpItem):
        return False
    kind = item.form.kind
    return not kind.is_registered or "CallOpInterface" in kind.traits or "launch" in kind.name


def _holder(op: Operation) -> Operation | None:
    return next(filter(is_function, op.ancestors()), None)


def _function_at(document: Document, offset: int) -> tuple[Chunk, Operation | None]:
    chunk = document.chunk_at(offset)
    chunk.read_all()
    found = occurrence_at(document, offset)
    if found and isinstance(entity := found[1].entity, Symbol) and is_function(entity.op):
        return chunk, entity.op
    item = chunk.source.root.item_at(offset - chunk.start)
    item = item if item is None or isinstance(item, OpItem) else item.body.owner
    if not isinstance(item, OpItem):
        return chunk, None
    return chunk, item.op if is_function(item.op) and item.op.symbol_name is not None else _holder(item.op)


def _entry(chunk: Chunk, function: Operation) -> Entry | None:
    return op_entry(chunk, function.origin, []) if isinstance(function.origin, OpItem) else None


def _grouped(chunk: Chunk, calls: Iterable[tuple[Operation, Span]]) -> Iterator[Calls]:
    spans: defaultdict[Operation, list[Span]] = defaultdict(list)
    for function, span in calls:
        spans[function].append(span.shifted(chunk.start))
    return (Calls(entry, places) for function, places in spans.items() if (entry := _entry(chunk, function)))
