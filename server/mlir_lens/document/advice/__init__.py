"""Adds "did you mean" and quick fixes to errors. Each suggestion is tried first, on an excerpt of the program."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from mlir_lens.document.advice import op_names, punctuation, stated_types, terminators, typos
from mlir_lens.document.advice.mistakes import Mistake, Suggestion
from mlir_lens.document.advice.trials import typos_left
from mlir_lens.document.chunk import Chunk
from mlir_lens.text.diagnostics import Diagnostic

_MOST_TRIED = 12
_MOST_OFFERED = 3


def _suggestions(mistake: Mistake) -> Iterator[list[Suggestion]]:
    """In lots of equally likely ones, the likeliest first."""
    advisers = (typos, terminators, op_names, stated_types, punctuation)
    return chain.from_iterable(adviser.suggestions(mistake) for adviser in advisers)


def advised(chunk: Chunk, error: Diagnostic, *, wants_fixes: bool = True) -> Diagnostic:
    """`error` is in the chunk's coordinates. Without `wants_fixes`, only what the message would show is tried."""
    if (item := chunk.source.root.item_at(error.span.start + 1)) is None:
        return error
    mistake, room = Mistake(chunk, item, error), _MOST_TRIED
    if not wants_fixes and (error.fixes or not any(each.meant for lot in _suggestions(mistake) for each in lot)):
        return error
    if error.fixes:
        mistake = mistake._replace(error=replace(error, message=error.message.partition("; ")[0]))  # without advice
        fitting = tuple(fix for fix in error.fixes if typos_left(mistake, Suggestion(fix)) is not None)
        return replace(error, fixes=fitting or error.fixes)
    for lot in _suggestions(mistake):
        tried = {each: left for each in lot[:room] if (left := typos_left(mistake, each)) is not None}
        if sound := [each for each in tried if tried[each] == min(tried.values())][:_MOST_OFFERED]:
            names = " or ".join(f"'{each.meant}'" for each in sound if each.meant)
            advice = f"; did you mean {names}?" if names else ""
            return replace(error, message=error.message + advice, fixes=tuple(each.fix for each in sound))
        if (room := room - len(lot)) <= 0:
            break
    return error
