"""The fixes that diagnostics carry."""

import sys
from bisect import bisect_right, insort
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mlir_lens.checks import retired
from mlir_lens.document import Document
from mlir_lens.document.release_reports import is_of_one_release
from mlir_lens.document.rewriting.rereading import is_harmless, lost_comment, own_fault, require_no_damage
from mlir_lens.document.upgrading.advice import UpgradeFix
from mlir_lens.document.upgrading.files import upgrade_of
from mlir_lens.document.upgrading.planning import Shifts
from mlir_lens.ide.annotating import annotation_fixes
from mlir_lens.ide.plugin_fixes import PluginFix, plugin_fixes, with_certain_fixes
from mlir_lens.releases import TRUNK
from mlir_lens.text.diagnostics import Diagnostic, Fix, Severity
from mlir_lens.text.edits import Edit, Span, apply_edits, line_edits

_MOST_ROUNDS = 20
_MOST_AT_ONCE = 4


def _diagnostics_near(document: Document, span: Span, *, wants_fixes: bool = True) -> list[Diagnostic]:
    buffer = document.buffer
    lines = Span(buffer.line_span(buffer.line_of(span.start)).start, buffer.line_span(buffer.line_of(span.end)).end)
    return [
        each
        for each in document.diagnostics(advises_within=lines, wants_fixes=wants_fixes)
        if each.span.start <= lines.end and each.span.end >= lines.start
    ]


def fixes_at(document: Document, span: Span) -> Iterator[tuple[Diagnostic, Fix | PluginFix]]:
    """Of the diagnostics on the span's lines. One of a plug-in that would take long comes without its edits."""
    nearby = _diagnostics_near(document, span)
    yield from (
        (diagnostic, fix) for diagnostic in nearby for fix in diagnostic.fixes if is_harmless(document, fix.edits)
    )
    for at, each in enumerate(plugin_fixes(document, nearby)):
        if fix := each.worked_out() if each.is_quick and at < _MOST_AT_ONCE else each:
            yield each.diagnostic, fix
    yield from annotation_fixes(document.buffer, nearby)


def plugin_fixes_of(document: Document, span: Span) -> Iterator[PluginFix]:
    """Of the warnings that have just that span."""
    nearby = _diagnostics_near(document, span, wants_fixes=False)
    return plugin_fixes(document, (each for each in nearby if each.span == span))


def _certain_edits(document: Document) -> list[Edit]:
    """Of fixes that do not touch each other, in the order of the text."""
    edits: list[Edit] = []

    def is_free(edit: Edit) -> bool:
        at = bisect_right(edits, edit.end, key=lambda each: each.start)
        return not at or edits[at - 1].end < edit.start

    diagnostics = document.diagnostics(most=sys.maxsize // 2)
    for fix in (fix for diagnostic in diagnostics for fix in diagnostic.fixes if fix.is_certain):
        if not isinstance(fix, UpgradeFix) and all(map(is_free, fix.edits)) and is_harmless(document, fix.edits):
            for edit in fix.edits:
                insort(edits, edit)
    return edits


def _edited(document: Document, edits: Sequence[Edit]) -> Document:
    new, shifts = document.with_text(apply_edits(document.text, edits)), Shifts(edits)
    new.overruled = document.overruled.after_fixes(edits) if document.overruled else new.overruled
    new.left_by_upgrade = [
        each.mapped(lambda span: Span(*map(shifts.behind, span))) for each in document.left_by_upgrade
    ]
    return new


def _mended(document: Document) -> Document:
    """With the certain fixes of its diagnostics, also those that show only once others are made."""
    original = document
    for _ in range(_MOST_ROUNDS):
        if not (edits := _certain_edits(document)):
            break
        document = _edited(document, edits)
    if document is not original:
        require_no_damage(original, document)
    return document


def _copy(document: Document) -> Document:
    other = document.with_text(document.text)
    other.overruled = document.overruled
    return other


def _excused_by_trunk(document: Document) -> Iterator[Diagnostic]:
    """There, what cannot be read is only a hint, since it may be new. These are known to be old."""
    found = document.diagnostics(most=sys.maxsize // 2, wants_fixes=False) if document.context.number == TRUNK else ()
    old = (each for each in found if each.severity is Severity.HINT and each.code == retired.CODE)
    return (replace(each, severity=Severity.ERROR) for each in old)


def _upgraded(document: Document) -> Document:
    """An item that is older than every release can be upgraded only once its other fixes are made."""
    original, upgrade = document, upgrade_of(document)
    if upgrade.edits or upgrade.rejected or upgrade.misread:
        document = _copy(original)
        document.left_by_upgrade = upgrade.misread
    for _ in range(_MOST_ROUNDS):
        upgraded = _edited(document, upgrade.edits) if upgrade.edits else document
        if upgrade.edits and (flaw := lost_comment(document.text, upgraded.text)):
            raise own_fault(flaw, Span(0, 0))
        before, document = document, _mended(upgraded)
        if document is before or (document is upgraded and not upgrade.rejected):
            break
        upgrade = upgrade_of(document, is_begun=True)
    left = [*document.left_by_upgrade, *upgrade.rejected] if document is not original else []
    listed = {document.buffer.line_of(each.span.start) for each in left}
    left += (each for each in _excused_by_trunk(document) if document.buffer.line_of(each.span.start) not in listed)
    if document.text == original.text and not (left and document.context.is_named):
        return original
    document = _copy(original) if document is original else document
    document.left_by_upgrade = left if document.context.is_named else ()
    return document


def _with_our_fixes(document: Document) -> Document:
    """With no release named, a text that one release takes never becomes one that none does."""
    new = _upgraded(document)
    if new is document or document.context.is_named or is_of_one_release(new.chunks):
        return new
    if not is_of_one_release(document.chunks):
        return new
    new = _mended(document)
    return new if is_of_one_release(new.chunks) else document


def fixed(document: Document) -> Document:
    """For the release of its context, and with every certain fix made. `document` stays as it is.

    Raises `CannotRewrite` where the result is worse than the original.
    """
    return with_certain_fixes(_with_our_fixes(document), _edited)


def fix_all(document: Document) -> list[Edit]:
    return line_edits(document.text, fixed(document).text)
