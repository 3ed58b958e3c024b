"""Reads an op that is broken, or in a syntax that we do not know, for its extent, names and regions.

Nothing ends an op in MLIR, so this goes by how people lay text out. In doubt it reads on: text that is taken for
a new op may get an error, while text that is passed over only goes unchecked.
"""

import re
from contextlib import suppress

from mlir_lens import ir
from mlir_lens.ir.kinds import OpKind
from mlir_lens.syntax.grammars.cursor import KEYWORD, STRING_PATTERN, SUFFIX, TRIVIA, ParseError
from mlir_lens.syntax.grammars.dialect_grammar import note_if_foreign
from mlir_lens.syntax.grammars.op_parser import LABEL, Argument, OpParser, OpState, Use
from mlir_lens.syntax.grammars.type_grammar import starts_type
from mlir_lens.syntax.tree.braces import indent_at
from mlir_lens.syntax.tree.items import ANY_DIALECT
from mlir_lens.text.edits import Span

_WORD = KEYWORD.pattern
_DOTTED = rf"(?=[A-Za-z_]\w*\.\w){_WORD}"
_RESULT = rf"%{SUFFIX}(?: *: *[0-9]+)?"
_RESULT_LIST = re.compile(rf"{_RESULT}{TRIVIA.pattern}(?:,{TRIVIA.pattern}(?:{_RESULT}{TRIVIA.pattern})?)*+")

# The patterns below stay within a line. One that looks further must tell the parser's `furthest`.
_ASSIGNED_OP = re.compile(rf'{_RESULT}(?: *, *{_RESULT})*+[ \t]*=[ \t]*+(?:"[\w.$]+"\(|{_DOTTED})')
_ASSIGNS = re.compile(r"=[ \t]*+(?![%=>0-9(\[{<@#!-])")
_NAMED_OP = re.compile(rf'"{_DOTTED}"[ \t]*\(|{_DOTTED}(?![ \t]*[=,]|<(?!%))')
_OTHER_ITEM = re.compile(rf"\^{SUFFIX}[ \t]*(?::|\([^\n]*\)[ \t]*:|\([^)\n]*$)|[#!]{SUFFIX}[ \t]*=|\{{-#", re.MULTILINE)
_QUOTED_OP = re.compile(r'"[^"\n]*+"[ \t]*\(')
_BARE_OP = re.compile(rf"{_WORD}(?![ \t]*[(\[{{<=:,])")
_BARE_OP_WITH_OPERAND = re.compile(rf"{_WORD}[ \t]+[%@]")
_KEY = re.compile(rf"{_WORD}[ \t]*[=,]|\w++[ \t]*:")
_CLAUSE_WITH_REGION = re.compile(r"[^@\n{/]*+\{")
_SYMBOL_DEFINITION = re.compile(r"(?:[a-z_]++[ \t]++){0,3}@")
_TOKEN = re.compile(rf'@?{STRING_PATTERN}|"[^\r\n]*|[#!@]?[\w$.]++|->|<=|\S')

_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_CONNECTORS = (",", ":", "->", "=")
_CLAUSE_WORDS = ("attributes", "to", "into", "from", "step", "as", "with")


def read_tolerantly(
    p: OpParser,
    state: OpState,
    start: int,
    outer_dialect: str = "builtin",
    *,
    is_broken: bool = True,
    has_regions: bool = True,
) -> bool:
    """From after the op's name. Every value that it names is an operand, and may be an argument of its regions.

    `outer_dialect` is the default one around the op; the parser's own is the one for its regions.
    Returns whether the op was left open: inside brackets, or after a token that needs another.
    """
    return _Scan(p, state, start, outer_dialect, is_broken).read(has_regions)


def clearly_ends_an_op(text: str, at: int) -> bool:
    """Whether a line that starts there does, however it is indented, unless the op is left open."""
    return (
        text.startswith("}", at)
        or (_ASSIGNED_OP if text.startswith("%", at) else _NAMED_OP).match(text, at) is not None
    )


class _Scan:
    def __init__(self, p: OpParser, state: OpState, start: int, outer_dialect: str, is_broken: bool) -> None:
        self._p = p
        self._state = state
        self._indent = indent_at(p.text, start)
        self._outer_dialect = outer_dialect
        self._is_broken = is_broken
        self._openers: list[int] = []
        self._previous = ""
        """The last token. A value, a label and a region count as `%`, `^` and `}`."""
        self._arguments: dict[str, Argument] = {}
        self._named_since_region: set[str] = set()
        self._is_declaring = False
        self._list_end = 0
        """Of the last list of values that was looked through, so that a long one is looked through once."""
        self._dialects_seen = {state.kind.dialect}
        self._awaits_symbol = self._defines_symbol()

    def read(self, has_regions: bool) -> bool:
        p = self._p
        while p.pos < len(p.text) and not self._is_over():
            if use := p.optional_use():
                self._value(use)
            elif LABEL.match(p.text, p.pos):
                self._state.successors.append(p.successor())
                self._previous = "^"
            elif has_regions and p.at("{") and self._opens_region():
                self._region()
            else:
                self._token()
        return bool(self._openers) or self._previous in _CONNECTORS

    # Where the op ends

    def _is_open(self, opener: str) -> bool:
        return any(self._p.text[at] == opener for at in self._openers)

    def _is_in_paired_braces(self) -> bool:
        return any(self._p.text[at] == "{" and not self._p.is_unclosed(at) for at in self._openers)

    def _is_over(self) -> bool:
        p, text = self._p, self._p.text
        is_on_new_line = text.find("\n", p.last_end, p.pos) >= 0
        if p.at("}"):
            is_further_out = is_on_new_line and indent_at(text, p.pos) < self._indent
            return not self._is_open("{") or (is_further_out and not self._is_in_paired_braces())
        if not is_on_new_line:
            return not self._openers and self._previous != "," and _ASSIGNED_OP.match(text, p.pos) is not None
        is_indented = indent_at(text, p.pos) > self._indent
        if _ASSIGNED_OP.match(text, p.pos):
            return not (is_indented and self._is_in_paired_braces())
        if self._is_open("{") and self._is_lone_word(p.pos):
            return not is_indented and self._op_named(p.peek_keyword(), self._outer_dialect) is not None
        if self._openers or self._previous in _CONNECTORS:
            # Valid text cannot stop here, but this may be in the middle of being typed.
            return not is_indented and self._starts_item(is_expected=self._is_broken and not self._openers)
        return self._is_clearly_item(p.pos) if is_indented else self._starts_item(is_expected=True)

    def _starts_item(self, *, is_expected: bool) -> bool:
        """For a line that is not indented under the op. A word there may be an op's name, or begin a clause."""
        text, at, word = self._p.text, self._p.pos, self._p.peek_keyword()
        if self._is_clearly_item(at) or (is_expected and _QUOTED_OP.match(text, at)):
            return True
        if not word or _KEY.match(text, at):
            return False
        if word == "module" or self._op_named(word, self._outer_dialect):
            return True
        # An unknown name would be an error, which we risk only next to another one.
        may_be_unknown = is_expected and (self._is_broken or self._outer_dialect == ANY_DIALECT)
        is_clause = word in _CLAUSE_WORDS or starts_type(self._p) or _CLAUSE_WITH_REGION.match(text, at)
        return may_be_unknown and not is_clause and _BARE_OP.match(text, at) is not None

    def _is_clearly_item(self, at: int) -> bool:
        text = self._p.text
        if at < self._list_end:
            return False
        if results := _RESULT_LIST.match(text, at):
            self._list_end = self._token_after(results.end())
            return _ASSIGNS.match(text, self._list_end) is not None
        return any(pattern.match(text, at) for pattern in (_NAMED_OP, _OTHER_ITEM))

    def _op_named(self, word: str, default_dialect: str) -> OpKind | None:
        return self._p.context.any_definition(word if "." in word else f"{default_dialect}.{word}")

    def _token_after(self, end: int) -> int:
        start = TRIVIA.match(self._p.text, end).end()  # type: ignore[union-attr]  # it matches the empty text too
        self._p.furthest = max(self._p.furthest, start)
        return start

    def _is_lone_word(self, at: int) -> bool:
        """A word just before a `}`: a unit attribute, or an op with no operands."""
        word = KEYWORD.match(self._p.text, at)
        return word is not None and self._p.text.startswith("}", self._token_after(word.end()))

    # Regions

    def _opens_region(self) -> bool:
        """`{` also opens dictionaries, lists of values and tables of successors."""
        p, text = self._p, self._p.text
        if self._previous == "attributes":
            return False
        first = self._token_after(p.pos + 1)
        is_laid_out = "\n" in text[p.pos : first] and not any(map(self._is_open, "<{"))
        word = KEYWORD.match(text, first)
        if word and self._is_lone_word(first):
            if op := self._op_named(word[0], p.default_dialect):
                return is_laid_out or "IsTerminator" in op.traits
            dialect, dot, _ = word[0].partition(".")
            return is_laid_out and bool(dot) and not p.context.has_dialect(dialect)
        if _KEY.match(text, first):
            return False
        if self._is_clearly_item(first) or _QUOTED_OP.match(text, first) or _BARE_OP_WITH_OPERAND.match(text, first):
            return True
        # The first op of a broken op's region may be broken too.
        could_start_op = word is not None or text.startswith(("}", "%", "^") if self._is_broken else "}", first)
        return is_laid_out and could_start_op

    def _region(self) -> None:
        self._state.regions.append(self._p.region(self._arguments.values()))
        self._named_since_region.clear()
        self._previous = "}"

    # Names

    def _defines_symbol(self) -> bool:
        """An unknown op is taken to, if it has no results and starts with one."""
        p, kind = self._p, self._state.kind
        if kind.is_registered:
            return "SymbolOpInterface" in kind.traits or "sym_name" in kind.inherent
        is_on_this_line = p.text.find("\n", p.last_end, p.pos) < 0
        return is_on_this_line and not p.mentions and _SYMBOL_DEFINITION.match(p.text, p.pos) is not None

    def _note_symbol(self, start: int) -> None:
        p, end = self._p, self._p.last_end
        p.rewind(start)
        with suppress(ParseError):
            self._state.attributes["sym_name"] = ir.StringAttr(p.symbol_name())
        p.rewind(end)
        self._awaits_symbol = False

    def _value(self, use: Use) -> None:
        """Each region may declare a name anew. Until then the first mention stands, unless a later one has a type."""
        self._state.add(use, ir.UNKNOWN)
        type = self._declared_type()
        is_first = use.name not in self._named_since_region
        if is_first or (type is not ir.UNKNOWN and self._arguments[use.name].type is ir.UNKNOWN):
            self._arguments[use.name] = Argument(use, type)
        self._named_since_region.add(use.name)
        self._previous = "%"

    def _declared_type(self) -> ir.Type:
        """The type in `(%a: i32, %b: f32)`, but not in `(%a, %b : i32, f32)`. A function's header has no such list."""
        p = self._p
        is_listed = self._previous == "(" or (self._previous == "," and self._is_declaring)
        self._is_declaring = p.at(":") and (is_listed or "FunctionOpInterface" in self._state.kind.traits)
        if not self._is_declaring:
            return ir.UNKNOWN
        end, traces = p.last_end, len(p.trail)
        with suppress(ParseError):
            type = p.colon_type()
            if p.text.startswith((",", ")", "{", "loc"), p.pos) and "\n" not in p.text[end : p.last_end]:
                return type
        p.forget_since(traces)
        p.rewind(end)
        return ir.UNKNOWN

    # Other tokens

    def _token(self) -> None:
        p = self._p
        start, is_attached = p.pos, p.pos == p.last_end
        if (found := p.take(_TOKEN)) is None:
            p.advance(start + 1)  # a kind of space that MLIR does not have
            return
        token = self._previous = found[0]
        if token in _CLOSERS:
            if token != "<" or is_attached or p.at("{"):  # else it may be a comparison
                self._openers.append(start)
        elif token in (")", "]", "}", ">"):
            self._close(token)
        elif token[0] in "#!@":
            self._sigil_name(token, start)

    def _close(self, closer: str) -> None:
        """Brackets left open inside this one end with it. A `>` may be a comparison, so it closes no others."""
        for depth in reversed(range(len(self._openers))):
            if _CLOSERS[self._p.text[self._openers[depth]]] == closer:
                del self._openers[depth:]
                return
            if closer == ">":
                return

    def _sigil_name(self, name: str, start: int) -> None:
        p = self._p
        dialect, dot, _ = name[1:].partition(".")
        if name[0] == "@":
            if self._awaits_symbol and not self._openers:
                self._note_symbol(start)
        elif dot and dialect not in self._dialects_seen:
            self._dialects_seen.add(dialect)
            note_if_foreign(p, name, Span(start, start + len(name)))
