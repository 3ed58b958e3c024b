"""What is said, where no release is named, of text that the base release rejects and another accepts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from mlir_lens.checks import retired
from mlir_lens.document import problems
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.problems import Finding
from mlir_lens.ir import Operation
from mlir_lens.releases import BASE, likeliest_first, name_of
from mlir_lens.syntax.grammars.trail import Borrowed
from mlir_lens.syntax.tree.items import Item, OpItem
from mlir_lens.text.diagnostics import Diagnostic, Note, Severity
from mlir_lens.text.edits import Span
from mlir_lens.verifier import Fault

NEWER = f"newer-than-mlir-{BASE}"
MIXED = "mixed-releases"
CODES = (NEWER, MIXED, retired.CODE)


def borrowing_of(item: Item) -> Borrowed | None:
    return next((trace for trace in item.traces if isinstance(trace, Borrowed)), None)


def _excused(chunk: Chunk) -> dict[Operation, Fault]:
    faults = ((op, faults[0]) for op, faults in chunk.verdicts.faults.items())
    return {
        op: fault
        for op, fault in faults
        if fault.accepted_by and (op.origin not in chunk.binder.misuses or chunk.verdicts.excuses_clashes(op))
    }


def releases_needed(chunk: Chunk) -> set[int]:
    """Those that some part of it is read or verified under, other than the base."""
    chunk.settle()
    borrowed = (borrowing_of(item) for items in chunk.source.borrowed.values() for item in items)
    return {each.release for each in borrowed if each} | {each.accepted_by or BASE for each in _excused(chunk).values()}


def _place(item: Item) -> Span:
    return item.name_span if isinstance(item, OpItem) else Span(start := item.start, start + 1)


def _of_syntax(chunk: Chunk, item: Item, borrowed: Borrowed) -> Diagnostic:
    if borrowed.release < BASE:
        message = f"this is the syntax of MLIR {borrowed.release}, and {BASE} says: {borrowed.refusal}"
        return Diagnostic(_place(item), message, Severity.WARNING, retired.CODE)
    is_new_op = isinstance(item, OpItem) and item.op.kind.is_registered and not chunk.context.definition(item.op.name)
    subject = f"'{item.op.name}'" if is_new_op and isinstance(item, OpItem) else "this syntax"
    message = f"{subject} is newer than MLIR {BASE}, and is read as that of MLIR {name_of(borrowed.release)}"
    return Diagnostic(_place(item), message, Severity.HINT, NEWER)


def _of_verdict(op: Operation, fault: Fault) -> Diagnostic:
    assert fault.accepted_by
    verdicts = f"MLIR {name_of(fault.accepted_by)} accepts this, and {name_of(op.kind.release)} says: {fault.message}"
    code = retired.CODE if fault.accepted_by < op.kind.release else NEWER
    return replace(problems.fault_diagnostic(op, fault), message=verdicts, severity=_severity(op, fault), code=code)


def _severity(op: Operation, fault: Fault) -> Severity:
    return Severity.WARNING if (fault.accepted_by or 0) < op.kind.release else Severity.HINT


def findings(chunk: Chunk, hinted: set[str]) -> Iterator[Finding]:
    """Newer syntax gets one hint for each kind of op. `hinted` has those that have had theirs."""
    excused = _excused(chunk)
    for name, items in chunk.source.borrowed.items():
        newer = set()
        for item in items:
            if (borrowed := borrowing_of(item)) and borrowed.release < BASE:
                yield Finding(item, partial(_of_syntax, chunk, item, borrowed), Severity.WARNING)
            else:
                newer.add(item)
        if newer and name not in hinted and (borrowed := borrowing_of(first := problems.first_of(chunk, newer))):
            hinted.add(name)
            yield Finding(first, partial(_of_syntax, chunk, first, borrowed), Severity.HINT)
    for op, fault in excused.items():
        if op.origin is None and op.raw_parent in excused:  # it is implied by an op that has had its warning
            continue
        yield Finding(problems.item_of(fault.at or op), partial(_of_verdict, op, fault), _severity(op, fault), op)
    if chunk.source.borrowed or excused:
        yield from _mixture(chunk, excused)


def _rejected_by(release: int, chunk: Chunk, excused: dict[Operation, Fault]) -> set[Operation]:
    def is_suspect(op: Operation) -> bool | None:
        if op not in excused and (chunk.verdicts.has_error(op) or op.origin in chunk.binder.misuses):
            return None
        return op in excused or (isinstance(op.origin, Item) and borrowing_of(op.origin) is not None)

    return chunk.objections.of(release, is_suspect)


def _objections(chunk: Chunk, excused: dict[Operation, Fault]) -> Iterator[tuple[int, set[Operation]]]:
    """Each release other than the base, the likeliest first, with the ops that it rejects."""
    for release in likeliest_first(releases_needed(chunk)):
        if release != BASE:
            yield release, _rejected_by(release, chunk, excused)


def release_to_write(chunk: Chunk) -> int | None:
    """For new ops in it: the named release, or the one that its text needs. None where neither tells."""
    if chunk.context.is_named:
        return chunk.context.number
    objections = _objections(chunk, _excused(chunk)) if releases_needed(chunk) else ()
    return next((release for release, rejected in objections if not rejected), None)


def is_of_one_release(chunks: Sequence[Chunk]) -> bool:
    """Where none is named: whether one accepts all of them, apart from what every release rejects."""
    needs = [releases_needed(chunk) for chunk in chunks]
    needed = set().union(*needs)

    def takes(release: int, chunk: Chunk, own: set[int]) -> bool:
        return not own if release == BASE else not _rejected_by(release, chunk, _excused(chunk))

    return not needed or any(all(map(partial(takes, release), chunks, needs)) for release in likeliest_first(needed))


def doubts_in(chunk: Chunk) -> dict[Operation, str]:
    """The ops that their own release reads and only another accepts, with what their own says."""
    chunk.settle()
    return {op: f"MLIR {name_of(op.kind.release)} says: {fault.message}" for op, fault in _excused(chunk).items()}


def _mixture(chunk: Chunk, excused: dict[Operation, Fault]) -> Iterator[Finding]:
    rejected = {}
    for other_release, ops in _objections(chunk, excused):
        if not ops:
            return
        rejected[other_release] = ops
    items = {item for items in chunk.source.borrowed.values() for item in items}
    first = problems.first_of(chunk, items | set(filter(None, map(problems.item_of, excused))))
    borrowed = borrowing_of(first)
    release = excused[first.op].accepted_by if isinstance(first, OpItem) and first.op in excused else None
    release = release or (borrowed.release if borrowed else min(releases_needed(chunk)))
    other = problems.first_of(chunk, set(filter(None, map(problems.item_of, rejected.get(release, ())))) or {first})
    note = Note(_place(other), f"MLIR {name_of(release)} rejects this")
    message = f"no one release accepts the whole program: this is for MLIR {name_of(release)}, and another op is not"
    yield Finding(first, lambda: Diagnostic(_place(first), message, Severity.WARNING, MIXED, (note,)), Severity.WARNING)
