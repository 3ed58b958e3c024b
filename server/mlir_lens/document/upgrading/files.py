"""Upgrades a whole document."""

from typing import NamedTuple

from mlir_lens.checks import retired
from mlir_lens.document import dump_logs
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.document import Document
from mlir_lens.document.upgrading.planning import edits_of, plans_for
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Edit, Span


class Upgrade(NamedTuple):
    edits: list[Edit]
    """In the order of the text."""
    rejected: list[Diagnostic]
    """For each item that needs a person, and that the later release rejects."""
    misread: list[Diagnostic]
    """Likewise where it accepts the item, and takes it to mean something else."""


def _is_in_question(document: Document, chunk: Chunk) -> bool:
    """A log is a record, and the project's compiler has the last word."""
    end = chunk.start + len(chunk.text)
    is_accepted = any(span.start <= chunk.start and end <= span.end for span in document.overruled.accepted)
    return not (is_accepted and document.context.is_named) and not dump_logs.is_dump(chunk)


def _is_silenced(document: Document, place: Span) -> bool:
    """With no release named, old syntax is only a warning."""
    return not document.context.is_named and document.hides(Diagnostic(place, "", Severity.WARNING, retired.CODE))


def upgrade_of(document: Document, *, is_begun: bool = False) -> Upgrade:
    """To the release of its context. Once it `is_begun`, what that release accepts is taken to be meant for it."""
    chunks = [chunk for chunk in document.chunks if _is_in_question(document, chunk)]
    only_verifies = not document.comments.run_lines.do_more_than_verify
    plans = plans_for([chunk.text for chunk in chunks], document.context.named, only_verifies=only_verifies)
    upgrade = Upgrade([], [], [])
    for chunk, plan in zip(chunks, plans, strict=True):
        due = (each for each in plan if each.is_rejected or not is_begun)
        outcomes = [each for each in due if not _is_silenced(document, each.place.shifted(chunk.start))]
        upgrade.edits.extend(edit.shifted(chunk.start) for edit in edits_of(outcomes))
        for each in (each for each in outcomes if not each.edits):
            left = Diagnostic(each.place.shifted(chunk.start), each.remark, code=retired.CODE)
            (upgrade.rejected if each.is_rejected else upgrade.misread).append(left)
    return upgrade
