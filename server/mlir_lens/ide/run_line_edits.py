"""Gives a RUN line other passes, and leaves the rest of its command as it is written."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from mlir_lens.checks.run_lines import (
    PIPELINE_FLAGS,
    Directive,
    RunLines,
    flags_among,
    invocations_in,
    is_opt,
    joined,
    word_spans,
)
from mlir_lens.text.edits import Edit, Span

_WIDEST = 120


class WrittenPasses(NamedTuple):
    keyword: str
    spans: list[Span]
    """Each has some flags that follow one another. It may run over several lines."""


def _continued(directives: Sequence[Directive]) -> Iterator[Sequence[Directive]]:
    first = 0
    for end, directive in enumerate(directives, 1):
        if not directive.is_continued or end == len(directives):
            yield directives[first:end]
            first = end


def _programs(directives: Sequence[Directive]) -> Iterator[list[tuple[str, Span]]]:
    """The words of each, with their places in the file."""
    offsets = [each.start + at for each in directives for at in range(len(joined([each])))]
    command = joined(directives)
    for words, spans in zip(invocations_in(command), word_spans(command), strict=True):
        yield [
            (word, Span(offsets[start], offsets[end - 1] + 1)) for word, (start, end) in zip(words, spans, strict=True)
        ]


def _pass_spans(words: list[tuple[str, Span]]) -> list[Span]:
    def is_for_a_pass(at: int) -> bool:
        previous = words[at - 1][0] if at else ""
        is_value = previous.startswith("-") and previous.lstrip("-") in PIPELINE_FLAGS
        return is_value or any(flags_among(iter([words[at][0]])))

    runs = (list(group) for is_pass, group in groupby(range(len(words)), is_for_a_pass) if is_pass)
    return [Span(words[run[0]][1].start, words[run[-1]][1].end) for run in runs]


def written_passes(text: str, flags: Sequence[str]) -> list[WrittenPasses]:
    """Each RUN or DEFINE line that has just these. There is none if they are put together from several."""
    found = []
    for directives in _continued(RunLines(text).directives):
        for placed in _programs(directives):
            words = [word for word, _ in placed]
            keyword = directives[0].keyword
            if (keyword != "RUN" or any(map(is_opt, words))) and tuple(flags_among(iter(words))) == tuple(flags):
                found.append(WrittenPasses(keyword, _pass_spans(placed)))
    return found


def _wrapped(words: Sequence[str], column: int, keyword: str, line_end: str) -> str:
    text, opening = "", f"// {keyword}:   "
    for word in words:
        if text and column + len(word) + len("  \\") > _WIDEST:
            text, column = f"{text} \\{line_end}{opening}", len(opening)
        elif text:
            text, column = f"{text} ", column + 1
        text, column = text + word, column + len(word)
    return text


def _line_end(text: str) -> str:
    return found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"


def with_passes(text: str, written: WrittenPasses, flags: Sequence[str]) -> list[Edit]:
    first, *others = written.spans
    column = first.start - max(text.rfind("\n", 0, first.start), text.rfind("\r", 0, first.start)) - 1
    new = _wrapped(list(map(shlex.quote, flags)), column, written.keyword, _line_end(text))
    return [Edit(*first, new), *(Edit(start - (text[start - 1] == " "), end, "") for start, end in others)]


def new_run_line(text: str, flags: Sequence[str]) -> Edit:
    opening, line_end = "// RUN: mlir-opt %s ", _line_end(text)
    return Edit(0, 0, opening + _wrapped(list(map(shlex.quote, flags)), len(opening), "RUN", line_end) + line_end)


def with_substitutions(flags: Sequence[str], unfilled: Mapping[str, str]) -> list[str] | None:
    """`unfilled` gives the flag as written for each as it was run. None if a substitution of lit would be lost."""
    restored = [f"--{unfilled.get(bare := flag.removeprefix('--'), bare)}" for flag in flags]
    return restored if "".join(restored).count("%") >= "".join(unfilled.values()).count("%") else None
