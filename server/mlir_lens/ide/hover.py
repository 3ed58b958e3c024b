"""Hover, as Markdown."""

import textwrap
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.docs import docs_of
from mlir_lens.document import Chunk, Document
from mlir_lens.document.scopes import Guess, definition_site
from mlir_lens.ide.describe_types import describe_type
from mlir_lens.ide.entities import Entity, Symbol, occurrence_at, own_spans
from mlir_lens.ide.markdown import code, code_block, paragraphs
from mlir_lens.ir import Block, Operation, Value
from mlir_lens.syntax.marking import marks_in
from mlir_lens.syntax.tree import AliasItem, Item, OpItem
from mlir_lens.text.edits import Span


class Hover(NamedTuple):
    span: Span
    markdown: str


def hover(document: Document, offset: int) -> Hover | None:
    if found := occurrence_at(document, offset):
        chunk, occurrence = found
        return Hover(occurrence.span.shifted(chunk.start), _entity(chunk, occurrence.entity))
    chunk = document.chunk_at(offset)
    offset -= chunk.start
    if (item := chunk.source.root.item_at(offset)) is None:
        return None
    if isinstance(item, OpItem) and item.form.name_length and item.name_span.touches(offset):
        return Hover(item.name_span.shifted(chunk.start), describe_op(item.op))
    for span, value, _ in marks_in(chunk.source, item):
        if isinstance(value, ir.Type) and span.start <= offset < span.end:
            return Hover(span.shifted(chunk.start), paragraphs(code_block(str(value)), describe_type(value)))
    return None


def describe_op(op: Operation) -> str:
    title = f"**{code(op.name.removeprefix('.'))}**"
    if (docs := docs_of(op.name)) is None or not op.kind.is_registered:
        return paragraphs(title, None if op.kind.is_registered else "The definition of this op is not known.")
    rules = "".join(f"\n- {rule}" for rule in docs.rules)
    lowerings = "".join(f"\n- {target}: {result}" for target, result in docs.lowers_to.items())
    return paragraphs(
        f"{title}: {docs.summary}",
        docs.details,
        rules and f"**Rules**{rules}",
        lowerings and f"**Lowers to**{lowerings}",
        docs.example and f"**Example**\n{code_block(docs.example)}",
    )


def _header(chunk: Chunk, item: Item) -> str:
    """Its own text up to its first region."""
    span = next(own_spans(item))
    margin = chunk.text[chunk.text.rfind("\n", 0, span.start) + 1 : span.start]
    text = margin * margin.isspace() + chunk.text[span.start : min(span.end, span.start + 4_000)]
    return code_block(textwrap.dedent(text.replace("\r", "")).removesuffix("{" if item.bodies else ""))


def _entity(chunk: Chunk, entity: Entity) -> str:
    if isinstance(entity, Value):
        return _value(chunk, entity)
    if isinstance(entity, AliasItem):
        meaning = describe_type(entity.value) if isinstance(entity.value, ir.Type) else None
        return paragraphs(_header(chunk, entity), meaning)
    origin = entity.op.origin if isinstance(entity, Symbol) else entity.origin
    assert isinstance(origin, Item)
    return _header(chunk, origin)


def _value(chunk: Chunk, value: Value) -> str:
    stated = (operand.type for user in value._users for operand in user.operands if operand.defined is value)
    type = next(
        (each for each in (value.type, *(stated if value.type is ir.UNKNOWN else ())) if each is not ir.UNKNOWN), None
    )
    site, owner = definition_site(value), value._owner
    if isinstance(owner, Operation):
        role = f"Result {f'{value.index} ' * (len(owner.results) > 1)}of"
    elif isinstance(owner, Block):
        role = f"Argument {value.index} of"
    else:
        role = "Named by" if isinstance(value, Guess) else ""
    return paragraphs(
        code_block(f"{value.name} : {type}" if type else value.name), role, site and _header(chunk, site[0])
    )
