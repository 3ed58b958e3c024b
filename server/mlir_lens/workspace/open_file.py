"""A file that an editor has open: its edits, how far it is analysed, and the work that waits on it."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import unquote

from mlir_lens.checks.run_lines import CHECK_FAILED
from mlir_lens.process import Runner
from mlir_lens.project import ChosenRelease, Project
from mlir_lens.project.findings import moved, without_repeats
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Edit, Span
from mlir_lens.workspace.compiling import Compilations
from mlir_lens.workspace.file import Configuration, File
from mlir_lens.workspace.given_text import GivenText, may_need_hiding
from mlir_lens.workspace.runs import BackgroundRun
from mlir_lens.workspace.scheduling import Superseded

if TYPE_CHECKING:
    from mlir_lens.ide.check_actions import Testing
    from mlir_lens.lit_tests.live import Results

_Answer = TypeVar("_Answer")

_LONGEST_TEST = 1_000_000
_VISIBLE = attrgetter("span", "message", "severity", "code", "notes")
"""An editor asks for the fixes of a diagnostic when it wants them."""


class OpenFile(File):
    _piece_size = 32_000
    """Characters that take some ten milliseconds to read."""

    def __init__(self, uri: str, path: Path | None, text: str, version: int) -> None:
        """It gets its configuration and its project when it is added to a workspace."""
        self.project_configuration = Configuration()
        """The last one that was no guess."""
        super().__init__(path, unquote(uri.rpartition("/")[2]), text, self.project_configuration, Project())
        self.uri, self.version = uri, version
        self.announced_release = self.release
        """The one that the editor knows of."""
        self.given = GivenText(text) if self.document.buffer.length != len(text) else None
        """The editor's text, where that is not the document's."""
        self.is_published = False
        """Whether the errors of this version have been shown."""
        self.is_warned = False
        """Whether its warnings are complete too."""
        self.shown: list[Diagnostic] = []
        self.shown_revision = 0
        """The document's `warnings_revision` when they were shown."""
        self.awaits_dialects = False
        """While its project is first loaded, it is not analysed."""
        self.awaits_compiler = False
        """Whether it was saved in that time."""
        self.is_as_opened = True
        self.compiler_run: Runner | None = None
        self.compiler_diagnostics: list[Diagnostic] = []
        """From when it was last saved, without those that an edit has touched since."""
        self.compilations = Compilations()
        self.run: BackgroundRun | None = None
        """The simulator's last run of this version."""
        self.explained: Sequence[Diagnostic] = ()
        """What keeps the pipeline that was last explained for this version from LLVM IR."""
        self.cost_hints: tuple[object, Span, Future[Any]] | None = None
        """The last that were asked for in this version, with what they depend on and the text that they cover."""
        self.test_results: Results | None = None
        """Of this version, if it is a lit test."""
        self.test_problems: list[Diagnostic] = []
        """Of the last version that has results, without those that an edit has touched since."""
        self.test_summaries: list[Diagnostic] = []
        """Likewise."""
        self.steps_ahead: Generator[bool, None, None] | None = None
        """While it is first read: see `read_ahead`."""
        self.is_shown_ahead = False
        """Whether those steps have shown its errors, and nothing has happened to it since."""
        self._failures = 0
        self._awaited: set[Future[Any]] = set()

    @property
    def release(self) -> ChosenRelease | None:
        """While its settings are faulty, it keeps the one that it has."""
        return self.project_configuration.release or self.project.release

    @property
    def given_buffer(self) -> Buffer:
        return (self.given or self.document).buffer

    def change(self, edits: Iterable[Edit], version: int) -> None:
        """Their offsets are those of `given_buffer`. Each is made before the next is taken."""
        self.version, self.is_published, self.is_warned, self._failures = version, False, False, 0
        self.is_as_opened = False
        self._supersede()
        for edit in edits:
            if self.given is None and may_need_hiding(self.document.buffer, edit):
                self.given = GivenText(self.document.text)
            own = self.given.apply(edit, self.document.buffer) if self.given else edit
            self.document.apply(own)
            self.compiler_diagnostics = moved(self.compiler_diagnostics, own)
            self.test_problems, self.test_summaries = moved(self.test_problems, own), moved(self.test_summaries, own)

    def configure(self, configuration: Configuration) -> None:
        """Where it bears on them, the warnings are worked out again."""
        self.configuration, document = configuration, self.document
        if (configuration.chips, configuration.ignored) != (document.chips, document.ignored):
            document.chips, document.ignored = configuration.chips, configuration.ignored
            self.is_warned, self.shown_revision = False, -1

    def join(self, project: Project) -> None:
        """If the project's dialects or the release are others, the text is read again."""
        self.project, self.awaits_dialects = project, False
        if self.context is not self.document.context:
            self.forget_run()
            self.stop_reading_ahead()
            overruled = self.document.overruled
            self.read(self.document.text)
            self.document.overruled = overruled
            self.is_published = self.is_warned = False

    def analysis_failed(self) -> None:
        """The document starts again from its text, but is given up until the next edit if that fails too."""
        self._failures += 1
        self.is_published = self.is_warned = self._failures > 1

    def update_shown(self) -> bool:
        """With the warnings that have been found so far. Returns whether the user would see a change."""
        earlier, self.shown = self.shown, self.document.diagnostics(waits_for_warnings=False, wants_fixes=False)
        self.shown_revision = self.document.warnings_revision
        return list(map(_VISIBLE, self.shown)) != list(map(_VISIBLE, earlier))

    @property
    def has_errors(self) -> bool:
        """Among what is `shown`."""
        return any(each.severity is Severity.ERROR for each in self.shown)

    def compiler_news(self) -> Iterator[Diagnostic]:
        """What the project's compiler says beyond what is `shown`."""
        return without_repeats(self.compiler_diagnostics, self.shown, self.document.buffer)

    @property
    def is_small_test(self) -> bool:
        """Whether it has a RUN line, and is short enough to be run after each edit."""
        document = self.document
        return document.buffer.length <= _LONGEST_TEST and "RUN:" in document.text

    def testing(self) -> "Testing | None":
        from mlir_lens.ide.check_actions import Testing  # it brings the assists, and start-up time counts

        return Testing(self.test_setup(), [each.span for each in self.test_news()]) if self.is_small_test else None

    def test_news(self) -> list[Diagnostic]:
        """What the last run as a lit test says beyond what is `shown`. That a faulty text fails is no news."""
        if not self.test_problems:
            return []
        line_of, has_errors = self.document.buffer.line_of, self.has_errors
        said = {line_of(each.span.start) for each in self.shown if each.severity is not Severity.HINT}
        return [
            each
            for each in self.test_problems
            if line_of(each.span.start) not in said
            and not (has_errors and each.code != CHECK_FAILED)
            and not self.document.hides(each)
        ]

    def until_changed(self, answer: Future[_Answer]) -> Future[_Answer]:
        """It fails if the file is edited or closed before it is there."""
        self._awaited.add(answer)
        answer.add_done_callback(self._awaited.discard)
        return answer

    def _supersede(self) -> None:
        """End the work on the present text."""
        self.forget_run()
        self.stop_reading_ahead()
        self.explained, self.cost_hints, self.test_results = (), None, None
        for answer in list(self._awaited):
            answer.set_exception(Superseded())

    def stop_reading_ahead(self) -> None:
        self.is_shown_ahead = False
        if self.steps_ahead:
            self.steps_ahead.close()

    def forget_run(self) -> None:
        if self.run:
            self.run.cancel()
        self.run = None

    def stop_compiler(self) -> None:
        if self.compiler_run:
            self.compiler_run.cancel()
        self.compiler_run = None

    def close(self) -> None:
        self._supersede()
        self.stop_compiler()
        self.compilations.give_up_all()
