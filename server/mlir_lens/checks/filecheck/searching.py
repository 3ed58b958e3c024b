"""Finds a pattern in a text.

One regular expression for the whole pattern would take exponential time on a line of `%{{.*}}, ` twenty times, and
would take the first alternative that matches where POSIX takes the longest. So the pieces are matched one by one.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mlir_lens.checks.filecheck import numeric
from mlir_lens.checks.filecheck.numeric import BadNumber, Format, Number
from mlir_lens.checks.filecheck.options import Options
from mlir_lens.checks.filecheck.patterns import Piece
from mlir_lens.checks.filecheck.regexes import Regex, regex_of
from mlir_lens.text.edits import Span

Variables = Mapping[str, str | Number]

_SPACES = re.compile(r"[ \t]{2,}|\t")
_ASCII_LOWER = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


class CannotSubstitute(Exception):
    pass


class Found(NamedTuple):
    span: Span
    defined: dict[str, str | Number]


class _Step(NamedTuple):
    """It matches its regex, or else what the step `repeats` has matched, or else its text."""

    text: str = ""
    regex: Regex | None = None
    repeats: int | None = None
    defines: str = ""
    format: Format | None = None


def squeezed(text: str, options: Options) -> str:
    return text if options.keeps_whitespace else _SPACES.sub(" ", text)


def number_of(piece: Piece, variables: Variables, line: int) -> Number:
    """The value of its expression. Raises `CannotSubstitute`."""
    assert piece.expression is not None
    numbers = {numeric.LINE: Number(line + 1)}
    names = [name for name, _ in numeric.names_in(piece.expression)]
    for name in names:
        if not isinstance(number := numbers.get(name) or variables.get(name), Number):
            raise CannotSubstitute(f"undefined variable: {name}")
        numbers[name] = number
    format = piece.format or (numbers[names[0]].format if names else Format())
    try:
        format.spell(value := numeric.value_of(piece.expression, numbers))
    except BadNumber as error:
        raise CannotSubstitute(str(error)) from None
    return Number(value, format)


def _numeric_step(piece: Piece, variables: Variables, line: int) -> _Step:
    if piece.expression is None:
        format = piece.format or Format()
        return _Step(regex=regex_of(format.regex), defines=piece.defines, format=format)
    number = number_of(piece, variables, line)
    return _Step(str(number), defines=piece.defines, format=number.format)


class Haystack:
    """FileCheck's input, with its white space made canonical. Lines keep their numbers."""

    def __init__(self, text: str, options: Options) -> None:
        self.options = options
        self.text = squeezed(text.replace("\r\n", "\n"), options)
        self._folded = self._fold(self.text)

    def _fold(self, text: str) -> str:
        return text.translate(_ASCII_LOWER) if self.options.ignores_case else text

    def _steps(self, pieces: Sequence[Piece], variables: Variables, line: int) -> list[_Step]:
        steps: list[_Step] = []
        own: dict[str, int] = {}
        for piece in pieces:
            if piece.is_numeric:
                step = _numeric_step(piece, variables, line)
            elif piece.regex is not None:
                regex = regex_of(squeezed(piece.regex, self.options), self.options.ignores_case)
                step, own[piece.defines] = _Step(regex=regex, defines=piece.defines), len(steps)
            elif not piece.uses:
                step = _Step(squeezed(piece.written, self.options))
            elif piece.uses in own:
                step = _Step(repeats=own[piece.uses])
            elif isinstance(value := variables.get(piece.uses), str):
                step = _Step(value)
            else:
                raise CannotSubstitute(f"undefined variable: {piece.uses}")
            if steps and steps[-1] == _Step(steps[-1].text) and step == _Step(step.text):
                step = _Step(steps.pop().text + step.text)
            steps.append(step._replace(text=self._fold(step.text)))
        return steps

    def find(self, pieces: Sequence[Piece], within: Span, variables: Variables, line: int = 0) -> Found | None:
        """The first match. `line` is the directive's. Raises `CannotSubstitute`."""
        steps, text, shift = self._steps(pieces, variables, line), self._folded, 0
        if any(step.regex and step.regex.has_start_anchor for step in steps):  # `^` also matches where a search starts
            text, shift = text[within.start : within.end], within.start
        search = _Search(text, steps, within.end - shift)
        for start in search.starts(within.start - shift):
            if search.matches(start):
                ends = [shift + end for end in search.ends]
                defined: dict[str, str | Number] = {}
                for step, low, high in zip(steps, ends, ends[1:], strict=False):
                    if step.defines:
                        value = self.text[low:high]
                        defined[step.defines] = Number(step.format.read(value), step.format) if step.format else value
                return Found(Span(ends[0], ends[-1]), defined)
        return None


class _Search:
    def __init__(self, text: str, steps: Sequence[_Step], limit: int) -> None:
        self._text, self._steps, self._limit = text, steps, limit
        self._repeated = sorted({step.repeats for step in steps if step.repeats is not None})
        self._tried: set[tuple[int, ...]] = set()
        self.ends: list[int] = []
        """Where the match starts, and where each of its steps ends."""

    def _line_end(self, at: int) -> int:
        end = self._text.find("\n", at, self._limit)
        return self._limit if end < 0 else end

    def _stretches(self, start: int) -> Iterator[Span]:
        """Those in which a match may start. Most lines are ruled out by the pattern's longest text."""
        text, steps = self._text, self._steps
        longest = max((step.text for step in steps), key=len, default="")
        if not longest or any("\n" in step.text or (step.regex and step.regex.spans_lines) for step in steps):
            yield Span(start, self._limit)
            return
        while (at := text.find(longest, start, self._limit)) >= 0:
            line = Span(max(text.rfind("\n", start, at) + 1, start), self._line_end(at))
            if all(text.find(step.text, *line) >= 0 for step in steps):
                yield line
            start = line.end

    def starts(self, start: int) -> Iterator[int]:
        first = self._steps[0] if self._steps else _Step()
        for at, end in self._stretches(start):
            while at <= end:
                if first.regex:
                    at = found.start() if (found := first.regex.to_line_end.search(self._text, at, end)) else -1
                else:
                    at = self._text.find(first.text, at, end)
                if at < 0:
                    break
                yield at
                at += 1

    def matches(self, start: int) -> bool:
        """Each step takes as much as it can. A step is tried only once at each place."""
        ends = self.ends = []
        choices = [iter([start])]
        while choices:
            del ends[len(choices) - 1 :]
            if (at := next(choices[-1], None)) is None:
                choices.pop()
                continue
            ends.append(at)
            if (number := len(ends) - 1) == len(self._steps):
                return True
            state = (number, at, *(end for each in self._repeated for end in ends[each : each + 2]))
            if state not in self._tried:
                self._tried.add(state)
                choices.append(self._ends_of(number, at))
        return False

    def _ends_of(self, number: int, at: int) -> Iterator[int]:
        text, step = self._text, self._steps[number]
        if (regex := step.regex) is None:
            wanted = step.text if step.repeats is None else text[self.ends[step.repeats] : self.ends[step.repeats + 1]]
            yield from [at + len(wanted)] if text.startswith(wanted, at, self._limit) else ()
            return
        end = self._limit if regex.spans_lines else self._line_end(at)
        if not (greedy := regex.to_line_end.match(text, at, end)):
            return
        end = greedy.end() if regex.is_run else end
        following = self._steps[number + 1].text if number + 1 < len(self._steps) else ""
        while end >= at and (end := text.rfind(following, at, min(end + len(following), self._limit))) >= 0:
            pattern = regex.to_line_end if end == self._limit or text[end] == "\n" else regex.within_line
            if (regex.is_run and end > at) or pattern.fullmatch(text, at, end):
                yield end
            end -= 1
