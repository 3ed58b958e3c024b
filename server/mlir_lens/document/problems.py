"""Turns what reading, binding and verifying a chunk have found into diagnostics."""

from collections.abc import Iterator

from mlir_lens.document.binder import Misuse
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.scopes import definition_site, stem, visible_from
from mlir_lens.ir import Block, Location, Operation, Value
from mlir_lens.syntax.suggestions import closest, did_you_mean
from mlir_lens.syntax.trail import Claim, Foreign, LocationUse
from mlir_lens.syntax.tree import Body, Item, LabelItem, OpItem
from mlir_lens.text.diagnostics import Diagnostic, Note, Severity
from mlir_lens.text.edits import Span
from mlir_lens.verifier import Fault
from mlir_lens.verifier.rules import Place

FOREIGN_DIALECT = "unknown-dialect"
_MOST_CANDIDATES = 2_000


def span_of(place: Place) -> Span:
    """The name of an op, value or block. What the text leaves out has the place of the op around it."""
    if isinstance(place, Value):
        site = definition_site(place)
        return site[0].slot_span(site[1]) if site else span_of(place._owner) if place._owner else Span(0, 0)
    if isinstance(place.origin, OpItem):
        return place.origin.name_span
    if isinstance(place.origin, LabelItem):
        return place.origin.slot_span(0)
    region = place.region if isinstance(place, Block) else place.block and place.block.region
    return span_of(region._parent) if region and region._parent else Span(0, 0)


def syntax_errors(chunk: Chunk) -> Iterator[Diagnostic]:
    """What makes mlir-opt's parser stop."""
    chunk.read_all()
    source, binder = chunk.source, chunk.binder
    for item in source.broken:
        yield from (trace.mapped(item.place) for trace in item.traces if isinstance(trace, Diagnostic))
    for item, misuses in binder.misuses.items():
        yield from (_misuse(chunk, item, misuse) for misuse in misuses)
    for value, first in binder.redefinitions.items():
        notes = (Note(span_of(first), "previously defined here"),)
        if isinstance(value._owner, Block) and isinstance(value._owner.origin, Body):
            message = f"region entry argument '{value.name}' is already in use"
            notes = (Note(span_of(first), "previously referenced here"),)
        else:
            message = f"redefinition of SSA value '{stem(value.name)}'"
        yield Diagnostic(span_of(value), message, notes=notes)
    for labels in binder.repeated_labels.values():
        yield from (Diagnostic(label.slot_span(0), f"redefinition of block '{label.names[0]}'") for label in labels)
    for name, items in source.location_users.items():
        yield from _location_errors(chunk, name, items)
    for key, items in source.claimants.items():
        yield from _conflicting_claims(key, items)


def _conflicting_claims(key: str, items: set[Item]) -> Iterator[Diagnostic]:
    claims = [(item, trace) for item in items for trace in item.traces if isinstance(trace, Claim) and trace.key == key]
    if len({claim.meaning for _, claim in claims}) > 1:
        placed = sorted(((item.place(claim.span), claim) for item, claim in claims), key=lambda entry: entry[0])
        yield from (
            Diagnostic(span, claim.complaint) for span, claim in placed if claim.meaning != placed[0][1].meaning
        )


def _misuse(chunk: Chunk, item: Item, misuse: Misuse) -> Diagnostic:
    span, value = item.slot_span(misuse.slot), misuse.value
    if value is None:
        advice, fixes = did_you_mean(span, _meant(chunk, item, item.names[misuse.slot]))
        return Diagnostic(span, misuse.message + advice, fixes=fixes)
    if isinstance(value._owner, Operation | Block) and visible_from(value) > item.start:
        name = value.name if "#" in value.name else f"{value.name}#0"
        notes = (Note(span, f"previously used here with type {misuse.stated!r}"),)
        return Diagnostic(span_of(value), f"definition of SSA value '{name}' has type {value.type!r}", notes=notes)
    return Diagnostic(span, misuse.message, notes=(Note(span_of(value), "prior use here"),))


def _meant(chunk: Chunk, item: Item, name: str) -> str | None:
    scope = chunk.scopes[item.body]
    if name.startswith("^"):
        return closest(name, {block.name for block in (scope.labels or {}).values()})
    tables = [outer.values for outer in scope.outwards()]
    if name[1:].isdigit() or any(name in table for table in tables) or sum(map(len, tables)) > _MOST_CANDIDATES:
        return None
    own = item.names[: len(item.form.result_counts)] if isinstance(item, OpItem) else ()
    return closest(name, {other for table in tables for other in table}.difference(own))


def _location_errors(chunk: Chunk, name: str, users: set[Item]) -> Iterator[Diagnostic]:
    values = [definition.value for definition in chunk.source.aliases.get(name, ())]
    if any(value is None or isinstance(value, Location) for value in values):
        return
    message = f"expected location, but found '{values[0]}'" if values else "operation location alias was never defined"
    for item in users:
        uses = (trace for trace in item.traces if isinstance(trace, LocationUse) and trace.name == name)
        yield from (Diagnostic(item.place(use.span), message) for use in uses)


def verification_errors(chunk: Chunk) -> Iterator[Diagnostic]:
    chunk.settle()
    for op, faults in chunk.verdicts.faults.items():
        # An op that misuses a name has had its error. Its verdict would rest on a type that it only claims.
        if op.origin not in chunk.binder.misuses:
            yield from (fault_diagnostic(op, fault) for fault in faults if fault.severity is Severity.ERROR)


def advice(chunk: Chunk) -> Iterator[Diagnostic]:
    """The warnings and hints about ops."""
    chunk.settle()
    for op, faults in chunk.verdicts.faults.items():
        yield from (fault_diagnostic(op, fault) for fault in faults if fault.severity is not Severity.ERROR)


def fault_diagnostic(op: Operation, fault: Fault) -> Diagnostic:
    span = span_of(fault.at or op)
    notes = tuple(Note(span if place is None else span_of(place), message) for place, message in fault.notes)
    return Diagnostic(span, fault.message, fault.severity, fault.code, notes)


def first_foreign_uses(chunk: Chunk) -> Iterator[Foreign]:
    """One for each dialect that we have no definition of."""
    missing = set(chunk.source.foreign)
    for item in chunk.source.root.walk() if missing else ():
        for trace in item.traces:
            if isinstance(trace, Foreign) and trace.dialect in missing:
                missing.remove(trace.dialect)
                yield trace._replace(span=item.place(trace.span))
        if not missing:
            return


def foreign_hint(use: Foreign) -> Diagnostic:
    message = f"the '{use.dialect}' dialect is not known, so its ops, types and attributes are not checked"
    return Diagnostic(use.span, message, Severity.HINT, FOREIGN_DIALECT)
