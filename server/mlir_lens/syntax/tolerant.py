"""Reads an op that is broken, or in a syntax that we do not know, for its extent, names and regions."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mlir_lens import ir
from mlir_lens.syntax.braces import indent_at
from mlir_lens.syntax.cursor import KEYWORD, STRING_PATTERN, SUFFIX, TRIVIA, ParseError
from mlir_lens.syntax.op_parser import LABEL, Argument, OpState

if TYPE_CHECKING:
    from mlir_lens.syntax.item_parser import ItemParser

_WORD = KEYWORD.pattern
_RESULT = rf"%{SUFFIX}(?: *: *[0-9]+)?"
_ASSIGNED_OP = re.compile(rf'{_RESULT}(?: *, *{_RESULT})*+[ \t]*=[ \t]*(?:"[\w.$]+"\(|[A-Za-z_]\w*\.\w)')
_ASSIGNMENT = re.compile(rf"{_RESULT}(?: *, *{_RESULT})*+[ \t]*=(?![ \t]*[%=0-9(\[-])")
_NAMED_OP = re.compile(rf'"[^"\n]*+"[ \t]*\(|(?=[A-Za-z_]\w*\.\w){_WORD}(?![ \t]*[=,]|<)')
_OTHER_ITEM = re.compile(rf"\^{SUFFIX}[ \t]*(?::|\([^\n]*\)[ \t]*:|\([^)\n]*$)|[#!]{SUFFIX}[ \t]*=|\{{-#", re.MULTILINE)
_BARE_OP = re.compile(rf"{_WORD}(?![ \t]*[(\[{{<=:,])|module\b")
_DICTIONARY = re.compile(rf"\}}|(?:{_WORD}|{STRING_PATTERN})[ \t]*(?:[=,}}]|:[ \t]*\w)")
_LINE_END = re.compile(r"[ \t]*(?://|[\r\n]|\Z)")
_TOKEN = re.compile(rf'{STRING_PATTERN}|"[^\r\n]*|[#!@]?[\w$.]++|->|>=|\S')
_SYMBOL_DEFINITION = re.compile(r"(?:[a-z_]++[ \t]++){0,3}@")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class _Scan:
    def __init__(self, p: ItemParser, state: OpState, start: int, has_regions: bool) -> None:
        self.has_regions = has_regions
        self.p = p
        self.state = state
        self.indent = indent_at(p.text, start)
        self.closers: list[str] = []
        self.arguments: list[Argument] = []
        self.previous = ""
        self.may_be_typed = False

    def run(self) -> None:
        p = self.p
        while p.pos < len(p.text) and not self._is_over():
            if use := p.optional_use():
                self.state.add(use, ir.UNKNOWN)
                self.arguments.append(Argument(use, self._declared_type()))
                self.previous = "%"
            elif LABEL.match(p.text, p.pos):
                self.state.successors.append(p.successor())
                self.previous = "^"
            elif p.at("{") and self.has_regions and self._opens_region():
                self._region()
                self.previous = "}"
            else:
                self._token()

    def _region(self) -> None:
        opener_end = self.p.last_end
        first_mentions = {argument.use.name: argument for argument in reversed(self.arguments)}
        try:
            self.state.regions.append(self.p.region(first_mentions.values()))
        except ParseError:  # nested too deeply
            self.p.rewind(opener_end)
            self._token()

    def _is_over(self) -> bool:
        p, text = self.p, self.p.text
        if p.at("}") and "}" not in self.closers:
            return True
        if text.find("\n", p.last_end, p.pos) < 0:
            return not self.closers and self.previous != "," and _ASSIGNED_OP.match(text, p.pos) is not None
        if _ASSIGNED_OP.match(text, p.pos):
            return True
        is_outdented = indent_at(text, p.pos) <= self.indent
        starts_item = any(pattern.match(text, p.pos) for pattern in (_ASSIGNMENT, _NAMED_OP, _OTHER_ITEM))
        if self.closers:
            return is_outdented and (
                starts_item or (p.at("}") and indent_at(text, p.pos) < self.indent) or p.peek_keyword() == "return"
            )
        if starts_item:
            return is_outdented or self.previous not in (",", ":", "->", "=")
        return is_outdented and _BARE_OP.match(text, p.pos) is not None and not self._continues_header()

    def _continues_header(self) -> bool:
        return self.p.peek_keyword() in ("attributes", "to", "into", "loc", "tensor", "memref", "vector")

    def _opens_region(self) -> bool:
        p, text = self.p, self.p.text
        first = TRIVIA.match(text, p.pos + 1).end()  # type: ignore[union-attr]  # it matches the empty text too
        p.furthest = max(p.furthest, first)
        if ">" in self.closers or "}" in self.closers:
            return False
        if _LINE_END.match(text, p.pos + 1):
            is_key = _DICTIONARY.match(text, first) and not text.startswith("}", first)
            return not is_key and not (self.previous in ("attributes", "=") and not self.state.regions)
        return any(pattern.match(text, first) for pattern in (_ASSIGNMENT, _OTHER_ITEM)) or (
            _NAMED_OP.match(text, first) is not None and not _DICTIONARY.match(text, first)
        )

    def _declared_type(self) -> ir.Type:
        """The type in `(%a: i32, %b: f32)`, but not in `(%a, %b : i32, f32)`."""
        p = self.p
        self.may_be_typed = p.at(":") and (self.previous == "(" or (self.previous == "," and self.may_be_typed))
        if not self.may_be_typed:
            return ir.UNKNOWN
        end, traces = p.last_end, len(p.trail)
        try:
            type = p.colon_type()
            if (p.at(",") or p.at(")") or p.at("{") or p.at("loc")) and "\n" not in p.text[end : p.last_end]:
                return type
        except ParseError:
            p.forget_since(traces)
        p.rewind(end)
        return ir.UNKNOWN

    def _token(self) -> None:
        p = self.p
        is_attached = p.pos == p.last_end
        start = p.pos
        found = p.take(_TOKEN)
        if found is None:
            p.advance(p.pos + 1)  # a kind of space that MLIR does not have
            return
        token = found[0]
        if token in _CLOSERS:
            if token != "<" or is_attached or p.at("{"):
                self.closers.append(_CLOSERS[token])
        elif token in (")", "]", "}") and token in self.closers:
            while self.closers.pop() != token:
                continue
        elif token == ">" and self.closers[-1:] == [">"]:
            self.closers.pop()
        elif token[0] in "#!@" and p.marks is not None:
            p.mark_name(start)
        self.previous = token


def read_tolerantly(p: ItemParser, state: OpState, start: int, *, has_regions: bool = True) -> None:
    """From after the op's name. Every value that it names is an operand, and may be an argument of its regions."""
    if _SYMBOL_DEFINITION.match(p.text, p.pos) and p.text.find("\n", p.last_end, p.pos) < 0:
        end = p.last_end
        while p.optional_keyword():
            continue
        try:
            state.attributes["sym_name"] = ir.StringAttr(p.symbol_name())
        except ParseError:
            state.attributes.clear()
        p.rewind(end)
    _Scan(p, state, start, has_regions).run()
