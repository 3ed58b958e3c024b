"""An open file."""

from bisect import bisect_right

from mlir_lens.document import problems
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.splitting import chunk_spans, may_affect_splitting
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.source import lines_around
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Edit, Span, difference


class Document:
    def __init__(self, text: str, context: Context) -> None:
        self.context = context
        self.buffer = Buffer(text)
        self.chunks = [Chunk(text[start:end], context, start) for start, end in chunk_spans(text)]
        self._has_dividers = "// -----" in text

    @property
    def text(self) -> str:
        return self.buffer.text

    def chunk_at(self, offset: int) -> Chunk:
        return self.chunks[bisect_right(self.chunks, offset, key=lambda chunk: chunk.start) - 1]

    def apply(self, edit: Edit) -> None:
        before = lines_around(self.text, edit.start, edit.end)
        self.buffer.apply(edit)
        after = lines_around(self.text, edit.start, edit.start + len(edit.text))
        self._has_dividers |= "// -----" in after
        if self._has_dividers and (
            may_affect_splitting(before + after)
            or "{" in before + after
            or "}" in before + after
            or not self._is_balanced()
        ):
            self._resplit(chunk_spans(self.text))
            return
        chunk, growth = self.chunk_at(edit.start), len(edit.text) - (edit.end - edit.start)
        chunk.apply(edit.shifted(-chunk.start), self.text[chunk.start : chunk.start + len(chunk.text) + growth])
        for later in self.chunks[self.chunks.index(chunk) + 1 :]:
            later.start += growth

    def _is_balanced(self) -> bool:
        return not any(chunk.source.has_unpaired_braces for chunk in self.chunks)

    def _resplit(self, spans: list[Span]) -> None:
        """Chunks whose text is the same are kept, and one that has changed is edited."""
        texts, old = [self.text[start:end] for start, end in spans], self.chunks
        shared = min(len(old), len(texts))
        head = next((at for at in range(shared) if old[at].text != texts[at]), shared)
        tail = next((at for at in range(shared - head) if old[~at].text != texts[~at]), shared - head)
        changed, reused = texts[head : len(texts) - tail], old[head : len(old) - tail][:1]
        for chunk, text in zip(reused, changed, strict=False):
            chunk.apply(difference(chunk.text, text), text)
        middle = reused[: len(changed)] + [Chunk(text, self.context) for text in changed[len(reused) :]]
        self.chunks = old[:head] + middle + old[len(old) - tail :]
        for chunk, span in zip(self.chunks, spans, strict=True):
            chunk.start = span.start

    def diagnostics(self) -> list[Diagnostic]:
        """In the order of the text."""
        found = []
        hinted: set[str] = set()
        for chunk in self.chunks:
            own = [*problems.syntax_errors(chunk), *problems.verification_errors(chunk)]
            if not hinted.issuperset(chunk.source.foreign):
                own += [
                    problems.foreign_hint(use)
                    for use in problems.first_foreign_uses(chunk)
                    if use.dialect not in hinted
                ]
                hinted.update(chunk.source.foreign)
            found += [diagnostic.shifted(chunk.start) for diagnostic in own]
        return sorted(set(found), key=lambda diagnostic: (diagnostic.span, diagnostic.message))
