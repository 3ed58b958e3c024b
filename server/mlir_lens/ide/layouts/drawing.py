"""A layout as text, or the two of a conversion."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from mlir_lens.ide.layouts.describing import Shown, movement, summary, why_not_drawn
from mlir_lens.ide.layouts.grids import Grid, Paint, coloured
from mlir_lens.ide.layouts.layout import Layout
from mlir_lens.text.terminals import harmless, without_any_colours

DEFAULT_WIDTH = 120
_GAP = " " * 4
_NARROWEST_SIDE = 36
_NAME_WIDTH = len("register  ")

_Paragraphs = list[list[str]]


def _width_of(text: str) -> int:
    return len(without_any_colours(text))


def _flowed(pieces: Iterable[str], width: int) -> Iterator[str]:
    """As many on each line as fit."""
    line = ""
    for piece in pieces:
        if line and _width_of(f"{line} {piece}") > width:
            yield line
            line = ""
        line = f"{line} {piece}" if line else piece
    yield from [line] * bool(line)


def _bases(layout: Layout, width: int) -> Iterator[str]:
    for name in ("register", "lane", "warp", "block") if layout.offset is None else ("offset", "block"):
        lines = list(_flowed((str(list(basis)) for basis in getattr(layout, name)), width - _NAME_WIDTH))
        for title, line in zip_longest([name], lines or ["none"], fillvalue=""):
            yield f"{title:{_NAME_WIDTH}}{line}"


def _title(role: str, shown: Shown, width: int) -> list[str]:
    return textwrap.wrap(role + harmless(shown.type), width, break_long_words=False, break_on_hyphens=False)


def _paragraphs(role: str, shown: Shown, grid: Grid | None, width: int, paint: Paint | None) -> _Paragraphs:
    title, bases = _title(role, shown, width), list(_bases(shown.layout, width))
    if grid is None:
        return [title, bases, textwrap.wrap(f"There is no grid: {why_not_drawn(shown.layout)}.", width)]
    legend = _flowed((paint(f" {name} ", colour) for name, colour in grid.legend()), width) if paint else ()
    notes = [*textwrap.wrap(grid.notes(), width, break_on_hyphens=False), *legend]
    return [title + textwrap.wrap(summary(shown.layout), width), bases, list(grid.lines(width, paint)), notes]


def _side_by_side(pair: Sequence[Shown], width: int, paint: Paint | None, *, is_full: bool) -> _Paragraphs | None:
    """None if they do not fit."""
    left, right = (Grid(each.layout, is_full=is_full) for each in pair)
    left.align_with(right)
    right.align_with(left)
    needs = [max(_NARROWEST_SIDE, *map(len, grid.lines(None, None))) for grid in (left, right)]
    if (spare := width - len(_GAP) - sum(needs)) < 0:
        return None
    room = needs[0] + spare // 2
    sides = (
        _paragraphs("From ", pair[0], left, room, paint),
        _paragraphs("To ", pair[1], right, width - len(_GAP) - room, paint),
    )
    return [
        [
            f"{first}{' ' * (room - _width_of(first))}{_GAP}{second}".rstrip()
            for first, second in zip_longest(*both, fillvalue="")
        ]
        for both in zip(*sides, strict=True)
    ]


def drawing(
    shown: Sequence[Shown],
    width: int = DEFAULT_WIDTH,
    *,
    has_colour: bool = False,
    is_full: bool = False,
    cost: str | None = None,
) -> str:
    """Of one layout, or of two with the same shape. Its only control characters are those of its colours."""
    paint = coloured if has_colour else None
    grids = [None if why_not_drawn(each.layout) else Grid(each.layout, is_full=is_full) for each in shown]
    is_conversion = len(shown) == 2 and all(grids)
    paragraphs = _side_by_side(shown, width, paint, is_full=is_full) if is_conversion else None
    if paragraphs is None:
        sides = zip(["From ", "To "] if len(shown) == 2 else [""], shown, grids, strict=True)
        paragraphs = [lines for role, each, grid in sides for lines in _paragraphs(role, each, grid, width, paint)]
    if is_conversion:
        paragraphs.append(textwrap.wrap(harmless(cost or movement(shown[0].layout, shown[1].layout)), width))
    return "\n\n".join(map("\n".join, paragraphs))
