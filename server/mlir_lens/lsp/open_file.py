"""A document as the client knows it."""

from collections.abc import Iterable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import unquote

from lsprotocol import types

from mlir_lens.document import Document
from mlir_lens.lsp.answers import Superseded
from mlir_lens.lsp.positions import ColouredPositions, Positions
from mlir_lens.project import Project
from mlir_lens.project.findings import moved
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Edit, Span, difference
from mlir_lens.text.terminals import colour_codes, without_colours

if TYPE_CHECKING:
    from mlir_lens.ide.running.background import BackgroundRun

_Answer = TypeVar("_Answer")

_PIECE_SIZE = 32_000
"""Characters that take some ten milliseconds to read."""


class OpenFile:
    def __init__(self, uri: str, text: str, version: int, encoding: str) -> None:
        self.uri = uri
        self.version = version
        self.is_published = False
        """Whether the errors of this version have been sent."""
        self.is_warned = False
        """Whether its warnings are complete too."""
        self.sent: list[types.Diagnostic] = []
        self.sent_revision = 0
        """The document's `warnings_revision` when they were sent."""
        self.project = Project()
        self.awaits_dialects = False
        """While its project is first loaded, it is not analysed."""
        self.awaits_compiler = False
        """Whether it was saved in that time."""
        self.compiler_diagnostics: list[Diagnostic] = []
        """From when it was last saved, without those that an edit has touched since."""
        self.document = Document(
            without_colours(text), self.project.context, name=unquote(uri.rpartition("/")[2]), piece_size=_PIECE_SIZE
        )
        self._encoding = encoding
        self.coloured = Buffer(text) if self.document.buffer.length != len(text) else None
        """The client's text, where that has a terminal's colour codes."""
        self.positions = self._positions()
        self.run: BackgroundRun | None = None
        """The simulator's last run of this version."""
        self.run_findings: list[types.Diagnostic] = []
        self._failures = 0
        self._awaited: set[Future[Any]] = set()

    def _positions(self) -> Positions:
        if self.coloured is None:
            return Positions(self.document.buffer, self._encoding)
        return ColouredPositions(self.coloured, colour_codes(self.coloured.text), self._encoding)

    def until_changed(self, answer: Future[_Answer]) -> Future[_Answer]:
        """It fails if the file is edited or closed before it is there."""
        self._awaited.add(answer)
        answer.add_done_callback(self._awaited.discard)
        return answer

    def supersede(self) -> None:
        """End the work on the present text."""
        self.forget_run()
        for answer in list(self._awaited):
            answer.set_exception(Superseded())

    def forget_run(self) -> None:
        if self.run:
            self.run.cancel()
        self.run, self.run_findings = None, []

    def join(self, project: Project) -> None:
        """If the project's dialects are others, the text is read again."""
        self.project, self.awaits_dialects, old = project, False, self.document
        if project.context is not old.context:
            self.document = Document(old.text, project.context, name=old.name, piece_size=_PIECE_SIZE)
            self.document.chips, self.document.ignored = old.chips, old.ignored
            self.positions = self._positions()
            self.is_published = self.is_warned = False

    def analysis_failed(self) -> None:
        """The document starts again from its text, but is given up until the next edit if that fails too."""
        self._failures += 1
        self.is_published = self.is_warned = self._failures > 1

    def change(self, changes: Iterable[types.TextDocumentContentChangeEvent], version: int) -> None:
        self.version, self.is_published, self.is_warned, self._failures = version, False, False, 0
        self.supersede()
        for change in changes:
            if self.coloured is None and "\x1b" in change.text:
                self.coloured = Buffer(self.document.text)
            buffer = self.coloured or self.document.buffer
            if isinstance(change, types.TextDocumentContentChangePartial):
                edit = Edit(*Positions(buffer, self._encoding).span(change.range), change.text)
            else:
                edit = difference(buffer.text, change.text)
            if self.coloured:
                self.coloured.apply(edit)
                self.positions = self._positions()
                edit = difference(self.document.text, without_colours(self.coloured.text))
            self.document.apply(edit)
            self.compiler_diagnostics = moved(self.compiler_diagnostics, edit)

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri, self.positions.range(span))
