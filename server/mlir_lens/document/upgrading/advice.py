"""Says of an earlier release's syntax what it has become, with the quick fix."""

from dataclasses import replace

from mlir_lens.checks import retired
from mlir_lens.document.advice.excerpts import Excerpt, is_small
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.upgrading.planning import plans_for
from mlir_lens.document.upgrading.writing import Outcome
from mlir_lens.document.walking import own_spans
from mlir_lens.ir.memoizing import memoized
from mlir_lens.releases import name_of
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.tree.items import Item, LabelItem
from mlir_lens.text.diagnostics import Diagnostic, Fix


class UpgradeFix(Fix):
    """Fix-all makes these for the whole file at once, or not at all."""


def _by_start(goal: Context, text: str) -> dict[int, Outcome]:
    return {each.start: each for each in plans_for([text], goal)[0]}


@memoized(256)
def _of_an_excerpt(goal: Context, text: str) -> dict[int, Outcome]:
    return _by_start(goal, text)


@memoized(2)
def _of_a_chunk(goal: Context, text: str) -> dict[int, Outcome]:
    return _by_start(goal, text)


def _outcome_among(outcomes: dict[int, Outcome], starts: list[int]) -> Outcome | None:
    return next(filter(None, map(outcomes.get, starts)), None)


def _outcome(chunk: Chunk, item: Item, blamed: Item, *, wants_fixes: bool) -> Outcome | None:
    """An excerpt is enough, unless the fix adds ops, whose names and declarations depend on the rest."""
    goal = chunk.context.named
    starts = [item.start, *(body.first.start for body in item.bodies if isinstance(body.first, LabelItem))]
    if is_small(item) and not chunk.hazards.is_thorough:
        excerpt, head = Excerpt(chunk, [(item, ""), (blamed, "")]), next(own_spans(item))
        found = _outcome_among(_of_an_excerpt(goal, excerpt.text), [excerpt.offset(each) for each in starts])
        if found is None or not wants_fixes:
            return found
        edits = [edit.shifted(head.start - excerpt.offset(head.start)) for edit in found.edits]
        if all(head.start <= start and end <= head.end and "\n" not in text for start, end, text in edits):
            return found._replace(edits=tuple(edits))
    return _outcome_among(_of_a_chunk(goal, chunk.text), starts)


def with_upgrade(
    chunk: Chunk, diagnostic: Diagnostic, item: Item, blamed: Item, *, wants_fixes: bool
) -> Diagnostic | None:
    """In the chunk's offsets. The diagnostic is on `blamed`, which is the outdated `item` or its rest.

    None where the later release is only stricter, which its own message says.
    """
    if (outcome := _outcome(chunk, item, blamed, wants_fixes=wants_fixes)) is None:
        return None
    title = f"Upgrade to MLIR {name_of(chunk.context.number)}"
    fixes = (UpgradeFix(title, outcome.edits, is_certain=True),) if outcome.edits and wants_fixes else ()
    return replace(diagnostic, message=f"{diagnostic.message}; {outcome.remark}", code=retired.CODE, fixes=fixes)
