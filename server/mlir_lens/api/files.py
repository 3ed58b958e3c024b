"""Applies patterns to files, in place."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mlir_lens.api.programs import Diagnostic, own_work, workspace_for
from mlir_lens.files import LEADS_OUTSIDE, files_named, leads_out_of, write_whole
from mlir_lens.passes.plugins.builder import Pattern
from mlir_lens.syntax.limits import MAX_TEXT
from mlir_lens.text.diagnostics import Severity
from mlir_lens.text.edits import apply_edits
from mlir_lens.text.encodings import BYTECODE_MAGIC, NOT_UTF8
from mlir_lens.workspace import File, Listener, Workspace

_Path = str | os.PathLike[str]


@dataclass(frozen=True)
class Report:
    """What `rewrite` has done. Places are those in the old texts, and `str` gives all but `changed`."""

    changed: list[Diagnostic] = field(default_factory=list)
    """One for each op that a pattern has applied to."""
    left: list[Diagnostic] = field(default_factory=list)
    """The ops and files that may need a person, each with the reason."""
    texts: dict[str, str] = field(default_factory=dict)
    """The new text of each file that changes."""
    notes: list[str] = field(default_factory=list)
    """Of faulty settings, of what needs trust, and of patterns that no op was for."""

    def __str__(self) -> str:
        counts = f"ops changed: {len(self.changed):,}; files changed: {len(self.texts):,}; left: {len(self.left):,}"
        return "\n".join([*map(str, self.left), *(f"note: {each}" for each in self.notes), counts])


@dataclass
class _Notes(Listener):
    notes: list[str]

    def tell(self, severity: Severity, message: str) -> None:
        self.notes.append(message)

    def withheld(self, programs: Sequence[str], settings_file: Path) -> None:
        self.notes.append(f"{settings_file} names {' and '.join(programs)}, which only trust=True will run")


class _LeftError(Exception):
    """The whole file stays as it is."""


def _opened(workspace: Workspace, name: str, content: bytes) -> File:
    if content.startswith(BYTECODE_MAGIC):
        raise _LeftError("it is bytecode")
    try:
        text = content.decode()
    except UnicodeDecodeError:
        raise _LeftError(NOT_UTF8) from None
    if len(text) > MAX_TEXT:
        raise _LeftError(f"it is longer than {MAX_TEXT:,} characters")
    file = workspace.open(Path(name), name, text)
    if file.configuration.is_guess:
        raise _LeftError("its settings are faulty")
    return file


def _write(file: File, old: bytes, text: str) -> None:
    if Path(file.name).read_bytes() != old:
        raise _LeftError("it has changed since it was read")
    write_whole(Path(file.name), text.encode())


@dataclass
class _Run:
    workspace: Workspace
    paths: Sequence[str]
    patterns: Mapping[str, Pattern]
    repeats: bool
    writes: bool
    report: Report
    met: set[str] = field(default_factory=set)

    def leave(self, name: str, reason: str) -> None:
        self.report.left.append(Diagnostic(name, 1, 1, f"the file is left as it is: {reason}"))

    def on_file(self, name: str) -> None:
        from mlir_lens.document.rewriting.migrating import migrated  # a plug-in has no use for it

        if Path(name).exists() and not Path(name).is_file():
            raise _LeftError("it is no plain file")
        file = _opened(self.workspace, name, content := Path(name).read_bytes())
        account, buffer = migrated(file.document, self.patterns, repeats=self.repeats), file.document.buffer

        def placed(remarks: Iterable[tuple[int, str]]) -> list[Diagnostic]:
            positions = ((buffer.position(offset), words) for offset, words in sorted(remarks))
            return [Diagnostic(name, line + 1, column + 1, words) for (line, column), words in positions]

        self.met |= account.met
        self.report.left.extend(placed(account.left))
        if (text := file.mark + apply_edits(buffer.text, account.edits)) == file.mark + buffer.text:
            return
        if (file.mark + buffer.text).encode() != content:
            raise _LeftError("it has a terminal's colour codes, which would be lost")
        if leads_out_of(self.paths, name):
            raise _LeftError(LEADS_OUTSIDE)
        if self.writes:
            _write(file, content, text)
        self.report.changed.extend(placed(account.changed))
        self.report.texts[name] = text


@own_work()
def rewrite(
    paths: _Path | Iterable[_Path],
    patterns: Mapping[str, Pattern],
    *,
    write: bool = True,
    repeat: bool = False,
    trust: bool = False,
    mlir: int | str | None = None,
) -> Report:
    """Applies `patterns`, whose keys are the names of ops or dialects, to files and to the MLIR files in folders.

    Each op of a text is tried once, or with `repeat` until nothing applies. A file is read under its own
    `mlir-lens.toml`, whose plug-ins and programs need `trust`. Raises `FileNotFoundError` before it changes anything.
    """
    if not isinstance(patterns, Mapping) or not all(isinstance(k, str) and callable(v) for k, v in patterns.items()):
        raise TypeError("`patterns` must be a dict from the names of ops to functions")
    named = [os.fspath(each) for each in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    for path in named:
        Path(path).stat()
    report, workspace = Report(), workspace_for(mlir)
    workspace.listener, workspace.trusts_everything = _Notes(report.notes), trust
    workspace.folders = tuple(filter(Path.is_dir, map(Path, named)))
    run = _Run(workspace, named, patterns, repeat, write, report)
    for name in files_named(named, on_outside=lambda link: run.leave(link, LEADS_OUTSIDE)):
        try:
            run.on_file(name)
        except _LeftError as reason:
            run.leave(name, str(reason))
        except OSError as error:
            run.leave(name, error.strerror or str(error))
    report.notes.extend(f"no op is named '{key}'" for key in patterns if key not in run.met)
    return report
