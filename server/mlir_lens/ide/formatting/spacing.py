"""The spaces between the tokens of one item."""

import re
from collections.abc import Collection, Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from mlir_lens.catalog.schema import Element
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.formats.format_parser import arity_of, part_name
from mlir_lens.syntax.grammars.cursor import KEYWORD, STRING_PATTERN, SUFFIX, TRIVIA
from mlir_lens.syntax.tree.items import Item, LabelItem, OpItem, Reading
from mlir_lens.text.edits import Span

_TOKEN = re.compile(rf"(?P<gap>{TRIVIA.pattern})(?P<token>@?{STRING_PATTERN}|[%^#!@]{SUFFIX}|[\w$.]++|->|::|.|\Z)")
_OPENERS = {")": "(", "]": "[", "}": "{", ">": "<"}
_ATTRIBUTIONS = ("workgroup", "private")
"""The only arguments that mlir-opt prints with a space before the colon."""


class Rigour(Enum):
    FULL = auto()
    LENIENT = auto()
    """For ops that mlir-opt itself prints with a space too many or too few."""
    NONE = auto()
    """For a syntax that we do not know."""


class Gap(NamedTuple):
    start: int
    end: int
    wanted: str | None
    """None where it holds a line break."""
    is_in_angles: bool


def rigour_for(item: Item) -> Rigour:
    if not isinstance(item, OpItem) or item.form.reading is Reading.GENERIC:
        return Rigour.FULL
    kind = item.form.kind
    if item.form.reading is Reading.TOLERANT or not isinstance(kind, OpDefinition):
        return Rigour.NONE
    return Rigour.FULL if _is_printed_evenly(kind) else Rigour.LENIENT


@memoized()
def _is_printed_evenly(op: OpDefinition) -> bool:
    """MLIR writes the space before a part that turns out empty, and before one that brings its own."""

    def is_even(elements: list[Element], *, is_guarded: bool) -> bool:
        for previous, element in pairwise(["", *elements]):
            match element:
                case ["optional", then, otherwise, _]:
                    if not is_even([previous, *then], is_guarded=True) or not is_even(otherwise, is_guarded=False):
                        return False
                case ["custom" | "oilist" | "prop-dict", *_] | ["space", " " | "\n"]:
                    return False
                case ["operands" | "regions"] | str() if not is_plain(element, is_guarded or previous in ("(", "[")):
                    return False
        return True

    def is_plain(element: Element, may_be_empty: bool) -> bool:
        if isinstance(element, str) and not element.startswith("$"):
            return True
        if (name := part_name(element)) not in op.attribute_slots:
            return may_be_empty or arity_of(op, name) == "one"
        definition = op.constraints[name].definition
        return definition is None or definition.facts.get("syntax", [""])[0] == "<"

    return "syntax" in op.facts and is_even(op.facts["syntax"], is_guarded=False)


def _declared_arguments(item: Item) -> Collection[str]:
    """Of a block, a region or a function, which need not have a body."""
    if not isinstance(item, OpItem) or "FunctionOpInterface" in item.form.kind.traits:
        return set(item.names)
    return {item.names[slot] for region in item.form.regions for slot, _ in region.arguments}


class OwnText:
    """An item's text around its regions, which is given piece by piece."""

    def __init__(self, text: str, item: Item, rigour: Rigour) -> None:
        self._text = text
        self._rigour = rigour
        self._is_label = isinstance(item, LabelItem)
        self._is_in_results = isinstance(item, OpItem) and bool(item.form.result_counts)
        self._arguments = _declared_arguments(item)
        self._is_in_attributions = False
        self._open: list[str] = []
        self._before_previous = self._previous = ""

    def gaps(self, span: Span) -> Iterator[Gap]:
        """Those that hold a line break or should change."""
        for found in _TOKEN.finditer(self._text, *span):
            blank, token = found.groups()
            if not token:
                return
            if "\n" in blank or "\r" in blank:
                yield Gap(*found.span("gap"), None, "<" in self._open)
            elif found.start() > span.start:
                wanted = self._wanted(blank, token, is_last=found.end() == span.end)
                if wanted != blank:
                    yield Gap(*found.span("gap"), wanted, False)
            self._pass(token, found.end())

    def _pass(self, token: str, end: int) -> None:
        self._is_in_results &= self._previous != "="
        if token == "(" and not self._open:
            self._is_in_attributions = self._previous in _ATTRIBUTIONS
        self._before_previous, self._previous = self._previous, token
        if token in ("(", "[", "{") or (token == "<" and not self._text.startswith("=", end)):
            self._open.append(token)
        elif token == ">":
            del self._open[len(self._open) - (self._open[-1:] == ["<"]) :]
        elif _OPENERS.get(token) in self._open:
            while self._open.pop() != _OPENERS[token]:
                pass

    def _wanted(self, blank: str, token: str, *, is_last: bool) -> str:
        previous = self._previous
        if self._is_in_results:
            return "" if token in (",", ":") or previous == ":" else " "
        if self._rigour is Rigour.NONE or "<" in self._open:
            return blank
        if token == ":" and self._open == ["("] and previous in self._arguments:
            return " " * self._is_in_attributions
        if self._rigour is Rigour.LENIENT and blank == "  " and not self._is_never_padded(token):
            return blank
        if token in (",", ")", "]") or previous in ("(", "[") or (token == ":" and self._is_label and not self._open):
            return ""
        return " " if blank or self._needs_space(token, is_last) else ""

    def _is_never_padded(self, token: str) -> bool:
        return token in (",", ")", "]", "=") or self._previous in ("(", "[", ":", "->")

    def _needs_space(self, token: str, is_last: bool) -> bool:
        """After a keyword, some formats have none: `offset: [0]`, `kind=`, `ops{`."""
        previous = self._previous
        if "=" in (previous, token):
            keyword = self._before_previous if previous == "=" else previous
            return self._open[-1:] == ["{"] or not KEYWORD.fullmatch(keyword)
        if token == ":":
            return not self._open and not KEYWORD.fullmatch(previous)
        if token == "{":
            return is_last or previous in (",", "attributes") or previous[0] == "%"
        if previous == ":":  # the line and column of a location have none
            return not (token[0].isdigit() and self._open[-1:] in (["("], ["["]))
        return previous in (",", "->") or token == "->"
