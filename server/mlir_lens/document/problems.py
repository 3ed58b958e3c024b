"""Turns what reading, binding and verifying a chunk have found into diagnostics."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from mlir_lens.document.binder import Misuse
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.scopes import definition_site, stem, visible_from
from mlir_lens.ir import Block, Location, Operation, Value
from mlir_lens.syntax.grammars.trail import Claim, Foreign, LocationUse
from mlir_lens.syntax.tree.items import Body, Item, LabelItem, OpItem
from mlir_lens.text.diagnostics import Diagnostic, Note, Severity
from mlir_lens.text.edits import Span
from mlir_lens.verifier import Fault
from mlir_lens.verifier.rules import Place

FOREIGN_DIALECT = "unknown-dialect"
_MOST_SORTED = 1_000


class Finding(NamedTuple):
    """A diagnostic before it is placed and worded, which is what costs."""

    item: Item | None
    word: Callable[[], Diagnostic]
    severity: Severity = Severity.ERROR
    verified: Operation | None = None
    """The op whose rules gave it. A syntax error has none."""


def span_of(place: Place) -> Span:
    """The name of an op, value or block. What the text leaves out has the place of the op around it."""
    if isinstance(place, Value):
        site = definition_site(place)
        return site[0].slot_span(site[1]) if site else span_of(place.raw_owner) if place.raw_owner else Span(0, 0)
    if isinstance(place.origin, OpItem):
        return place.origin.name_span
    if isinstance(place.origin, LabelItem):
        return place.origin.slot_span(0)
    region = place.region if isinstance(place, Block) else place.block and place.block.region
    return span_of(region.raw_parent) if region and region.raw_parent else Span(0, 0)


def item_of(place: Place) -> Item | None:
    if isinstance(place, Value):
        site = definition_site(place)
        return site[0] if site else item_of(place.raw_owner) if place.raw_owner else None
    if isinstance(place.origin, Item):
        return place.origin
    region = place.region if isinstance(place, Block) else place.block and place.block.region
    return item_of(region.raw_parent) if region and region.raw_parent else None


def in_text_order(chunk: Chunk, items: Collection[Item]) -> Iterator[Item]:
    """Finding one item's offset is slow, and so is walking past all the others."""
    if len(items) <= _MOST_SORTED:
        return iter(sorted(items, key=lambda item: item.start))
    return (item for item in chunk.source.root.walk() if item in items)


def first_of(chunk: Chunk, items: Collection[Item]) -> Item:
    early = (item for item in islice(chunk.source.root.walk(), len(items)) if item in items)
    return next(early, None) or next(in_text_order(chunk, items))


def syntax_findings(chunk: Chunk) -> Iterator[Finding]:
    """What makes mlir-opt's parser stop."""
    chunk.read_all()
    source, binder = chunk.source, chunk.binder
    for item in source.broken:
        errors = (trace for trace in item.traces if isinstance(trace, Diagnostic))
        yield from (Finding(item, partial(_parse_error, chunk, item, error), error.severity) for error in errors)
    if binder.misuses and not chunk.context.is_named:
        chunk.settle()
    for item, misuses in binder.misuses.items():
        is_excused = isinstance(item, OpItem) and chunk.verdicts.excuses_clashes(item.op)
        kept = (misuse for misuse in misuses if not (is_excused and misuse.stated))
        yield from (Finding(item, partial(_misuse, item, misuse)) for misuse in kept)
    for value, first in binder.redefinitions.items():
        yield Finding(item_of(value), partial(_redefinition, value, first))
    for labels in binder.repeated_labels.values():
        yield from (Finding(label, partial(_repeated_label, label)) for label in labels)
    for name, items in source.location_users.items():
        yield from _location_errors(chunk, name, items)
    for key, items in source.claimants.items():
        yield from _conflicting_claims(key, items)


def syntax_errors(chunk: Chunk) -> Iterator[Diagnostic]:
    return (finding.word() for finding in syntax_findings(chunk) if finding.severity is Severity.ERROR)


def _parse_error(chunk: Chunk, item: Item, error: Diagnostic) -> Diagnostic:
    placed = error.mapped(item.place)
    is_about_alias = error.message.startswith("undefined symbol alias id")
    if is_about_alias and (later := chunk.source.alias_named(chunk.slice(*placed.span))):
        note = Note(Span(later.start, later.start + len(later.name)), "an alias must be defined before it is used")
        return replace(placed, notes=(note,))
    return placed


def _redefinition(value: Value, first: Value) -> Diagnostic:
    if isinstance(value.raw_owner, Block) and isinstance(value.raw_owner.origin, Body):
        message, note = f"region entry argument '{value.name}' is already in use", "previously referenced here"
    else:
        message, note = f"redefinition of SSA value '{stem(value.name)}'", "previously defined here"
    return Diagnostic(span_of(value), message, notes=(Note(span_of(first), note),))


def _repeated_label(label: LabelItem) -> Diagnostic:
    return Diagnostic(label.slot_span(0), f"redefinition of block '{label.names[0]}'")


def _error_at(item: Item, own: Span, message: str) -> Diagnostic:
    return Diagnostic(item.place(own), message)


def _conflicting_claims(key: str, items: set[Item]) -> Iterator[Finding]:
    claims = [(item, trace) for item in items for trace in item.traces if isinstance(trace, Claim) and trace.key == key]
    if len({claim.meaning for _, claim in claims}) > 1:
        meaning = min(claims, key=lambda entry: entry[0].place(entry[1].span))[1].meaning
        for item, claim in claims:
            if claim.meaning != meaning:
                yield Finding(item, partial(_error_at, item, claim.span, claim.complaint))


def _misuse(item: Item, misuse: Misuse) -> Diagnostic:
    span, value = item.slot_span(misuse.slot), misuse.value
    if value is None:
        return Diagnostic(span, misuse.message)
    if isinstance(value.raw_owner, Operation | Block) and visible_from(value) > item.start:
        name = value.name if "#" in value.name else f"{value.name}#0"
        notes = (Note(span, f"previously used here with type {misuse.stated!r}"),)
        return Diagnostic(span_of(value), f"definition of SSA value '{name}' has type {value.type!r}", notes=notes)
    return Diagnostic(span, misuse.message, notes=(Note(span_of(value), "prior use here"),))


def _location_errors(chunk: Chunk, name: str, users: set[Item]) -> Iterator[Finding]:
    values = [definition.value for definition in chunk.source.aliases.get(name, ())]
    if any(value is None or isinstance(value, Location) for value in values):
        return

    def word(item: Item, own: Span) -> Diagnostic:
        if values:
            return _error_at(item, own, f"expected location, but found '{values[0]}'")
        return _error_at(item, own, "operation location alias was never defined")

    for item in users:
        uses = (trace for trace in item.traces if isinstance(trace, LocationUse) and trace.name == name)
        yield from (Finding(item, partial(word, item, use.span)) for use in uses)


def verdict_findings(chunk: Chunk) -> Iterator[Finding]:
    """The verifier's errors, and the warnings and hints about ops."""
    chunk.settle()
    for op, faults in chunk.verdicts.faults.items():
        for fault in faults:
            # An op that misuses a name has had its error. Its verdict would rest on a type that it only claims.
            if not fault.accepted_by and (
                fault.severity is not Severity.ERROR or op.origin not in chunk.binder.misuses
            ):
                yield Finding(item_of(fault.at or op), partial(fault_diagnostic, op, fault), fault.severity, op)


def verification_errors(chunk: Chunk) -> Iterator[Diagnostic]:
    return (finding.word() for finding in verdict_findings(chunk) if finding.severity is Severity.ERROR)


def fault_diagnostic(op: Operation, fault: Fault) -> Diagnostic:
    span = span_of(fault.at or op)
    notes = tuple(Note(span if place is None else span_of(place), message) for place, message in fault.notes)
    return Diagnostic(span, fault.message, fault.severity, fault.code, notes)


def first_foreign_use(chunk: Chunk, dialect: str) -> Foreign:
    item = first_of(chunk, chunk.source.foreign[dialect])
    use = next(trace for trace in item.traces if isinstance(trace, Foreign) and trace.dialect == dialect)
    return use._replace(span=item.place(use.span))


def first_foreign_uses(chunk: Chunk) -> list[Foreign]:
    """One for each dialect that we have no definition of."""
    return sorted(first_foreign_use(chunk, dialect) for dialect in chunk.source.foreign)


def foreign_hint(use: Foreign, plugin: str | None) -> Diagnostic:
    """`plugin` names one that has warnings for that dialect."""
    effect = f"only the plug-in '{plugin}' checks it" if plugin else "its ops, types and attributes are not checked"
    message = f"the '{use.dialect}' dialect is not known, so {effect}"
    return Diagnostic(use.span, message, Severity.HINT, FOREIGN_DIALECT)
