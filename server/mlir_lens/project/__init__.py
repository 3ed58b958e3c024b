"""What a project's `mlir-lens.toml` adds: its own dialects, its plug-ins and its compiler."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mlir_lens import dialects
from mlir_lens.project.plugins import Loaded
from mlir_lens.project.stamps import Stamp
from mlir_lens.syntax.context import Context

if TYPE_CHECKING:
    from mlir_lens.project.compiler import Compiler


class Origin(StrEnum):
    """What has chosen a release."""

    FLAG = "flag"
    EDITOR = "editor"
    TOML = "toml"
    COMPILER = "compiler"
    TBLGEN = "tblgen"
    BYTECODE = "bytecode"


class ChosenRelease(NamedTuple):
    number: int
    origin: Origin
    source: Path | None = None
    """The settings file or the program."""


@dataclass(frozen=True)
class Project:
    """As it stands, that of a file with no settings, where no plug-in is installed."""

    context: Context = field(default_factory=dialects.upstream)
    compiler: Compiler | None = None
    """Only one that may run."""
    problems: Sequence[str] = ()
    """What could not be loaded, each with its cause."""
    withheld: Sequence[str] = ()
    """The programs and plug-ins that it names and that are not run, for lack of trust."""
    stamps: Mapping[Path, Stamp] = field(default_factory=dict)
    """Of the files that its dialects and its release rest on."""
    release: ChosenRelease | None = None
    """What its programs tell, where nothing else names one."""
    plugins: Loaded = field(default_factory=Loaded)

    def context_for(self, release: int | None) -> Context:
        """Its dialects, on top of that release or of any."""
        return self.context.under(release) if release else self.context.unnamed
