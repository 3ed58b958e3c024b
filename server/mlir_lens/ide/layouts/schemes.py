"""What the colours and labels of a drawing in text stand for: threads, or the banks of workgroup memory."""

from abc import ABC, abstractmethod

from mlir_lens.ide.layouts.describing import BANKS, element_bits, numbered
from mlir_lens.ide.layouts.layout import Layout
from mlir_lens.ide.layouts.owners import Owners, span
from mlir_lens.targets.banks import WORD_BYTES

SHADES = 4
_BANK_BITS = 8 * WORD_BYTES

Colour = tuple[int, int]
"""A hue, and one of its shades."""


class Scheme(ABC):
    """Each method takes the first place of an element."""

    def __init__(self, layout: Layout) -> None:
        self.owners = Owners(layout)
        self.fields = self.owners.fields

    @abstractmethod
    def box(self, place: int) -> int:
        """Neighbours in one box may share a cell."""

    @abstractmethod
    def pattern(self, place: int) -> int:
        """What of it a reader looks for. Where that repeats, the drawing may end."""

    @abstractmethod
    def colour(self, place: int) -> Colour: ...

    @abstractmethod
    def label(self, place: int, *, is_full: bool) -> dict[str, int]:
        """Its numbers, by what they count."""

    @abstractmethod
    def legend(self, hues: list[int]) -> list[tuple[str, Colour]]: ...

    @abstractmethod
    def repetition(self) -> str:
        """Says what is in the part that is left out."""

    def replication(self) -> str:
        copies = self.owners.copies
        fields = [field for field in reversed(self.fields.values()) if any(map(field.of, copies))]
        if not fields:
            return ""
        if any(sum(bool(field.of(copy)) for field in fields) > 1 for copy in copies):
            return "The first owner of each element is drawn."
        places = "; ".join(numbered(field.name, span(map(field.of, copies))) for field in fields)
        return f"The first owner of each element is drawn. The first element is in {places}."


class _ByThread(Scheme):
    def box(self, place: int) -> int:
        return place >> self.fields["lane"].shift

    def pattern(self, place: int) -> int:
        return self.box(place)

    def colour(self, place: int) -> Colour:
        lane = self.fields["lane"]
        return place >> lane.end, lane.of(place) * SHADES // lane.size

    def label(self, place: int, *, is_full: bool) -> dict[str, int]:
        names = [name for name in ("block", "warp") if self.fields[name].bases] + ["lane"] + ["register"] * is_full
        return {name: self.fields[name].of(place) for name in names}

    def legend(self, hues: list[int]) -> list[tuple[str, Colour]]:
        lane, warp, block = (self.fields[name] for name in ("lane", "warp", "block"))
        named = [block, warp] if block.bases else [warp]
        warps = [(" ".join(f"{each.name} {each.of(hue << lane.end)}" for each in named), (hue, 1)) for hue in hues]
        step = max(lane.size // SHADES, 1)
        firsts = range(0, lane.size, step)
        return warps + [(numbered("lane", range(at, at + step)), self.colour(at << lane.shift)) for at in firsts]

    def repetition(self) -> str:
        return "in further registers"


class _ByBank(Scheme):
    """Without the width of an element, the colours still show the order of the offsets."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._has_banks = element_bits(layout) is not None
        self._bits = element_bits(layout) or _BANK_BITS

    def _bank(self, place: int) -> int:
        return self.fields["offset"].of(place) * self._bits // _BANK_BITS % BANKS

    def box(self, place: int) -> int:
        return place // max(SHADES * _BANK_BITS // self._bits, 1) if self._has_banks else place

    def pattern(self, place: int) -> int:
        return self.fields["block"].of(place) * BANKS + self._bank(place) if self._has_banks else place

    def colour(self, place: int) -> Colour:
        return divmod(self._bank(place), SHADES)

    def label(self, place: int, *, is_full: bool) -> dict[str, int]:
        numbers = {name: field.of(place) for name, field in reversed(self.fields.items()) if field.bases}
        return {
            **numbers,
            "offset": numbers.get("offset", 0),
            **({"bank": self._bank(place)} if self._has_banks else {}),
        }

    def legend(self, hues: list[int]) -> list[tuple[str, Colour]]:
        named = hues if self._has_banks else []
        return [(numbered("bank", range(hue * SHADES, (hue + 1) * SHADES)), (hue, 0)) for hue in named]

    def repetition(self) -> str:
        return "in the same banks at higher offsets"


def scheme_for(layout: Layout) -> Scheme:
    return _ByThread(layout) if layout.offset is None else _ByBank(layout)
