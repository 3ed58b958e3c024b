"""What the grammars and the dialects' hooks read with. `builtin_reader` ties it to the grammars."""

import builtins
import re
from collections.abc import Iterable
from typing import TypeVar

from mypy_extensions import mypyc_attr

from mlir_lens.catalog.enums import Enum
from mlir_lens.ir import Attribute, FunctionType, Location, Type
from mlir_lens.syntax.grammars.cursor import KEYWORD, STRING_PATTERN, Cursor, ParseError
from mlir_lens.syntax.grammars.definitions import Definitions
from mlir_lens.syntax.grammars.trail import Trace
from mlir_lens.text.edits import Span

_Attr = TypeVar("_Attr", bound=Attribute)
_Type = TypeVar("_Type", bound=Type)

_SYMBOL = re.compile(rf"@(?:{KEYWORD.pattern}|(?P<quoted>{STRING_PATTERN}))")


@mypyc_attr(allow_interpreted_subclasses=True)
class Reader(Cursor):
    def __init__(self, text: str, context: Definitions) -> None:
        super().__init__(text)
        self.context = context
        self.trail: list[Trace] = []

    @property
    def release(self) -> int:
        """The one whose syntax is being read."""
        return self.context.number

    def alias(self, name: str, span: Span) -> Type | Attribute:
        """The value of `!name` or `#name`."""
        raise self.plain_error(f"undefined symbol alias id '{name[1:]}'", span)

    # Types

    def type(self) -> Type:
        raise NotImplementedError

    def optional_type(self) -> Type | None:
        raise NotImplementedError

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
        raise NotImplementedError

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        raise NotImplementedError

    def attribute_of_class(self, expected: builtins.type[_Attr], type: Type | None = None) -> _Attr:
        start = self.pos
        if not isinstance(found := self.attribute(type), expected):
            raise self.error("invalid kind of attribute specified", start)
        return found

    def optional_symbol_name(self) -> str | None:
        found = self.take(_SYMBOL)
        return found and (self.unquote(found) if found["quoted"] else found[0][1:])

    def symbol_name(self) -> str:
        if (name := self.optional_symbol_name()) is None:
            raise self.error("expected valid '@'-identifier for symbol name")
        return name

    def optional_location(self) -> Location | None:
        """The `loc(...)` after an op or an argument."""
        raise NotImplementedError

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
