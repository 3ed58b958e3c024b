"""Layouts and their conversions, in words and as data."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from mlir_lens.ide.layouts.layout import Layout
from mlir_lens.ide.layouts.owners import Owners, bits_for
from mlir_lens.ide.markdown import counted
from mlir_lens.targets.banks import WORD_BYTES

BANKS = 32
_MOST_ELEMENT_BITS = 20
_MOST_PLACE_BITS = 30
"""JavaScript has no xor of wider numbers."""
_MOST_THREAD_BITS = 16


class Shown(NamedTuple):
    type: str
    """As the user would write it."""
    layout: Layout


def numbered(noun: str, numbers: Iterable[int]) -> str:
    """As in `lanes 0-3, 8`."""
    ordered = sorted(set(numbers))
    runs = ([each for _, each in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]))
    parts = (f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
    return f"{noun}{'s' * (len(ordered) > 1)} {', '.join(parts)}"


def why_not_drawn(layout: Layout) -> str | None:
    """A plug-in may give any numbers, so this is asked before the functions that invert a layout."""
    bases = (*(layout.offset or ()), *layout.register, *layout.lane, *layout.warp, *layout.block)
    if any(size < 1 for size in layout.shape):
        return "the tensor has no elements"
    if sum(map(bits_for, layout.shape)) > _MOST_ELEMENT_BITS:
        return f"a drawing has at most {1 << _MOST_ELEMENT_BITS:,} elements"
    if len(bases) > _MOST_PLACE_BITS:
        return f"a drawing has at most {_MOST_PLACE_BITS} bases"
    if len(layout.lane + layout.warp + layout.block) > _MOST_THREAD_BITS:
        return f"a drawing has at most {1 << _MOST_THREAD_BITS:,} threads"
    limits = [1 << bits_for(size) for size in layout.shape]
    for basis in bases:
        if len(basis) != len(limits) or not all(0 <= each < limit for each, limit in zip(basis, limits, strict=True)):
            return f"the basis {list(basis)} is no index of the tensor"
    return None


def element_bits(layout: Layout) -> int | None:
    """Only where elements do not straddle banks."""
    bits = layout.element_bits
    return bits if layout.offset is not None and bits and bits == 1 << bits_for(bits) else None


def summary(layout: Layout) -> str:
    owners = Owners(layout)
    counts = {name: counted(field.size, name) for name, field in owners.fields.items()}
    blocks = f"{counts['block']} of " * bool(layout.block)
    if layout.offset is not None:
        banks = f", taken as {BANKS} banks of {WORD_BYTES} bytes" * bool(element_bits(layout))
        return f"{blocks}{counts['offset']} in workgroup memory{banks}."
    repeats = len(owners.copies_within(owners.fields["register"]))
    threads = 1 << (len(owners.copies) - repeats)
    copies = [f"{threads:,} threads"] * (threads > 1) + [f"{1 << repeats:,} registers of a thread"] * bool(repeats)
    replication = f" Each element is in {', and in '.join(copies)}." * bool(copies)
    held = counted(owners.fields["register"].size >> repeats, "element")
    return f"{blocks}{counts['warp']} of {counts['lane']}, with {held} a thread.{replication}"


def _stays_within(source: Owners, result: Owners, level: str) -> bool:
    """Whether each place of the result finds its element in a place of the source that differs in no higher field."""
    reach = source.fields[level].end
    outer_copies = [copy >> reach for copy in source.copies]
    for name, field in result.fields.items():
        for bit, basis in enumerate(field.bases):
            if (place := source.first(basis)) is None:
                return False
            is_outer = list(source.fields).index(name) > list(source.fields).index(level)
            distance = (place ^ (is_outer << source.fields[name].shift + bit)) >> reach
            for copy in reversed(outer_copies):  # each has a highest bit of its own, and they ascend
                distance = min(distance, distance ^ copy)
            if distance:
                return False
    return True


def movement(source: Layout, result: Layout) -> str:
    """How far the elements have to go. A compiler may take them further, so it is worded as the least."""
    if source == result:
        return "The two layouts are the same."
    if source.offset is not None or result.offset is not None:
        direction = "into" if source.offset is None else "out of" if result.offset is None else "within"
        return f"Elements move {direction} workgroup memory."
    if any(len(getattr(source, name)) != len(getattr(result, name)) for name in ("lane", "warp", "block")):
        return "The two layouts are for different numbers of threads."
    levels = {
        "register": "No element has to leave its thread.",
        "lane": "No element has to leave its warp.",
        "warp": "Elements move between warps.",
    }
    kept = (words for level, words in levels.items() if _stays_within(Owners(source), Owners(result), level))
    return next(kept, "Elements move between blocks.")


def as_json(shown: Shown) -> dict[str, object]:
    layout = shown.layout
    names = ("register", "lane", "warp", "block", *["offset"] * (layout.offset is not None))
    bases = {name: [list(basis) for basis in getattr(layout, name)] for name in names}
    width = {"elementBits": bits} if (bits := element_bits(layout)) else {}
    return {"type": shown.type, "shape": list(layout.shape), **bases, **width}
