"""Adds "did you mean" to the errors about names that only the whole program can resolve."""

import re
from collections.abc import Iterator
from dataclasses import replace

from mlir_lens import ir
from mlir_lens.document.chunk import Chunk
from mlir_lens.ir import Operation, symbols
from mlir_lens.syntax.cursor import KEYWORD
from mlir_lens.syntax.suggestions import closest, closest_in, did_you_mean
from mlir_lens.syntax.tree import Item, OpItem
from mlir_lens.text.diagnostics import Diagnostic, Note
from mlir_lens.text.edits import Span


def _advised(diagnostic: Diagnostic, span: Span, meant: str | None) -> Diagnostic:
    advice, fixes = did_you_mean(span, meant)
    return replace(diagnostic, message=diagnostic.message + advice, fixes=fixes) if meant else diagnostic


def with_name_meant(chunk: Chunk, item: Item, error: Diagnostic) -> Diagnostic:
    """For an error on a value or block that is not defined."""
    name, scope = chunk.slice(*error.span), chunk.scopes[item.body]
    if name.startswith("^"):
        return _advised(error, error.span, closest_in(name, [{block.name for block in (scope.labels or {}).values()}]))
    tables = [outer.values for outer in scope.outwards()]
    if name[1:].isdigit() or any(name in table for table in tables):
        return error
    own = item.names[: len(item.form.result_counts)] if isinstance(item, OpItem) else ()
    return _advised(error, error.span, closest_in(name, tables, but=own))


def with_alias_meant(chunk: Chunk, error: Diagnostic) -> Diagnostic:
    name = chunk.slice(*error.span)
    if later := chunk.source.alias_named(name):
        note = Note(Span(later.start, later.start + len(name)), "an alias must be defined before it is used")
        return replace(error, notes=(note,))
    meant = closest_in(name, [chunk.source.aliases])
    return _advised(error, error.span, meant) if meant and meant[0] == name[0] else error


def _references(op: Operation) -> Iterator[ir.SymbolRefAttr]:
    for value in op.attributes.values():
        parts = value.parts() if isinstance(value, ir.ArrayAttr) else (value,)
        yield from (part for part in parts if isinstance(part, ir.SymbolRefAttr))


def _unresolved(op: Operation) -> Iterator[tuple[str, Operation]]:
    """Each name that is missing, with the table that lacks it."""
    for reference in _references(op):
        table = symbols.nearest_table(op)
        for name in reference.path:
            if table and table.regions and not (found := symbols.lookup_in(table, name)):
                yield name, table
            table = found if table and table.regions else None


def with_symbol_meant(chunk: Chunk, op: Operation, error: Diagnostic) -> Diagnostic:
    if not isinstance(item := op.origin, OpItem):
        return error
    for name, table in _unresolved(op):
        meant = closest_in(name, [table.regions[0]._symbols or ()], but=[op.symbol_name or ""])
        end = item.bodies[0].start if item.bodies else item.span.end
        written = re.compile(rf"@{re.escape(name)}(?![\w$.])").search(chunk.slice(item.start, end))
        if meant and written and KEYWORD.fullmatch(meant):
            return _advised(error, Span(*written.span()).shifted(item.start), f"@{meant}")
    return error


def with_dialect_meant(chunk: Chunk, dialect: str, hint: Diagnostic) -> Diagnostic:
    """Only where the dialect with the similar name has that very op, type or attribute."""
    written, context = chunk.slice(*hint.span), chunk.context
    span = Span(hint.span.start + 1, hint.span.end - 1) if written.startswith('"') else hint.span
    if similar := closest(dialect, context.dialect_names):
        meant = chunk.slice(*span).replace(dialect, similar, 1)
        if context.family(meant) if meant.startswith(("!", "#")) else context.definition(meant):
            return _advised(hint, span, meant)
    return hint
