"""The actions at a place that may be slow to try or to carry out, as plain data that a worker can give."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from mlir_lens.document import Document
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.ide.assists import assists_at, transformations_at
from mlir_lens.ide.assists.site import Assist
from mlir_lens.ide.assists.transformation import Transformation
from mlir_lens.ide.check_actions import Testing, check_actions
from mlir_lens.ide.costs.places import may_be_padded
from mlir_lens.ide.fixes import fix_all, plugin_fixes_of
from mlir_lens.ide.lowerings import Offer, lowerings_at
from mlir_lens.text.edits import Edit, Span

FIX_ALL = "source.fixAll"
_QUICK_FIX = "quickfix"
_SWITCH_FORM = "refactor.rewrite.form"
_MOST_TEXT_TRIED = 60_000
"""A lowering of no more text than this is tried before it is chosen, to say why it cannot work."""

_Change = Offer | Transformation | Assist


class Effort(Enum):
    """How much is found out about an action."""

    NONE_TRIED = auto()
    NARROW_TRIED = auto()
    """Not the lowerings of whole functions and modules."""
    ALL_TRIED = auto()
    EDITS = auto()


class Action(NamedTuple):
    title: str
    kind: str
    edits: list[Edit] | None = None
    obstacle: str | None = None


def is_wanted(kind: str, only: Iterable[str] | None) -> bool:
    return only is None or any(f"{kind}.".startswith(f"{wanted}.") for wanted in only)


def changes_at(
    document: Document, span: Span, only: Iterable[str] | None, testing: Testing | None
) -> Iterator[tuple[str, _Change]]:
    """Each with its kind. This is cheap."""
    yield from (
        each for each in (check_actions(document, span, testing) if testing else ()) if is_wanted(each[0], only)
    )
    lowerings = lowerings_at(document, span, document.chips)
    rewrites: list[Offer | Transformation] = [*transformations_at(document, span.start, document.chips)]
    rewrites += (each for each in lowerings if not each.is_needless(most_text=_MOST_TEXT_TRIED))
    yield from ((each.kind, each) for each in rewrites if is_wanted(each.kind, only))
    if is_wanted(_SWITCH_FORM, only):
        yield from ((_SWITCH_FORM, each) for each in assists_at(document, span.start) if not each.mends)


def may_offer_padding(document: Document, span: Span, only: Iterable[str] | None) -> bool:
    """This is cheap, and finding out whether padding helps is not."""
    return is_wanted(_QUICK_FIX, only) and may_be_padded(document, span.start)


def _action(kind: str, change: _Change, effort: Effort) -> Action:
    if effort is Effort.EDITS:
        try:
            edits = list(change.edits())
        except CannotRewrite as refusal:
            return Action(change.title, kind, obstacle=str(refusal))
        return Action(change.title, kind, edits, None if edits else "it would change nothing")
    if isinstance(change, Assist):
        return Action(change.title, kind)
    is_wide = isinstance(change, Offer) and change.job.scope != "op"
    is_tried = effort is Effort.ALL_TRIED or (effort is Effort.NARROW_TRIED and not is_wide)
    return Action(change.title, kind, obstacle=change.obstacle(most_text=_MOST_TEXT_TRIED * is_tried))


def actions_at(
    document: Document, span: Span, only: Iterable[str] | None, effort: Effort, testing: Testing | None = None
) -> list[Action]:
    """Fixing all is among them only where it is asked for, as editors do on save."""
    actions = [_action(kind, change, effort) for kind, change in changes_at(document, span, only, testing)]
    if effort is not Effort.NONE_TRIED and may_offer_padding(document, span, only):
        from mlir_lens.ide.costs.padding import pad_fix_at  # the analyses take long to import

        fix = pad_fix_at(document, span.start)
        actions[:0] = [Action(fix.title, _QUICK_FIX, fix.edits)] if fix else []
    if only is not None and is_wanted(FIX_ALL, only):
        fixing = _action(FIX_ALL, Assist("Fix all", partial(fix_all, document)), Effort.EDITS)
        actions += [fixing] if fixing.edits != [] else []
    return actions


def carried_out(document: Document, span: Span, kind: str, title: str, testing: Testing | None = None) -> Action | None:
    found = (
        change for own, change in changes_at(document, span, [kind], testing) if (own, change.title) == (kind, title)
    )
    change = next(found, None)
    if change is None and kind == _QUICK_FIX:
        change = next(
            (Assist(title, each.edits) for each in plugin_fixes_of(document, span) if each.title == title), None
        )
    return None if change is None else _action(kind, change, Effort.EDITS)
