"""What an upgrade would do to each chunk of a file. It has been read again."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from mlir_lens.checks.expectations import expectations_in
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.upgrading.sources import Origin, Survey, origins_of
from mlir_lens.document.upgrading.writing import Outcome, Writer
from mlir_lens.releases import name_of
from mlir_lens.syntax.context import Context
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit, apply_edits


def edits_of(outcomes: Iterable[Outcome]) -> list[Edit]:
    """In the order of the text. Several ops may need one declaration."""
    edits = dict.fromkeys(edit for outcome in outcomes for edit in outcome.edits)
    return sorted(edits, key=lambda edit: (edit.start, edit.end))


class Shifts:
    """Where an offset lies after some edits, which are in order."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._ends = [edit.end for edit in edits]
        self._growths = list(accumulate((len(text) - (end - start) for start, end, text in edits), initial=0))

    def ahead(self, offset: int) -> int:
        """Of what is inserted there."""
        return offset + self._growths[bisect_left(self._ends, offset)]

    def behind(self, offset: int) -> int:
        return offset + self._growths[bisect_right(self._ends, offset)]


def _left(outcome: Outcome, reason: str) -> Outcome:
    return outcome._replace(edits=(), remark=f"{outcome.remark}, but {reason}")


def _sparing_expectations(outcomes: list[Outcome], buffer: Buffer) -> list[Outcome]:
    """No line may come or go between an `expected-error @+2` and its op."""
    bridges = [
        sorted((each.span.start, buffer.line_span(each.line).start))
        for each in expectations_in(buffer)
        if each.distance and each.line is not None and 0 <= each.line < buffer.line_count
    ]
    starts, ends = sorted(low for low, _ in bridges), sorted(high for _, high in bridges)

    def parts_them(edit: Edit) -> bool:
        is_bridged = bisect_left(starts, edit.start) > bisect_left(ends, edit.start)
        return is_bridged and edit.text.count("\n") != buffer.slice(edit.start, edit.end).count("\n")

    reason = "that would move the line which an 'expected-' comment counts on"
    return [_left(each, reason) if any(map(parts_them, each.edits)) else each for each in outcomes]


def _readable(outcomes: list[Outcome], text: str, goal: Context) -> list[Outcome]:
    """Each was tried alone. In its place, a parser may take the next op for a part of it."""
    if not (edits := edits_of(outcomes)):
        return outcomes
    shifts, source = Shifts(edits), Chunk(apply_edits(text, edits), goal).source
    broken = sorted(item.start for item in source.broken)

    def is_broken(outcome: Outcome) -> bool:
        return bisect_left(broken, shifts.ahead(outcome.start)) < bisect_right(broken, shifts.behind(outcome.start))

    reason = f"MLIR {name_of(goal.number)} could not read that here"
    return [_left(each, reason) if each.edits and is_broken(each) else each for each in outcomes]


def _outcomes(origin: Origin) -> list[Outcome]:
    writer, survey = Writer(origin), origin.survey
    outcomes = list(writer.outcomes())
    if "expected-" in survey.text:
        outcomes = _sparing_expectations(outcomes, writer.lines.buffer)
    return _readable(outcomes, survey.text, survey.goal)


def plans_for(texts: Sequence[str], goal: Context, *, only_verifies: bool = True) -> list[list[Outcome]]:
    """For each text. `only_verifies`: whether no pass could give the errors that a lit test expects.

    What the later release accepts, and reads differently, counts only beside something that had to be converted.
    Without that, nothing shows that the file is older, and a second upgrade would convert it twice.
    """
    surveys = [Survey(text, goal, only_verifies=only_verifies) for text in texts]
    found = {origin.survey: _outcomes(origin) for origin in origins_of(surveys)}
    is_older = any(each.edits and each.is_rejected for outcomes in found.values() for each in outcomes)
    return [[each for each in found.get(survey, ()) if is_older or each.is_rejected] for survey in surveys]
