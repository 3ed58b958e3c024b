"""The cost of one run of an access by one subgroup."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.targets import Chip
from mlir_lens.targets.banks import SECTOR_BYTES, WORD_BYTES, access_widths, alignment_of, service_of


class Piece(NamedTuple):
    """Adjacent bytes that each lane accesses."""

    width: int
    offsets: tuple[int | None, ...]
    """By lane, in bytes from the start of the buffer. None for a lane that does not take part."""

    def moved(self, distance: int) -> "Piece":
        return Piece(self.width, tuple(None if each is None else each + distance for each in self.offsets))


class Conflict(NamedTuple):
    ways: int
    """The most words that the lanes which are served together want from one bank."""
    piece: Piece
    """The instruction in which they do."""
    lanes: tuple[int, ...]
    banks: int

    @property
    def badness(self) -> tuple[int, ...]:
        return (self.ways,)


class Traffic(NamedTuple):
    sectors: int
    ideal_sectors: int
    piece: Piece
    """The first."""

    @property
    def badness(self) -> tuple[int, ...]:
        return self.sectors, -self.ideal_sectors


Cost = Conflict | Traffic


def instructions(piece: Piece, chip: Chip) -> Iterator[Piece]:
    """Each is as wide as the chip and the alignment of all its addresses allow."""
    low_bits, done = reduce(or_, filter(None, piece.offsets), 0), 0
    while done < piece.width:
        fitting = (each for each in access_widths(chip) if each <= piece.width - done)
        width = next(each for each in fitting if (low_bits | done) % alignment_of(each) == 0)
        yield Piece(width, piece.moved(done).offsets if done else piece.offsets)
        done += width


def _units(offset: int, width: int, unit: int) -> range:
    return range(offset // unit, (offset + width - 1) // unit + 1)


def words_at(offset: int, width: int) -> range:
    return _units(offset, width, WORD_BYTES)


def _conflicts(piece: Piece, chip: Chip, *, writes: bool) -> Iterator[Conflict]:
    banks, phases = service_of(chip, piece.width, writes=writes)
    for lanes in phases:
        offsets = (piece.offsets[lane] for lane in lanes if lane < len(piece.offsets))
        if words := {word for each in offsets if each is not None for word in words_at(each, piece.width)}:
            yield Conflict(max(Counter(word % banks for word in words).values()), piece, lanes, banks)


def _traffic(pieces: Sequence[Piece]) -> Traffic:
    runs = sorted({(each, width) for width, offsets in pieces for each in offsets if each is not None})
    size, end = 0, runs[0][0]
    for start, width in runs:
        size += max(start + width - max(start, end), 0)
        end = max(start + width, end)
    sectors = {sector for run in runs for sector in _units(*run, SECTOR_BYTES)}
    return Traffic(len(sectors), -(-size // SECTOR_BYTES), pieces[0])


def cost_of(pieces: Sequence[Piece], space: MemorySpace, chip: Chip, *, writes: bool) -> Cost:
    """Some lane must take part in each piece."""
    if space is not MemorySpace.WORKGROUP:
        return _traffic(pieces)
    issued = (each for piece in pieces for each in instructions(piece, chip))
    return max((found for each in issued for found in _conflicts(each, chip, writes=writes)), key=lambda it: it.ways)


def worse(one: Cost | None, other: Cost) -> Cost:
    """Of two that are as bad, the first."""
    return other if one is None or other.badness > one.badness else one
