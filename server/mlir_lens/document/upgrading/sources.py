"""Finds the release that a text was written for, and reads it as that."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens.checks.expectations import compare, expectations_in
from mlir_lens.document import problems
from mlir_lens.document.acceptance import accepts
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.release_reports import borrowing_of
from mlir_lens.document.upgrading.outdated import earlier, outdated_item
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.tree.items import Item, OpItem
from mlir_lens.syntax.tree.marking import read_under
from mlir_lens.text.buffer import Buffer


def _strangers(chunk: Chunk) -> dict[Item, int]:
    """The items that its own release rejects, each with one that does not."""
    chunk.settle()
    source, found = chunk.source, dict[Item, int]()
    for dialect, items in source.foreign.items():
        if owner := next((each for each in chunk.context.alternatives() if each.has_dialect(dialect)), None):
            found.update(dict.fromkeys(items, owner.number))
    for item in (item for items in source.borrowed.values() for item in items if item not in source.broken):
        if borrowed := borrowing_of(item):
            found[item] = borrowed.release
    for rest in (item for item in source.broken if isinstance(item, OpItem) and not item.form.name_length):
        if (cut_short := outdated_item(chunk, rest)) and cut_short is not rest:
            found[cut_short] = chunk.context.number - 1
    for op, faults in chunk.verdicts.faults.items():
        if faults[0].accepted_by and (blamed := problems.item_of(op)):
            found[blamed] = faults[0].accepted_by
    return found


def _meant_to_fail(text: str, goal: Context, *, only_verifies: bool) -> set[int]:
    """The starts of the items that a lit test wants an error on. Where it runs passes, those may give the error."""
    if "expected-error" not in text:
        return set()
    chunk, buffer = Chunk(text, goal), Buffer(text)
    expectations = [each for each in expectations_in(buffer) if each.kind == "error"]
    errors = [*problems.syntax_errors(chunk), *problems.verification_errors(chunk)]
    unexpected = set(compare(buffer, errors, expectations).unexpected)
    lines = {each.line for each in expectations} if only_verifies else set()
    places = (each.span.start for each in errors if each not in unexpected or buffer.line_of(each.span.start) in lines)
    return {item.start for place in places if (item := chunk.source.root.item_at(place + 1))}


class Survey:
    """What the later release makes of one chunk. Items are known by their starts, which all readings share."""

    def __init__(self, text: str, goal: Context, *, only_verifies: bool = True) -> None:
        self.text, self.goal = text, goal
        self.chunk = Chunk(text, goal.unnamed)
        """Each item is read as the later release's, if it can be."""
        strangers = _strangers(self.chunk)
        self.spared = _meant_to_fail(text, goal, only_verifies=only_verifies)
        self.outdated: dict[int, int] = {}
        """The items that it rejects, each with an earlier release that does not."""
        self._samples: dict[object, Item] = {}
        for item, release in strangers.items():
            older = release if release < goal.number else self._earlier_reader(item)
            if older and (start := item.start) not in self.spared:
                self.outdated[start] = older
                if borrowing_of(item):
                    self._samples[item.form.kind.name if isinstance(item, OpItem) else None] = item

    def _earlier_reader(self, item: Item) -> int | None:
        source = self.chunk.source
        for other in earlier(self.goal):
            if accepts(other, source, item.op) if isinstance(item, OpItem) else read_under(other, source, item):
                return other.number
        return None

    def may_be_for(self, release: Context) -> bool:
        """This is quick, and spares most readings."""
        known = (item for item in self._samples.values() if not (isinstance(item, OpItem) and item.op.is_opaque))
        return all(read_under(release, self.chunk.source, item) for item in known)

    def read_as(self, release: Context) -> Chunk | None:
        """None where it rejects something that another release accepts. What all reject does not count."""
        chunk = Chunk(self.text, release.unnamed)
        return chunk if all(item.start in self.spared for item in _strangers(chunk)) else None


class Origin(NamedTuple):
    """A private reading of a chunk, which the upgrade may change."""

    survey: Survey
    chunk: Chunk
    is_whole: bool
    """Whether all of it is one release's. If not, only the outdated items are taken to be older."""


def _of_one_release(surveys: Sequence[Survey]) -> list[Origin] | None:
    for release in earlier(surveys[0].goal):
        if all(survey.may_be_for(release) for survey in surveys):
            origins = []
            for survey in surveys:
                if (chunk := survey.read_as(release)) is None:
                    break
                origins.append(Origin(survey, chunk, is_whole=True))
            else:
                return origins
    return None


def _mixed(survey: Survey) -> Origin:
    """Only the release that a text is read under lends it dialects."""
    gone = survey.chunk.source.foreign.keys()
    owner = next((each for each in earlier(survey.goal) if gone & each.dialect_names), survey.goal)
    return Origin(survey, Chunk(survey.text, owner.unnamed), is_whole=False)


def origins_of(surveys: Sequence[Survey]) -> list[Origin]:
    """For the chunks of a file. They share a release if they can, so one chunk tells what another means."""
    dated = [survey for survey in surveys if survey.outdated]
    if not dated:
        return []
    if shared := _of_one_release(surveys):
        return shared
    alone = ((survey, _of_one_release([survey]) if len(surveys) > 1 else None) for survey in dated)
    return [found[0] if found else _mixed(survey) for survey, found in alone]
