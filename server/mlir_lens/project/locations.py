"""The `loc(...)` of ops, through which the lines that a compiler prints are linked to those that it was given."""

import re
from collections.abc import Iterator

from mlir_lens.project.findings import STDIN
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN
from mlir_lens.text.edits import Edit, Span, apply_edits

_START = re.compile(rf"{STRING_PATTERN}|//.*|(?<=[^\s=,:(\[<])(?P<trailing>[ \t]++loc\()")
_INSIDE = re.compile(rf"{STRING_PATTERN}|[()]")
_DEFINITION = re.compile(r"(#loc\d*) = (loc\(.*\))")
_PLACE_OR_ALIAS = re.compile(rf'"{STDIN}":(\d+):|#loc\d*\b')


def _trailing_locations(text: str) -> Iterator[Span]:
    """Those of ops and arguments, with the space before them. One that is an attribute's value is not among them."""
    at = 0 if "loc(" in text else len(text)
    while found := _START.search(text, at):
        at, depth = found.end(), 1
        for token in _INSIDE.finditer(text, at) if found["trailing"] else ():
            if not (depth := depth + (token[0] == "(") - (token[0] == ")")):
                yield Span(found.start(), at := token.end())
                break
        if found["trailing"] and depth:
            return


def with_blank_locations(text: str) -> str:
    """Each op is then located where it is written, and nothing has moved."""
    spans = _trailing_locations(text)
    blanks = (Edit(*span, re.sub(r"[^\r\n]", " ", text[slice(*span)])) for span in spans)
    return apply_edits(text, list(blanks))


def _source_line(location: str, aliases: dict[str, str]) -> int | None:
    pending, seen = [location], set()
    while pending:
        for found in _PLACE_OR_ALIAS.finditer(pending.pop(0)):
            if found[1]:
                return int(found[1]) - 1 if int(found[1]) else None
            if found[0] in aliases and found[0] not in seen:
                seen.add(found[0])
                pending.append(aliases[found[0]])
    return None


def linked_lines(printed: str) -> list[tuple[str, int | None]]:
    """The lines of IR without their locations, each with the line of the input that it comes from, from zero."""
    lines = printed.replace("\r\n", "\n").rstrip().split("\n")
    aliases = {found[1]: found[2] for line in lines if (found := _DEFINITION.fullmatch(line))}
    linked: list[tuple[str, int | None]] = []
    openers: dict[int, int] = {}
    """By indentation: the last line that began an op."""
    for line in (line for line in lines if not _DEFINITION.fullmatch(line)):
        spans = list(_trailing_locations(line))
        bare = apply_edits(line, [Edit(*span, "") for span in spans])
        origin = _source_line(line[slice(*spans[-1])], aliases) if spans else None
        code = bare.lstrip()
        indentation = len(bare) - len(code)
        # An op with regions has its location after the last of them.
        if code.startswith("}") and origin is not None and (opener := openers.get(indentation)) is not None:
            linked[opener], origin = (linked[opener][0], origin), None
        elif not code.startswith(("}", "^")):
            openers[indentation] = len(linked)
        linked.append((bare, origin))
    if any("#loc" in line for line, _ in linked):  # an attribute holds one
        return [*((f"{alias} = {location}", None) for alias, location in aliases.items()), *linked]
    return linked
