"""Cuts a long run of sibling ops into pieces at regex speed, so that each can be read when there is time.

The cuts go by indentation, and may be wrong. That costs only time: reading a piece runs on until it meets a
true boundary.
"""

import re
from collections.abc import Iterator

_INDENT = re.compile(r"\n([ \t]*+)\Z")


def piece_ends(text: str, lead: int, start: int, limit: int, size: int) -> Iterator[int]:
    """For the siblings from `start` on, whose blank text begins at `lead`. No piece ends after `limit`."""
    if (indent := _INDENT.search(text, lead, start)) is None:
        return
    # The end of an op's last line, where the next line starts an op at the same depth.
    next_op = re.compile(
        rf'\n[^\n/]*[^\s/](?P<gap>[ \t]*+(?://.*+)?)\r?\n(?:[ \t]*+(?://.*+)?\r?\n)*+{indent[1]}[%"#!A-Za-z]'
    )
    leaving = re.compile(rf"\n[ \t]{{0,{len(indent[1]) - 1}}}+[^\s/]").search(text, start, limit) if indent[1] else None
    limit = leaving.start() if leaving else limit
    while found := next_op.search(text, start + size, limit):
        end = found.start("gap")
        if text.count("{", start, end) != text.count("}", start, end):
            return
        yield end
        start = end
