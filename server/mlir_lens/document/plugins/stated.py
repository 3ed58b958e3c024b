"""The parts that the text of any op has by convention: attributes in braces, and types after a colon."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from mlir_lens.syntax.tree.stated_types import LEADS_TO_RESULTS, outer_tokens

_PROPERTIES = re.compile(r"(?<!\w)<\{")


class Stated(NamedTuple):
    """What an op's text says after its name, with aliases written out and without locations."""

    text: str = ""
    """Each value is `%`, and each region `{}`."""
    attributes: Mapping[str, str] = MappingProxyType({})
    """Those in its braces. One with no value is `unit`."""
    types: tuple[str, ...] = ()
    """After its colon, and before any `->`, `to` or `into`."""
    results: tuple[str, ...] | None = None
    """After that word, if it has one."""


def _split(text: str, separators: str) -> Iterator[str]:
    start = 0
    for token in outer_tokens(text, 0, len(text)):
        if token[0] in separators:
            yield text[start : token.start()].strip()
            start = token.end()
    yield text[start:].strip()


def _types(text: str) -> tuple[str, ...]:
    text = text.strip().removesuffix("attributes").strip()
    if [token[0] for token in outer_tokens(text, 0, len(text))] == ["(", ")"]:
        text = text[1:-1]
    return tuple(filter(None, _split(text, ",*")))


def _entries(text: str) -> Iterator[tuple[str, str]]:
    for entry in filter(None, _split(text, ",")):
        name, *value = _split(entry, "=")
        yield name.strip('"'), "=".join(value) or "unit"


@lru_cache(maxsize=4096)
def stated_in(text: str) -> Stated:
    attributes: dict[str, str] = {}
    colon = arrow = None
    opened, end = 0, len(text)
    for token in outer_tokens(text, 0, len(text)):
        word = token[0]
        if word in ("{", "<"):
            opened = token.end()
            end = min(end, token.start()) if word == "{" and (colon or arrow) else end
        elif word == "}":
            attributes.update(_entries(text[opened : token.start()]))
        elif word == ">" and not (colon or arrow) and _PROPERTIES.match(text, opened - 1):
            attributes.update(_entries(text[opened + 1 : token.start() - 1]))
        elif word == ":" and not colon:
            colon, arrow, end = token, None, len(text)
        elif word in LEADS_TO_RESULTS and not arrow and (colon or word == "->") and end == len(text):
            arrow = token
    types = _types(text[colon.end() : arrow.start() if arrow else end]) if colon else ()
    return Stated(text, MappingProxyType(attributes), types, _types(text[arrow.end() : end]) if arrow else None)
