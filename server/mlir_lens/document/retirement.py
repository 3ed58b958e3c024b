"""Finds retired syntax in the ops that have a problem, and turns the table's answer into a diagnostic."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from mlir_lens.checks import retired
from mlir_lens.checks.retired.modernizing import Modernized, Spelling, modernized
from mlir_lens.checks.retired.rules import BODY, Site
from mlir_lens.document import pointees
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.upgrading.outdated import outdated_item
from mlir_lens.releases import BASE
from mlir_lens.syntax.grammars.trail import Foreign
from mlir_lens.syntax.tree.item_parser import UNKNOWN_SYNTAX
from mlir_lens.syntax.tree.items import ANY_DIALECT, AliasItem, Item, LabelItem, OpItem
from mlir_lens.text.diagnostics import Diagnostic, Fix, Severity
from mlir_lens.text.edits import Edit, Span, difference
from mlir_lens.verifier.verify import UNKNOWN_OP

_LONGEST_TEXT = 20_000
_LONGEST_TITLE = 60
_MOST_ADVICE = 2
_STILL_BARE = (".return", ".call", ".call_indirect")


def silent_suspects(chunk: Chunk) -> set[Item]:
    """What has no error, because it looks like another project's: old dialects, and bare names in their regions."""
    source = chunk.source
    items = {item for dialect in retired.DIALECTS for item in source.foreign.get(dialect, ())}
    for item in [*items, *source.broken]:
        if isinstance(item, OpItem) and (item in items or item.form.kind.name == "builtin.func"):
            inner = (each for body in item.bodies if body.default_dialect == ANY_DIALECT for each in body)
            items.update(each for each in inner if isinstance(each, OpItem) and _is_bare(each))
    return items


def _is_bare(item: OpItem) -> bool:
    return item.form.kind.name.startswith(".") and item.form.kind.name not in _STILL_BARE


def _refusal(chunk: Chunk, item: Item, allows_unregistered: bool) -> Diagnostic | None:
    """What mlir-opt says about a silent suspect."""
    for trace in item.traces:
        if isinstance(trace, Foreign) and trace.dialect in retired.DIALECTS:
            span = item.place(trace.span)
            may_be_allowed = allows_unregistered or chunk.context.under(BASE).has_dialect(trace.dialect)
            is_accepted = may_be_allowed and chunk.slice(span.start, span.start + 1) in '"!#'
            if is_accepted or any(other.has_dialect(trace.dialect) for other in chunk.context.alternatives()):
                return Diagnostic(span, f"the '{trace.dialect}' dialect is gone", Severity.WARNING)
            return Diagnostic(span, trace.refusal)
    if not isinstance(item, OpItem) or not _is_bare(item) or item in chunk.source.broken:
        return None
    if (name := item.form.kind.name[1:]) == "constant":  # in a function it means `func.constant`
        return Diagnostic(item.name_span, "custom op 'func.constant' invalid kind of attribute specified")
    return Diagnostic(item.name_span, f"custom op '{name}' is unknown (tried 'func.{name}' as well)")


def _site(chunk: Chunk, item: Item) -> Site:
    def expand(text: str) -> str:
        seen = set()
        while text not in seen and (alias := chunk.source.alias_named(text)):
            if alias.value is not None:
                return str(alias.value)
            seen.add(text)
            text = chunk.slice(*alias.span).partition("=")[2].strip()  # it is in retired syntax itself
        return text

    def unused_symbol(stem: str) -> str:
        # Several ops are fixed at once, so each of the unnamed ones before this takes a name too.
        region = chunk.scopes[item.body].region
        names = (f"{stem}_{number}" if number else stem for number in count())
        unused = (name for name in names if not region.symbols_named(name))
        for sibling in item.body:
            if sibling is item:
                break
            if isinstance(sibling, OpItem) and sibling.op.name == "builtin.module" and not sibling.op.symbol_name:
                next(unused)
        return next(unused)

    return Site(expand, unused_symbol, chunk.context.number)


class _Subject:
    """An item's text from its name on, without the insides of its regions."""

    def __init__(self, chunk: Chunk, item: Item) -> None:
        start, end = item.span
        if isinstance(item, OpItem) and not item.form.name_length and not item.bodies:
            before = item.body.before(item)  # it may be the end of an op that was taken to stop early
            item = before if isinstance(before, OpItem) and not before.bodies else item
        name = item.name_span if isinstance(item, OpItem) else Span(start, start)
        bounds = [name.start, *(offset for body in item.bodies for offset in body.span), end]
        self.pieces = [Span(*pair) for pair in zip(bounds[::2], bounds[1::2], strict=True)]
        self._chunk, self._written = chunk, chunk.slice(*name)
        text = BODY.join(chunk.slice(*piece) for piece in self.pieces)
        self.spelling = Spelling(self._name(item, text), text[len(self._written) :])

    def _name(self, item: Item, text: str) -> str:
        name = self._written.strip('"')
        if not isinstance(item, OpItem) or "." in name:
            return name
        is_old_constant = name == "constant" and "@" not in text
        is_current = item.form.kind.is_registered and not is_old_constant
        return item.form.kind.name if is_current else self._written

    def text_of(self, new: Spelling) -> str:
        is_renamed = new.name != self.spelling.name
        return (self._written.replace(self._written.strip('"'), new.name) if is_renamed else self._written) + new.rest

    def fix(self, new: Spelling, is_certain: bool) -> Fix:
        edits = (
            difference(old, text).shifted(piece.start)
            for piece, text in zip(self.pieces, self.text_of(new).split(BODY), strict=False)
            if (old := self._chunk.slice(*piece)) != text
        )
        shown = " ".join(self.text_of(new).replace(BODY, "…").split())
        shown = new.name if new.rest == self.spelling.rest else shown
        title = f"Change to '{shown if len(shown) <= _LONGEST_TITLE else shown[: _LONGEST_TITLE - 1] + '…'}'"
        return Fix(title, tuple(edits), is_certain)


def _modernized(chunk: Chunk, item: Item) -> tuple[_Subject, Modernized] | None:
    own_length = item.length - sum(body.length for body in item.bodies)
    if not isinstance(item, OpItem | AliasItem | LabelItem) or own_length > _LONGEST_TEXT:
        return None
    subject = _Subject(chunk, item)
    if subject.spelling.rest.count(BODY) != len(subject.pieces) - 1:
        return None
    found = modernized(subject.spelling, _site(chunk, item))
    if found and (names := _renaming_in_place(item, subject.spelling)):
        found = found._replace(
            advice=tuple(each.replace(*names) for each in found.advice),
            choices=tuple(each._replace(name=each.name.replace(*names)) for each in found.choices),
        )
    return (subject, found) if found else None


def _renaming_in_place(item: Item, spelling: Spelling) -> tuple[str, str] | None:
    """Where the table's successor is of the func dialect, and the place calls for another's."""
    around = item.body.owner.op if item.body.owner else None
    if around and around.name in ("gpu.func", "llvm.func"):
        return "func.return", f"{around.kind.dialect}.return"
    if around and around.name == "gpu.module" and re.search(r"\)\s*kernel\b", spelling.rest):
        return "func.func", "gpu.func"
    return None


def _fixes_of_readers(chunk: Chunk, alias: AliasItem) -> list[Edit] | None:
    """They have no error until the alias is fixed, and by then it has lost what they need. None if one has no fix."""
    edits: list[Edit] = []
    for item in pointees.readers_of(chunk, alias):
        subject, found = _modernized(chunk, item) or (_Subject(chunk, item), None)
        if found and not (found.choices and found.is_first_certain):
            return None
        new = found.choices[0] if found else subject.spelling
        if not pointees.has_its_element_types(subject.text_of(new), chunk, _site(chunk, item)):
            return None
        edits += subject.fix(new, True).edits
    return sorted(edits)


def _advised(chunk: Chunk, item: Item, diagnostic: Diagnostic) -> Diagnostic | None:
    if (both := _modernized(chunk, item)) is None:
        return None
    subject, found = both
    message = "; ".join([diagnostic.message, *found.advice[:_MOST_ADVICE]])
    fixes = tuple(subject.fix(new, found.is_first_certain and not at) for at, new in enumerate(found.choices))
    site = _site(chunk, item)
    if not all(pointees.has_its_element_types(subject.text_of(new), chunk, site) for new in found.choices):
        fixes = ()
    elif isinstance(item, AliasItem) and item.value is None and "ptr" in subject.spelling.rest:
        others = _fixes_of_readers(chunk, item)
        fixes = () if others is None else tuple(fix._replace(edits=(*fix.edits, *others)) for fix in fixes)
    return replace(diagnostic, message=message, code=retired.CODE, fixes=fixes)


def with_advice(chunk: Chunk, item: Item, own: list[Diagnostic], *, allows_unregistered: bool) -> Iterator[Diagnostic]:
    """`own` are the item's diagnostics. The first that may be due to retired syntax gets the advice and the fixes."""
    refusal = _refusal(chunk, item, allows_unregistered)
    candidates = [
        each
        for each in own
        if each.severity is Severity.ERROR or each.code in (retired.CODE, UNKNOWN_SYNTAX, UNKNOWN_OP)
    ]
    is_remnant = isinstance(item, OpItem) and not item.form.name_length
    first = refusal or (candidates[0] if is_remnant and candidates else min(candidates, key=_place, default=None))
    advised = first and _advised(chunk, item, first)
    if first and (advised or refusal or is_remnant) and outdated_item(chunk, item):
        advised = replace(first, code=retired.CODE)  # what it has become is for the upgrade to say
    if advised:
        yield advised
        yield from (each for each in own if each is not first and not is_remnant)
    else:
        yield from own


def _place(diagnostic: Diagnostic) -> Span:
    return diagnostic.span
