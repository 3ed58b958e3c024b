"""Tokens, read on demand by anchored regexes. `4x?xf32` and `->` defeat a separate tokenizer."""

import re
from collections.abc import Callable, Collection
from typing import Any, Final, TypeVar

from mypy_extensions import mypyc_attr

from mlir_lens.ir import Attribute, Type
from mlir_lens.syntax.grammars.trail import Mark
from mlir_lens.syntax.limits import MAX_INTEGER_DIGITS, MAX_NESTING
from mlir_lens.text.diagnostics import Diagnostic, Fix, Note
from mlir_lens.text.edits import Span

_Item = TypeVar("_Item")

TRIVIA = re.compile(r"[ \t\r\n\0]*+(?://[^\r\n]*+[ \t\r\n\0]*+)*+")
KEYWORD = re.compile(r"[A-Za-z_][A-Za-z0-9_$.]*+")
SUFFIX = r"(?:[0-9]++|[A-Za-z_$.-][A-Za-z0-9_$.-]*+)"
"""What follows `%`, `^`, `#` or `!` in a name."""
STRING_PATTERN = r'"(?:[^"\\\n\v\f]++|\\.)*+"'
STRING = re.compile(STRING_PATTERN)
_LONG_STRING = 1_000
"""From here on, searching for single characters is faster than the regex."""
NUMBER = re.compile(r"0x[0-9a-fA-F]++|[0-9]++(?P<fraction>\.[0-9]*+(?:[eE][-+]?[0-9]++)?)?")
_TOKEN = re.compile(rf"[%^#!@]{SUFFIX}|@?{STRING_PATTERN}|[\w$.]+|->|\S|")
_ESCAPE = re.compile(rb'\\([0-9a-fA-F]{2}|["\\nt]|)')
_ESCAPED = {b'"': b'"', b"\\": b"\\", b"n": b"\n", b"t": b"\t"}
_LEGAL_START = re.compile(r'[A-Za-z0-9_"%^#!@:,(){}\[\]<>=+*?|/-]|\.\.\.|\Z')
_SPACE: Final = 0x20
_SLASH: Final = 0x2F
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class ParseError(Exception):
    """Ends the parse of one op. It has no diagnostic where the cause is reported elsewhere, or is no fault."""

    def __init__(self, diagnostic: Diagnostic | None) -> None:
        self.diagnostic = diagnostic


@mypyc_attr(allow_interpreted_subclasses=True)
class Cursor:
    """`pos` is always at the start of a token, or at the end of the text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.pos = self.last_end = 0
        self.furthest = 0
        """The furthest place that was looked at before going back."""
        self.prefix = ""
        """What MLIR puts before the errors of the custom op being read."""
        self.marks: list[Mark] | None = None
        self._nesting = 0
        self.advance(0)

    def advance(self, end: int) -> None:
        """Go on after a token that ends at `end`."""
        text, self.last_end = self.text, end
        if end + 1 < len(text):  # most tokens follow at once or after one space, which is quicker to see than to match
            start = end + 1 if ord(text[end]) == _SPACE else end
            if (first := ord(text[start])) > _SPACE and first != _SLASH:
                self.pos = start
                return
        self.pos = TRIVIA.match(text, end).end()  # type: ignore[union-attr]  # it matches the empty text too

    def rewind(self, end: int) -> None:
        """Go back to an earlier `last_end`."""
        self.furthest = max(self.furthest, self.pos)
        self.advance(end)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.pos):
            self.advance(found.end())
        return found

    def nested(self, read: Callable[..., _Item], *arguments: Any) -> _Item:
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

    # Errors. Each is returned, for the caller to raise.

    def token_at(self, start: int) -> Span:
        found = _TOKEN.match(self.text, start)
        return Span(start, found.end() if found else start)

    def plain_error(
        self, message: str, at: int | Span | None = None, *, notes: tuple[Note, ...] = (), fixes: tuple[Fix, ...] = ()
    ) -> ParseError:
        """On the token at `at`, by default the next one."""
        if at is None and (illegal := self._illegal_token()):
            return illegal
        span = at if isinstance(at, Span) else self.token_at(self.pos if at is None else at)
        return ParseError(Diagnostic(span, message, notes=notes, fixes=fixes))

    def error(self, message: str, at: int | Span | None = None, *, fixes: tuple[Fix, ...] = ()) -> ParseError:
        """As an op's own parser reports it: with `custom op 'name'` in front."""
        return self.plain_error(self.prefix + message, at, fixes=fixes)

    def unreadable(self) -> ParseError:
        """We lack the code to go on. The op is then read tolerantly, and gets no error."""
        return ParseError(None)

    def wrong_token(self, message: str) -> ParseError:
        """Something is missing. Where the next token is on a later line, that is the end of this one."""
        if illegal := self._illegal_token():
            return illegal
        if self.pos == len(self.text) or (self.last_end and "\n" in self.text[self.last_end : self.pos]):
            return self.plain_error(message, Span(max(self.last_end - 1, 0), self.last_end))
        return self.plain_error(message)

    def _illegal_token(self) -> ParseError | None:
        first = self.text[self.pos : self.pos + 1]
        if not _LEGAL_START.match(self.text, self.pos):
            message = "expected three consecutive dots for an ellipsis" if first == "." else "unexpected character"
            advice = "; this is a terminal's colour code" if first == "\x1b" else ""
            return self.plain_error(message + advice, Span(self.pos, self.pos + 1))
        if first == '"' and not STRING.match(self.text, self.pos):
            line = re.compile(r"[^\r\n]*").match(self.text, self.pos)
            return self.plain_error("expected '\"' in string literal", Span(*line.span()) if line else self.pos)
        names = {"%": "SSA", "^": "block", "#": "attribute", "!": "type"}
        if first in names and self.token_at(self.pos).end == self.pos + 1:
            kind = "identifier" if first == "!" else "name"
            return self.plain_error(f"invalid {names[first]} {kind}", self.pos)
        return None

    # Punctuation

    def at(self, punctuation: str) -> bool:
        return self.text.startswith(punctuation, self.pos)

    def accept(self, punctuation: str) -> bool:
        if not self.text.startswith(punctuation, self.pos):
            return False
        self.advance(self.pos + len(punctuation))
        return True

    def expect(self, punctuation: str, context: str = "") -> None:
        """`context` ends the message: "expected ')'" + " to end operand list"."""
        if not self.text.startswith(punctuation, self.pos):
            raise self.wrong_token(f"expected '{punctuation}'{context}")
        self.advance(self.pos + len(punctuation))

    def accept_minus(self) -> bool:
        return not self.at("->") and self.accept("-")

    def separated(self, item: Callable[[], _Item]) -> list[_Item]:
        """One or more, with commas."""
        items = [item()]
        while self.accept(","):
            items.append(item())
        return items

    def bracketed(self, opener: str, item: Callable[[], _Item], context: str = "") -> list[_Item]:
        """None or more, with commas, inside `()`, `[]`, `{}` or `<>`."""
        self.expect(opener, context)
        items = [] if self.at(_CLOSERS[opener]) else self.separated(item)
        self.expect(_CLOSERS[opener], context)
        return items

    # Words

    def peek_keyword(self) -> str:
        found = KEYWORD.match(self.text, self.pos)
        return found[0] if found else ""

    def optional_keyword(self, allowed: Collection[str] | None = None) -> str | None:
        found = KEYWORD.match(self.text, self.pos)
        if found is None or (allowed is not None and found[0] not in allowed):
            return None
        self.advance(found.end())
        return found[0]

    def keyword(self) -> str:
        if (word := self.optional_keyword()) is None:
            raise self.error("expected valid keyword")
        return word

    def accept_keyword(self, word: str) -> bool:
        return self.text.startswith(word, self.pos) and self.optional_keyword((word,)) is not None

    def expect_keyword(self, word: str, context: str = "") -> None:
        if not self.accept_keyword(word):
            raise self.error(f"expected '{word}'{context}")

    def optional_string(self) -> str | None:
        if self.at('"') and (end := self.text.find('"', self.pos + 1)) > self.pos + _LONG_STRING:
            body = self.text[self.pos + 1 : end]
            if not any(special in body for special in "\\\n\v\f"):
                self.advance(end + 1)
                return body
        found = self.take(STRING)
        return found and self.unquote(found)

    def unquote(self, literal: re.Match[str]) -> str:
        body = literal[0].removeprefix("@")[1:-1]
        if "\\" not in body:
            return body

        def unescape(escape: re.Match[bytes]) -> bytes:
            if not escape[1]:
                raise self.plain_error("unknown escape in string literal", Span(*literal.span()))
            return _ESCAPED.get(escape[1]) or bytes.fromhex(escape[1].decode())

        return _ESCAPE.sub(unescape, body.encode("utf-8", "surrogatepass")).decode("utf-8", "surrogateescape")

    def string(self) -> str:
        if (value := self.optional_string()) is None:
            raise self.error("expected string")
        return value

    def optional_keyword_or_string(self) -> str | None:
        return self.optional_keyword() or self.optional_string()

    def keyword_or_string(self) -> str:
        if (word := self.optional_keyword_or_string()) is None:
            raise self.error("expected valid keyword or string")
        return word

    # Numbers

    def integer_value(self, digits: re.Match[str]) -> int:
        if len(digits[0]) > MAX_INTEGER_DIGITS:
            raise self.plain_error(f"integer literal is longer than {MAX_INTEGER_DIGITS} digits", Span(*digits.span()))
        return int(digits[0], 16 if digits[0].startswith("0x") else 10)

    def optional_unsigned(self) -> int | None:
        found = NUMBER.match(self.text, self.pos)
        if found is None or found["fraction"]:
            return None
        self.advance(found.end())
        return self.integer_value(found)

    def optional_integer(self) -> int | None:
        """With its sign. As in MLIR, `true` and `false` count."""
        if word := self.optional_keyword(("true", "false")):
            return int(word == "true")
        if not self.accept_minus():
            return self.optional_unsigned()
        if (value := self.optional_unsigned()) is None:
            raise self.wrong_token("expected integer value")
        return -value

    def integer(self) -> int:
        if (value := self.optional_integer()) is None:
            raise self.error("expected integer value")
        return value
