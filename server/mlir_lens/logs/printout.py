"""The IR of one dump, cut into lines: its aliases, its op, and the ops in that which passes may run on."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from mlir_lens.logs.headers import STRING, Identity, identity_of, may_be_named_at_its_end, named_by
from mlir_lens.logs.index import Dump

ALIAS = re.compile(rf"{STRING}|([#!][A-Za-z_][\w$]*+)(?![.<])")
_DEFINITION = re.compile(r"([#!][\w$.-]+) = (.*)")
_LOCATION_START = re.compile(rf"{STRING}|( ?(?<![\w$.@%^#!])loc\((?:#\w+\))?)|( *// .*)")
_PARENTHESIS = re.compile(rf"{STRING}|[()]")
_PLACE = re.compile(rf"({STRING}):([0-9]{{1,10}})(?::([0-9]{{1,10}}))?|{STRING}|(#[\w$]+)")
_LONGEST_EXPANSION = 20_000
"""Aliases of aliases can double in length at each step, so a longer one is known by its digest."""


class SourcePlace(NamedTuple):
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Part(NamedTuple):
    """An op with a symbol, or of a kind that the log has dumps of."""

    identity: Identity
    start: int
    end: int
    parts: list["Part"]

    def walk(self) -> Iterator["Part"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def split_location(line: str) -> tuple[str, str]:
    """The line without its locations and its comment, and the location that it ends with."""
    if "loc(" not in line and "// " not in line:
        return line, ""
    kept, location, start, at = [], "", 0, 0
    while found := _LOCATION_START.search(line, at):
        at = found.end()
        if not found.lastindex:
            continue
        if found[1] and found[1].endswith("("):
            depth, marks, at = 1, _PARENTHESIS.finditer(line, at), len(line)
            for mark in marks:
                if not (depth := depth + (mark[0] == "(") - (mark[0] == ")")):
                    at = mark.end()
                    break
        kept.append(line[start : found.start()])
        start, location = at, line[found.start() : at] if found[1] and at == len(line) else ""
    return "".join(kept) + line[start:], location


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


class Printout:
    def __init__(self, dump: Dump, anchors: Collection[str]) -> None:
        """`anchors` are the names of the ops that passes run on."""
        self.dump, self._anchors = dump, anchors
        self.lines = lines = dump.text().split("\n")
        """The header, the IR and its resources. Other output is blanked or cut off, so a line keeps its number."""
        self.aliases: dict[str, str] = {}
        self._expansions: dict[str, str] = {}
        self._places: dict[str, tuple[SourcePlace, ...]] = {}
        self.start = 1
        while self.start < len(lines) and self._identity_at(self.start) != dump.printed:
            if not self._define(lines[self.start]):
                lines[self.start] = ""
            self.start += 1
        end = self.end_of(self.start) if self.start < len(lines) else None
        self.end = end or len(lines)
        last = self._read_trailer()
        self.is_cut = end is None or (dump.end == dump.file.size and end == len(lines) and lines[-1] != "}")
        del lines[last:]

    def _identity_at(self, at: int) -> Identity | None:
        identity = identity_of(self.lines[at])
        if identity and may_be_named_at_its_end(self.lines[at], identity):
            return named_by(self.lines[(self.end_of(at) or at + 1) - 1], identity)
        return identity

    def _define(self, line: str) -> bool:
        if found := _DEFINITION.match(line):
            self.aliases[found[1]] = found[2]
        return bool(found)

    def _read_trailer(self) -> int:
        """Returns where the other output starts. Aliases after a gap are those of the tool's result."""
        lines, at = self.lines, self.end
        while at < len(lines) and " = loc(" in lines[at] and self._define(lines[at]):
            at += 1
        following = next((each for each in range(at, len(lines)) if lines[each]), at)
        if lines[following : following + 1] == ["{-#"] and "#-}" in lines[following:]:
            return lines.index("#-}", following) + 1
        return at

    def end_of(self, start: int) -> int | None:
        """The line after the op that starts there, or None if it is cut off."""
        lines, indent = self.lines, indent_of(self.lines[start])
        if not split_location(lines[start])[0].endswith("{"):
            return start + 1
        closer = " " * indent + "}"
        for at in range(start + 1, len(lines)):
            if lines[at].startswith(closer) and not split_location(lines[at])[0].endswith("{"):
                return at + 1
        return None

    @cached_property
    def root(self) -> Part:
        open_parts = [Part(self.dump.printed, self.start, self.end, [])]
        for at in range(self.start + 1, self.start if self.dump.printed.is_function else self.end):
            while at >= open_parts[-1].end:
                open_parts.pop()
            if open_parts[-1].identity.is_function or not (identity := self._identity_at(at)):
                continue
            if identity.symbol is not None or identity.op in self._anchors:
                part = Part(identity, at, min(self.end_of(at) or self.end, open_parts[-1].end), [])
                open_parts[-1].parts.append(part)
                open_parts.append(part)
        return open_parts[0]

    def expanded(self, text: str) -> str:
        """With what its aliases stand for, as MLIR prints an op that is not the outermost."""
        if not self.aliases or ("#" not in text and "!" not in text):
            return text
        return ALIAS.sub(lambda found: self.expansion(found[0]) if found[0] in self.aliases else found[0], text)

    def expansion(self, alias: str) -> str:
        if alias not in self._expansions:
            self._expansions[alias] = alias  # in case it names itself
            text = self.expanded(self.aliases[alias])
            is_long = len(text) > _LONGEST_EXPANSION and text != self.aliases[alias]
            self._expansions[alias] = f"#long_{blake2b(text.encode(), digest_size=8).hexdigest()}" if is_long else text
        return self._expansions[alias]

    def source_of(self, line: int) -> tuple[SourcePlace, ...]:
        """The places that the location of the op in that line names, a callee before its caller."""
        return self._places_in(split_location(self.lines[(self.end_of(line) or line + 1) - 1])[1])

    def _places_in(self, location: str) -> tuple[SourcePlace, ...]:
        if location not in self._places:
            self._places[location] = ()
            places: list[SourcePlace] = []
            for file, line, column, alias in _PLACE.findall(location):
                if file:
                    places.append(SourcePlace(_unescaped(file), int(line), int(column or 0)))
                elif self.aliases.get(alias, "").startswith("loc("):
                    places += self._places_in(self.aliases[alias])
            self._places[location] = tuple(dict.fromkeys(places))
        return self._places[location]


def _unescaped(string: str) -> str:
    def meant(found: re.Match[bytes]) -> bytes:
        return bytes([int(found[1], 16)]) if found[1] else found[2]

    return re.sub(rb"\\(?:([0-9A-Fa-f]{2})|(.))", meant, string[1:-1].encode()).decode("utf-8", "replace")
