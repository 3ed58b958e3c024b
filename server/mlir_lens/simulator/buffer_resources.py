"""AMD's buffer resources: a base address and a size, against which the hardware checks each offset.

A resource, or a fat pointer into one, is held as an address in a range where there are no allocations. Its high bits
give the resource's number, so pointer arithmetic needs no special case.
"""

from typing import NamedTuple

import numpy as np

from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.memory import split_addresses
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.values import Lanes, derived, padded

OFFSETS = 1 << 32
"""How many there are. They wrap around."""
_FIRST_ADDRESS, _NUMBER_SHIFT = 1 << 62, 40
_MOST_RESOURCES = 1 << 20
_WORD = 4


class Resource(NamedTuple):
    base: Lanes
    limit: Lanes
    """In bytes."""


class Reach(NamedTuple):
    """What becomes of each element of an access."""

    address: Lanes
    is_made: Array
    """A load of any other gives zero, and a store is dropped."""
    is_unsure: Array
    """Chips differ in whether it is made."""


def reach_of(resource: Resource, offsets: Lanes, size: int, shift: Lanes | None = None, *, is_run: bool) -> Reach:
    """Of elements of `size` bytes. With `is_run`, one instruction moves those of the last axis, and checks each word.

    Only some chips count the `shift` when they check.
    """
    rank = offsets.data.ndim
    base, limit = (padded(each.integers, rank) for each in resource)
    start = offsets.integers % OFFSETS
    moved = start + (padded(shift.integers, rank) if shift else 0)
    before = np.arange(start.shape[-1]) * size if is_run else np.zeros(1, np.int64)
    word = start - before % _WORD
    end = start - before + np.minimum(before - before % _WORD + max(size, _WORD), before[-1] + size)
    is_inside = (start >= before) & (end + moved - start <= limit)
    is_outside = (word % OFFSETS >= limit) & (start >= limit)
    sources = offsets, *resource, *([shift] if shift else [])
    address = derived((base + moved).view(np.uint64), *sources)
    is_undefined = derived(is_inside, *sources).causes != 0
    return Reach(address, is_inside | is_undefined, ~(is_inside | is_outside | is_undefined))


class BufferResources:
    """Those of a run, each once."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[int, ...], int] = {}
        self._fields: list[tuple[int, ...]] = []

    def _number(self, fields: tuple[int, ...]) -> int:
        if fields not in self._numbers:
            if len(self._fields) == _MOST_RESOURCES:
                raise Unsupported(f"a run makes at most {_MOST_RESOURCES:,} different buffer resources")
            self._numbers[fields] = len(self._fields)
            self._fields.append(fields)
        return self._numbers[fields]

    def pointer_to(self, resource: Resource) -> Lanes:
        rows = np.stack(np.broadcast_arrays(resource.base.integers, resource.limit.integers), axis=1)
        is_new = np.append(True, (rows[1:] != rows[:-1]).any(axis=1))
        numbers = np.array([self._number(tuple(row)) for row in rows[is_new].tolist()])[np.cumsum(is_new) - 1]
        return derived((_FIRST_ADDRESS + (numbers << _NUMBER_SHIFT)).view(np.uint64), *resource)

    def behind(self, pointer: Lanes) -> tuple[Resource, Array, Array]:
        """Each pointer's resource, its offset, and whether it leads into a resource at all."""
        starts, offsets = split_addresses(pointer.integers)
        numbers = starts - _FIRST_ADDRESS >> _NUMBER_SHIFT
        is_known = (numbers >= 0) & (numbers < len(self._fields))
        used, positions = np.unique(np.where(is_known, numbers, -1), return_inverse=True)
        rows = np.array([self._fields[at] if at >= 0 else (0, 0) for at in used.tolist()], np.int64).view(np.uint64)
        base, limit = (derived(column[positions].reshape(numbers.shape), pointer) for column in rows.T)
        return Resource(base, limit), offsets, is_known

    def followed(self, address: Lanes, size: int, mask: Array | None) -> Reach | None:
        """None where there is no fat pointer among the addresses. LLVM splits a masked access into its elements."""
        if not self._fields or address.integers.max(initial=0) < _FIRST_ADDRESS - OFFSETS:
            return None
        resource, offsets, is_fat = self.behind(address)
        if not is_fat.any():
            return None
        is_whole = mask is None or (len(mask) == 1 and bool(mask.all()))
        is_run = is_whole and offsets.ndim > 1 and bool((np.diff(offsets) == size).all())
        reach = reach_of(resource, derived(offsets.view(np.uint64), address), size, is_run=is_run)
        wanted = True if mask is None else mask
        real = derived(np.where(is_fat, reach.address.data, address.data), address)
        return Reach(real, (reach.is_made | ~is_fat) & wanted, reach.is_unsure & is_fat & wanted)
