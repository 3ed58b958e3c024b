"""What the assists share: the op in hand, its error, and ways to change its text."""

import itertools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from mlir_lens.analysis.calls import calls_of
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document import Chunk, Document
from mlir_lens.document.problems import fault_diagnostic
from mlir_lens.document.rewriting.comments import indentation
from mlir_lens.ide.assists.reprinting import reprinted
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.kinds import NO_ATTRIBUTES
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.tree.items import OpItem, Reading
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Edit
from mlir_lens.verifier import verify


class Assist(NamedTuple):
    """Offsets are the document's."""

    title: str
    edits: Callable[[], list[Edit]]
    mends: Diagnostic | None = None
    """The error, for a quick fix."""


@dataclass(frozen=True)
class Site:
    """The op at the cursor. Other than `cursor`, offsets are the chunk's."""

    document: Document
    cursor: int
    chunk: Chunk
    item: OpItem
    chips: ChipChoice
    _calls: dict[Operation, list[Operation]] = field(default_factory=dict, compare=False)

    @property
    def op(self) -> Operation:
        return self.item.op

    def callers(self, function: Operation) -> list[Operation]:
        """The copy that an assist changes lacks them, so it asks about the original."""
        if function not in self._calls:
            self.chunk.read_all()
            self._calls[function] = calls_of(function)
        return self._calls[function]

    @cached_property
    def error(self) -> Diagnostic | None:
        """The op's first, whether or not the rest of the file has been verified."""
        found = (trace.mapped(self.item.place) for trace in self.item.traces if isinstance(trace, Diagnostic))
        faults = (fault_diagnostic(self.op, fault) for fault in verify(self.op, self.chunk.context))
        return next(itertools.chain(found, faults), None)

    def complains_of(self, *phrases: str) -> bool:
        """Whether the op could be read, and breaks a rule whose message has one of these."""
        error = None if self.op.is_opaque else self.error
        return error is not None and any(phrase in error.message for phrase in phrases)

    def assist(self, title: str, edits: Callable[[], Iterable[Edit]], mends: Diagnostic | None = None) -> Assist:
        def placed() -> list[Edit]:
            newline = self.document.buffer.newline
            return [
                Edit(start, end, re.sub(r"(?<!\r)\n", newline, text)).shifted(self.chunk.start)
                for start, end, text in edits()
            ]

        return Assist(title, placed, mends and mends.shifted(self.chunk.start))

    def fix(self, title: str, edits: Callable[[], Iterable[Edit]]) -> Assist:
        return self.assist(title, edits, self.error)

    def changed(
        self, operands: Sequence[Value] | None = None, attributes: Mapping[str, Any] = NO_ATTRIBUTES
    ) -> list[Edit]:
        """For an op without regions: other operands, or other values of some attributes."""
        op, kind = self.op, self.op.kind
        assert isinstance(kind, OpDefinition)
        # Copies, so that the document's values gain no users.
        copies = [Value(value.type, value.name) for value in (op.operands if operands is None else operands)]
        changed = Operation(kind, copies, op.result_types, kind.attributes_from({**op.attributes, **attributes}))
        return reprinted(self.chunk, self.item, changed, is_generic=self.item.form.reading is Reading.GENERIC)

    def fresh_name(self, wanted: str) -> str:
        names = itertools.chain([wanted], (f"{wanted}_{number}" for number in itertools.count(1)))
        scope = self.chunk.scopes[self.item.body]
        scopes = [*scope.outwards(), *scope.inwards()]
        return next(name for name in names if not any(name in each.values for each in scopes))

    def line_before(self, text: str) -> Edit:
        start = self.item.start
        return Edit(start, start, f"{text}\n{indentation(self.chunk.text, start)}")
