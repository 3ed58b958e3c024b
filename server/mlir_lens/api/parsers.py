"""What a plug-in reads a custom directive with.

It shows no names of values and looks one token ahead, as the cache of lines and the reading of edits require.
"""

import builtins
import re
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

from mlir_lens.api.results import checked
from mlir_lens.ir import DYNAMIC, Attribute, Type
from mlir_lens.passes.plugins.plain_values import type_in
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.grammars.cursor import KEYWORD, ParseError
from mlir_lens.syntax.grammars.op_parser import Argument, Mention, OpParser, RegionSyntax, Use
from mlir_lens.syntax.grammars.reader import Reader
from mlir_lens.syntax.grammars.type_grammar import parse_dimensions

_Item = TypeVar("_Item")

_PUNCTUATION = re.compile(r"->|\.\.\.|[()\[\]{}<>,:;=+*?|./~&-]")
_STARTS = ("%", "^", "@", "!", "#", '"')
_MOST_IDLE_CALLS = 10_000


class Parsed:
    """A value's name, a region or a block's name that has been read. It serves only to be returned."""

    def __init__(self, part: Use | Mention | RegionSyntax) -> None:
        self._part = part


def context_read_with(p: Reader) -> Context:
    return checked(p.context, Context)


def as_type(given: object, p: Reader) -> Type:
    return type_in(given if isinstance(given, str) else checked(given, Type), context_read_with(p))


class Parser:
    """A method that does not find what it reads raises an exception, which becomes the op's error. Let it pass."""

    def __init__(self, reader: Reader) -> None:
        self._p = reader
        self._error: ParseError | None = None
        self._unused: list[Parsed] = []
        self._idle_calls = 0

    def _read(self, read: Callable[..., _Item], *arguments: object) -> _Item:
        if self._error:
            raise RuntimeError("it reads on after an error")
        start = self._p.pos
        try:
            found = read(*arguments)
        except ParseError as error:
            self._error = error
            raise
        self._idle_calls = 0 if self._p.pos != start else self._idle_calls + 1
        if self._idle_calls > _MOST_IDLE_CALLS:
            raise RuntimeError("it loops without reading anything")
        return found

    def _raise(self, error: ParseError) -> NoReturn:
        self._error = self._error or error
        raise self._error

    def _is_keyword(self, token: str) -> bool:
        if not (KEYWORD.fullmatch(token) or _PUNCTUATION.fullmatch(token)):
            raise ValueError(f"{token!r} is neither a keyword nor a punctuation mark")
        return bool(KEYWORD.fullmatch(token))

    def _in_an_op(self) -> OpParser:
        if not isinstance(self._p, OpParser):
            raise TypeError("a type or attribute holds no values, regions or blocks")
        return self._p

    def _parsed(self, part: Use | Mention | RegionSyntax) -> Parsed:
        self._unused.append(found := Parsed(part))
        return found

    def _taken(self, given: object, expected: builtins.type[_Item]) -> _Item:
        """The part behind something that the plug-in hands back."""
        part = (parsed := checked(given, Parsed))._part  # noqa: SLF001
        if not isinstance(part, expected):
            raise TypeError("it mixes up operands, regions and successors")
        earlier = self._unused[: self._unused.index(parsed)] if parsed in self._unused else None
        if earlier is None:
            raise ValueError("it gives an operand, region or successor twice, or one that it has not read")
        if expected is RegionSyntax and any(isinstance(each._part, RegionSyntax) for each in earlier):  # noqa: SLF001
            raise ValueError("it gives regions in another order than that of the text")
        self._unused.remove(parsed)
        return part

    @property
    def position(self) -> int:
        """Of the next token. It serves only as the `at` of `fail`."""
        return self._p.pos

    def fail(self, message: str, at: int | None = None) -> NoReturn:
        """Reports an error, by default on the next token."""
        if at is not None and not 0 <= checked(at, int) <= self._p.pos:
            raise ValueError("`at` must be an earlier `position`")
        self._raise(self._p.error(checked(message, str), at))

    def at(self, mark: str) -> bool:
        """Whether this punctuation mark follows, or a token that starts with one of `% ^ @ ! # "`. It reads nothing."""
        if mark not in _STARTS and self._is_keyword(mark):
            raise ValueError(f"use `accept` for the keyword {mark!r}")
        return self._read(self._p.at, mark) and not (mark == "-" and self._p.at("->"))

    def accept(self, token: str) -> bool:
        """Reads this keyword or punctuation mark if it follows."""
        if self._is_keyword(token):
            return self._read(self._p.accept_keyword, token)
        return self._read(self._p.accept_minus) if token == "-" else self._read(self._p.accept, token)

    def expect(self, token: str) -> None:
        self._read(self._p.expect_keyword if self._is_keyword(token) else self._p.expect, token)

    def keyword(self, *choices: str) -> str:
        """One of `choices`, which completion offers. With none, any keyword."""
        start = self._p.pos
        if (word := self._read(self._p.optional_keyword, choices or None)) is None:
            wanted = f"one of: {', '.join(choices)}" if choices else "valid keyword"
            self._raise(self._p.error(f"expected {wanted}", start))
        return word

    def integer(self) -> int:
        return self._read(self._p.integer)

    def dimensions(self, *, ends_in_x: bool = False) -> list[int | None]:
        """`4x?x8`, with None for `?`. With `ends_in_x` it reads `4x?x`, as before the type of an element."""
        sizes = self._read(lambda: parse_dimensions(self._p, trailing_x=ends_in_x))
        return [None if size == DYNAMIC else size for size in sizes]

    def string(self) -> str:
        return self._read(self._p.string)

    def type(self) -> Type:
        return self._read(self._p.type)

    def attribute(self) -> Attribute:
        return self._read(self._p.attribute)

    def operand(self) -> Parsed:
        """`%x`"""
        return self._parsed(self._read(self._in_an_op().use))

    def argument(self) -> Parsed:
        """A new `%i`, to be passed to `region`."""
        return self._parsed(self._read(self._in_an_op().new_name))

    def region(self, arguments: Sequence[tuple[Parsed, Type | str]] = ()) -> Parsed:
        """`{...}`. `arguments` are the names and types of those of its first block, where they stand before it."""
        named = [Argument(self._taken(name, Use), as_type(type, self._p)) for name, type in arguments]
        return self._parsed(self._read(self._in_an_op().region, named))

    def successor(self) -> Parsed:
        """`^next`"""
        return self._parsed(self._read(self._in_an_op().successor))
