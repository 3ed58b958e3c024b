"""Applies the patterns of a script, or the fixes of a plug-in, to the text of a chunk."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

from mlir_lens.checks.expectations import expectations_in
from mlir_lens.document import problems
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.release_reports import release_to_write
from mlir_lens.document.rewriting.attempts import CannotRewrite, errors_in
from mlir_lens.document.rewriting.draft import Draft, outermost_below_modules
from mlir_lens.document.rewriting.rereading import checked_edits
from mlir_lens.ir import Operation
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.plugins.applying import Applier
from mlir_lens.passes.plugins.builder import Scope
from mlir_lens.passes.plugins.journal import Journal
from mlir_lens.syntax.grammars.cursor import SUFFIX
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit, apply_edits

_VALUE = re.compile(rf"%{SUFFIX}(?:#[0-9]+)?")
_EXPECTED = "expected-"


def has_own_text(op: Operation) -> bool:
    """Of an op of the chunk itself. A terminator or a body may be implied."""
    return isinstance(op.origin, OpItem) and op.origin.op is op


def _expected_lines(buffer: Buffer) -> list[str]:
    """Those that `expected-error` comments and the like are about, whatever their values are called."""
    lines = (each.line for each in expectations_in(buffer) if each.line is not None)
    return [_VALUE.sub("%", buffer.line_text(line)).strip() for line in lines if 0 <= line < buffer.line_count]


class TextRewrite:
    """Patterns see the ops as they are written, in the chunk's own release."""

    def __init__(self, chunk: Chunk, ops: Sequence[Operation], vet: Callable[[Journal], None] | None = None) -> None:
        """What holds `ops` is copied. `vet` may refuse a change, as that of an `Applier`."""
        chunk.settle()
        self._chunk, self._more_vetting = chunk, vet
        is_used_anywhere = any(outermost_below_modules(op).results for op in ops)
        self.draft = draft = Draft(chunk, [chunk.module] if is_used_anywhere else ops)
        release = release_to_write(chunk)
        context = chunk.context.under(release) if release else chunk.context
        self.applier = Applier(Scope(draft.root, context, draft.counterpart), self._vet)
        self.applier.excused.update(draft.copy_of(op) for op in chunk.verdicts.faults if draft.has_copy_of(op))
        self._touches_a_symbol = False

    @cached_property
    def _buffer(self) -> Buffer:
        return Buffer(self._chunk.text)

    @cached_property
    def _pinned_lines(self) -> set[int]:
        """From each comment that expects a diagnostic to the line that it means."""
        expectations = expectations_in(self._buffer) if _EXPECTED in self._chunk.text else ()
        last = self._buffer.line_count
        ends = (
            sorted((self._buffer.line_of(each.span.start), each.line)) for each in expectations if each.line is not None
        )
        return {line for low, high in ends for line in range(max(low, 0), min(high, last) + 1)}

    def _is_unread(self, op: Operation) -> bool:
        return op.origin in self._chunk.source.broken or op.origin in self._chunk.binder.misuses

    def _vet(self, journal: Journal) -> None:
        for op in (*journal.erased, *journal.changed, *journal.users):
            original = self.draft.original_of(op)
            if original and self._is_unread(original):
                raise Refusal(f"it would change '{op.name}', which has an error")
            if op in journal.erased or op in journal.changed:
                self._require_free(op, original)
        if self._more_vetting:
            self._more_vetting(journal)
        self._touches_a_symbol |= any("sym_name" in op.attributes for op in (*journal.erased, *journal.survivors()))

    def _require_free(self, op: Operation, original: Operation | None) -> None:
        if self.draft.is_header(op):
            raise Refusal(f"it would change a '{op.name}' outside the function that it is for")
        written = original if original and self._pinned_lines and has_own_text(original) else None
        if written and self._buffer.line_of(problems.span_of(written).start) in self._pinned_lines:
            raise Refusal(f"an `expected-` comment depends on the line of '{op.name}'")

    def edits(self, newline: str, *, is_thorough: bool = True) -> list[Edit]:
        """In the document's offsets. Raises `CannotRewrite`.

        If not `is_thorough`, the whole new text is verified only where other functions may be affected.
        """
        chunk, edits = self._chunk, checked_edits(self.draft, newline)
        if not edits or not (is_thorough or self._touches_a_symbol):
            return edits
        new = Chunk(apply_edits(chunk.text, (each.shifted(-chunk.start) for each in edits)), chunk.context)
        if flaw := self._flaw_in(new):
            raise CannotRewrite(flaw, problems.span_of(chunk.module).shifted(min(edits).start))
        return edits

    def _flaw_in(self, new: Chunk) -> str | None:
        before, after = (Counter(error.message for error in errors_in(each)) for each in (self._chunk, new))
        if added := after - before:
            return f"the result would not be valid: {next(iter(added))}"
        if new.source.foreign and not self._chunk.source.foreign:
            return f"the result would use the dialect '{min(new.source.foreign)}', which is not known"
        if self._pinned_lines and before != after:
            return f"an error would be gone that the test may expect: {next(iter(before - after))}"
        if self._pinned_lines and _expected_lines(self._buffer) != _expected_lines(Buffer(new.text)):
            return "an `expected-` comment would no longer point at its line"
        return None
