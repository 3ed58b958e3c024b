"""Hover, as Markdown."""

import re
import textwrap
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.catalog.schema import Description
from mlir_lens.document import Chunk, Document
from mlir_lens.document.plugins.source_view import SourceView
from mlir_lens.document.scopes import as_guess, definition_site
from mlir_lens.document.walking import own_length, own_spans
from mlir_lens.ide.describe_attributes import describe_attribute, describe_case
from mlir_lens.ide.describe_ops import describe_op
from mlir_lens.ide.describe_types import describe_type
from mlir_lens.ide.entities import Entity, Symbol, occurrence_at
from mlir_lens.ide.enums import enum_parameters, enum_uses
from mlir_lens.ide.markdown import code, code_block, escaped, paragraphs
from mlir_lens.ide.plugin_help import help_on, help_on_op
from mlir_lens.ide.records import record_of_op, record_of_value, words_of
from mlir_lens.ide.shuffles import draw_shuffle
from mlir_lens.interfaces.structured import Structured
from mlir_lens.interfaces.threads import Barrier
from mlir_lens.ir import Attribute, Block, Operation, Type, Value
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.grammars.cursor import KEYWORD
from mlir_lens.syntax.grammars.trail import AliasRead, Mark
from mlir_lens.syntax.tree.items import AliasItem, Item, OpItem
from mlir_lens.syntax.tree.marking import marks_around, show_with_aliases
from mlir_lens.text.edits import Span

_LONGEST_ITEM = 200_000
"""A longer one is not read again for a hover."""
_LONGEST_WORD = 100
_WORD = re.compile(rf"//.*|[%^#!@]?{KEYWORD.pattern}")


class Hover(NamedTuple):
    span: Span
    markdown: str
    record: Description | None = None
    """The `.td` record of what it is about."""


def hover(document: Document, offset: int) -> Hover | None:
    if named := occurrence_at(document, offset, is_hasty=True):
        chunk, occurrence = named
        return Hover(occurrence.span.shifted(chunk.start), _entity(chunk, occurrence.entity, document.chips))
    chunk = document.chunk_at(offset)
    offset -= chunk.start
    item = chunk.source.root.item_at(offset)
    found = _in_item(document, chunk, item, offset) if item else None
    return found and found._replace(span=found.span.shifted(chunk.start))


def _op(document: Document, chunk: Chunk, item: OpItem) -> str:
    described = describe_op(chunk, item, help_on_op(chunk, item.op))
    title, _, rest = described.partition("\n\n")
    if Structured.of(item.op.kind):
        from mlir_lens.ide.describe_structure import describe_structure  # start-up time counts

        return paragraphs(title, describe_structure(chunk, item), rest)
    if not Barrier.of(item.op.kind):
        return described
    from mlir_lens.ide.describe_barriers import describe_barrier  # start-up time counts

    return paragraphs(title, describe_barrier(document, chunk, item.op), rest)


def _in_item(document: Document, chunk: Chunk, item: Item, offset: int) -> Hover | None:
    if isinstance(item, OpItem) and item.form.name_length and item.name_span.touches(offset):
        record = record_of_op(chunk.context, kind) if isinstance(kind := item.op.kind, OpDefinition) else None
        return Hover(item.name_span, _op(document, chunk, item), record)
    if own_length(item) > _LONGEST_ITEM or not any(span.touches(offset) for span in own_spans(item)):
        return None
    marks = marks_around(chunk.source, item, offset)
    inner = next((mark for mark in marks if mark.value and mark.span.start <= offset < mark.span.end), None)
    origin = max(offset - _LONGEST_WORD, item.start)
    words = _WORD.finditer(chunk.slice(origin, offset + _LONGEST_WORD))
    word = next((word for word in words if word.start() <= offset - origin < word.end()), None)
    if word and (keyword := _keyword(chunk, item, Span(*word.span()).shifted(origin), inner)):
        return keyword
    if inner is None or inner.value is None:
        return None
    record = record_of_value(chunk.context, inner.value)
    meaning = _meaning(chunk, inner.value, is_described=bool(record))
    shown = code_block(show_with_aliases(marks)(inner.value))
    return Hover(inner.span, paragraphs(shown, words_of(record), meaning), record)


def _keyword(chunk: Chunk, item: Item, span: Span, around: Mark | None) -> Hover | None:
    """For a case of an enum, or the name of one of the op's attributes. `around` is the innermost mark there."""
    op = item.op if isinstance(item, OpItem) else None
    word, value = chunk.slice(*span), around and around.value
    may_be_own = op is not None and (value is None or op.is_opaque or value in op.attributes.values())
    uses = [*(enum_uses(op) if op and may_be_own else ()), *enum_parameters(value)]
    if use := next((use for use in uses if word in use.cases and word in use.enum.cases), None):
        drawing = draw_shuffle(op) if op and may_be_own else None
        record = chunk.context.description(use.enum.facts["qualified_name"])
        return Hover(span, paragraphs(describe_case(use, word), words_of(record), drawing), record)
    if op is None or word not in op.attributes or not (value is None or isinstance(value, ir.DictionaryAttr)):
        return None
    kind, title = op.kind, f"**{code(word)}**"
    if isinstance(kind, OpDefinition) and word in kind.attribute_slots:
        summary = escaped(kind.constraints[word].summary.removesuffix("."))
        title += f", an attribute of {code(op.name)}{f': {summary}' if summary else ''}."
    elif kind.is_registered and word not in kind.inherent:
        title += f" is no part of the definition of {code(op.name)}, so a pass may drop it."
    return Hover(span, paragraphs(title, describe_attribute(op.attributes[word])))


def _meaning(chunk: Chunk, value: Type | Attribute, *, is_described: bool = False) -> str:
    added = help_on(value, chunk.context)
    if (added or is_described) and isinstance(value, ir.OpaqueType | ir.OpaqueAttr):
        return added
    return paragraphs(added, describe_type(value) if isinstance(value, Type) else describe_attribute(value))


def _header(chunk: Chunk, item: Item) -> str:
    """Its own text up to its first region."""
    span = next(own_spans(item))
    margin = chunk.slice(chunk.source.pieces.whole_lines(span.start, span.start).start, span.start)
    text = margin * margin.isspace() + chunk.slice(span.start, min(span.end, span.start + 4_000))
    return code_block(textwrap.dedent(text.replace("\r", "")).removesuffix("{" if item.bodies else ""))


def _entity(chunk: Chunk, entity: Entity, chips: ChipChoice) -> str:
    if isinstance(entity, Value):
        if _is_partly_read(chunk, entity):  # what is not yet read may bear on its uniformity
            return _value(chunk, entity)
        from mlir_lens.ide.describe_uniformity import Inquiry  # start-up time counts

        return paragraphs(_value(chunk, entity), Inquiry(chunk, chips).describe(entity))
    if isinstance(entity, AliasItem):
        return _alias(chunk, entity)
    origin = entity.op.origin if isinstance(entity, Symbol) else entity.origin
    assert isinstance(origin, Item)
    return _header(chunk, origin)


def _is_partly_read(chunk: Chunk, value: Value) -> bool:
    """Whether the function around it is."""
    site = definition_site(value) if chunk.source.unread else None
    item = site and (site[0] if isinstance(site[0], OpItem) else site[0].body.owner)
    return bool(item and chunk.unread_of_function(item.op))


def _alias(chunk: Chunk, alias: AliasItem) -> str:
    header = _header(chunk, alias)
    if alias.value is None:
        return header
    is_indirect = any(isinstance(trace, AliasRead) and trace.name != alias.name for trace in alias.traces)
    expansion = f"Stands for\n{code_block(str(alias.value))}" if is_indirect else None
    return paragraphs(header, expansion, _meaning(chunk, alias.value))


def type_of_value(chunk: Chunk, value: Value) -> Type | None:
    """Where its definition does not tell, a use may."""
    view = SourceView(chunk.source)
    uses = (zip(user.operands, view.operand_types(user), strict=True) for user in value.raw_users)
    stated = (type for use in uses for operand, type in use if operand.defined is value)
    return view.type(value) or next(filter(None, stated), None)


def _value(chunk: Chunk, value: Value) -> str:
    type = type_of_value(chunk, value)
    site, owner = definition_site(value), value.raw_owner
    if isinstance(owner, Operation):
        role = f"Result {f'{value.index} ' * (len(owner.results) > 1)}of"
    elif isinstance(owner, Block):
        role = f"Argument {value.index} of"
    else:
        role = "Named by" if as_guess(value) else ""
    return paragraphs(
        code_block(f"{value.name} : {type}" if type else value.name),
        help_on(type, chunk.context) if type else None,
        role,
        site and _header(chunk, site[0]),
    )
