"""Parse, verify, walk, run a pipeline, print."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import lru_cache

from mlir_lens.api.dialects import Dialect
from mlir_lens.document import Chunk, problems, programs
from mlir_lens.interpreter import deep_recursion
from mlir_lens.ir import Operation
from mlir_lens.ir.cloning import Cloner
from mlir_lens.ir.plugins import changing_ir
from mlir_lens.passes import pipeline, registry
from mlir_lens.passes.invocations import invocations_in_flags
from mlir_lens.project import Project
from mlir_lens.settings import SettingsError, release_in
from mlir_lens.syntax.context import Context
from mlir_lens.text import diagnostics
from mlir_lens.text.encodings import BYTECODE_MAGIC, NOT_UTF8
from mlir_lens.text.words import split_words
from mlir_lens.trust import Trust
from mlir_lens.workspace import ChosenRelease, File, Origin, Preferences, Workspace
from mlir_lens.workspace.given_text import plain


@contextmanager
def own_work() -> Iterator[None]:
    """Around each call from a script or a plug-in."""
    with deep_recursion(), changing_ir():
        yield


@dataclass(frozen=True)
class Diagnostic:
    """An error, or a note on one. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    message: str
    notes: tuple[Diagnostic, ...] = ()

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"


class Error(Exception):
    """The base of the exceptions that this module raises for bad input."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = tuple(diagnostics)
        """In the order of the text."""


class ParseError(Error):
    """The text cannot be read."""


class VerificationError(Error):
    """The program breaks a rule of its ops."""


class PipelineError(Error):
    """A pipeline is malformed, or names an unknown pass or option. It has no diagnostics."""


class PassError(Error):
    """A pass cannot be completed."""


@dataclass(frozen=True)
class _Source:
    file: File
    chunk: Chunk

    def placed(self, offset: int, message: str, notes: Iterable[Diagnostic] = ()) -> Diagnostic:
        line, column = self.file.document.buffer.position(offset)
        return Diagnostic(self.file.name, line + 1, column + 1, message, tuple(notes))

    def raise_any(self, kind: type[Error], errors: Iterable[diagnostics.Diagnostic]) -> None:
        placed = [
            self.placed(error.span.start, error.message, (self.placed(span.start, text) for span, text in error.notes))
            for error in sorted(errors, key=lambda error: error.span)
        ]
        if placed:
            raise kind("\n".join(map(str, placed)), placed)


class Program:
    """A module of IR, from `parse` or `run`. No method changes it."""

    def __init__(self, root: Operation, source: _Source) -> None:
        self.root = root
        """The `builtin.module`: the text's own if it is a single module, else one made around its ops."""
        self._source = source

    @own_work()
    def verify(self) -> None:
        """Raises `VerificationError`. What `run` gives is verified already."""
        self._source.raise_any(VerificationError, programs.verification_errors(self._source.chunk))

    def walk(self, *names: str) -> Iterator[Operation]:
        """The root and every op inside it, in text order; given `names`, only the ops that have one of them."""
        return (op for op in self.root.walk() if not names or op.name in names)

    @own_work()
    def position(self, op: Operation) -> tuple[int, int]:
        """The line and column in the parsed text of `op`, or of the op that it was lowered from."""
        place = self._source.placed(problems.span_of(op).start, "")
        return place.line, place.column

    @own_work()
    def run(self, passes: str, *, trust: bool = False) -> Program:
        """The program after `passes`: mlir-opt's flags (`--cse`) or a pipeline (`builtin.module(cse)`).

        With `trust`, the program's own attributes may give ptxas any option, and link any file.
        Raises `PipelineError`, `VerificationError` if this program is not valid, or `PassError`.
        """
        source, steps = self._source, _steps(passes, self._source.file.document.context)
        self.verify()
        file = copy(source.file)
        file.configuration = file.configuration._replace(trust=Trust(trust))
        root = Cloner().op(self.root)
        source.raise_any(PassError, file.run_passes(steps, root, source.chunk))
        return Program(root, source)

    @own_work()
    def to_text(self, *, generic: bool = False, aliases: bool = True) -> str:
        """As `mlir-lens opt` prints it. A program that is not valid is printed in generic form."""
        is_generic = generic or any(programs.verification_errors(self._source.chunk))
        return programs.printed(self.root, self._source.chunk, is_generic=is_generic, has_aliases=aliases)

    def __str__(self) -> str:
        return self.to_text()


def _steps(passes: str, context: Context) -> list[pipeline.Step]:
    try:
        found = invocations_in_flags(split_words(passes) if passes.strip()[:1] in ("-", "") else [f"-p={passes}"])
        pipeline.require_well_nested(found, context)
        return pipeline.steps_for(found, context)
    except (registry.PipelineError, ValueError) as error:  # the latter is for an open quote
        raise PipelineError(str(error)) from None


def workspace_for(mlir: object) -> Workspace:
    workspace = Workspace()
    try:
        if release := release_in(mlir, "mlir"):
            workspace.preferences = Preferences(release=ChosenRelease(release, Origin.FLAG))
    except SettingsError as error:
        raise ValueError(str(error)) from None
    return workspace


@lru_cache(maxsize=8)
def _project_with(dialects: tuple[Dialect, ...]) -> Project:
    if not dialects:
        return Project()
    from mlir_lens.project.loading import project_with  # not needed otherwise

    project = project_with([each._plugin for each in dialects])  # noqa: SLF001
    if project.problems:
        raise Error("\n".join(project.problems))
    return project


def _read_bytes(file: File, content: bytes) -> None:
    from mlir_lens.bytecode import BytecodeError  # not needed otherwise

    try:
        if content.startswith(BYTECODE_MAGIC):
            file.read_bytecode(content)
        else:
            file.read(plain(content.decode("utf-8")))
    except (BytecodeError, UnicodeDecodeError) as error:
        problem = Diagnostic(file.name, 1, 1, str(error) if isinstance(error, BytecodeError) else NOT_UTF8)
        raise ParseError(str(problem), [problem]) from None


@own_work()
def parse(
    text: str | bytes,
    *,
    name: str = "<string>",
    allow_unregistered_dialect: bool = False,
    mlir: int | str | None = None,
    dialects: Sequence[Dialect] = (),
) -> Program:
    """Reads a program without verifying it. `name` is the file in its diagnostics. Raises `ParseError`.

    Bytes are bytecode, or else text in UTF-8. `mlir` is a release such as `23` or `"trunk"`, and any other value
    raises `ValueError`. Without one, the text is read as the release that accepts it. `dialects` are plug-ins.
    """
    project = _project_with(tuple(dialects))
    file = File(None, name, text if isinstance(text, str) else "", workspace_for(mlir).configuration(None), project)
    if not isinstance(text, str):
        _read_bytes(file, bytes(text))
    chunk = programs.under_one_release(Chunk(file.document.text, file.document.context))
    source = _Source(file, chunk)
    errors = programs.reading_errors(chunk, allows_unregistered=allow_unregistered_dialect)
    source.raise_any(ParseError, errors or programs.unknown_syntax_errors(chunk))
    return Program(chunk.program, source)
