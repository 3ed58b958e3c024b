"""A text, with all that applies to it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document import Chunk, Document
from mlir_lens.document.overruling import Overruled
from mlir_lens.ir import Operation
from mlir_lens.passes.origins import reading_from
from mlir_lens.project import ChosenRelease, Origin, Project
from mlir_lens.settings import Settings
from mlir_lens.syntax.context import Context
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span
from mlir_lens.trust import Trust, acting_with
from mlir_lens.workspace.given_text import mark_of, plain

if TYPE_CHECKING:
    from mlir_lens.lit_tests.opts import Setup
    from mlir_lens.passes.pipeline import Step
    from mlir_lens.project.compiler import Verdict


class Configuration(NamedTuple):
    """What follows from a file's place, and from the user's preferences."""

    settings: Settings = Settings()
    is_guess: bool = False
    """Whether the settings are the defaults only because their file is faulty."""
    chips: ChipChoice = ChipChoice()
    ignored: frozenset[str] = frozenset()
    trust: Trust = Trust()
    """For what the file names."""
    project_trust: Trust = Trust()
    """For what the settings name. They may lie above the folders that are trusted."""
    release: ChosenRelease | None = None


class File:
    _piece_size: int | None = None
    is_bytecode = False
    """If so, no text may be written over it."""

    def __init__(self, path: Path | None, name: str, text: str, configuration: Configuration, project: Project) -> None:
        self.path, self.name = path, name
        self.configuration, self.project = configuration, project
        self.mark = mark_of(text)
        """The byte order mark, or nothing. It goes before any text that takes the place of the document's."""
        self._verdicts: dict[str, Verdict] = {}
        self.read(plain(text))

    @property
    def release(self) -> ChosenRelease | None:
        return self.configuration.release or self.project.release

    @property
    def context(self) -> Context:
        """What its text must be read with."""
        return self.project.context_for(self.release.number if self.release else None)

    def read(self, text: str) -> None:
        """Start a new document."""
        self.document = Document(text, self.context, name=Path(self.name).name, piece_size=self._piece_size)
        self.document.chips, self.document.ignored = self.configuration.chips, self.configuration.ignored

    def read_bytecode(self, content: bytes) -> None:
        """Start a new document, with its text. Raises `BytecodeError`."""
        from mlir_lens.bytecode import decode  # not needed otherwise, and start-up time counts

        text, release = decode(content, self.document.context)
        if release:
            self.configuration = self.configuration._replace(release=ChosenRelease(release, Origin.BYTECODE))
        self.is_bytecode = True
        self.read(text)

    @contextmanager
    def transforming(self, chunk: Chunk, typed: Iterable[str] = ()) -> Iterator[None]:
        """Passes and backends then know where the chunk's ops are written, and what may run: also what is `typed`."""
        trust = self.configuration.trust.with_typed(typed)
        with reading_from(self.name, self.document.buffer, chunk.start), acting_with(trust):
            yield

    def test_setup(self, *, may_execute: bool = False) -> "Setup":
        """Only a user who asks for a run lets it execute its RUN lines, and only with trust."""
        from mlir_lens.lit_tests.opts import Setup  # only a test needs it

        trust = self.configuration.trust
        return Setup(self.path, trust, self.project.compiler, may_execute=may_execute and trust.is_granted)

    def run_passes(self, steps: "Sequence[Step]", program: Operation, chunk: Chunk) -> list[Diagnostic]:
        """Changes `program`, which is the chunk's or a copy of it."""
        from mlir_lens.document.transforming import run_steps  # importing every pass takes time
        from mlir_lens.passes.pipeline import option_values

        with self.transforming(chunk, option_values(steps)):
            failure = run_steps(program, steps)
        return [failure.error] if failure else []

    def fixed(self) -> Document:
        """With the certain fixes made; its own document where there are none. Raises `CannotRewrite`."""
        from mlir_lens.ide.fixes import fixed  # not needed otherwise, and start-up time counts

        before = self._consult_compiler()
        with acting_with(self.configuration.trust):  # a forced chip may have ptxas run
            mended = fixed(self.document)
        if before and before.accepted and mended is not self.document:
            self._require_still_accepted(before.accepted, mended)
        return mended

    def _require_still_accepted(self, accepted: Sequence[Span], mended: Document) -> None:
        """The compiler may be older than what the fix of a warning writes."""
        from mlir_lens.document.rewriting.attempts import CannotRewrite

        after = self._verdict_on(mended.text)
        if after and len(after.accepted) < len(accepted):
            reason = "the project's compiler accepts this as it is, and not with the fixes, so none is made"
            raise CannotRewrite(reason, Span(accepted[0].start, accepted[0].start))

    def _verdict_on(self, text: str) -> "Verdict | None":
        """None where there is no compiler."""
        if self.project.compiler and text not in self._verdicts:
            from mlir_lens.process import Runner  # not needed otherwise, and start-up time counts

            self._verdicts[text] = self.project.compiler.check(text, Runner())
        return self._verdicts.get(text)

    def _consult_compiler(self) -> "Verdict | None":
        """Our errors on what it accepts go."""
        if verdict := self._verdict_on(self.document.text):
            self.document.overruled = Overruled(verdict.accepted)
        return verdict

    def check(self) -> list[Diagnostic]:
        """All that we and the project's compiler have to say, however long it takes."""
        self.document.is_thorough = True
        verdict = self._consult_compiler()
        with acting_with(self.configuration.trust):
            ours = self.document.diagnostics()
        if verdict is None:
            return ours
        from mlir_lens.project.findings import without_repeats  # not needed otherwise, and start-up time counts

        theirs = without_repeats(verdict.diagnostics, ours, self.document.buffer)
        return sorted([*ours, *theirs], key=lambda each: each.span)
