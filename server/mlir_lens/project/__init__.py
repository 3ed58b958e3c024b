"""What a project's `mlir-lens.toml` adds: its own dialects, and its compiler."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from mlir_lens import dialects
from mlir_lens.project.stamps import Stamp
from mlir_lens.syntax.context import Context

if TYPE_CHECKING:
    from mlir_lens.project.compiler import Compiler


@dataclass(frozen=True)
class Project:
    """As it stands, that of a file with no settings."""

    context: Context = field(default_factory=dialects.upstream)
    compiler: Compiler | None = None
    """Only one that may run."""
    problems: Sequence[str] = ()
    """What could not be loaded, each with its cause."""
    withheld: Sequence[str] = ()
    """The programs that it names and that are not run, for lack of trust."""
    stamps: Mapping[Path, Stamp] = field(default_factory=dict)
    """Of the files that its dialects rest on."""
