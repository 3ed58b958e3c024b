"""The grid of a layout, as lines for a terminal."""

from collections.abc import Callable, Iterator
from itertools import product
from math import prod

from mlir_lens.ide.layouts.layout import Index, Layout
from mlir_lens.ide.layouts.owners import bits_for
from mlir_lens.ide.layouts.schemes import Colour, scheme_for

_MOST_CELLS = 2_048
_MOST_CELLS_IN_FULL = 65_536
_MOST_IN_LEGEND = 32
_BACKGROUNDS = (
    (195, 153, 111, 75),
    (223, 216, 215, 208),
    (194, 157, 114, 71),
    (225, 218, 212, 205),
    (230, 229, 227, 184),
    (189, 183, 141, 135),
    (159, 122, 80, 37),
    (224, 217, 210, 203),
)
"""Of xterm's 256 colours, which no theme changes. All are light, and the text on them is black."""

Paint = Callable[[str, Colour], str]


def coloured(text: str, colour: Colour) -> str:
    hue, shade = colour
    return f"\x1b[38;5;16;48;5;{_BACKGROUNDS[hue % len(_BACKGROUNDS)][shade]}m{text}\x1b[0m"


def _spelled(shape: list[int]) -> str:
    return "x".join(map(str, shape))


class Grid:
    """Unless it `is_full`, a cell stands for a box of elements, and a pattern that repeats is drawn once."""

    def __init__(self, layout: Layout, *, is_full: bool) -> None:
        self._scheme, self._is_full = scheme_for(layout), is_full
        self._rank = len(layout.shape)
        self.shape = list(layout.shape) or [1]
        self.box = [1] * len(self.shape)
        self.tile = list(self.shape)
        for axis, size in enumerate(() if is_full else layout.shape):
            places = [self._place_on(axis, 1 << bit) for bit in range(bits_for(size))]
            leaves_box = [bit for bit, each in enumerate(places) if each is None or self._scheme.box(each)]
            varies = [bit for bit, each in enumerate(places) if each is None or self._scheme.pattern(each)]
            self.box[axis] = min(1 << min(leaves_box, default=len(places)), size)
            self.tile[axis] = min(max(2 << max(varies) if varies else 1, self.box[axis]), size)

    def _place_on(self, axis: int, position: int) -> int | None:
        return self._scheme.owners.first(tuple(position * (each == axis) for each in range(self._rank)))

    def align_with(self, other: "Grid") -> None:
        """Gives it the rows and slices that both need."""
        self.box[:-1] = map(min, self.box[:-1], other.box[:-1])
        self.tile[:-1] = map(max, self.tile[:-1], other.tile[:-1])

    def _drawn(self) -> list[range]:
        """The positions on each axis."""
        axes = [range(0, end, step) for end, step in zip(self.tile, self.box, strict=True)]
        while prod(map(len, axes)) > (_MOST_CELLS_IN_FULL if self._is_full else _MOST_CELLS):
            axis = max(range(len(axes)), key=lambda each: len(axes[each]))
            axes[axis] = axes[axis][: len(axes[axis]) // 2]
        return axes

    def _places(self) -> dict[Index, int | None]:
        return {index: self._scheme.owners.first(index[: self._rank]) for index in product(*self._drawn())}

    def _label(self, place: int | None) -> str:
        return "." if place is None else ":".join(map(str, self._scheme.label(place, is_full=self._is_full).values()))

    def lines(self, width: int | None, paint: Paint | None) -> Iterator[str]:
        """Columns that do not fit follow below. Without a `width` all fit."""
        places, (*outer, columns) = self._places(), self._drawn()
        room = max(len(str(columns[-1])) + (not outer), *(len(self._label(each)) for each in places.values())) + 1
        margin = len(str((outer[-1] if outer else columns)[-1]))
        fitting = max((width - margin - 1) // room, 1) if width else len(columns)
        step = len(columns) if fitting >= len(columns) else 1 << fitting.bit_length() - 1
        bands = [columns[start : start + step] for start in range(0, len(columns), step)]

        def heading(names: Iterator[str]) -> str:
            return " " * (margin + 1) + "".join(name.rjust(room) for name in names)

        def row(name: int, indices: Iterator[Index]) -> str:
            cells = ((self._label(place).rjust(room), place) for place in map(places.__getitem__, indices))
            painted = (paint(text, self._scheme.colour(at)) if paint and at is not None else text for text, at in cells)
            return f"{name:{margin}} {''.join(painted)}"

        if not outer:
            yield heading(f"{'+' * (len(bands) > 1)}{column}" for column in bands[0])
            yield from (row(band[0], ((column,) for column in band)) for band in bands)
            return
        *leading, rows = outer
        for number, (start, band) in enumerate(product(product(*leading), bands)):
            yield from [""] * bool(number)
            yield from [self._slice_name(start)] * bool(start)
            yield heading(map(str, band))
            yield from (row(each, ((*start, each, column) for column in band)) for each in rows)

    def _slice_name(self, start: Index) -> str:
        names = (f"{first}-{first + size - 1}" if size > 1 else str(first) for first, size in zip(start, self.box))  # noqa: B905
        return f"[{', '.join(names)}, :, :]"

    def notes(self) -> str:
        names = ":".join(self._scheme.label(0, is_full=self._is_full))
        whose = "of the first of" if "offset" in names else "for"
        box = f", {whose} {_spelled(self.box)} elements" * (prod(self.box) > 1)
        drawn = [min(each.stop, size) for each, size in zip(self._drawn(), self.shape, strict=True)]
        sentences = [f"A cell is {names}{box}."]
        if drawn != self.tile:
            sentences.append(f"Only the first {_spelled(drawn)} elements are drawn.")
        elif self.tile != self.shape:
            sentences.append(
                f"The pattern of these {_spelled(self.tile)} elements repeats, {self._scheme.repetition()}."
            )
        if None in self._places().values():
            sentences.append("An element with a dot is held nowhere.")
        return " ".join(filter(None, [*sentences, self._scheme.replication()]))

    def legend(self) -> list[tuple[str, Colour]]:
        hues = {self._scheme.colour(place)[0] for place in self._places().values() if place is not None}
        return self._scheme.legend(sorted(hues)[:_MOST_IN_LEGEND])
