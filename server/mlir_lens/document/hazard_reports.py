"""Places the GPU warnings of a chunk, and turns their repairs into edits."""

from collections.abc import Iterator
from functools import partial

from mlir_lens.checks.gpu.hazards import Hazard, Repair
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.problems import Finding, span_of
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.diagnostics import Diagnostic, Fix, Note, Severity
from mlir_lens.text.edits import difference


def hazard_findings(chunk: Chunk) -> Iterator[Finding]:
    """Those that have been found so far."""
    for hazard in chunk.hazards.found():
        if isinstance(item := hazard.op.origin, OpItem):
            yield Finding(item, partial(_diagnostic, chunk, hazard), Severity.WARNING, hazard.op)


def _diagnostic(chunk: Chunk, hazard: Hazard) -> Diagnostic:
    notes = tuple(Note(span_of(place), message) for place, message in hazard.notes)
    fixes = tuple(filter(None, (_fix(chunk, repair) for repair in hazard.repairs)))
    return Diagnostic(span_of(hazard.op), hazard.message, Severity.WARNING, hazard.code, notes, fixes)


def _fix(chunk: Chunk, repair: Repair) -> Fix | None:
    if not isinstance(item := repair.op.origin, OpItem):
        return None
    start, end = item.span
    old = chunk.slice(start, item.bodies[0].start if item.bodies else end)
    if (new := repair.rewrite(old)) is None:
        return None
    added, kept = (new.removesuffix(old), old) if new.endswith(old) else (new, "")
    if kept or "\n" not in old:  # the lines that it adds are like the op's own
        line = chunk.source.pieces.lines_around(start, start)
        margin = line[: len(line) - len(line.lstrip(" \t"))]
        new = added.replace("\n", ("\r\n" if "\r" in line else "\n") + margin) + kept
    return Fix(repair.title, (difference(old, new).shifted(start),), repair.is_certain)
