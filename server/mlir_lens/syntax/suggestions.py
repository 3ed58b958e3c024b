"""Guesses at what a misspelt name was meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches

from mlir_lens.text.diagnostics import Fix
from mlir_lens.text.edits import Edit, Span


def closest(name: str, candidates: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(name, sorted(candidates), n=1, cutoff=0.7)), None)


def did_you_mean(span: Span, meant: str | None) -> tuple[str, tuple[Fix, ...]]:
    """The end of the message, and the fix."""
    if meant is None:
        return "", ()
    return f"; did you mean '{meant}'?", (Fix(f"Change to '{meant}'", (Edit(*span, meant),)),)
