"""Reads types and attributes. Their grammars are in the `*_grammar` modules."""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from mlir_lens.catalog.enums import Enum
from mlir_lens.ir import Attribute, FunctionType, Location, Type
from mlir_lens.syntax.grammars import attribute_grammar, location_grammar, type_grammar
from mlir_lens.syntax.grammars.cursor import KEYWORD, STRING_PATTERN, Cursor, ParseError
from mlir_lens.syntax.grammars.trail import Mark, Trace
from mlir_lens.syntax.limits import MAX_NESTING
from mlir_lens.text.edits import Span

if TYPE_CHECKING:
    from mlir_lens.syntax.context import Context

_Result = TypeVar("_Result")
_Attr = TypeVar("_Attr", bound=Attribute)
_Type = TypeVar("_Type", bound=Type)

_CACHED_TYPES = 20_000
_SYMBOL = re.compile(rf"@(?:{KEYWORD.pattern}|(?P<quoted>{STRING_PATTERN}))")
_TYPE_TEXT = re.compile(r"(?:memref|vector|tensor)<(?:[^<>\n]++|<[^<>\n]*+>)*+>|[ifb][\w$.]++")


class Reader(Cursor):
    def __init__(self, text: str, context: Context) -> None:
        super().__init__(text)
        self.context = context
        self.trail: list[Trace] = []
        self.marks: list[Mark] | None = None
        self._nesting = 0

    def alias(self, name: str, span: Span) -> Type | Attribute:
        """The value of `!name` or `#name`."""
        raise self.plain_error(f"undefined symbol alias id '{name[1:]}'", span)

    def nested(self, read: Callable[..., _Result], *arguments: Any) -> _Result:
        """Call a grammar rule that may recurse."""
        if self._nesting >= MAX_NESTING:
            raise self.plain_error(f"nested more than {MAX_NESTING} levels deep")
        self._nesting += 1
        try:
            return read(*arguments)
        finally:
            self._nesting -= 1

    def mark(self, start: int, value: Type | Attribute | None, alias: str = "") -> None:
        if self.marks is not None:
            self.marks.append(Mark(Span(start, self.last_end), value, alias))

    # Types

    def type(self) -> Type:
        start, cache = self.pos, self.context.type_cache
        spelled = _TYPE_TEXT.match(self.text, start) if self.marks is None else None
        if spelled and (known := cache.get(spelled[0])) is not None:
            self.advance(spelled.end())
            return known
        traces = len(self.trail)
        type = self.nested(type_grammar.parse_type, self)
        if spelled and spelled.end() == self.last_end and len(self.trail) == traces:
            if len(cache) >= _CACHED_TYPES:
                cache.clear()
            cache[spelled[0]] = type
        self.mark(start, type)
        return type

    def optional_type(self) -> Type | None:
        return self.type() if type_grammar.starts_type(self) else None

    def type_of_class(self, expected: builtins.type[_Type]) -> _Type:
        start = self.pos
        if not isinstance(found := self.type(), expected):
            name = expected.__name__.removesuffix("Type").lower()
            raise self.error(f"invalid kind of type specified: expected builtin.{name}, but found {found!r}", start)
        return found

    def types(self) -> list[Type]:
        """One or more, with commas."""
        return self.separated(self.type)

    def colon_type(self) -> Type:
        self.expect(":")
        return self.type()

    def colon_types(self) -> list[Type]:
        self.expect(":")
        return self.types()

    def result_types(self) -> list[Type]:
        """What follows an arrow: one type, or a list in parentheses."""
        return self.bracketed("(", self.type) if self.at("(") else [self.type()]

    def optional_arrow_types(self) -> list[Type]:
        return self.result_types() if self.accept("->") else []

    def function_type(self) -> FunctionType:
        return self.type_of_class(FunctionType)

    # Attributes

    def attribute(self, type: Type | None = None) -> Attribute:
        """Given `type`, the text has no `: type`."""
        start = self.pos
        attribute = self.nested(attribute_grammar.parse_attribute, self, type)
        self.mark(start, attribute)
        return attribute

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        return self.attribute(type) if attribute_grammar.starts_attribute(self) else None

    def attribute_of_class(self, expected: builtins.type[_Attr], type: Type | None = None) -> _Attr:
        start = self.pos
        if not isinstance(found := self.attribute(type), expected):
            raise self.error("invalid kind of attribute specified", start)
        return found

    def optional_dictionary(self) -> dict[str, Attribute]:
        return attribute_grammar.parse_entries(self) if self.at("{") and not self.at("{-#") else {}

    def optional_keyword_dictionary(self) -> dict[str, Attribute]:
        """`attributes {...}`"""
        return attribute_grammar.parse_entries(self) if self.accept_keyword("attributes") else {}

    def optional_symbol_name(self) -> str | None:
        found = self.take(_SYMBOL)
        return found and (self.unquote(found) if found["quoted"] else found[0][1:])

    def symbol_name(self) -> str:
        if (name := self.optional_symbol_name()) is None:
            raise self.error("expected valid '@'-identifier for symbol name")
        return name

    def optional_location(self) -> Location | None:
        """The `loc(...)` after an op or an argument."""
        return location_grammar.parse_trailing(self) if self.accept_keyword("loc") else None

    def enum(self, enum: Enum, complaint: str | None = None) -> str:
        """A keyword, or flags, in their canonical spelling. `complaint` may hold `{}` for the wrong word."""
        keywords = []
        while True:
            start = self.pos
            word = self.keyword_or_string()
            if enum.number(word) is None:
                message = f"expected {enum.facts['qualified_name']} to be one of: {', '.join(enum.cases)}"
                raise self.misspelt(complaint.format(word) if complaint else message, start, enum.cases)
            keywords += enum.split(word)
            if not (enum.separator and self.accept(enum.separator.strip())):
                return enum.spelling(enum.combine(keywords)) if enum.separator else word

    def misspelt(self, message: str, start: int, keywords: Iterable[str]) -> ParseError:
        """An error on the word at `start`, which should have been one of `keywords`. Subclasses listen for those."""
        return self.error(message, start)
