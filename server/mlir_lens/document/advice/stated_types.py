"""The type that an op should state for its operands, where it states another or none."""

import re
from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.document.advice.mistakes import Mistake, Suggestion, found_in_own_text, respelling
from mlir_lens.syntax.grammars.cursor import SUFFIX
from mlir_lens.text.diagnostics import Fix
from mlir_lens.text.edits import Edit

_VALUE = re.compile(rf"(%{SUFFIX})")
_LAST_TYPE = re.compile(r":\s*+([\w!][^:\n]*?)[ \t]*(?://.*)?\Z")
_WRONG_KIND = "invalid kind of type"


def suggestions(mistake: Mistake) -> Iterator[list[Suggestion]]:
    chunk, item, error = mistake
    misuses = sorted(chunk.binder.misuses.get(item, ()), key=lambda each: -item.slot_span(each.slot).start)
    # Operands that clash alike are mended together, so only the first has the fix.
    clashes = {(each.stated, each.value.type): each.slot for each in misuses if each.value and each.stated}
    for (stated, actual), slot in clashes.items():
        yield from _corrections(mistake, stated, actual) if item.slot_span(slot) == error.span else ()
    if mistake.is_in_syntax and _WRONG_KIND in error.message.lower():
        for span, _ in found_in_own_text(mistake, _LAST_TYPE):
            yield [respelling(span, each) for each in _operand_types(mistake)]
    elif mistake.is_in_syntax and "expected ':'" in error.message:
        end = mistake.end_of_what_was_read
        yield [Suggestion(Fix(f"Add ': {each}'", (Edit(end, end, f" : {each}"),))) for each in _operand_types(mistake)]


def _corrections(mistake: Mistake, stated: ir.Type, actual: ir.Type) -> Iterator[list[Suggestion]]:
    """In one of the places that have it, or else in all."""
    written = re.compile(rf"(?<![\w%@#!.])({re.escape(str(stated))})(?![\w<])")
    edits = [Edit(*span, str(actual)) for span, _ in found_in_own_text(mistake, written)]
    for choice in dict.fromkeys([*((edit,) for edit in edits), tuple(edits)]) if edits else ():
        yield [Suggestion(Fix(f"Change the type to '{actual}'", choice))]


def _operand_types(mistake: Mistake) -> list[str]:
    values = (mistake.scope.find(name, mistake.item) for _, name in found_in_own_text(mistake, _VALUE))
    return list(dict.fromkeys(str(value.type) for value in values if value and value.type is not ir.UNKNOWN))
