"""Every rewrite is read again before it is written. One that does not say what was meant is our own fault."""

import logging
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import accumulate

from mlir_lens.document import problems
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.document import Document
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.document.rewriting.comments import comments_in
from mlir_lens.document.rewriting.draft import Draft
from mlir_lens.document.rewriting.rendering import Renderer
from mlir_lens.ir import Block, Operation, Value
from mlir_lens.passes.migrations import migrate
from mlir_lens.passes.patterns import Refusal
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.edits import Edit, Span, apply_edits, line_edits

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # a command prints the refusal itself


def checked_edits(draft: Draft, newline: str) -> list[Edit]:
    """Those that give the chunk the draft's IR, in the document's offsets. Raises `CannotRewrite`."""
    edits = Renderer(draft, newline).edits()
    require_faithful(draft, edits)
    return [edit.shifted(draft.chunk.start) for edit in edits]


def require_faithful(meant: Draft, edits: Sequence[Edit]) -> None:
    """The edited chunk must have that IR, which has been verified, no new error, and every comment."""
    if edits and (flaw := _flaw(meant, edits)):
        raise own_fault(flaw, min(Span(edit.start, edit.end) for edit in edits).shifted(meant.chunk.start))


def require_same_programs(document: Document, edits: Sequence[Edit]) -> None:
    """For edits of the layout alone. They are in the order of the text."""
    starts = [edit.start for edit in edits]
    for chunk in document.chunks:
        own = edits[bisect_left(starts, chunk.start) : bisect_left(starts, chunk.start + len(chunk.text))]
        chunk.read_all()
        if own and not chunk.source.broken:  # how far a broken op reaches is guessed from the layout
            require_faithful(Draft(chunk, [chunk.module]), [edit.shifted(-chunk.start) for edit in own])


def is_harmless(document: Document, edits: Sequence[Edit]) -> bool:
    """Whether a fix keeps the comments on the lines that it changes."""
    if not edits:
        return True
    buffer = document.buffer
    start = buffer.line_start(buffer.line_of(min(edit.start for edit in edits)))
    old = buffer.slice(start, buffer.line_span(buffer.line_of(max(edit.end for edit in edits))).end)
    return "//" not in old or not lost_comment(old, apply_edits(old, (edit.shifted(-start) for edit in edits)))


def require_no_damage(old: Document, new: Document) -> None:
    """For fixes, which may uncover errors in what could not be read. What could be read must stay readable."""
    edits = line_edits(old.text, new.text)
    growths = list(accumulate((len(text) - (end - start) for start, end, text in edits), initial=0))
    new_starts = [edit.start + growth for edit, growth in zip(edits, growths, strict=False)]
    for chunk in new.chunks:
        chunk.read_all()
        for item in chunk.source.broken:
            passed = bisect_left(new_starts, start := chunk.start + item.start)
            offset = max(start - growths[passed], edits[passed - 1].start if passed else 0)
            if _was_readable(old.chunk_at(offset), offset):
                raise own_fault("a fix would leave this unreadable", Span(offset, offset))


def _was_readable(chunk: Chunk, offset: int) -> bool:
    item = chunk.source.root.item_at(offset - chunk.start + 1)
    while isinstance(item, OpItem) and not item.op.is_opaque and item not in chunk.source.broken:
        if (item := item.body.owner) is None:
            return True
    return False


def own_fault(flaw: str, span: Span) -> CannotRewrite:
    _log.error("a rewrite was refused: %s", flaw)
    return CannotRewrite(f"a fault in mlir-lens: {flaw}; nothing has been changed", span)


def lost_comment(old: str, new: str) -> str | None:
    """Two that have come to share a line count as both."""
    before = Counter(comments_in(old))
    lost = (each for each in before - Counter(comments_in(new)) if new.count(each) < before[each])
    return next((f"the comment '{each}' would be lost" for each in lost), None)


def _flaw(meant: Draft, edits: Sequence[Edit]) -> str | None:
    chunk, left_out = meant.chunk, _bystanders(meant, edits)
    cuts = [Edit(*span, "") for span in left_out.values()]
    try:
        text = apply_edits(chunk.text, [*edits, *cuts])
    except ValueError as error:
        return f"its {error}"
    read = Chunk(text, chunk.context)
    if errors := Counter(each.message for each in problems.syntax_errors(read)):
        errors -= Counter(each.message for each in problems.syntax_errors(chunk))
    if errors:
        return f"the new text would have the error '{next(iter(errors))}'"
    wrong = _Comparison(meant, left_out).first_difference(read)
    if wrong:
        return f"the new text would not say what '{wrong.name}' has become"
    return lost_comment(apply_edits(chunk.text, cuts), text)


def _bystanders(meant: Draft, edits: Sequence[Edit]) -> dict[Operation, Span]:
    """The functions and modules that no edit touches need not be read again, so that a rewrite costs its own size."""
    if meant.chunk.source.has_unpaired_braces:
        return {}
    ordered = sorted(edits)
    starts, ends = [edit.start for edit in ordered], list(accumulate((edit.end for edit in ordered), max, initial=0))
    found = {
        op: op.origin.span
        for op in meant.walk()
        if meant.is_header(op) and op.has_trait("IsIsolatedFromAbove") and not op.results and not op.is_opaque
        if isinstance(op.origin, OpItem) and meant.is_unchanged(op)
    }
    return {op: span for op, span in found.items() if ends[bisect_left(starts, span.end)] <= span.start}


class _Comparison:
    def __init__(self, meant: Draft, left_out: Collection[Operation]) -> None:
        self._meant, self._left_out = meant, left_out
        self._counterparts: dict[Value | Block, Value | Block] = {}
        self._pairs: list[tuple[Operation, Operation]] = []

    def first_difference(self, read: Chunk) -> Operation | None:
        """An op that was meant, and that the text does not give. Uses come last, as one may precede its definition."""
        root = self._meant.root
        wrong = self._inside(root, read.program if self._meant.becomes_a_container(root) else read.module)
        return wrong or next((meant for meant, found in self._pairs if not self._has_same_uses(meant, found)), None)

    def _inside(self, meant: Operation, found: Operation) -> Operation | None:
        if [len(each.blocks) for each in meant.regions] != [len(each.blocks) for each in found.regions]:
            return meant
        blocks = ([block for region in op.regions for block in region.blocks] for op in (meant, found))
        for block, other in zip(*blocks, strict=True):
            ops = [op for op in block.ops if op not in self._left_out]
            if block.argument_types != other.argument_types or len(ops) != len(other.ops):
                return meant
            self._counterparts[block] = other
            self._counterparts.update(zip(block.arguments, other.arguments, strict=True))
            if wrong := next(filter(None, map(self._op, ops, other.ops)), None):
                return wrong
        return None

    def _op(self, meant: Operation, found: Operation) -> Operation | None:
        if meant.kind.release != found.kind.release and not meant.is_opaque:
            with suppress(Refusal):  # with no release named, a text that several can read is taken as the first's
                migrate(found, meant.kind.release)
        if len(meant.results) != len(found.results) or not (meant.is_opaque or _has_same_header(meant, found)):
            return meant
        self._counterparts.update(zip(meant.results, found.results, strict=True))
        self._pairs += [] if meant.is_opaque else [(meant, found)]
        return None if self._meant.is_header(meant) else self._inside(meant, found)

    def _has_same_uses(self, meant: Operation, found: Operation) -> bool:
        wanted, given = map(_uses_of, (meant, found))
        return len(wanted) == len(given) and all(
            self._counterparts[one] is other if one in self._counterparts else one.name == other.name
            for one, other in zip(wanted, given, strict=True)
        )


def _uses_of(op: Operation) -> list[Value | Block]:
    return [*(each.defined for each in op.operands), *op.successors]


def _has_same_header(meant: Operation, found: Operation) -> bool:
    return (
        meant.name == found.name
        and not found.is_opaque
        and meant.result_types == found.result_types
        and meant.attributes.items() <= found.attributes.items()  # a parser fills in what has a default
    )
