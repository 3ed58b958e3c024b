"""Edits that add or remove whole lines."""

import re
from collections.abc import Sequence

from mlir_lens.document.rewriting.comments import after_comment
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit, Span

_LINE_END = re.compile(r"\r\n?|\n")


class Lines:
    def __init__(self, text: str) -> None:
        self.text, self.buffer = text, Buffer(text)
        self._newline = found[0] if (found := _LINE_END.search(text)) else "\n"

    def with_its_line_ends(self, text: str) -> str:
        return text.replace("\n", self._newline)

    def indent_at(self, offset: int) -> str:
        start = self.buffer.line_start(self.buffer.line_of(offset))
        lead = self.text[start : min(offset, start + 200)]
        return lead[: len(lead) - len(lead.lstrip())]

    def _top_of_comments(self, offset: int, holding: str) -> int:
        """The start of the highest comment with that text in the run right above. RUN lines stay at the top."""
        line = self.buffer.line_of(offset)
        if self.buffer.line_start(line) + len(self.indent_at(offset)) < offset:
            return offset
        while line and (above := self.buffer.line_text(line := line - 1)).lstrip().startswith("//"):
            if "RUN:" in above or "-----" in above or not line:
                break
            if holding in above:
                offset = self.buffer.line_start(line) + above.index("//")
        return offset

    def before(self, offset: int, ops: Sequence[str], *, above_comments: bool = False) -> Edit:
        """An `expected-error @+1` stays next to its op."""
        at = self._top_of_comments(offset, "//" if above_comments else "expected-")
        return Edit(at, at, "".join(f"{op}{self._newline}{self.indent_at(at)}" for op in ops))

    def after(self, span: Span, ops: Sequence[str]) -> Edit:
        at = after_comment(self.text, span.end)
        return Edit(at, at, "".join(f"{self._newline}{self.indent_at(span.start)}{op}" for op in ops))

    def without(self, span: Span) -> Edit:
        """With its line, where nothing else is on that."""
        first, last = map(self.buffer.line_of, span)
        start, end = self.buffer.line_start(first), self.buffer.line_span(last).end
        is_alone = first and not (self.text[start : span.start] + self.text[span.end : end]).strip()
        return Edit(self.buffer.line_span(first - 1).end, end, "") if is_alone else Edit(*span, "")
