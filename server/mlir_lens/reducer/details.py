"""Dropping comments, locations, aliases and attributes, and shrinking constants and shapes."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mlir_lens.reducer.brackets import Row, bracketed, elements_of, optional_group, rows_in
from mlir_lens.reducer.changes import Change, Cut, erasing
from mlir_lens.reducer.stand_ins import StandIns
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN
from mlir_lens.syntax.tree.items import AliasItem, MetadataItem
from mlir_lens.text.edits import Edit, Span

_COMMENT = re.compile(rf"{STRING_PATTERN}|(?P<comment>//[^\r\n]*)")
_BLANK_LINES = re.compile(r"(?:^[ \t\r]*\n)+", re.MULTILINE)
_ALIAS = re.compile(r"[#!][\w$.-]+")
_SHAPE = re.compile(r"(?<=[< ])(?:(?:\d+|\?|\[\d+\])x)+(?=[A-Za-z!])")
_ENCODING = re.compile(r"[\w!.]+(?:<[^<>]*>)?, *#(?!gpu\.)")
_NUMBER = re.compile(rf"{STRING_PATTERN}|(?<![\w$.%#^@!-])(?P<number>\d+)(?![\w.])")
_SCALAR = re.compile(r"[-+\w.]+")
_IDENTITY = ("sym_name", "function_type")


def dropping_comments(stand_ins: StandIns) -> Iterator[Change]:
    text = stand_ins.program.text
    return ([erasing(text, Span(*found.span()))] for found in _COMMENT.finditer(text) if found["comment"])


def dropping_blank_lines(stand_ins: StandIns) -> Iterator[Change]:
    yield [Edit(*found.span(), "") for found in _BLANK_LINES.finditer(stand_ins.program.text)]


def dropping_locations(stand_ins: StandIns) -> Iterator[Change]:
    for written in stand_ins.program.items:
        for row in rows_in(written.row) if not isinstance(written.item, AliasItem) else ():
            for before, word, group in zip(row, row[1:], row[2:], strict=False):
                if word.text == "loc" and group.text == "(" and before.text not in ("=", ","):
                    yield [Edit(before.end, group.end, "")]


def dropping_definitions(stand_ins: StandIns) -> Iterator[Change]:
    """The aliases that no op needs, even through others, and the resources."""
    program = stand_ins.program
    aliases = [(each.item.name, each.span) for each in program.items if isinstance(each.item, AliasItem)]
    named: dict[str, list[str]] = {}
    for name, span in aliases:
        named.setdefault(name, []).extend(_ALIAS.findall(program.text, *span))
    tops = (each.span for each in program.ops.values() if not each.parent)
    pending, needed = [name for span in tops for name in _ALIAS.findall(program.text, *span)], set()
    while pending:
        if (name := pending.pop()) not in needed:
            needed.add(name)
            pending += named.get(name, ())
    resources = [each.span for each in program.items if isinstance(each.item, MetadataItem)]
    for span in [span for name, span in aliases if name not in needed] + resources:
        yield [erasing(program.text, span)]


def dropping_attributes(stand_ins: StandIns) -> Iterator[Change]:
    """Also the entries of dictionaries within attributes, and flags such as `fastmath<fast>`."""
    for written in stand_ins.program.items:
        if not isinstance(written.item, MetadataItem):
            yield from _entries_in(written.row, is_inner=False, may_guess=stand_ins.may_guess)
    for written in stand_ins.program.ops.values():
        if written.op.kind.is_registered and not written.is_generic:
            for before, word, group in zip(written.row, written.row[1:], written.row[2:], strict=False):
                if word.text in ("fastmath", "overflow") and group.text == "<":
                    yield [Edit(before.end, group.end, "")]


def _entries_in(row: Row, *, is_inner: bool, may_guess: bool) -> Iterator[Change]:
    for at, piece in enumerate(row):
        is_a_dialects_own = piece.text == "<" and row[at - 1].text[0] in "#!"
        if piece.inner and (may_guess or not is_a_dialects_own):
            yield from _entries_in(piece.inner, is_inner=True, may_guess=may_guess)
        if piece.text == "{":
            before = row[at - 1].text if at else ""
            is_value = before in ("=", ",") or (is_inner and not at)
            entries = bracketed(piece) if is_value else optional_group(row, at, has_keyword=before == "attributes")
            for position, entry in enumerate(elements_of(piece.inner)):
                if entry[0].text not in _IDENTITY and entry[0].text[0] not in "%^":
                    yield [Cut(entries, position)]
        elif piece.text == "<" and at and row[at - 1].text in ("(", "[") and _is_empty_dictionary(piece.inner):
            yield [Edit(row[at - 1].end, piece.end, "")]


def _is_empty_dictionary(row: Row) -> bool:
    return len(row) == 1 and row[0].text == "{" and not row[0].inner


def making_splats(stand_ins: StandIns) -> Iterator[Change]:
    """A constant with one value for all its elements fits any shape."""
    text = stand_ins.program.text
    for written in stand_ins.program.items:
        for word, group in (pair for row in rows_in(written.row) for pair in pairwise(row)):
            if word.text not in ("dense", "dense_resource") or group.text != "<" or not group.inner:
                continue
            if group.inner[0].text == "[" and (first := _SCALAR.search(text, group.start, group.end)):
                yield [Edit(word.start, group.end, f"dense<{first[0]}>")]
            elif word.text == "dense_resource" or group.inner[0].text.startswith('"0x'):
                is_float = re.compile(r"\s*:\s*\w+<[\dx]*b?f\d").match(text, group.end)
                yield [Edit(word.start, group.end, "dense<0.0>" if is_float else "dense<0>")]


def shrinking_shapes(stand_ins: StandIns) -> Iterator[Change]:
    """One size changes in all types at once, since they must agree: alone, or with the equal numbers elsewhere."""
    text = stand_ins.program.text
    shapes = list(_SHAPE.finditer(text))
    sizes = [size for shape in shapes for size in re.compile(r"\d+").finditer(text, *shape.span())]
    numbers = [found for found in _NUMBER.finditer(text) if found["number"]]
    for old in dict.fromkeys(size[0] for size in sizes if len(size[0]) < 20):
        for new in sorted({new for new in (1, 2, int(old) // 2) if 0 < new < int(old)}, reverse=True):
            for places in (sizes, sizes + numbers):
                yield [Edit(*found.span(), str(new)) for found in places if found[0] == old]
    encoded = {shape[0] for shape in shapes if _ENCODING.match(text, shape.end())}  # an encoding may imply the rank
    for old in dict.fromkeys(shape[0] for shape in shapes):
        if old.count("x") > 1 and (stand_ins.may_guess or old not in encoded):
            yield [Edit(*shape.span(), old.partition("x")[2]) for shape in shapes if shape[0] == old]
