"""The places in other files that `loc(...)` names. It goes by the text, so that it works in any op."""

import re
from collections.abc import Iterator

from mlir_lens.document import Chunk, Document
from mlir_lens.document.walking import own_spans
from mlir_lens.ide.entities import unquoted
from mlir_lens.ir.locations import CallSiteLoc, FileLoc, FusedLoc, NameLoc
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN, SUFFIX
from mlir_lens.text.edits import Span

_BRACKET = re.compile(rf"{STRING_PATTERN}|//.*|(?P<open>(?P<loc>(?<![\w$.@%^#!])loc\s*)?\()|(?P<close>\))")
_PLACE = re.compile(
    rf"(?P<file>{STRING_PATTERN})\s*:\s*(?P<line>[0-9]{{1,10}})(?:\s*:\s*(?P<column>[0-9]{{1,10}}))?"
    rf"|{STRING_PATTERN}|(?P<alias>#{SUFFIX})"
)


def location_spans(text: str, span: Span) -> Iterator[Span]:
    """Each outermost `loc(...)`."""
    start = depth = 0
    for found in _BRACKET.finditer(text, *span):
        if found["open"] and (depth or found["loc"]):
            start, depth = start if depth else found.start(), depth + 1
        elif found["close"] and depth and not (depth := depth - 1):
            yield Span(start, found.end())


def file_locations_at(document: Document, offset: int) -> list[FileLoc]:
    """Those of the file name or alias at the offset; elsewhere in a `loc(...)`, all that it holds."""
    chunk = document.chunk_at(offset)
    offset -= chunk.start
    item = chunk.source.root.item_at(offset)
    own = next((span for span in (own_spans(item) if item else ()) if span.touches(offset)), Span(offset, offset))
    text, offset = chunk.slice(*own), offset - own.start
    span = next((span for span in location_spans(text, Span(0, len(text))) if span.touches(offset)), None)
    if span is None:
        return []
    places = [found for found in _PLACE.finditer(text, *span) if found.lastgroup]
    pointed = [found for found in places if found.start() <= offset <= found.end()]
    return list(dict.fromkeys(location for found in pointed or places for location in _named_by(chunk, found)))


def _named_by(chunk: Chunk, found: re.Match[str]) -> Iterator[FileLoc]:
    if found["file"]:
        yield FileLoc(unquoted(found["file"]) or "", int(found["line"]), int(found["column"] or 0))
        return
    chunk.read_all()  # a location's alias may be defined further down
    alias = chunk.source.alias_named(found["alias"])
    pending: list[object] = [alias and alias.value]
    seen = set()
    while pending:
        if (location := pending.pop()) in seen:
            continue
        seen.add(location)
        match location:
            case FileLoc():
                yield location
            case NameLoc():
                pending.append(location.child)
            case CallSiteLoc():
                pending += [location.caller, location.callee]
            case FusedLoc():
                pending += reversed(location.locations)
