"""Asks the plug-ins for layouts, and finds the types at a place that have one."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from mlir_lens.document import Chunk, Document
from mlir_lens.document.plugins.answering import answers, plugins_about, plugins_for
from mlir_lens.document.plugins.source_view import SourceView
from mlir_lens.ide.entities import occurrence_at
from mlir_lens.ide.hover import type_of_value
from mlir_lens.ide.layouts.layout import Layout
from mlir_lens.ir import DialectAttr, OpaqueAttr, Operation, TensorType, Type, Value
from mlir_lens.ir.hooks import Hook
from mlir_lens.passes.patterns import Refusal
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.tree.items import AliasItem, Item, OpItem
from mlir_lens.syntax.tree.marking import marks_around

_MOST_USES_TRIED = 3

LayoutOf: Hook[Callable[[Type], Layout | None]] = Hook()
"""It gives None for another's type, and raises `Refusal` for one of its own that it cannot lay out."""


class NoLayout(Refusal):
    """No plug-in takes the type for its own."""


def layout_of(type: Type, context: Context) -> Layout:
    """Raises `Refusal`."""
    layouts = (answer(type) for answer in answers(plugins_about(type, context), LayoutOf))
    if (layout := next(filter(None, layouts), None)) is None:
        raise NoLayout("this type has no layout that mlir-lens or a plug-in knows")
    return layout


def _layout_if_any(type: Type | None, context: Context) -> Layout | None:
    with suppress(Refusal):
        return layout_of(type, context) if type else None
    return None


def _is_encoded_otherwise(first: Type, second: Type) -> bool:
    """A cast of the elements keeps the encoding."""
    return not (isinstance(first, TensorType) and isinstance(second, TensorType) and first.encoding is second.encoding)


def _conversion(view: SourceView, op: Operation, context: Context) -> list[Type]:
    """The two types of an op that gives its operand another layout."""
    types = [*filter(None, view.operand_types(op) + view.result_types(op))]
    if (len(op.operands), len(op.results), len(set(types))) != (1, 1, 2):
        return []
    first, second = (_layout_if_any(type, context) for type in types)
    return types if first and second and first.shape == second.shape and _is_encoded_otherwise(*types) else []


def _written_types(chunk: Chunk, item: Item, offset: int) -> Iterator[Type]:
    written = (mark.value for mark in marks_around(chunk.source, item, offset) if mark.span.touches(offset))
    return (each for each in written if isinstance(each, Type))


def _types_using(alias: AliasItem, document: Document, chunk: Chunk) -> Iterator[Type]:
    """A layout needs a shape, so its alias stands for the first type that has it among its own parameters."""
    if isinstance(alias.value, OpaqueAttr | DialectAttr):
        uses = re.finditer(rf", *({re.escape(alias.name)}) *[,>]", chunk.text)
        for use in islice(uses, _MOST_USES_TRIED):
            document.chunk_at(chunk.start + use.start(1))  # it may be unread
            if item := chunk.source.root.item_at(use.start(1)):
                yield from _written_types(chunk, item, use.start(1))


def _candidates(document: Document, chunk: Chunk, item: Item, offset: int) -> Iterator[Type | None]:
    """The value or type there, and then the op's types."""
    own, named = offset - chunk.start, occurrence_at(document, offset)
    entity = named[1].entity if named else None
    if isinstance(entity, Value):
        yield type_of_value(chunk, entity)
    yield from _written_types(chunk, item, own)
    if isinstance(item, AliasItem):
        yield from [item.value] if isinstance(item.value, Type) else _types_using(item, document, chunk)
    elif isinstance(item, OpItem) and not any(body.span.start < own < body.span.end for body in item.bodies):
        view = SourceView(chunk.source)
        yield from view.result_types(item.op) + view.operand_types(item.op)


def types_at(document: Document, offset: int) -> list[Type]:
    """Two anywhere in a conversion, or else the nearest that has a layout. Raises `Refusal` if there is none."""
    chunk = document.chunk_at(offset)
    refusal: Refusal = NoLayout("there is no tensor here with a layout that mlir-lens or a plug-in knows")
    item = chunk.source.root.item_at(offset - chunk.start)
    if item is None or not answers(plugins_for(chunk.context, chunk.source.foreign), LayoutOf):
        raise refusal
    if isinstance(item, OpItem) and (pair := _conversion(SourceView(chunk.source), item.op, chunk.context)):
        return pair
    for type in filter(None, _candidates(document, chunk, item, offset)):
        try:
            layout_of(type, chunk.context)
            return [type]
        except Refusal as reason:
            refusal = reason if isinstance(refusal, NoLayout) and not isinstance(reason, NoLayout) else refusal
    raise refusal
