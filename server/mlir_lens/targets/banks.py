"""How workgroup memory serves a subgroup: which lanes at a time, and from how many banks."""

from functools import cache
from typing import NamedTuple

from mlir_lens.targets import Chip, Vendor

WORD_BYTES = 4
"""The width of a bank."""
SECTOR_BYTES = 32
"""The smallest piece in which global memory is moved."""


class Service(NamedTuple):
    banks: int
    phases: tuple[tuple[int, ...], ...]
    """Only lanes of one phase can conflict."""


def _lanes(*firsts: int) -> tuple[int, ...]:
    return tuple(first + lane for first in firsts for lane in range(4))


_PAIRED = (_lanes(0, 20), _lanes(4, 16), _lanes(8, 28), _lanes(12, 24))
_PAIRED_FOR_64_BANKS = (_lanes(0, 12, 20, 24), _lanes(4, 8, 16, 28))
"""The phases of AMD's widest reads, within each 32 lanes."""


def access_widths(chip: Chip) -> tuple[int, ...]:
    """The bytes that one instruction may move for a lane, widest first."""
    return (16, 12, 8, 4, 2, 1) if chip.vendor is Vendor.AMD else (16, 8, 4, 2, 1)


def alignment_of(width: int) -> int:
    return 1 << (width - 1).bit_length()


@cache
def service_of(chip: Chip, width: int, *, writes: bool) -> Service:
    is_amd = chip.vendor is Vendor.AMD
    banks = 64 if is_amd and ((9, 5) <= chip.version < (10,) or chip.version >= (12, 5)) else 32
    if is_amd and chip.version < (12,) and width > 8 and not writes:
        pattern = _PAIRED_FOR_64_BANKS if banks == 64 else _PAIRED
        halves = range(0, chip.subgroup_size, 32)
        return Service(banks, tuple(tuple(half + lane for lane in phase) for half in halves for phase in pattern))
    at_once = min(banks * WORD_BYTES // max(alignment_of(width), WORD_BYTES), chip.subgroup_size)
    return Service(
        banks, tuple(tuple(range(first, first + at_once)) for first in range(0, chip.subgroup_size, at_once))
    )
