"""The fixes of plug-ins' warnings. Each is a pattern, which runs only when its edits are wanted."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, islice

from mlir_lens.checks.gpu.hazards import Hazard, PatternRepair
from mlir_lens.document import Chunk, Document
from mlir_lens.document.plugins.answering import plugins_for
from mlir_lens.document.problems import span_of
from mlir_lens.document.reporting import MOST_ADVISED
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.document.rewriting.draft import outermost_below_modules
from mlir_lens.document.rewriting.patterns import TextRewrite
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.plugins import PluginFault, PrintingAside, cause_of
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.plugins.journal import Journal
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.diagnostics import Diagnostic, Fix
from mlir_lens.text.edits import Edit

_MOST_ROUNDS = 20
_MOST_TEXT_AT_ONCE = 20_000


@dataclass(frozen=True)
class PluginFix:
    document: Document
    chunk: Chunk
    diagnostic: Diagnostic
    hazard: Hazard
    repair: PatternRepair

    @property
    def title(self) -> str:
        return self.repair.title

    @property
    def is_quick(self) -> bool:
        """Whether its edits take no longer than a user waits for a menu."""
        copied = outermost_below_modules(self.hazard.op)
        return isinstance(copied.origin, OpItem) and copied.origin.length <= _MOST_TEXT_AT_ONCE

    def edits(self) -> list[Edit]:
        """In the document's offsets. Raises `CannotRewrite`."""
        text = TextRewrite(self.chunk, [self.hazard.op])
        try:
            with PrintingAside():
                text.applier.apply(self.repair.pattern, text.draft.copy_of(self.hazard.op))
        except Refusal as refusal:
            raise CannotRewrite(refusal.reason or "it does not apply", self.diagnostic.span) from None
        except (Exception, SystemExit) as error:
            self.repair.plugin.failed(error, self.repair.pattern)
            reason = f"the plug-in '{self.repair.plugin.name}' failed: {cause_of(error, self.repair.pattern)}"
            raise CannotRewrite(reason, self.diagnostic.span) from None
        return text.edits(self.document.buffer.newline, is_thorough=False)

    def worked_out(self) -> Fix | None:
        with suppress(CannotRewrite):
            if edits := self.edits():
                return Fix(self.title, tuple(edits), self.repair.is_certain)
        return None


def plugin_fixes(document: Document, shown: Iterable[Diagnostic]) -> Iterator[PluginFix]:
    """Of those among the document's present diagnostics, in their order. This is cheap."""
    known: dict[Chunk, dict[object, Hazard]] = {}
    for diagnostic in (each for each in shown if each.code):
        if (chunk := document.chunk_at(diagnostic.span.start)) not in known:
            mendable = (each for each in chunk.hazards.found() if each.pattern_repairs)
            known[chunk] = {(span_of(each.op).shifted(chunk.start), each.code, each.message): each for each in mendable}
        if hazard := known[chunk].get((diagnostic.span, diagnostic.code, diagnostic.message)):
            yield from (PluginFix(document, chunk, diagnostic, hazard, each) for each in hazard.pattern_repairs)


def with_plugin_fixes(document: Document, shown: Sequence[Diagnostic]) -> list[Diagnostic]:
    """Each costs a copy of its function, so only the first few get their edits."""
    fixes: dict[Diagnostic, list[Fix]] = {}
    for each in islice(plugin_fixes(document, shown), MOST_ADVISED):
        fixes.setdefault(each.diagnostic, []).extend(filter(None, [each.worked_out()]))
    return [replace(each, fixes=(*each.fixes, *fixes[each])) if each in fixes else each for each in shown]


def _certain(document: Document, given_up: set[str]) -> list[PluginFix]:
    """One for each warning at most."""
    if not any(plugins_for(chunk.context, chunk.source.foreign) for chunk in document.chunks):
        return []
    found = plugin_fixes(document, document.diagnostics(most=sys.maxsize // 2, wants_fixes=False))
    first: dict[Diagnostic, PluginFix] = {}
    for each in found:
        if each.repair.is_certain and each.hazard.code not in given_up:
            first.setdefault(each.diagnostic, each)
    return list(first.values())


def _together(fixes: Sequence[PluginFix]) -> tuple[list[Edit], list[PluginFix]]:
    """The edits for those of one chunk, on one copy of it, and the fixes that they make.

    One that meets an op which another has touched waits for the next round, when its warning is found anew.
    """
    touched: set[Operation] = set()

    def vet(journal: Journal) -> None:
        if not touched.isdisjoint((*journal.erased, *journal.changed)):
            raise Refusal

    text, made = TextRewrite(fixes[0].chunk, [each.hazard.op for each in fixes], vet), list[PluginFix]()
    for fix in fixes:
        places = (fix.hazard.op, *(place for place, _ in fix.hazard.notes))
        premises = (
            text.draft.counterpart(each.defined.raw_owner if isinstance(each, Value) else each) for each in places
        )
        if not touched.isdisjoint(premises):
            continue
        try:
            with PrintingAside():
                journal = text.applier.apply(fix.repair.pattern, text.draft.copy_of(fix.hazard.op))
        except Refusal:
            continue
        except (Exception, SystemExit) as error:
            if not made:  # otherwise it may only be out of date
                fix.repair.plugin.failed(error, fix.repair.pattern)
            continue
        if journal:
            touched.update(journal.erased, journal.survivors(), [text.draft.copy_of(fix.hazard.op)])
            made.append(fix)
    try:
        return text.edits(fixes[0].document.buffer.newline) if made else [], made
    except CannotRewrite as refusal:
        for fix in made:
            _give_up(fix, str(refusal))
        return [], []


def _give_up(fix: PluginFix, reason: str) -> None:
    plugin = fix.repair.plugin
    plugin.report(PluginFault(plugin.name, f"a fix of the plug-in '{plugin.name}' was not made: {reason}"))


def with_certain_fixes(original: Document, edited: Callable[[Document, Sequence[Edit]], Document]) -> Document:
    """Also those that show only once others are made. No fix is made of a warning that they never end."""
    given_up: set[str] = set()
    while True:
        document, made = original, list[PluginFix]()
        for _ in range(_MOST_ROUNDS):
            by_chunk = groupby(_certain(document, given_up), lambda fix: fix.chunk)
            results = [_together(list(fixes)) for _, fixes in by_chunk]
            if not (edits := [edit for own, _ in results for edit in own]):
                return document
            document, made = edited(document, edits), [fix for _, own in results for fix in own]
        for fix in made:
            given_up.add(fix.hazard.code)
            _give_up(fix, f"'{fix.hazard.code}' is still there after {_MOST_ROUNDS} rounds of '{fix.title}'")
