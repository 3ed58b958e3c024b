"""Parses assembly formats into the catalog's elements."""

import re
from functools import cache
from typing import NamedTuple

from lark import Lark, LarkError, Token, Transformer, v_args

from mlir_lens.catalog.schema import Element


class _Anchor(NamedTuple):
    element: Element


def _bare(elements: tuple[Element, ...]) -> list[Element]:
    return [element.element if isinstance(element, _Anchor) else element for element in elements]


@v_args(inline=True)
class _Elements(Transformer[Token, list[Element]]):
    def start(self, *elements: Element) -> list[Element]:
        return list(elements)

    def sequence(self, *elements: Element) -> tuple[Element, ...]:
        return elements

    def literal(self, token: Token) -> Element:
        text = token[1:-1].replace("\\n", "\n")
        return text if text.strip() else ["space", text]

    def variable(self, token: Token) -> Element:
        return str(token)

    def code(self, token: Token) -> Element:
        """Of a C++ argument only the last word is kept: enough to tell `Delimiter::Paren` from `{}`."""
        return ["word", "".join(re.findall(r"\w+", token)[-1:])]

    def keyword(self, token: Token) -> Element:
        return [str(token)]

    def anchor(self, element: Element) -> _Anchor:
        return _Anchor(element)

    def directive(self, name: Token, *arguments: Element) -> Element:
        element = [str(name), *_bare(arguments)]
        return _Anchor(element) if any(isinstance(argument, _Anchor) for argument in arguments) else element

    def custom(self, name: Token, *arguments: Element) -> Element:
        return ["custom", str(name), *_bare(arguments)]

    def oilist(self, *clauses: tuple[Element, ...]) -> Element:
        return ["oilist", *map(_bare, clauses)]

    def optional(self, then: tuple[Element, ...], otherwise: tuple[Element, ...] = ()) -> Element:
        """The anchor's index counts through both lists."""
        anchor = next((at for at, element in enumerate(then + otherwise) if isinstance(element, _Anchor)), 0)
        return ["optional", _bare(then), _bare(otherwise), anchor]


@cache
def _grammar() -> Lark:
    return Lark.open("format.lark", rel_to=__file__, parser="lalr", maybe_placeholders=False)


def parse_format(source: str) -> list[Element] | None:
    """None where it uses a directive that we do not know."""
    try:
        return _Elements().transform(_grammar().parse(source))
    except LarkError:
        return None
