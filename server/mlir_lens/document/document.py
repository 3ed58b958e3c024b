"""An open file."""

from bisect import bisect_right

from mlir_lens.document.chunk import Chunk
from mlir_lens.document.reporting import diagnostics_of
from mlir_lens.document.splitting import chunk_spans, may_affect_splitting
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.source import lines_around
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Edit, Span, difference

_BYTE_ORDER_MARK = "\ufeff"


class Document:
    """The buffer follows an edit at once, and the chunks when they are next asked for."""

    def __init__(self, text: str, context: Context, *, piece_size: int | None = None) -> None:
        """Given `piece_size`, long texts are read about that much at a time, by `work` or on demand."""
        self.context = context
        self.buffer = Buffer(text)
        self._piece_size = piece_size
        self._chunks: list[Chunk] = []
        self._has_dividers = False
        self._read_text = ""
        """The text that the chunks are up to date with."""
        self._unseen: Edit | None = Edit(0, 0, text)

    @property
    def text(self) -> str:
        return self.buffer.text

    @property
    def chunks(self) -> list[Chunk]:
        """Parts of them may be unread."""
        self._catch_up()
        return self._chunks

    def chunk_at(self, offset: int) -> Chunk:
        """With the function at that offset read."""
        chunk = self._chunk_holding(self.chunks, offset)
        chunk.read_around(offset - chunk.start)
        return chunk

    @staticmethod
    def _chunk_holding(chunks: list[Chunk], offset: int) -> Chunk:
        return chunks[max(bisect_right(chunks, offset, key=lambda chunk: chunk.start) - 1, 0)]

    def apply(self, edit: Edit) -> None:
        """Edits that touch each other, as typing does, are read as one."""
        unseen = self._unseen
        if unseen and (edit.end < unseen.start or edit.start > unseen.start + len(unseen.text)):
            self._catch_up()
            unseen = None
        self.buffer.apply(edit)
        if unseen:
            start, typed_to = min(edit.start, unseen.start), unseen.start + len(unseen.text)
            beyond = max(edit.end - typed_to, 0)
            end = typed_to + beyond + len(edit.text) - (edit.end - edit.start)
            edit = Edit(start, unseen.end + beyond, self.text[start:end])
        self._unseen = edit

    def _catch_up(self) -> None:
        if (edit := self._unseen) is None:
            return
        before, after = (
            lines_around(self._read_text, edit.start, edit.end),
            lines_around(self.text, edit.start, edit.start + len(edit.text)),
        )
        self._unseen, self._read_text = None, self.text
        self._has_dividers |= "// -----" in after
        if (
            not self._chunks
            or (edit.start <= 1 and _BYTE_ORDER_MARK in before + after)
            or (self._has_dividers and self._may_split_otherwise(before + after))
        ):
            self._resplit()
            return
        chunk, growth = self._chunk_holding(self._chunks, edit.start), len(edit.text) - (edit.end - edit.start)
        chunk.apply(edit.shifted(-chunk.start), self.text[chunk.start : chunk.start + len(chunk.text) + growth])
        for later in self._chunks[self._chunks.index(chunk) + 1 :]:
            later.start += growth

    def _may_split_otherwise(self, lines: str) -> bool:
        return may_affect_splitting(lines) or any(chunk.source.has_unpaired_braces for chunk in self._chunks)

    def _resplit(self) -> None:
        """Chunks whose text is the same are kept, and one that has changed is edited."""
        spans = chunk_spans(self.text)
        spans[0] = Span(int(self.text.startswith(_BYTE_ORDER_MARK)), spans[0].end)
        texts, old = [self.text[start:end] for start, end in spans], self._chunks
        shared = min(len(old), len(texts))
        head = next((at for at in range(shared) if old[at].text != texts[at]), shared)
        tail = next((at for at in range(shared - head) if old[~at].text != texts[~at]), shared - head)
        changed, reused = texts[head : len(texts) - tail], old[head : len(old) - tail][:1]
        for chunk, text in zip(reused, changed, strict=False):
            chunk.apply(difference(chunk.text, text), text)
        fresh = [Chunk(text, self.context, piece_size=self._piece_size) for text in changed[len(reused) :]]
        self._chunks = old[:head] + reused[: len(changed)] + fresh + old[len(old) - tail :]
        for chunk, span in zip(self._chunks, spans, strict=True):
            chunk.start = span.start

    def work(self) -> bool:
        """Do a few milliseconds of analysis. Returns whether there was any to do."""
        if self._unseen:
            self._catch_up()
        elif unsettled := next((chunk for chunk in self._chunks if not chunk.is_settled), None):
            unsettled.work()
        else:
            return False
        return True

    def diagnostics(self) -> list[Diagnostic]:
        """In the order of the text."""
        return diagnostics_of(self.chunks, self.buffer)
