"""Finds the runs of directives between two labels that fail, and has each mended."""

from collections.abc import Collection, Iterator, Sequence

from mlir_lens.checks.filecheck.directives import Directive, Kind
from mlir_lens.checks.filecheck.matching import Block, Checker, Failure
from mlir_lens.checks.filecheck.patterns import mentions_in
from mlir_lens.lit_tests.writing.guards import Forbidden
from mlir_lens.lit_tests.writing.labels import label_edits
from mlir_lens.lit_tests.writing.mending import BlockMender, note_captures
from mlir_lens.lit_tests.writing.outputs import Entity
from mlir_lens.lit_tests.writing.spelling import Speller
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit, Span

_MOST_TRIES = 3


def _mended(block: Block, checker: Checker, speller: Speller, buffer: Buffer) -> list[Edit]:
    """Only a first try tells which values its new patterns need a variable for. Raises `Forbidden`."""
    variables, uses, taken = checker.variables, speller.uses, speller.taken
    foreseen: set[Entity] = set()
    for _ in range(_MOST_TRIES):
        checker.variables, speller.uses, speller.taken = dict(variables), dict(uses), set(taken)
        edits = (mender := BlockMender(block, checker, speller, buffer, foreseen)).run()
        if mender.unnamed <= foreseen:
            break
        foreseen = foreseen | mender.unnamed
    return edits


def _is_left_to_a_person(failure: Failure, block: Block) -> bool:
    """What `@LINE` points at would move with each line that is added or removed."""
    is_forbidden = failure.directive is not None and failure.directive.kind is Kind.NOT
    return is_forbidden or any("@LINE" in each.pattern for each in block.directives)


def mended_blocks(
    directives: Sequence[Directive], checker: Checker, speller: Speller, buffer: Buffer, symbols: Collection[str]
) -> Iterator[tuple[Span, list[Edit]]]:
    """The edits for each run of directives between two labels, with its place.

    The checker must be new. `symbols` are those that the source defines.
    """
    blocks = list(checker.blocks(directives))
    if checker.failures and (labels := list(label_edits(directives, checker, speller, symbols))):
        yield from ((label.span, [edit]) for label, edit in labels)
        return
    lasting = {each.name for directive in directives for each in mentions_in(directive) if each.name.startswith("$")}
    for block in (each for each in blocks if each.directives):
        variables = dict(checker.variables)
        speller.uses = {entity: use for entity, use in speller.uses.items() if not entity.name.startswith("%")}
        if (failure := checker.check(block)) is None or _is_left_to_a_person(failure, block):
            for each in (each for each in block.directives if each in checker.matches):
                note_captures(speller, checker, each)
            continue
        checker.variables = variables
        checker.enter(block)
        speller.taken = lasting | {each.name for directive in block.directives for each in mentions_in(directive)}
        own = block.directives if block.is_last else block.directives[:-1]
        try:
            edits = _mended(block, checker, speller, buffer)
        except Forbidden:
            continue
        yield Span(own[0].start, own[-1].span.end), edits
