"""What has a name (values, blocks, aliases and symbols): which one is at a place, and where each is named."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mlir_lens.document import Chunk, Document
from mlir_lens.document.scopes import Guess, definition_site, stem
from mlir_lens.ir import Block, Operation, Value, symbols
from mlir_lens.ir.attributes import spell_name
from mlir_lens.syntax.cursor import KEYWORD, STRING_PATTERN, SUFFIX, Cursor, ParseError
from mlir_lens.syntax.op_parser import USE
from mlir_lens.syntax.tree import AliasItem, Item, LabelItem, OpItem
from mlir_lens.text.edits import Span

_SYMBOL = rf"@(?:{KEYWORD.pattern}|{STRING_PATTERN})"
_GLOBAL_NAME = re.compile(
    rf"(?P<symbols>{_SYMBOL}(?:\s*::\s*{_SYMBOL})*+)|\bsym_name\s*=\s*(?P<declared>{STRING_PATTERN})"
    rf"|{STRING_PATTERN}|//.*|%{SUFFIX}#?|(?P<alias>[#!]{SUFFIX})"
)


@dataclass(frozen=True)
class Symbol:
    op: Operation


Entity = Value | Block | AliasItem | Symbol


class Occurrence(NamedTuple):
    """Its span is in the chunk's offsets, and covers the sigil or the quotes."""

    span: Span
    entity: Entity
    is_definition: bool


def own_spans(item: Item) -> Iterator[Span]:
    """Its text, around its bodies."""
    start, end = item.span
    for body in item.bodies:
        yield Span(start, body.start)
        start = body.span.end
    yield Span(start, end)


def occurrences_in(chunk: Chunk, item: Item) -> Iterator[Occurrence]:
    """Those in its own text that mean something."""
    for slot in range(len(item.names)):
        if found := _local_name(chunk, item, slot):
            yield Occurrence(item.slot_span(slot), *found)
    yield from _global_names(chunk, item)


def _local_name(chunk: Chunk, item: Item, slot: int) -> tuple[Entity, bool] | None:
    name, scope = item.names[slot], chunk.scopes[item.body]
    if isinstance(item, LabelItem):
        block = (scope.labels or {})[item]
        return (block.arguments[slot - 1] if slot else block), True
    assert isinstance(item, OpItem)
    form, op = item.form, item.op
    if slot < len(form.result_counts):
        return op.results[sum(form.result_counts[:slot])], True
    if slot in form.successors:
        block = op.successors[form.successors.index(slot)]
        return (block, False) if block.region else None
    operands = {item.names[each.slot]: value for each, value in zip(form.operands, op.operands, strict=True)}
    operands.update((name, value) for each, value in zip(form.operands, op.operands, strict=True) if each.slot == slot)
    written = [(each, region) for each, region in zip(form.regions, op.regions, strict=True) if each.is_written]
    for region_form, region in () if op.is_opaque else written:
        for (argument_slot, _), argument in zip(
            region_form.arguments, region.blocks[0].arguments if region.blocks else (), strict=False
        ):
            if argument_slot == slot:
                return argument, True
    if name not in operands or (site := definition_site(operands[name])) is None:
        return None
    return operands[name].defined, site == (item, slot)


def _unquoted(literal: str) -> str | None:
    try:
        return Cursor(literal.removeprefix("@")).keyword_or_string()
    except ParseError:
        return None


def _global_names(chunk: Chunk, item: Item) -> Iterator[Occurrence]:
    op = item.op if isinstance(item, OpItem) else None
    undeclared = op and op.symbol_name
    for found in (found for span in own_spans(item) for found in _GLOBAL_NAME.finditer(chunk.text, *span)):
        if found["alias"]:
            is_definition = isinstance(item, AliasItem) and found.start() == item.start
            alias = item if is_definition and isinstance(item, AliasItem) else chunk.source.alias_named(found["alias"])
            if alias and not chunk.text.startswith("<", found.end()):
                yield Occurrence(Span(*found.span()), alias, is_definition)
        elif op and found["declared"] and _unquoted(found["declared"]) == undeclared:
            undeclared = None
            yield Occurrence(Span(*found.span("declared")), Symbol(op), True)
        elif op and found["symbols"]:
            path: list[str] = []
            for part in re.compile(_SYMBOL).finditer(chunk.text, *found.span()):
                path.append(_unquoted(part[0]) or "")
                target = _resolve(op, path)
                if path == [undeclared] and (not op.is_opaque or target in (op, None) or op.regions):
                    undeclared = None
                    yield Occurrence(Span(*part.span()), Symbol(op), True)
                elif target:
                    yield Occurrence(Span(*part.span()), Symbol(target), False)


def _resolve(user: Operation, path: list[str]) -> Operation | None:
    """An op of an unknown dialect may be a symbol table, and what looks like a definition in one may be a use."""

    def best(table: Operation, name: str) -> Operation | None:
        candidates = [op for region in table.regions[:1] for op in region.symbols_named(name)]
        certain = [op for op in candidates if not op.is_opaque or op.regions]
        is_table = table.has_trait("SymbolTable") or (not table.kind.is_registered and not _is_function_like(table))
        return symbols.first_in_text(certain or (candidates if is_table else ()))

    found = next((first for table in user.ancestors() if (first := best(table, path[0]))), None)
    for name in path[1:]:
        found = found and best(found, name)
    return found


def _is_function_like(op: Operation) -> bool:
    return "func" in op.name.rpartition(".")[2]


def occurrence_at(document: Document, offset: int) -> tuple[Chunk, Occurrence] | None:
    chunk = document.chunk_at(offset)
    offset -= chunk.start
    if (item := chunk.source.root.item_at(offset)) is None:
        return None
    is_global = any(
        found.lastgroup and found.start() <= offset <= found.end()
        for span in own_spans(item)
        for found in _GLOBAL_NAME.finditer(chunk.text, *span)
    )
    if is_global and chunk.source.unread:
        chunk.read_all()
        return occurrence_at(document, offset + chunk.start)
    for occurrence in occurrences_in(chunk, item):
        use = USE.match(chunk.text, occurrence.span.start)
        if occurrence.span.start <= offset <= (use.end() if use else occurrence.span.end):
            return chunk, occurrence
    return None


def group_of(value: Value) -> list[Value]:
    """The values that share its name: both of `%pair:2`, or those that one guess gives to several regions."""
    owner = value._owner
    if isinstance(value, Guess) and value.scope.parent:
        siblings = (scope for scope in value.scope.parent.children or () if scope.body.owner is value.scope.body.owner)
        return [scope.guesses[value.name] for scope in siblings if scope.guesses and value.name in scope.guesses]
    if isinstance(owner, Operation) and "#" in value.name:
        return [result for result in owner.results if stem(result.name) == stem(value.name)]
    return [value]


def occurrences_of(chunk: Chunk, entity: Entity) -> list[Occurrence]:
    """In the order of the text."""
    chunk.read_all()
    same: list[Entity] = [*group_of(entity)] if isinstance(entity, Value) else [entity]
    found = (each for item in set(_items_naming(chunk, entity)) for each in occurrences_in(chunk, item))
    return sorted((each for each in found if each.entity in same), key=lambda each: each.span)


def _items_naming(chunk: Chunk, entity: Entity) -> Iterator[Item]:
    if isinstance(entity, Value):
        if site := definition_site(entity):
            yield site[0]
        users = (user for value in group_of(entity) for user in value._users)
        yield from (user.origin for user in users if isinstance(user.origin, OpItem))
    elif isinstance(entity, Block):
        assert isinstance(entity.origin, LabelItem)
        yield from (item for item in entity.origin.body if entity.name in item.names)
    else:
        name = entity.name if isinstance(entity, AliasItem) else entity.op.symbol_name or ""
        spelling = (
            re.escape(name) if isinstance(entity, AliasItem) else rf'[@"]{re.escape(spell_name(name).strip(chr(34)))}'
        )
        items = (
            chunk.source.root.item_at(found.start() + 1) for found in re.finditer(rf"{spelling}(?![\w$.])", chunk.text)
        )
        yield from filter(None, items)


def definition_of(chunk: Chunk, entity: Entity) -> Span | None:
    if isinstance(entity, Value):
        site = definition_site(entity)
        return site and site[0].slot_span(site[1])
    item = (
        entity if isinstance(entity, AliasItem) else entity.op.origin if isinstance(entity, Symbol) else entity.origin
    )
    assert isinstance(item, Item)
    return next(
        (each.span for each in occurrences_in(chunk, item) if each.is_definition and each.entity == entity), None
    )
