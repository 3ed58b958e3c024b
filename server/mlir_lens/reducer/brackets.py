"""The tokens of an op's own text, nested by their brackets, and the lists among them. It needs no op's grammar."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mlir_lens.syntax.grammars.cursor import STRING_PATTERN
from mlir_lens.text.edits import Edit, Span

_TOKEN = re.compile(rf"//[^\r\n]*|@?{STRING_PATTERN}|[%^](?:[\w$.]|-(?!>))++(?:#\d+)?|[#!@]?[\w$.]++|->|[<>]=|\S")
_OPENERS = {")": "(", "]": "[", "}": "{", ">": "<"}


@dataclass(slots=True)
class Piece:
    """A token, or a pair of brackets, whose `text` is the opening one."""

    start: int
    end: int
    text: str
    inner: list["Piece"] = field(default_factory=list)


Row = Sequence[Piece]


class Listing(NamedTuple):
    elements: tuple[Span, ...]
    emptied: Edit
    """What happens when no element is left."""

    def without(self, dropped: set[int]) -> Iterator[Edit]:
        last_kept = max(set(range(len(self.elements))) - dropped, default=None)
        if last_kept is None:
            yield self.emptied
            return
        yield from (Edit(self.elements[at].start, self.elements[at + 1].start, "") for at in dropped if at < last_kept)
        yield Edit(self.elements[last_kept].end, self.elements[-1].end, "")

    def appending(self, element: str) -> Edit:
        """For a list in brackets that stay when it is empty."""
        end = self.elements[-1].end if self.elements else self.emptied.start
        return Edit(end, end, f", {element}" if self.elements else element)


def pieces_in(text: str, spans: Iterable[Span]) -> list[Piece]:
    opened = [Piece(0, 0, "")]
    for token in (token for span in spans for token in _TOKEN.finditer(text, *span)):
        if opener := _OPENERS.get(token[0]):
            while opener != "<" and opened[-1].text == "<":  # that was a comparison
                opened.pop()
            if opened[-1].text == opener:
                opened.pop().end = token.end()
                continue
        if not token[0].startswith("//"):
            opened[-1].inner.append(piece := Piece(*token.span(), token[0]))
            if piece.text in _OPENERS.values():
                opened.append(piece)
    return opened[0].inner


def rows_in(row: Row) -> Iterator[Row]:
    """The row, and those in its brackets at any depth."""
    yield row
    for piece in row:
        if piece.inner:
            yield from rows_in(piece.inner)


def position_of(text: str, row: Row, start: int = 0) -> int | None:
    return next((at for at in range(start, len(row)) if row[at].text == text), None)


def elements_of(row: Row) -> list[Row]:
    elements: list[list[Piece]] = [[]]
    for piece in row:
        if piece.text == ",":
            elements.append([])
        else:
            elements[-1].append(piece)
    return [element for element in elements if element]


def listing(row: Row, emptied: Edit) -> Listing:
    return Listing(tuple(Span(each[0].start, each[-1].end) for each in elements_of(row)), emptied)


def bracketed(group: Piece) -> Listing:
    return listing(group.inner, Edit(group.start + 1, group.end - 1, ""))


def optional_group(row: Row, at: int, *, has_keyword: bool) -> Listing:
    """Its brackets go with its last element, and so does the keyword before them."""
    first = at - has_keyword
    return listing(row[at].inner, Edit(row[first - 1].end if first else row[first].start, row[at].end, ""))


def types_from(row: Row, start: int) -> Row:
    """The types that follow, with their commas."""
    end = start
    while end < len(row):
        end += 2 if end + 1 < len(row) and row[end + 1].text == "<" else 1
        if end == len(row) or row[end].text != ",":
            break
        end += 1
    return row[start:end]


def result_types(row: Row) -> Listing | None:
    """Those after the arrow."""
    arrow = position_of("->", row)
    if not arrow or arrow + 1 == len(row):
        return None
    first = row[arrow + 1]
    types = [first] if first.text == "(" else elements_of(types_from(row, arrow + 1))[0]
    is_function_type = arrow > 1 and row[arrow - 2].text in (":", "=") and row[arrow - 1].text == "("
    end = types[-1].end
    emptied = Edit(first.start, end, "()") if is_function_type else Edit(row[arrow - 1].end, end, "")
    return listing(first.inner if first.text == "(" else types, emptied)


def lists_naming(top: Row, offset: int) -> list[tuple[Listing, int]]:
    """The place of the value at `offset` in its list, and that of its type in another."""
    outer, row, group = top, top, None
    while (at := next((at for at, piece in enumerate(row) if piece.start <= offset < piece.end), None)) is not None:
        if not row[at].inner:
            break
        outer, row, group = row, row[at].inner, at
    else:
        return []
    elements = elements_of(row)
    if group is None or not all(element[0].text[0] == "%" for element in elements):
        return _names_then_types(row, at, None if group is None else _operand_group(outer, group))
    names = _operand_group(outer, group)
    index = next(index for index, span in enumerate(names.elements) if offset < span.end)
    colon = position_of(":", outer, group)
    if len(elements[index]) > 1 or colon is None or colon + 1 == len(outer):
        return [(names, index)]
    types = bracketed(outer[colon + 1])
    return [(names, index), (types, index)] if len(types.elements) == len(elements) else [(names, index)]


def _operand_group(row: Row, at: int) -> Listing:
    before = row[at - 1].text if at else ""
    if row[at].text == "(" and (before.startswith("^") or before.isidentifier()):
        return optional_group(row, at, has_keyword=before.isidentifier())
    return bracketed(row[at])


def _names_then_types(row: Row, at: int, group: Listing | None) -> list[tuple[Listing, int]]:
    """As in `%a, %b : i32, f32`."""
    first = last = at
    while first > 1 and row[first - 1].text == "," and row[first - 2].text[0] == "%":
        first -= 2
    while last + 2 < len(row) and row[last + 1].text == "," and row[last + 2].text[0] == "%":
        last += 2
    emptied = group.emptied if group else Edit(row[first - 1].end if first else row[0].start, row[last].end, "")
    names, index = listing(row[first : last + 1], emptied), (at - first) // 2
    colon = position_of(":", row, last)
    if colon is None or not (following := types_from(row, colon + 1)):
        return [(names, index)]
    if following[0].text == "(":
        types = bracketed(following[0])
    else:
        types = listing(following, Edit(row[colon - 1].end, following[-1].end, ""))
    return [(names, index), (types, index)] if len(types.elements) == len(names.elements) else [(names, index)]
