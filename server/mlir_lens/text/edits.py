"""Spans of text and replacements for them. Offsets count code points."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int

    def touches(self, offset: int) -> bool:
        return self.start <= offset <= self.end

    def shifted(self, distance: int) -> "Span":
        return Span(self.start + distance, self.end + distance)


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    def shifted(self, distance: int) -> "Edit":
        return Edit(self.start + distance, self.end + distance, self.text)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that do not overlap. Insertions at one place keep their order."""
    pieces = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.start < done:
            raise ValueError("edits overlap")
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*pieces, text[done:]])


def common_prefix_length(left: str, right: str) -> int:
    low, high = 0, min(len(left), len(right))
    while low < high:  # bisecting keeps the comparisons in C
        middle = (low + high + 1) // 2
        if left[low:middle] == right[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low


def difference(old: str, new: str) -> Edit:
    """The smallest single edit that turns `old` into `new`."""
    head = common_prefix_length(old, new)
    tail = common_prefix_length(old[head:][::-1], new[head:][::-1])
    return Edit(head, len(old) - tail, new[head : len(new) - tail])


def line_edits(old: str, new: str) -> list[Edit]:
    """Edits that turn `old` into `new`, and leave the lines that they share alone."""
    from difflib import SequenceMatcher  # start-up time counts

    before, after = (re.findall(r"[^\n]*\n|[^\n]+", text) if old != new else [] for text in (old, new))
    starts = list(accumulate(map(len, before), initial=0))
    return [
        difference("".join(before[low:high]), "".join(after[first:last])).shifted(starts[low])
        for change, low, high, first, last in SequenceMatcher(None, before, after).get_opcodes()
        if change != "equal"
    ]
