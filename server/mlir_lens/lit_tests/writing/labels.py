"""Finds a new pattern for a label that is no longer in the output."""

import re
from collections.abc import Collection, Iterator, Sequence

from mlir_lens.checks.filecheck.directives import Directive, Kind
from mlir_lens.checks.filecheck.matching import Checker, fault_of
from mlir_lens.lit_tests.likeness import Words, likeness
from mlir_lens.lit_tests.writing.outputs import Output, symbol_in
from mlir_lens.lit_tests.writing.rewording import reworded
from mlir_lens.lit_tests.writing.scoring import words_of
from mlir_lens.lit_tests.writing.spelling import Speller
from mlir_lens.text.edits import Edit

_LEAST_LIKENESS = 0.5


def label_tokens(output: Output, line: int) -> range:
    """The numbers of those up to the symbol's name and the `(` after it. None are a label where one is a variable."""
    tokens = output.tokens[line]
    name = next(
        (at for at, each in enumerate(tokens) if each.text[0] == "@" or tokens[at - 2].text == "sym_name"), None
    )
    if name is None or any(each.entity for each in tokens[:name]):
        return range(0)
    name += tokens[name].text == "@"  # a quoted name is a token of its own
    return range(
        min(name + 2, len(tokens)) if not any(each.entity for each in tokens[name + 1 : name + 2]) else name + 1
    )


def label_edits(
    directives: Sequence[Directive], checker: Checker, speller: Speller, symbols: Collection[str]
) -> Iterator[tuple[Directive, Edit]]:
    """A label that is not found is given the most similar header between its neighbours. `symbols` are the source's."""
    output, labels = speller.output, [each for each in directives if each.kind is Kind.LABEL]
    lines = [output.line_of(checker.matches[each].span.start) if each in checker.matches else None for each in labels]
    first = 0
    for at, (label, line) in enumerate(zip(labels, lines, strict=True)):
        if line is None:
            limit = next((each for each in lines[at:] if each is not None), len(output.lines))
            headers = [each.lines[0] for each in output.sections if first <= each.lines[0] < limit and each.symbol]
            if named := _symbols_named(label, symbols):  # a pass may have renamed it, but not to another's name
                own = {each: symbol_in(output.lines[each]) for each in headers}
                headers = [each for each in headers if own[each] in named or own[each] not in symbols]
            line = _header_for(label, headers, output, is_only_one=at + 1 == len(labels) or lines[at + 1] is not None)
            if line is not None and (pattern := _label_for(label, line, checker, speller)):
                yield label, Edit(label.pattern_start, label.span.end, pattern)
        first = first if line is None else line + 1


def _symbols_named(label: Directive, symbols: Collection[str]) -> set[str]:
    words = [symbol] if (symbol := symbol_in(label.pattern)) else re.findall(r"[\w$.-]+", label.pattern)
    return {each for each in words if each in symbols}


def _header_for(label: Directive, headers: Sequence[int], output: Output, *, is_only_one: bool) -> int | None:
    symbol, wanted = symbol_in(label.pattern), words_of([label])
    if namesakes := [line for line in headers if symbol_in(output.lines[line]) == symbol]:
        return namesakes[0]
    if is_only_one and len(headers) == 1:
        return headers[0]
    best, line = max(((likeness(wanted, Words.of([output.lines[each]])), -each) for each in headers), default=(0, 0))
    return -line if best >= _LEAST_LIKENESS else None


def _label_for(label: Directive, line: int, checker: Checker, speller: Speller) -> str | None:
    speller.uses = {each.entity: "{{[^ ]+}}" for each in speller.output.tokens[line] if each.entity}
    for pattern in (
        *reworded([label], line, 0, checker, speller),
        speller.part(line, label_tokens(speller.output, line)),
    ):
        new = label._replace(pattern=pattern)
        if not fault_of(new) and checker.search(new, speller.output.span_of(line)):
            return pattern
    return None
