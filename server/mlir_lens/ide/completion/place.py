"""The cursor's surroundings: the word being typed, the item that it belongs to, and what may stand there."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mlir_lens.document import Chunk, Document
from mlir_lens.document.scopes import Scope
from mlir_lens.ide.completion.probe import STAND_IN, Expectation, Probe, probe_item
from mlir_lens.ir import Type
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN, SUFFIX
from mlir_lens.syntax.tree.braces import indent_at
from mlir_lens.syntax.tree.items import Body, Item
from mlir_lens.text.edits import Span

_LOOKS_BACK = 4_000
"""Characters: how far the searches by regex go from the cursor."""
_CODE = re.compile(rf'(?:[^"/]++|{STRING_PATTERN}|/(?!/))*+')
_WORD_BEFORE = re.compile(r"(?:%[\w$.-]*+(?:#[0-9]*+)?|[\^#!][\w$.-]*+|@?[\w$.]*+)\Z")
_WORD_AFTER = re.compile(r"[\w$.]*+")
_DIMENSIONS = re.compile(r"(?:(?<=[?*\]])x)?(?:[0-9]++x)*+")
_TOKEN = re.compile(rf"{STRING_PATTERN}|//.*|[#!]?[\w$.]++<|[%^@#!]{SUFFIX}|[\w$.]++|->|>=(?= ?[-\w(])|\S")


class Word(NamedTuple):
    span: Span
    """With its sigil, and with what follows the cursor."""
    typed: str
    is_quoted: bool

    @property
    def sigil(self) -> str:
        return self.typed[0] if self.typed.startswith(("%", "^", "@", "#", "!")) else ""


class Token(NamedTuple):
    start: int
    text: str
    depth: int
    """How many brackets are open around it. A name and the `<` after it are one token."""


def tokens_in(text: str, span: Span) -> tuple[list[Token], list[Token]]:
    """All but comments, and the openers among them that are left open."""
    tokens: list[Token] = []
    openers: list[Token] = []
    for found in _TOKEN.finditer(text, *span):
        if openers and openers[-1].text[-1] + found[0] in ("()", "[]", "{}", "<>"):
            openers.pop()
        if not found[0].startswith("//"):
            tokens.append(Token(found.start(), found[0], len(openers)))
            if found[0][-1] in "([{<":
                openers.append(tokens[-1])
    return tokens, openers


@dataclass
class Place:
    """Offsets are the chunk's."""

    chunk: Chunk
    word: Word
    body: Body
    item: Item | None
    """The last one in `body` that starts before the word."""
    start: int
    """Of the item being typed, which the tree may not yet tell apart from `item`."""
    expected: Expectation

    @property
    def scope(self) -> Scope:
        return self.chunk.scopes[self.body]

    @property
    def op(self) -> OpDefinition | None:
        state = self.expected.op
        return state.kind if state and isinstance(state.kind, OpDefinition) else None

    @property
    def is_in_item(self) -> bool:
        """Rather than after it."""
        return self.item is not None and self.item.start == self.start

    @property
    def text_before(self) -> str:
        """Of the item being typed, up to the word."""
        return self.chunk.text[max(self.start, self.word.span.start - _LOOKS_BACK) : self.word.span.start]

    @property
    def text_after(self) -> str:
        """From the end of the word to that of its line."""
        end = self.word.span.end
        return self.chunk.text[end : end + _LOOKS_BACK].partition("\n")[0]

    @cached_property
    def tokens(self) -> tuple[list[Token], list[Token]]:
        """Those between the op's name, or its last region, and the word; and the brackets left open."""
        cursor = self.word.span.start
        ends = (body.span.end + 1 for body in self.item.bodies) if self.item and self.is_in_item else ()
        start = max(self.start, self.expected.name_end, cursor - _LOOKS_BACK, *(end for end in ends if end <= cursor))
        return tokens_in(self.chunk.text, Span(start, cursor))

    def _expected_with(self, rest: str) -> Expectation:
        """As it would be with `rest` in place of the text from the word on."""
        if self.item is None:
            return self.expected
        cursor = self.word.span.start - self.word.is_quoted
        return probe_item(self.chunk.source, self.item, cursor, rest, self.start)

    @cached_property
    def as_value(self) -> Expectation:
        """With a value for the word, and the text after it."""
        end = self.word.span.end
        return self._expected_with(f"%{STAND_IN}{self.chunk.text[end : end + _LOOKS_BACK]}")

    @cached_property
    def quoted_cases(self) -> list[str]:
        """Those of an enum that is written only as a string."""
        return [] if self.expected.cases else self._expected_with(f'"{STAND_IN}"').cases

    @cached_property
    def stated_type(self) -> Type | None:
        """The type that the rest of the op gives to a value here."""
        operands = self.as_value.op.operands if self.as_value.op else ()
        return next((type for use, type in operands if use.start == self.word.span.start), None)


def place_at(document: Document, offset: int) -> Place | None:
    """None in a comment."""
    chunk = document.chunk_at(offset)
    offset -= chunk.start
    if offset < 0 or (word := _word_at(chunk.text, offset)) is None:
        return None
    cursor = word.span.start - word.is_quoted
    body, item = _item_before(chunk.source.root, cursor)
    if (owner := body.owner) and owner in chunk.source.broken:
        # What the tree takes for a region of a broken op may be its dictionary.
        expected = Probe(chunk.source, owner, cursor, _stand_in(word)).run(owner.start, Probe.any_item)
        if expected.is_reached and not expected.is_op_name:
            return Place(chunk, word, owner.body, owner, owner.start, expected)
    place = Place(chunk, word, body, item, cursor, Expectation(is_reached=True, is_op_name=True))
    if item:
        _read_up_to(place, item, cursor)
    return place


def _stand_in(word: Word) -> str:
    """With an `=`, because the keys of a struct are checked only after theirs."""
    return f'"{STAND_IN}" =' if word.is_quoted else f"{word.sigil if word.sigil in '%^@' else ''}{STAND_IN} ="


def _word_at(text: str, offset: int) -> Word | None:
    line = text.rfind("\n", 0, offset) + 1
    code = _CODE.match(text, line, offset)
    assert code
    if text.startswith("//", code.end(), offset):
        return None
    after = _WORD_AFTER.match(text, offset)
    assert after
    if code.end() < offset:
        return Word(Span(code.end() + 1, after.end()), text[code.end() + 1 : offset], is_quoted=True)
    before = _WORD_BEFORE.search(text, max(line, offset - 200), offset)
    assert before
    dimensions = _DIMENSIONS.match(text, before.start(), offset)
    start = dimensions.end() if dimensions else before.start()
    return Word(Span(start, after.end()), text[start:offset], is_quoted=False)


def _item_before(body: Body, cursor: int) -> tuple[Body, Item | None]:
    """The innermost body around the cursor, and the last item in it that starts earlier."""
    relative = cursor - body.start
    while True:
        item, begin = body.locate(relative)
        if item is None or begin + item.lead >= relative:
            item = body.before(item)
        if item is None:
            return body, None
        relative -= body.offset_of(item) + item.lead
        inner = next((each for each in item.bodies if 0 <= relative - each.offset_in_owner() <= each.length), None)
        if inner is None:
            return body, item
        body, relative = inner, relative - inner.offset_in_owner()


def _read_up_to(place: Place, item: Item, cursor: int) -> None:
    """A half-typed op may have run into the one before it, so the start of the line is tried too."""
    text = place.chunk.text
    line = text.rfind("\n", 0, cursor) + 1 + indent_at(text, cursor)
    start = item.start
    is_continued = indent_at(text, cursor) > indent_at(text, start)
    if line >= cursor and not is_continued:
        return
    rest = _stand_in(place.word)

    def probe(start: int) -> Expectation:
        return probe_item(place.chunk.source, item, cursor, rest, start)

    expected = probe(start)
    is_left_behind = not expected.is_reached and (expected.end is not None or item.span.end <= line)
    if start < line and (is_left_behind or (line >= cursor and expected.end is not None)):
        if line >= cursor:
            place.expected.keywords = expected.keywords
            return
        start, expected = line, probe(line)
    elif start < line and not expected.is_reached and not is_continued and (again := probe(line)).is_reached:
        start, expected = line, again
    place.start, place.expected = start, expected
    if not expected.is_reached:
        _guess(place, item, cursor, rest)


def _starts_a_region(place: Place, cursor: int) -> bool:
    """The tree takes braces with only a word in them for a broken op's dictionary."""
    last = place.tokens[0][-2:]
    if not (place.op and place.op.regions.all and last) or last[0].text == "attributes":
        return False
    return last[-1].text == "{" and "\n" in place.chunk.text[last[-1].start : cursor]


def _guess(place: Place, item: Item, cursor: int, rest: str) -> None:
    """In an op that is broken or unknown, a type, attribute or dictionary around the cursor can still be read."""
    tokens, openers = place.tokens
    if _starts_a_region(place, cursor):
        place.start, place.expected = cursor, Expectation(is_reached=True, is_op_name=True)
        return
    for opener in (each for each in openers if each.text[-1] in "<{" and each.text != "<"):
        rule = Probe.optional_dictionary if opener.text == "{" else Probe.attribute
        inner = Probe(place.chunk.source, item, cursor, rest).run(opener.start, rule)
        if inner.is_reached:
            inner.op, inner.name_end = place.expected.op, place.expected.name_end
            place.expected = inner
            return
    place.expected.uses[None] = [token.text for token in tokens if token.text[0] == "%"]
    previous = tokens[-1].text if tokens else ""
    has_colon = any(token.text == ":" and not token.depth for token in tokens)
    is_type = previous in (":", "->") or (has_colon and previous in (",", "(", "to"))
    place.expected.sigils.add("!" if is_type else "#" if previous == "=" else "%")
