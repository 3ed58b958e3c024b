"""What the editor asks of a run and gets back, as plain data that can pass between processes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from mlir_lens.document import Document
from mlir_lens.document.problems import span_of
from mlir_lens.ide.entities import occurrence_at
from mlir_lens.ide.markdown import code_block, counted, paragraphs
from mlir_lens.ide.running import lanes
from mlir_lens.ir import Value
from mlir_lens.simulator.options import Watch
from mlir_lens.text.diagnostics import Diagnostic

if TYPE_CHECKING:
    from mlir_lens.ide.costs.kernels import Measured
    from mlir_lens.ide.running.programs import Program

_FLAGS_COMMENT = re.compile(r"\s*//\s*mlir-lens run:(.*)")

ValueKey = tuple[int, int]
"""The offset of a value's definition, and its position among the results or arguments there."""


@dataclass(frozen=True)
class Request:
    offset: int
    """Of the function's op."""
    flags: str
    folder: Path


@dataclass
class Report:
    output: str = ""
    """What was printed, and then the results."""
    problems: list[Diagnostic] = field(default_factory=list)
    remarks: list[Diagnostic] = field(default_factory=list)
    """The output, at the ops that it comes from."""
    watch: Watch = field(default_factory=Watch)
    held: dict[ValueKey, tuple[list[str | None], int]] = field(default_factory=dict)
    costs: "Mapping[str, Measured]" = field(default_factory=dict)
    """Of the accesses that depend on data, under the name of the chip."""
    verdict: str = ""
    """Of a comparison, with what matters most first: `1 different, 2 same, 1 skipped`. Empty for a plain run."""


def stated_flags(document: Document, program: "Program") -> str:
    """Those in the comments right above the function."""
    line, found = document.buffer.position(program.span_of(program.function).start)[0], list[str]()
    while line and (text := document.buffer.line_text(line := line - 1)).lstrip().startswith("//"):
        if comment := _FLAGS_COMMENT.match(text):
            found.insert(0, comment[1].strip())
    return " ".join(found)


def describe_lanes(document: Document, offset: int, report: Report) -> str | None:
    """As Markdown, what the watched subgroup held for the value at that offset."""
    chunk, occurrence = occurrence_at(document, offset) or (None, None)
    if chunk is None or occurrence is None or not isinstance(value := occurrence.entity, Value):
        return None
    if (held := report.held.get((chunk.start + span_of(value).start, value.index))) is None:
        return None
    texts, count = held
    repeats = f", the last of {counted(count, 'time')}" if count > 1 else ""
    legend = f"`{lanes.IDLE}` marks a lane that did not get here." if None in texts else None
    rows = code_block("\n".join(lanes.lane_rows(texts)), "text")
    return paragraphs(f"**In the last run**, by lane, in {lanes.heading(report.watch)}{repeats}:", rows, legend)
