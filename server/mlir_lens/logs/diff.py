"""A pass as a diff. The old text gets the new one's names, so that only the lines that the pass changed differ."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from mlir_lens.logs import LogError
from mlir_lens.logs.index import Dump
from mlir_lens.logs.log import Log
from mlir_lens.logs.matching import Matching
from mlir_lens.logs.printout import ALIAS, Printout, indent_of
from mlir_lens.logs.state import NAME, Line, State

_CONTEXT = 3


class Shown(NamedTuple):
    text: str
    dump: int
    line: int
    """In that dump, whose header is line 0."""


Row = tuple[Shown | None, Shown | None]
"""A line before and after the pass."""


def rows_of(log: Log, dump: Dump, symbol: str | None = None) -> list[Row]:
    if not (sides := log.sides(dump) if symbol is None else log.function_sides(dump, symbol)):
        raise LogError(f"the pass of dump {dump.number} did not run on @{symbol}")
    old, new = sides
    if old is None or new is None:
        missing = "before" if old is None else "after"
        raise LogError(f"the log does not show {dump.subject} {missing} the pass of dump {dump.number}")
    if old.is_cut or new.is_cut:
        raise LogError(f"the log is cut off in the IR {'before' if old.is_cut else 'after'} that pass")
    return list(_Rows(old, new).all())


def _names(line: Line) -> list[str]:
    return [name for _, name in NAME.findall(line.text) if name]


def _shown(line: Line, text: str) -> Shown:
    return Shown(text, line.piece.printout.dump.number, line.at)


class _Rows:
    def __init__(self, old: State, new: State) -> None:
        self._matching = Matching(old, new)
        self._printout = printout = new.pieces[0].printout
        self._aliases = {
            printout.expansion(name): name for name, text in printout.aliases.items() if not text.startswith("loc(")
        }
        self._names = {
            value: name for line in new.lines for value, name in zip(line.values, _names(line), strict=False)
        }
        self._taken = set(self._names.values())
        self._inherited = self._names_of_replacements()

    def _names_of_replacements(self) -> dict[int, str]:
        """The result of a removed op may keep its name if only an added op has it, and no line of both sides."""
        matching = self._matching
        kept = {self._names[value] for value in matching.values.values() if value in self._names}
        return {
            value: name
            for line in matching.old
            if any(value not in matching.values for value in line.values)
            for value, name in zip(line.values, _names(line), strict=False)
            if name not in kept
        }

    def all(self) -> Iterator[Row]:
        old, new = self._matching.old, self._matching.new
        texts = [self._with_new_aliases(line.text, line.piece.printout) for line in new]
        yield from self._definitions(texts)
        i = j = 0
        for next_i, next_j in (*self._matching.same.items(), (len(old), len(new))):
            yield from ((_shown(line, self._respelt(line)), None) for line in old[i:next_i])
            yield from ((None, _shown(new[at], texts[at])) for at in range(j, next_j))
            if next_i < len(old):
                text = " " * indent_of(old[next_i].text) + texts[next_j].lstrip()
                yield _shown(old[next_i], text), _shown(new[next_j], texts[next_j])
            i, j = next_i + 1, next_j + 1

    def _definitions(self, texts: list[str]) -> Iterator[Row]:
        """Of the aliases that the new text uses. One is added if the old text did not have what it stands for."""
        printout, used = self._printout, set[str]()
        pending = [*texts] if self._aliases else []
        while pending:
            for name in set(ALIAS.findall(pending.pop())) - used:
                if name in printout.aliases:
                    used.add(name)
                    pending.append(printout.aliases[name])
        old_text = "\n".join({line.shape for line in self._matching.old}) if used else ""
        is_unchanged = len(self._matching.same) == len(self._matching.new)
        for at, text in enumerate(printout.lines[: printout.start]):
            if (name := text.partition(" ")[0]) in used:
                shown = Shown(text, printout.dump.number, at)
                yield shown if is_unchanged or printout.expansion(name) in old_text else None, shown

    def _with_new_aliases(self, text: str, printout: Printout) -> str:
        def respelt(found: re.Match[str]) -> str:
            if found[0] not in printout.aliases:
                return found[0]
            return self._aliases.get(meaning := printout.expansion(found[0]), meaning)

        return text if printout is self._printout else ALIAS.sub(respelt, text)

    def _respelt(self, line: Line) -> str:
        values = iter(line.values)

        def renamed(found: re.Match[str]) -> str:
            if not found[2]:
                return found[0]
            if (partner := self._matching.values.get(value := next(values))) is not None:
                return self._names[partner]
            name = found[2]
            while value not in self._inherited and name in self._taken:
                name = f"{name[0]}old_{name[1:]}"
            return name

        return self._with_new_aliases(NAME.sub(renamed, line.text), line.piece.printout)


def unified(rows: list[Row]) -> Iterator[str]:
    """The hunks, whose numbers count the lines of the rows."""
    changed = (at for at, row in enumerate(rows) if None in row)
    near = {each for at in changed for each in range(at - _CONTEXT, at + _CONTEXT + 1)}
    old_line = new_line = 1
    for is_shown, group in groupby(enumerate(rows), lambda each: each[0] in near):
        hunk = [row for _, row in group]
        olds, news = (sum(row[side] is not None for row in hunk) for side in (0, 1))
        if is_shown:
            yield f"@@ -{old_line - (not olds)},{olds} +{new_line - (not news)},{news} @@"
            for old, new in hunk:
                if new:
                    yield f"{' ' if old else '+'}{new.text}"
                elif old:
                    yield f"-{old.text}"
        old_line, new_line = old_line + olds, new_line + news
