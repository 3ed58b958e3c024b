"""What has a name (values, blocks, aliases and symbols): which one is at a place, and where each is named."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, takewhile
from typing import NamedTuple

from mlir_lens.document import Chunk, Document
from mlir_lens.document.scopes import as_guess, definition_site, stem
from mlir_lens.document.walking import name_starts, own_spans
from mlir_lens.ir import Block, Operation, Value, symbols
from mlir_lens.syntax.grammars.cursor import KEYWORD, STRING_PATTERN, SUFFIX, Cursor, ParseError
from mlir_lens.syntax.grammars.op_parser import USE
from mlir_lens.syntax.tree.items import AliasItem, Item, LabelItem, OpItem
from mlir_lens.text.edits import Span

SYMBOL = rf"@(?:{KEYWORD.pattern}|{STRING_PATTERN})"
_GLOBAL_NAME = re.compile(
    rf"(?P<symbols>{SYMBOL}(?:\s*::\s*{SYMBOL})*+)|\bsym_name\s*=\s*(?P<declared>{STRING_PATTERN})"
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


def occurrences_in(chunk: Chunk, item: Item) -> Iterator[Occurrence]:
    """Those in its own text that mean something."""
    yield from local_names(chunk, item)
    yield from global_names(chunk, item)


def local_names(chunk: Chunk, item: Item, only: str | None = None) -> Iterator[Occurrence]:
    """Of values and blocks; given `only`, just those that are spelled so."""
    meanings = _meanings(chunk, item, only) if item.names else {}
    starts = name_starts(item, item.start) if meanings else []
    for slot in sorted(meanings):
        if only in (None, name := item.names[slot]):
            yield Occurrence(Span(starts[slot], starts[slot] + len(name)), *meanings[slot])


def _meanings(chunk: Chunk, item: Item, only: str | None) -> dict[int, tuple[Entity, bool]]:
    """By slot: what it names, and whether it is the definition."""
    if isinstance(item, LabelItem):
        label = (chunk.scopes[item.body].labels or {})[item]
        named: list[Entity] = [label, *label.arguments]
        return {slot: (entity, True) for slot, entity in enumerate(named)}
    assert isinstance(item, OpItem)
    form, op = item.form, item.op
    by_slot = {each.slot: value for each, value in zip(form.operands, op.operands, strict=True)}
    # An affine map makes one operand of a name that it repeats.
    by_name = {item.names[slot]: value for slot, value in by_slot.items()}
    meanings: dict[int, tuple[Entity, bool]] = {}
    for slot, name in enumerate(item.names):
        value = by_slot.get(slot, by_name.get(name)) if only in (None, name) else None
        if value and (site := definition_site(value)):
            meanings[slot] = value.defined, site == (item, slot)
    for written, region in () if op.is_opaque else zip(form.regions, op.regions, strict=True):
        arguments = zip(written.arguments, region.blocks[0].arguments if region.blocks else (), strict=False)
        meanings.update({slot: (argument, True) for (slot, _), argument in arguments})
    for slot, block in zip(form.successors, op.successors, strict=True):
        if block.region:
            meanings[slot] = block, False
    for slot, first in zip(range(len(form.result_counts)), accumulate(form.result_counts, initial=0), strict=False):
        meanings[slot] = op.results[first], True
    return meanings


def unquoted(literal: str) -> str | None:
    """The name that `@f`, `@"f"` or `"f"` spells."""
    try:
        return Cursor(literal.removeprefix("@")).keyword_or_string()
    except ParseError:
        return None


def symbol_user(chunk: Chunk, item: Item) -> Operation | None:
    """The op from which the item's symbols are looked up. For an alias that is the first to use it."""
    if isinstance(item, OpItem):
        return item.op
    if isinstance(item, LabelItem):
        return next((each.op for each in item.body if isinstance(each, OpItem)), None)
    readers = chunk.source.alias_readers.get(item.name, ()) if isinstance(item, AliasItem) else ()
    first = min((each for each in readers if isinstance(each, OpItem)), key=lambda each: each.start, default=None)
    blocks = chunk.program.regions[0].blocks if chunk.program.regions else ()
    return first.op if first else blocks[0].first if blocks else None


def global_names(chunk: Chunk, item: Item) -> Iterator[Occurrence]:
    """Of aliases and symbols."""
    op = item.op if isinstance(item, OpItem) else None
    undeclared = op and op.symbol_name
    texts = ((span.start, chunk.slice(*span)) for span in own_spans(item))
    for origin, found in ((origin, found) for origin, text in texts for found in _GLOBAL_NAME.finditer(text)):
        if found["alias"]:
            is_definition = isinstance(item, AliasItem) and found.start() == 0
            alias = item if is_definition and isinstance(item, AliasItem) else chunk.source.alias_named(found["alias"])
            if alias and not found.string.startswith("<", found.end()):
                yield Occurrence(Span(*found.span()).shifted(origin), alias, is_definition)
        elif op and found["declared"] and unquoted(found["declared"]) == undeclared:
            undeclared = None
            yield Occurrence(Span(*found.span("declared")).shifted(origin), Symbol(op), True)
        elif found["symbols"] and (user := symbol_user(chunk, item)):
            path: list[str] = []
            for part in re.compile(SYMBOL).finditer(found.string, *found.span()):
                path.append(unquoted(part[0]) or "")
                span, target = Span(*part.span()).shifted(origin), resolve(user, path)
                if op and path == [undeclared] and (not op.is_opaque or target in (op, None) or op.regions):
                    undeclared = None
                    yield Occurrence(span, Symbol(op), True)
                elif target:
                    yield Occurrence(span, Symbol(target), False)


def resolve(user: Operation, path: list[str]) -> Operation | None:
    """An op of an unknown dialect may be a symbol table, and what looks like a definition in one may be a use."""

    def best(table: Operation, name: str) -> Operation | None:
        candidates = [op for region in table.regions[:1] for op in region.symbols_named(name)]
        certain = [op for op in candidates if not op.is_opaque or op.regions]
        is_table = table.has_trait("SymbolTable") or (not table.kind.is_registered and not is_function(table))
        return symbols.first_in_text(certain or (candidates if is_table else ()))

    found = next((first for table in user.ancestors() if (first := best(table, path[0]))), None)
    for name in path[1:]:
        found = found and best(found, name)
    return found


def is_function(op: Operation) -> bool:
    """In an unknown dialect its name has to tell."""
    return op.has_trait("FunctionOpInterface") if op.kind.is_registered else "func" in op.name.rpartition(".")[2]


def is_module(op: Operation) -> bool:
    return op.has_trait("SymbolTable") or op.name.endswith(".module")


def occurrence_at(document: Document, offset: int, *, is_hasty: bool = False) -> tuple[Chunk, Occurrence] | None:
    chunk = document.chunk_at(offset, is_hasty=is_hasty)
    offset -= chunk.start
    if (item := chunk.source.root.item_at(offset)) is None:
        return None
    own = next((span for span in own_spans(item) if span.touches(offset)), Span(offset, offset))
    text, inside = chunk.slice(*own), offset - own.start
    earlier = takewhile(lambda found: found.start() <= inside, _GLOBAL_NAME.finditer(text))
    is_global = any(found.lastgroup and inside <= found.end() for found in earlier)
    if is_global and chunk.source.unread:
        chunk.read_all()
        return occurrence_at(document, offset + chunk.start)
    for occurrence in global_names(chunk, item) if is_global else local_names(chunk, item):
        start, end = occurrence.span
        use = USE.match(text, start - own.start) if own.touches(start) else None
        if start <= offset <= (own.start + use.end() if use else end):
            return chunk, occurrence
    return None


def group_of(value: Value) -> list[Value]:
    """The values that share its name: both of `%pair:2`, or those that one guess gives to several regions."""
    owner = value.raw_owner
    if (guess := as_guess(value)) and guess.scope.parent:
        siblings = (scope for scope in guess.scope.parent.children or () if scope.body.owner is guess.scope.body.owner)
        return [scope.guesses[value.name] for scope in siblings if scope.guesses and value.name in scope.guesses]
    if isinstance(owner, Operation) and "#" in value.name:
        return [result for result in owner.results if stem(result.name) == stem(value.name)]
    return [value]


def all_occurrences_at(document: Document, offset: int) -> tuple[Chunk, Occurrence, list[Occurrence]] | None:
    """The one at the offset, and all of its entity. Only a name that can leave its function has the rest read."""
    if (found := occurrence_at(document, offset)) is None:
        return None
    chunk, occurrence = found
    if chunk.source.unread and not _is_inside_function(occurrence.entity):
        chunk.read_all()
        return all_occurrences_at(document, offset)
    return chunk, occurrence, occurrences_of(chunk, occurrence.entity)


def _is_inside_function(entity: Entity) -> bool:
    block = entity.raw_owner if isinstance(entity, Value) else entity
    block = block.block if isinstance(block, Operation) else block
    owner = block.parent if isinstance(block, Block) else None
    return owner is not None and any(op.has_trait("FunctionOpInterface") for op in (owner, *owner.ancestors()))


def occurrences_of(chunk: Chunk, entity: Entity) -> list[Occurrence]:
    """In the order of the text, as far as it has been read."""
    same: list[Entity] = [*group_of(entity)] if isinstance(entity, Value) else [entity]
    items = set(_items_naming(chunk, entity))
    if isinstance(entity, Value | Block):
        found = (each for item in items for each in local_names(chunk, item, stem(entity.name)))
    else:
        found = (each for item in items for each in global_names(chunk, item))
    return sorted((each for each in found if each.entity in same), key=lambda each: each.span)


def _items_naming(chunk: Chunk, entity: Entity) -> Iterator[Item]:
    if isinstance(entity, Value):
        if site := definition_site(entity):
            yield site[0]
        users = (user for value in group_of(entity) for user in value.raw_users)
        yield from (user.origin for user in users if isinstance(user.origin, OpItem))
    elif isinstance(entity, Block):
        assert isinstance(entity.origin, LabelItem)
        yield from (item for item in entity.origin.body if entity.name in item.names)
    else:
        if isinstance(entity, AliasItem):
            spelling = rf"{re.escape(entity.name)}(?![\w$.])"
        else:  # a quoted name has many spellings
            spelling = rf'@(?:"|{re.escape(entity.op.symbol_name or "")}(?![\w$.]))'
            yield from [entity.op.origin] if isinstance(entity.op.origin, Item) else ()
        items = (chunk.source.root.item_at(found.start() + 1) for found in re.finditer(spelling, chunk.text))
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
