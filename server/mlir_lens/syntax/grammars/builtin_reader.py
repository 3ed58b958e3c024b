"""Reads types, attributes and locations by their grammars."""

import re

from mypy_extensions import mypyc_attr

from mlir_lens.ir import Attribute, Location, Type
from mlir_lens.syntax.grammars import attribute_grammar, location_grammar, type_grammar
from mlir_lens.syntax.grammars.reader import Reader

_CACHED_TYPES = 20_000
_TYPE_TEXT = re.compile(r"(?:memref|vector|tensor)<(?:[^<>\n]++|<[^<>\n]*+>)*+>|[ifb][\w$.]++")
_ALIAS = re.compile(r"[#!][\w$-]++(?![.<])")
"""Another text may give it another meaning, and only some readers leave a trace of it."""


@mypyc_attr(allow_interpreted_subclasses=True)
class BuiltinReader(Reader):
    def type(self) -> Type:
        start, cache = self.pos, self.context.type_cache
        spelled = _TYPE_TEXT.match(self.text, start) if self.marks is None else None
        if spelled and (known := cache.get(spelled[0])) is not None:
            self.advance(spelled.end())
            return known
        traces = len(self.trail)
        type = self.nested(type_grammar.parse_type, self)
        if spelled and spelled.end() == self.last_end and len(self.trail) == traces and not _ALIAS.search(spelled[0]):
            if len(cache) >= _CACHED_TYPES:
                cache.clear()
            cache[spelled[0]] = type
        self.mark(start, type)
        return type

    def optional_type(self) -> Type | None:
        return self.type() if type_grammar.starts_type(self) else None

    def attribute(self, type: Type | None = None) -> Attribute:
        start = self.pos
        attribute = self.nested(attribute_grammar.parse_attribute, self, type)
        self.mark(start, attribute)
        return attribute

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        return self.attribute(type) if attribute_grammar.starts_attribute(self) else None

    def optional_dictionary(self) -> dict[str, Attribute]:
        return attribute_grammar.parse_entries(self) if self.at("{") and not self.at("{-#") else {}

    def optional_keyword_dictionary(self) -> dict[str, Attribute]:
        """`attributes {...}`"""
        return attribute_grammar.parse_entries(self) if self.accept_keyword("attributes") else {}

    def optional_location(self) -> Location | None:
        return location_grammar.parse_trailing(self) if self.accept_keyword("loc") else None
