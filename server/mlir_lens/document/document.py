"""An open file."""

from bisect import bisect_right
from collections.abc import Sequence

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.checks.silencing import Silencer
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.dump_logs import sharing_equal_dumps
from mlir_lens.document.history import History
from mlir_lens.document.lit_comments import LitComments, has_test_marks
from mlir_lens.document.overruling import Overruled
from mlir_lens.document.reporting import MOST_DIAGNOSTICS, diagnostics_of, with_leftovers
from mlir_lens.document.splitting import MARKER, SPLIT_FLAG, chunk_spans, marker_of, may_affect_splitting
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.limits import MAX_TEXT
from mlir_lens.syntax.tree.line_cache import LineCache
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Edit, Span, difference
from mlir_lens.text.pieces import PieceTable

_LONGEST_MARK = 100_000
"""Such as a comment that silences warnings, with all its codes."""


class Document:
    """The buffer follows an edit at once, and the chunks when they are next asked for."""

    def __init__(self, text: str, context: Context, *, name: str = "", piece_size: int | None = None) -> None:
        """Given `piece_size`, long texts are read about that much at a time, by `work` or on demand."""
        self.context = context
        self.name = name
        """Of the file, without its folder."""
        self.buffer = Buffer(text)
        self.history = History()
        self.chips = ChipChoice()
        self.is_thorough = False
        """Whether to look also for the warnings that take too long for an editor."""
        self.ignored: frozenset[str] = frozenset()
        """The codes that the settings silence."""
        self.overruled = Overruled()
        self.left_by_upgrade: Sequence[Diagnostic] = ()
        """What the upgrade that gave this text has left to a person. The text alone may not show it."""
        self._silencer = Silencer(self.buffer)
        self._piece_size = piece_size
        self._chunks: list[Chunk] = []
        self._lines = LineCache()
        self._has_dividers = False
        self._has_test_marks = False
        self._comments = LitComments(Buffer(""))
        self._marker: str | None = None
        self._read = PieceTable()
        """The text that the chunks are up to date with."""
        self._unseen: Edit | None = Edit(0, 0, text)

    @property
    def text(self) -> str:
        return self.buffer.text

    @property
    def may_be_test(self) -> bool:
        """Whether it has ever had a mark of a lit test."""
        self._catch_up()
        return self._has_test_marks

    @property
    def chunks(self) -> list[Chunk]:
        """Parts of them may be unread."""
        self._catch_up()
        for chunk in self._chunks:
            chunk.begin()
        return self._chunks

    @property
    def comments(self) -> LitComments:
        """They hold until the next edit."""
        self._catch_up()
        return self._comments

    @property
    def only_chunk(self) -> Chunk | None:
        """Where it has just one. That may not have begun."""
        self._catch_up()
        return self._chunks[0] if len(self._chunks) == 1 else None

    def chunk_at(self, offset: int, *, is_hasty: bool = False) -> Chunk:
        """With the function at that offset read, as far as `Chunk.read_around` says."""
        self._catch_up()
        chunk = self._chunk_holding(self._chunks, offset)
        chunk.read_around(offset - chunk.start, is_hasty=is_hasty)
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
        self.history.record(edit)
        self.left_by_upgrade = ()
        if self.overruled:
            self.overruled.note(edit)
        self.buffer.apply(edit)
        if unseen:
            start, typed_to = min(edit.start, unseen.start), unseen.start + len(unseen.text)
            beyond = max(edit.end - typed_to, 0)
            end = typed_to + beyond + len(edit.text) - (edit.end - edit.start)
            edit = Edit(start, unseen.end + beyond, self.buffer.slice(start, end))
        self._unseen = edit

    def _catch_up(self) -> None:
        if not all(chunk.is_intact for chunk in self._chunks):
            self._chunks, self._unseen = [], Edit(0, self._read.length, self.text)
        if (edit := self._unseen) is None:
            return
        is_too_long = max(self.buffer.length, self._read.length) > MAX_TEXT
        lines = self._lines_near(edit.start, edit.end)
        self._read.apply(edit)
        lines += self._lines_near(edit.start, edit.start + len(edit.text))
        self._unseen = None
        self._has_dividers |= MARKER in lines or SPLIT_FLAG in lines
        if self._has_test_marks:
            self._comments = self._comments.after_edit(lines)
        elif has_test_marks(lines):
            self._has_test_marks, self._comments = True, LitComments(self.buffer)
        self._silencer.note(lines)
        if not self._chunks or is_too_long or (self._has_dividers and self._may_split_otherwise(lines)):
            self._resplit()
            return
        chunk = self._chunk_holding(self._chunks, edit.start)
        chunk.apply(edit.shifted(-chunk.start))
        for later in self._chunks[self._chunks.index(chunk) + 1 :]:
            later.start += len(edit.text) - (edit.end - edit.start)

    def _lines_near(self, start: int, end: int) -> str:
        """Of a very long line, only the part where the edit can make or break a mark."""
        lines = self._read.whole_lines(start, end)
        if self._has_dividers:
            return self._read.slice(lines.start, lines.end)
        return self._read.slice(max(lines.start, start - _LONGEST_MARK), min(lines.end, end + _LONGEST_MARK))

    def _may_split_otherwise(self, lines: str) -> bool:
        is_unsure = self._marker is None and any(
            not chunk.has_begun or chunk.source.has_unpaired_braces for chunk in self._chunks
        )
        return is_unsure or may_affect_splitting(lines, self._marker)

    def _resplit(self) -> None:
        """Chunks whose text is the same are kept, and one that has changed is edited."""
        spans = [Span(0, self.buffer.length if self.buffer.length <= MAX_TEXT else 0)]
        self._marker = marker_of(self.text) if self._has_dividers else None
        if self._has_dividers and self.buffer.length <= MAX_TEXT:
            spans = chunk_spans(self.text)
        texts, old = [self.text[start:end] for start, end in spans], self._chunks
        shared = min(len(old), len(texts))
        head = next((at for at in range(shared) if old[at].text != texts[at]), shared)
        tail = next((at for at in range(shared - head) if old[~at].text != texts[~at]), shared - head)
        changed, reused = texts[head : len(texts) - tail], old[head : len(old) - tail][:1]
        for chunk, text in zip(reused, changed, strict=False):
            chunk.apply(difference(chunk.text, text))
        fresh = [
            Chunk(text, self.context, piece_size=self._piece_size, lines=self._lines, is_deferred=True)
            for text in changed[len(reused) :]
        ]
        self._chunks = old[:head] + reused[: len(changed)] + fresh + old[len(old) - tail :]
        for chunk, span in zip(self._chunks, spans, strict=True):
            chunk.start = span.start

    @property
    def is_read(self) -> bool:
        """Whether a question about all of it can be answered without a wait."""
        self._catch_up()
        return all(chunk.has_begun and not chunk.source.unread for chunk in self._chunks)

    def work(self) -> bool:
        """Do a few milliseconds of analysis. Returns whether there was any to do."""
        if self._unseen or not all(chunk.is_intact for chunk in self._chunks):
            self._catch_up()
        elif unsettled := next((chunk for chunk in self._chunks if not chunk.is_settled), None):
            unsettled.work()
        else:
            return self._comments.work()
        return True

    def work_on_warnings(self) -> bool:
        """Like `work`, but it goes on to the warnings that need whole functions analysed."""
        if self.work():
            return True
        if any(chunk.source.braces.work() for chunk in self._chunks):  # for when a region is typed
            return True
        for chunk in self._chunks:
            chunk.hazards.choose(self.chips, is_thorough=self.is_thorough)
            if not chunk.hazards.is_settled:
                chunk.hazards.work()
                return True
        return False

    @property
    def warnings_revision(self) -> int:
        """Between two edits, it grows when `work_on_warnings` may have changed the diagnostics."""
        return sum(chunk.hazards.revision for chunk in self._chunks)

    def diagnostics(
        self,
        most: int = MOST_DIAGNOSTICS,
        *,
        waits_for_warnings: bool = True,
        advises_within: Span | None = None,
        wants_fixes: bool = True,
    ) -> list[Diagnostic]:
        """In the order of the text. Without waiting, an op that no edit has touched keeps its earlier warnings.

        Only the first few errors get suggestions, or the first few that touch `advises_within`.
        """
        if self.buffer.length > MAX_TEXT:
            return [Diagnostic(Span(0, 0), f"this file is longer than {MAX_TEXT:,} characters, and is not read")]
        self._catch_up()
        chunks = self._chunks if self.may_be_test else list(sharing_equal_dumps(self._chunks))
        for chunk in chunks:
            chunk.settle()
            chunk.hazards.choose(self.chips, is_thorough=self.is_thorough)
            while waits_for_warnings and not chunk.hazards.is_settled:
                chunk.hazards.work()
        found = diagnostics_of(
            chunks,
            self.buffer,
            most,
            comments=self._comments,
            is_hidden=self.hides,
            advises_within=advises_within,
            wants_fixes=wants_fixes,
        )
        return with_leftovers(found, self.left_by_upgrade, self.buffer) if self.left_by_upgrade else found

    def hides(self, diagnostic: Diagnostic) -> bool:
        if self.overruled and self.overruled.hides(
            diagnostic, self._chunk_holding(self._chunks, diagnostic.span.start)
        ):
            return True
        return self._silencer.hides(self.ignored, diagnostic)

    def with_text(self, text: str) -> "Document":
        """Another document under the same name and settings."""
        other = Document(text, self.context, name=self.name)
        other.chips, other.ignored = self.chips, self.ignored
        return other
