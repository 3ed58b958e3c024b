"""Renames a value, block, alias or symbol."""

import re
from collections.abc import Iterator

from mlir_lens.document import Chunk, Document
from mlir_lens.document.scopes import Scope, as_guess, definition_site, stem, visible_from
from mlir_lens.ide import Refused
from mlir_lens.ide.check_variables import mentions_at, renaming
from mlir_lens.ide.entities import (
    Entity,
    Occurrence,
    Symbol,
    all_occurrences_at,
    definition_of,
    group_of,
    occurrence_at,
    occurrences_of,
    resolve,
    symbol_user,
    unquoted,
)
from mlir_lens.ir import Block, Operation, Value
from mlir_lens.ir.attributes import quote, spell_name
from mlir_lens.syntax.grammars.cursor import STRING, SUFFIX
from mlir_lens.syntax.tree.items import AliasItem, Body, Item, LabelItem
from mlir_lens.text.edits import Edit, Span

_NOTHING_HERE = "Only a value, block, alias or symbol that is defined in this file can be renamed."
_SUFFIX_RULE = "digits alone, or letters, digits and _ $ . - with no digit first"
_ALIAS_NAME = re.compile(r"[A-Za-z_$][A-Za-z0-9_$-]*")


class CannotRename(Refused):
    """The message is the reason."""


def prepare_rename(document: Document, offset: int) -> Span:
    """The name at the offset, with its sigil."""
    if mentions := mentions_at(document, offset):
        return next(each.span for each in mentions if each.span.touches(offset))
    if (found := occurrence_at(document, offset)) is None:
        raise CannotRename(_NOTHING_HERE)
    chunk, occurrence = found
    return occurrence.span.shifted(chunk.start)


def rename(document: Document, offset: int, new_name: str) -> list[Edit]:
    """`new_name` may have its sigil. A symbol's gets quotes where it needs them."""
    if mentions := mentions_at(document, offset):
        return renaming(document, mentions, new_name)
    if (found := all_occurrences_at(document, offset)) is None:
        raise CannotRename(_NOTHING_HERE)
    chunk, (_, entity, _), everywhere = found
    if isinstance(entity, Symbol):
        name = _symbol_name(new_name.strip())
        spelled, is_same = f"@{spell_name(name)}", name == entity.op.symbol_name
    else:
        spelled = name = _sigil_name(entity.name[0], new_name.strip())
        is_same = name == stem(entity.name)
    if is_same:
        return []
    if rival := next(_rivals(chunk, entity, name, everywhere), None):
        line = document.buffer.line_of(chunk.start + (definition_of(chunk, rival) or Span(0, 0)).start) + 1
        raise CannotRename(f"{spelled} would clash with the one that is defined on line {line}.")
    edits = [
        Edit(start, end, quote(name) if chunk.text[start] == '"' else spelled).shifted(chunk.start)
        for (start, end), _, _ in everywhere
    ]
    if isinstance(entity, Symbol) and document.may_be_test and (definition := definition_of(chunk, entity)):
        from mlir_lens.ide.check_symbols import renamed_in_checks  # only a test needs it

        edits += renamed_in_checks(document, definition.shifted(chunk.start), entity.op.symbol_name or "", name)
    return edits


def _sigil_name(sigil: str, typed: str) -> str:
    suffix = typed.removeprefix(sigil)
    if sigil in "%^" and not re.fullmatch(SUFFIX, suffix):
        raise CannotRename(f"'{typed}' is not a legal name: after {sigil} come {_SUFFIX_RULE}.")
    if sigil in "#!" and not _ALIAS_NAME.fullmatch(suffix):
        raise CannotRename(f"'{typed}' is not a legal name: an alias has letters, digits and _ $ -, a letter first.")
    return sigil + suffix


def _symbol_name(typed: str) -> str:
    name: str | None = typed.removeprefix("@")
    if name and name[0] == '"':
        name = unquoted(name) if STRING.fullmatch(name) else None
    if not name:
        raise CannotRename(f"'{typed}' is not a legal name: a symbol's is a word or a string that is not empty.")
    return name


def _rivals(chunk: Chunk, entity: Entity, name: str, everywhere: list[Occurrence]) -> Iterator[Entity]:
    """What already has the name, where that would be an error or would change what some use means."""
    if isinstance(entity, AliasItem):
        yield from chunk.source.aliases.get(name, ())
    elif isinstance(entity, Block):
        assert isinstance(entity.origin, LabelItem)
        yield from (block for block in (chunk.scopes[entity.origin.body].labels or {}).values() if block.name == name)
    elif isinstance(entity, Symbol):
        yield from map(Symbol, _rival_symbols(chunk, entity.op, name, everywhere))
    else:
        for scope in dict.fromkeys(_scope_of(chunk, value) for value in group_of(entity)):
            yield from _rival_values(scope, entity, name)


# Values


def _scope_of(chunk: Chunk, value: Value) -> Scope:
    if guess := as_guess(value):
        return guess.scope
    origin = value.raw_owner.origin if value.raw_owner else None
    assert isinstance(origin, Body | Item)
    return chunk.scopes[origin if isinstance(origin, Body) else origin.body]


def _named(scope: Scope, name: str) -> list[Value]:
    """A guess that nothing is bound to has turned out to be a use."""
    guess = (scope.guesses or {}).get(name)
    return [*scope.definitions(name), *([guess] if guess and guess.is_used else [])]


def _first_mention(value: Value) -> int:
    """Where MLIR's parser first meets it: at its definition, or at a use before that."""
    if as_guess(value):
        site = definition_site(value)
        return site[0].start if site else 0
    users = {user.origin for member in group_of(value) for user in member.raw_users}
    return min([visible_from(value), *(user.start for user in users if isinstance(user, Item))])


def _rival_values(scope: Scope, value: Value, name: str) -> Iterator[Value]:
    """A region's names are forgotten at its end, so one may be defined again outside, but only after that."""
    yield from _named(scope, name)
    end = scope.body.span.end
    for outer in scope.outwards():
        yield from (rival for rival in _named(outer, name) if _first_mention(rival) <= end)
    mention = _first_mention(value)
    for inner in scope.inwards():
        yield from (rival for rival in _named(inner, name) if mention <= inner.body.span.end)


# Symbols


def _rival_symbols(chunk: Chunk, op: Operation, name: str, everywhere: list[Occurrence]) -> Iterator[Operation]:
    table = op.parent
    assert table and isinstance(op.origin, Item)
    if (outer := resolve(op, [name])) is not None:
        inside = op.origin.body.span
        uses = occurrences_of(chunk, Symbol(outer))
        if outer.parent is table or any(inside.touches(use.span.start) for use in _unqualified(chunk, uses)):
            yield outer
    for use in _unqualified(chunk, everywhere):
        item = chunk.source.root.item_at(use.span.start + 1)
        user = item and symbol_user(chunk, item)
        if (inner := user and resolve(user, [name])) and table in inner.ancestors():
            yield inner


def _unqualified(chunk: Chunk, occurrences: list[Occurrence]) -> Iterator[Occurrence]:
    """The uses that are looked up from where they stand, and not inside another symbol."""
    for each in occurrences:
        before = chunk.text[max(each.span.start - 80, 0) : each.span.start]
        if not each.is_definition and not before.rstrip().endswith("::"):
            yield each
