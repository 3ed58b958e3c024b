"""What every rewrite in place checks before and after it changes its copy of the IR."""

import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Self

from mlir_lens.document import problems
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.release_reports import doubts_in, release_to_write
from mlir_lens.document.rewriting.draft import Draft
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.detours import Detour
from mlir_lens.passes.patterns import PassError, Refusal
from mlir_lens.syntax.tree.items import Item, OpItem
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Span
from mlir_lens.verifier import verify

_log = logging.getLogger(__name__)


class CannotRewrite(Exception):
    """The message is the reason. `span` is the text at fault, in the document's offsets."""

    def __init__(self, reason: str, span: Span) -> None:
        super().__init__(reason)
        self.span = span

    @classmethod
    def at(cls, chunk: Chunk, op: Operation, reason: str) -> Self:
        return cls(reason, problems.span_of(op).shifted(chunk.start))


def errors_in(chunk: Chunk) -> list[Diagnostic]:
    """In the order of the text, and in the document's offsets."""
    errors = (*problems.syntax_errors(chunk), *problems.verification_errors(chunk))
    return sorted((error.shifted(chunk.start) for error in errors), key=lambda error: error.span)


def require_no_errors(chunk: Chunk, ops: Iterable[Operation]) -> None:
    """Errors elsewhere do not matter."""
    around = {op.origin for op in ops if isinstance(op.origin, OpItem)}
    findings = (*problems.syntax_findings(chunk), *problems.verdict_findings(chunk))
    inside = [each for each in findings if each.severity is Severity.ERROR and _is_within(each.item, around)]
    if inside:  # only the first is worded, which is what costs
        first = problems.first_of(chunk, {each.item for each in inside if each.item})
        error = min((each.word() for each in inside if each.item is first), key=lambda error: error.span)
        raise CannotRewrite(f"it has an error: {error.message}", error.span.shifted(chunk.start))


def _is_within(item: Item | None, around: Collection[Item]) -> bool:
    while item and item not in around:
        item = item.body.owner
    return item is not None


@contextmanager
def attempt(draft: Draft, subject: Operation) -> Iterator[None]:
    """Around the change, which sees the ops of the base release.

    Whatever goes wrong in it, and a result that is not valid, becomes a `CannotRewrite`.
    """
    try:
        doubts = {draft.copy_of(op): reason for op, reason in doubts_in(draft.chunk).items() if draft.has_copy_of(op)}
        detour = Detour(draft.root, doubts)
        yield
        detour.end(release_to_write(draft.chunk))
    except PassError as error:
        raise CannotRewrite.at(draft.chunk, error.op, error.reason) from None
    except Refusal as refusal:
        raise CannotRewrite.at(draft.chunk, subject, refusal.reason) from None
    except Exception as error:
        _log.exception("rewriting %s failed", subject.name)
        raise CannotRewrite.at(draft.chunk, subject, f"a fault in mlir-lens: {error!r}") from None
    _check_result(draft)


def _check_result(draft: Draft) -> None:
    chunk = draft.chunk
    known = chunk.verdicts.faults
    for op in draft.walk():
        original = draft.original_of(op)
        if op.is_opaque and original is None:
            raise CannotRewrite.at(draft.chunk, op, f"'{op.name}' would have to be copied, and its syntax is not known")
        if (
            draft.is_header(op)
            or draft.looks_into_a_header(op)
            or (original in known and known[original][0].severity is Severity.ERROR)
            or op.origin in chunk.binder.misuses
        ):
            continue
        if faults := verify(op, chunk.context):
            raise CannotRewrite.at(draft.chunk, op, f"the result would not be valid: {faults[0].message}")
