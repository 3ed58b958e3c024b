"""The IR that reaches FileCheck, read by the printer's layout alone, so that any dialect will do."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from mlir_lens.document.splitting import MARKER
from mlir_lens.lit_tests.shell import Check
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN
from mlir_lens.text.edits import Span

VALUE = re.compile(r"%[\w$.-]++")
TOKEN = re.compile(rf"(?P<space>\s*+)(?P<text>{STRING_PATTERN}|{VALUE.pattern}|[#!@^]?[\w$.]++|\S)")
OP_NAME = re.compile(
    r'\s*+(?P<results>(?:%[\w$.-]++(?::\d++)?(?:\s*+,\s*+)?)++\s*+=\s*+)?"?(?P<name>[A-Za-z_][\w$.]*+)?'
)
SYMBOL = re.compile(rf"@(?P<name>[\w$.-]++|{STRING_PATTERN})|\bsym_name = (?P<generic>{STRING_PATTERN})")
_INDENTATION = 2
_ALIAS = re.compile(r"([#!][\w$]++) = ")


class Entity(NamedTuple):
    """A value or an alias."""

    line: int
    """The first that names it."""
    name: str


class Token(NamedTuple):
    space: str
    """Before it."""
    text: str
    entity: Entity | None = None


class Section(NamedTuple):
    """An op that lies directly in a module, the first line of a module, or an alias."""

    lines: range
    chunk: int
    symbol: str = ""
    is_alias: bool = False


def symbol_in(header: str) -> str:
    found = SYMBOL.search(header)
    return (found["name"] or found["generic"]).strip('"') if found else ""


def op_name_in(line: str) -> str:
    found = OP_NAME.match(line)
    return (found and found["name"]) or ""


def is_module(op_name: str) -> bool:
    return op_name.rpartition(".")[2] == "module"


class Output:
    def __init__(self, check: Check) -> None:
        self.lines = check.checker.haystack.text.split("\n")
        """As FileCheck sees them."""
        self.depths = [len(line) - len(line.lstrip()) for line in check.output.split("\n")]
        self.is_matched_in_full = check.checker.options.matches_full_lines
        self._starts = list(accumulate((len(line) + 1 for line in self.lines), initial=0))

    def line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def span_of(self, line: int) -> Span:
        return Span(self._starts[line], self._starts[line + 1] - 1)

    def is_ir(self, line: int) -> bool:
        text = self.lines[line].strip()
        return bool(text) and not text.startswith("//") and not _ALIAS.match(text)

    @cached_property
    def tokens(self) -> list[list[Token]]:
        """Of each line. Sibling regions use the same names, so a name ends with its region."""
        tokens = []
        scopes: list[tuple[int, Entity]] = []
        known: dict[str, Entity] = {}
        for number, (line, depth) in enumerate(zip(self.lines, self.depths, strict=True)):
            code = line.strip()
            depth += _INDENTATION * code.startswith("^")  # a block's label stands left of its ops
            while scopes and code and (scopes[-1][0] > depth or code == MARKER):
                known.pop(scopes.pop()[1].name)
            head = OP_NAME.match(line)
            results, alias = head.end("results") if head else 0, _ALIAS.match(line)
            own: list[Token] = []
            for found in TOKEN.finditer(line):
                text = found["text"]
                if text not in known and (VALUE.fullmatch(text) or (alias and not found.start())):
                    known[text] = Entity(number, text)
                    scopes.append((depth + (found.start() >= results and code.endswith("{")), known[text]))
                own.append(Token(found["space"] if own else "", text, known.get(text)))
            tokens.append(own)
        return tokens

    @cached_property
    def sections(self) -> list[Section]:
        return list(self._sections())

    def _sections(self) -> Iterator[Section]:
        chunk = at = 0
        while at < len(self.lines):
            code, start = self.lines[at].strip(), at
            at += 1
            if code == MARKER:
                chunk += 1
            elif code == "{-#":
                at = next((each for each in range(at, len(self.lines)) if self.lines[each] == "#-}"), at) + 1
            elif _ALIAS.match(code):
                yield Section(range(start, at), chunk, is_alias=True)
            elif code and code != "module {" and not code.startswith(("}", "//")):
                while not is_module(op_name_in(code)) and at < len(self.lines) and self._continues(start, at):
                    at += 1
                has_results = code.startswith("%")
                yield Section(range(start, at), chunk, "" if has_results else symbol_in(code))

    def _continues(self, start: int, line: int) -> bool:
        depth, code = self.depths[line] - self.depths[start], self.lines[line].strip()
        return bool(code) and (depth > 0 or (depth == 0 and code.startswith(("}", "^"))))
