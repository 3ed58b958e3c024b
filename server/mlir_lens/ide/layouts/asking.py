"""Asks the plug-ins for layouts, and finds the types at a place that have one."""

from collections.abc import Callable
from contextlib import suppress

from mlir_lens.document import Chunk, Document
from mlir_lens.document.plugins.answering import answers, plugins_about
from mlir_lens.document.plugins.source_view import SourceView
from mlir_lens.ide.entities import occurrence_at
from mlir_lens.ide.hover import type_of_value
from mlir_lens.ide.layouts.layout import Layout
from mlir_lens.ir import Operation, TensorType, Type, Value
from mlir_lens.ir.hooks import Hook
from mlir_lens.passes.patterns import Refusal
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.tree.items import AliasItem, OpItem
from mlir_lens.syntax.tree.marking import marks_around

LayoutOf: Hook[Callable[[Type], Layout | None]] = Hook()
"""It gives None for another's type, and raises `Refusal` for one of its own that it cannot lay out."""


def layout_of(type: Type, context: Context) -> Layout:
    """Raises `Refusal`."""
    layouts = (answer(type) for answer in answers(plugins_about(type, context), LayoutOf))
    if (layout := next(filter(None, layouts), None)) is None:
        raise Refusal("this type has no layout that mlir-lens or a plug-in knows")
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


def _named_type(document: Document, chunk: Chunk, offset: int) -> Type | None:
    named = occurrence_at(document, offset)
    entity = named[1].entity if named else None
    if isinstance(entity, Value):
        return type_of_value(chunk, entity)
    return entity.value if isinstance(entity, AliasItem) and isinstance(entity.value, Type) else None


def types_at(document: Document, offset: int) -> list[Type]:
    """Two anywhere in a conversion. Else the first with a layout of: the value or type there, and the op's types."""
    chunk = document.chunk_at(offset)
    if (item := chunk.source.root.item_at(own := offset - chunk.start)) is None:
        return []
    view, op = SourceView(chunk.source), item.op if isinstance(item, OpItem) else None
    if op and (pair := _conversion(view, op, chunk.context)):
        return pair
    written = (mark.value for mark in marks_around(chunk.source, item, own) if mark.span.touches(own))
    candidates = [_named_type(document, chunk, offset), *(each for each in written if isinstance(each, Type))]
    if op and not any(body.span.start < own < body.span.end for body in item.bodies):
        candidates += view.result_types(op) + view.operand_types(op)
    return next(([type] for type in candidates if type and _layout_if_any(type, chunk.context)), [])
