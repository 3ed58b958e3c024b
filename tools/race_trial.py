"""Compares the warning `race` with the simulator, on generated kernels.

Run it as `python -m tools.race_trial [COUNT [FIRST_SEED]]`.
"""

import random
import sys
from collections import Counter
from enum import StrEnum
from pathlib import Path

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide.running.programs import program_named
from mlir_lens.ide.running.reports import Request
from mlir_lens.ide.running.witnesses import witnesses_at
from mlir_lens.ide.running.worker import report_for
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span, apply_edits
from tools.kernel_generator import generated
from tools.kernel_writer import any_style, written

WANTED_SHARE = 0.9


class Outcome(StrEnum):
    CLEAN = "no race, and no warning"
    OTHER_FAULT = "the simulator stops at another fault, and there is no warning"
    FOUND = "a race, and a warning whose witness reproduces"
    MISSED = "a race, and no warning"
    FALSE = "a warning whose witness does not reproduce"
    BAD_FIX = "a fix that leaves the race"


def fault_in_run(document: Document, offset: int, flags: str) -> Diagnostic | None:
    return next(iter(report_for(Request(offset, flags, Path()), document).problems), None)


def shown_by_witness(document: Document, warning: Diagnostic) -> Diagnostic | None:
    """The simulator's report of the warning's race."""
    (witness,) = witnesses_at(document, Span(warning.span.start, warning.span.start))
    for fault in report_for(Request(witness.offset, witness.flags, Path()), document).problems:
        places = {fault.span, *(note.span for note in fault.notes)}
        if "race: " in fault.message and places & {warning.span, warning.notes[0].span}:
            return fault
    return None


def _races_in(text: str) -> tuple[Document, list[Diagnostic]]:
    document = Document(text, dialects.upstream())
    found = document.diagnostics()
    assert not [each.message for each in found if each.severity == "error"], text
    return document, [each for each in found if each.code == "race"]


def _lines(document: Document, warning: Diagnostic) -> set[str]:
    spans = warning.span, warning.notes[0].span
    return {document.buffer.line_text(document.buffer.line_of(span.start)) for span in spans}


def outcome_for(seed: int) -> Outcome:
    rng = random.Random(seed)
    kernel = generated(rng)
    text, arguments = written(kernel, any_style(rng))
    document, warnings = _races_in(text)
    if not warnings:
        program = program_named(document, "k")
        flags = f"--grid {kernel.blocks} --block {kernel.block[0]},{kernel.block[1]} --arg {' --arg '.join(arguments)}"
        fault = fault_in_run(document, program.span_of(program.function).start, flags)
        return Outcome.CLEAN if not fault else Outcome.MISSED if "race: " in fault.message else Outcome.OTHER_FAULT
    for warning in warnings:
        for fix in warning.fixes:
            mended, left = _races_in(apply_edits(text, fix.edits))
            if any(_lines(mended, each) == _lines(document, warning) for each in left):
                return Outcome.BAD_FIX
    return Outcome.FOUND if all(shown_by_witness(document, each) for each in warnings) else Outcome.FALSE


def main(count: int = 1000, first: int = 0) -> int:
    counts = Counter[Outcome]()
    for seed in range(first, first + count):
        counts[outcome := outcome_for(seed)] += 1
        if outcome in (Outcome.MISSED, Outcome.FALSE, Outcome.BAD_FIX):
            print(f"seed {seed}: {outcome}", flush=True)
    print(*(f"{counts[each]:6}  {each}" for each in Outcome), sep="\n")
    is_enough = counts[Outcome.FOUND] >= WANTED_SHARE * (counts[Outcome.FOUND] + counts[Outcome.MISSED])
    return 0 if is_enough and not counts[Outcome.FALSE] + counts[Outcome.BAD_FIX] else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
