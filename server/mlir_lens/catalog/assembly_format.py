"""Parses the language of `assemblyFormat`, for ops, types and attributes, into the catalog's elements."""

import re
from collections.abc import Callable
from typing import NamedTuple

from mlir_lens.catalog.schema import Element

_TOKEN = re.compile(r'//[^\n]*|`[^`]*`|"(?:\\.|[^"\\])*"|\$\w+|\w+(?:-\w+)*|->|\S')
_DIRECTIVES = {"enum", "functional-type", "qualified", "ref", "struct", "type"}
_KEYWORDS = {
    "attr-dict-with-keyword",
    "attr-dict",
    "operands",
    "params",
    "prop-dict",
    "regions",
    "results",
    "successors",
}


class _Anchor(NamedTuple):
    element: Element


def _bare(elements: list[Element]) -> list[Element]:
    return [element.element if isinstance(element, _Anchor) else element for element in elements]


class _Parser:
    def __init__(self, source: str, has_bare_literals: bool) -> None:
        self._has_bare_literals = has_bare_literals
        self._tokens = ["", *(token for token in reversed(_TOKEN.findall(source)) if not token.startswith("//"))]

    def whole(self) -> list[Element]:
        elements = self._sequence()
        self._expect("")
        return _bare(elements)

    def _accept(self, token: str) -> bool:
        if is_there := self._tokens[-1] == token:
            self._tokens.pop()
        return is_there

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise ValueError(f"expected {token or 'the end'!r} before {self._tokens[-1]!r}")

    def _next(self) -> str:
        if not self._tokens[-1]:
            raise ValueError("the format ends too early")
        return self._tokens.pop()

    def _sequence(self) -> list[Element]:
        elements = []
        while self._tokens[-1] not in ("", ")", "|"):
            elements.append(self._marked())
        return elements

    def _in_parentheses(self, item: Callable[[], Element], separator: str) -> list[Element]:
        self._expect("(")
        items = [] if self._tokens[-1] == ")" else [item()]
        while self._accept(separator):
            items.append(item())
        self._expect(")")
        return items

    def _marked(self) -> Element:
        element = self._element()
        return _Anchor(element) if self._accept("^") else element

    def _element(self) -> Element:
        token = self._next()
        if token[0] == "`" and len(token) > 1:
            text = token[1:-1].replace("\\n", "\n")
            return text if text.strip() else ["space", text]
        if token[0] == "$" and len(token) > 1:
            return token
        if token[0] == '"' and len(token) > 1:
            # Of a C++ argument only the last word is kept: enough to tell `Delimiter::Paren` from `{}`.
            return ["word", "".join(re.findall(r"\w+", token)[-1:])]
        if token in _KEYWORDS:
            return [token]
        if token in _DIRECTIVES:
            arguments = self._in_parentheses(self._marked, ",")
            element = [token, *_bare(arguments)]
            return _Anchor(element) if any(isinstance(argument, _Anchor) for argument in arguments) else element
        if token == "custom":
            self._expect("<")
            name = self._next()
            self._expect(">")
            return ["custom", name, *_bare(self._in_parentheses(self._marked, ","))]
        if token == "oilist":
            return ["oilist", *map(_bare, self._in_parentheses(self._sequence, "|"))]
        if token == "(":
            return self._optional()
        if self._has_bare_literals:
            return token
        raise ValueError(f"{token!r} is no element of a format")

    def _optional(self) -> Element:
        """The anchor's index counts through both lists."""
        then, otherwise = self._sequence(), []
        self._expect(")")
        if self._accept(":"):
            self._expect("(")
            otherwise = self._sequence()
            self._expect(")")
        self._expect("?")
        anchor = next((at for at, element in enumerate(then + otherwise) if isinstance(element, _Anchor)), 0)
        return ["optional", _bare(then), _bare(otherwise), anchor]


def elements_of(source: str, *, has_bare_literals: bool = False) -> list[Element]:
    """Raises ValueError for what we do not know. A bare literal has no backticks; parentheses and `|` need theirs."""
    return _Parser(source, has_bare_literals).whole()


def parse_format(source: str) -> list[Element] | None:
    """None where it uses a directive that we do not know."""
    try:
        return elements_of(source)
    except (ValueError, RecursionError):
        return None
