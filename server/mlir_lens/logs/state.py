"""An op as it was at one moment, put together from the dumps that show its parts."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from mlir_lens.logs.headers import MODULE, STRING, Identity
from mlir_lens.logs.index import Dump
from mlir_lens.logs.printout import Part, Printout, indent_of, split_location

NAME = re.compile(rf"({STRING})|([%^][\w$.-]+)")
_RESULTS = re.compile(r"%(?::[0-9]+)?(?:, %(?::[0-9]+)?)* = ")
_OP_NAME = re.compile(r'"([\w$.-]+)"\(|([A-Za-z_][\w$.]*)')
_DISTINCT = re.compile(r"\bdistinct\[[0-9]+\]")
_BRACKET = re.compile(r"([#!][\w$]+\.[\w$.]+)?<")
_WITHOUT_DIALECT = frozenset({"module", "return", "call", "call_indirect", "yield"})


class Piece(NamedTuple):
    printout: Printout
    start: int
    end: int
    shift: int
    """What to add to the indentation of its lines."""

    def shifted(self, line: str) -> str:
        return " " * self.shift + line if self.shift >= 0 else line[min(-self.shift, indent_of(line)) :]


class Line(NamedTuple):
    piece: Piece
    at: int
    """Its number in the printout."""
    shape: str
    """Its text without names of values and blocks, aliases, locations and indentation."""
    values: list[int]
    """For each name in it, a number that counts the values and blocks in the order in which they first appear."""
    defined: list[int]
    op: str | None

    @property
    def text(self) -> str:
        """Without locations."""
        return self.piece.shifted(split_location(self.piece.printout.lines[self.at])[0])


class State:
    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces

    @staticmethod
    def of(printout: Printout, part: Part | None = None) -> "State":
        start, end = (part.start, part.end) if part else (printout.start, printout.end)
        return State([Piece(printout, start, end, -indent_of(printout.lines[start]) if start < end else 0)])

    @property
    def dump(self) -> Dump:
        """The one that shows the outermost op."""
        return self.pieces[0].printout.dump

    @property
    def is_cut(self) -> bool:
        return any(piece.printout.is_cut and piece.end == piece.printout.end for piece in self.pieces)

    def holds(self, dump: Dump, line: int) -> bool:
        return any(piece.printout.dump is dump and piece.start <= line < piece.end for piece in self.pieces)

    def parts(self, is_wanted: Callable[[Identity], bool]) -> list["State"]:
        """The outermost of the ops in it that are wanted."""
        found, resume = [], (0, 0)
        for at, piece in enumerate(self.pieces):
            for part in piece.printout.root.walk():
                if piece.start <= part.start < piece.end and (at, part.start) >= resume and is_wanted(part.identity):
                    last, dump = at, piece.printout.dump
                    while self.pieces[last].printout.dump is not dump or self.pieces[last].end < part.end:
                        last += 1
                    outdent = indent_of(piece.printout.lines[part.start]) + piece.shift
                    pieces = [each._replace(shift=each.shift - outdent) for each in self.pieces[at : last + 1]]
                    pieces[0] = pieces[0]._replace(start=part.start)
                    pieces[-1] = pieces[-1]._replace(end=part.end)
                    found.append(State(pieces))
                    resume = last, part.end
        return found

    def narrowed(self, identity: Identity) -> "State | None":
        """To the op with that identity, if it has just one."""
        found = self.parts(lambda each: each == identity)
        return found[0] if len(found) == 1 else None

    def _texts(self) -> Iterator[str]:
        for printout, start, end, _ in self.pieces:
            yield from map(str.lstrip, printout.lines[start:end])

    def is_printed_as(self, other: "State") -> bool:
        """A quick test, which most passes meet. If it holds, the lines of the two correspond one to one."""
        tables = [piece.printout.aliases for piece in (*self.pieces, *other.pieces)]
        return all(table == tables[0] for table in tables) and list(self._texts()) == list(other._texts())  # noqa: SLF001

    def equals(self, other: "State") -> bool:
        """But for names, aliases and locations."""
        return self.is_printed_as(other) or (
            len(self.lines) == len(other.lines)
            and all(
                a.values == b.values and (a.shape == b.shape or _is_respelt(a.shape, b.shape))
                for a, b in zip(self.lines, other.lines, strict=True)
            )
        )

    def places(self) -> list[tuple[Printout, int]]:
        return [(piece.printout, at) for piece in self.pieces for at in range(piece.start, piece.end)]

    @property
    def op_count(self) -> int:
        return sum(line.op is not None for line in self.lines)

    @cached_property
    def lines(self) -> list[Line]:
        numbering, lines = _Numbering(), []
        for piece in self.pieces:
            for at in range(piece.start, piece.end):
                if text := split_location(piece.printout.lines[at])[0].strip():
                    shape, names = _without_names(text)
                    shape = piece.printout.expanded(shape)
                    if shape.startswith(MODULE):  # as it is spelt in another dialect's op
                        shape = shape.removeprefix("builtin.")
                    if "distinct[" in shape:
                        shape = _DISTINCT.sub("distinct[]", shape)
                    results = _RESULTS.match(shape)
                    values, defined = numbering.read(shape, names, results[0].count("%") if results else 0)
                    lines.append(Line(piece, at, shape, values, defined, _op_name(shape, results)))
        return lines


def _is_respelt(one: str, other: str) -> bool:
    """Where its syntax fixes the kind of an attribute or type, an op prints an alias, or else only the `<...>`."""
    ours, theirs = _BRACKET.split(one), _BRACKET.split(other)
    kinds = zip(ours[1::2], theirs[1::2], strict=True)
    return ours[::2] == theirs[::2] and all(a == b or None in (a, b) for a, b in kinds)


def spelt_like(lines: list[Line], others: list[Line]) -> list[Line]:
    """With the shapes of the others, where they differ only as `_is_respelt` allows."""
    ours, theirs = {line.shape for line in lines}, {line.shape for line in others}
    bare = {_BRACKET.sub("<", shape): shape for shape in sorted(theirs - ours) if "<" in shape}
    pairs = ((shape, bare.get(_BRACKET.sub("<", shape))) for shape in ours - theirs)
    shapes = {shape: other for shape, other in pairs if other and _is_respelt(shape, other)}
    return [line._replace(shape=shapes[line.shape]) if line.shape in shapes else line for line in lines]


def _without_names(text: str) -> tuple[str, list[str]]:
    parts = NAME.split(text)
    names = parts[2::3]
    parts[2::3] = [name and name[0] for name in names]
    return "".join(filter(None, parts)), list(filter(None, names))


def _op_name(shape: str, results: re.Match[str] | None) -> str | None:
    if not (found := _OP_NAME.match(shape, results.end() if results else 0)):
        return None
    name = found[1] or found[2]
    return name if results or "." in name or name in _WITHOUT_DIALECT else None


class _Numbering:
    """Regions side by side use the same names, so each has its own table."""

    def __init__(self) -> None:
        self._regions: list[dict[str, int]] = [{}]
        self._awaited: dict[tuple[str, int], int] = {}
        """Names that are used above their definition. That of a block counts only at its own depth."""
        self._count = 0

    def read(self, shape: str, names: list[str], results: int) -> tuple[list[int], list[int]]:
        regions, is_label, opens = self._regions, shape[0] == "^", shape[-1] == "{"
        if shape[0] == "}" and len(regions) > 1:
            regions.pop()
        values, defined, inner = [], [], dict[str, int]()
        for at, name in enumerate(names):
            key = name, len(regions) if name[0] == "^" else 0
            if at < results or is_label:
                value = regions[-1][name] = self._awaited.pop(key, 0) or self._new()
                defined.append(value)
            elif not (value := inner.get(name) or self._visible(name) or self._awaited.get(key, 0)):
                value = self._new()
                if opens:
                    inner[name] = value
                    defined.append(value)
                else:
                    self._awaited[key] = value
            values.append(value)
        if opens:
            regions.append(inner)
        return values, defined

    def _visible(self, name: str) -> int:
        for region in self._regions[-1:] if name[0] == "^" else reversed(self._regions):
            if name in region:
                return region[name]
        return 0

    def _new(self) -> int:
        self._count += 1
        return self._count
