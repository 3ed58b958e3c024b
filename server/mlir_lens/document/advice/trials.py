"""Tries a suggestion: the error must go, and no other may come."""

from collections import Counter
from typing import NamedTuple

from mlir_lens.document import problems
from mlir_lens.document.advice import terminators, typos
from mlir_lens.document.advice.excerpts import Excerpt, is_small
from mlir_lens.document.advice.mistakes import Mistake, Suggestion
from mlir_lens.document.chunk import Chunk
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import Context
from mlir_lens.text.diagnostics import Severity
from mlir_lens.text.edits import Edit, apply_edits

_UNDEFINED = ("use of undeclared SSA value", "reference to an undefined block")


class _Error(NamedTuple):
    start: int
    message: str
    is_typo: bool = False
    """A name that is not defined, or a word that is close to one that would do."""
    is_unfinished: bool = False
    """A block has no terminator yet."""


@memoized(512)
def _errors(context: Context, text: str) -> tuple[_Error, ...]:
    """An excerpt stays the same while the user types elsewhere, so an error costs its trials once."""
    chunk, errors = Chunk(text, context), []
    for finding in problems.syntax_findings(chunk):
        error = finding.word()
        is_misspelt = finding.item in chunk.source.broken and any(
            typos.suggestions(Mistake(chunk, finding.item, error))
        )
        errors.append(_Error(error.span.start, error.message, is_misspelt or error.message.startswith(_UNDEFINED)))
    chunk.settle()
    # Also of the ops whose operands are left out: their types are as the op states them.
    for op, faults in chunk.verdicts.faults.items():
        for error in (problems.fault_diagnostic(op, fault) for fault in faults if fault.severity is Severity.ERROR):
            is_unfinished = terminators.is_for_lack_of_one(chunk, op, error.message)
            errors.append(_Error(error.span.start, error.message, is_unfinished=is_unfinished))
    return tuple(errors)


def typos_left(mistake: Mistake, suggestion: Suggestion) -> int | None:
    """None where it fails. A misspelt name may have hidden other typos, and a block that is still being written."""
    chunk, item, error = mistake
    if not all(map(is_small, [item, *filter(None, (scope.body.owner for scope in mistake.scope.outwards()))])):
        return None
    edits = suggestion.fix.edits
    excerpt = Excerpt(chunk, [(item, edits[0].text), *suggestion.needs])
    moved = [Edit(excerpt.offset(edit.start), excerpt.offset(edit.end), edit.text) for edit in edits]
    allowed = Counter(each.message for each in _errors(chunk.context, excerpt.text))
    if error.severity is Severity.ERROR:
        if not allowed[error.message]:  # it is due to something that the excerpt leaves out
            return None
        allowed[error.message] -= 1
    found = _errors(chunk.context, apply_edits(excerpt.text, moved))
    typos_elsewhere = [each for each in found if each.is_typo and each.start != moved[0].start]
    excused = [*typos_elsewhere, *(each for each in found if each.is_unfinished)] if suggestion.meant else []
    is_mended = Counter(each.message for each in found if each not in excused) <= allowed
    return len(typos_elsewhere) if is_mended else None
