"""Offsets, sizes and strides, and the rank reduction that slices allow."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens.dialects.dialect import Faults, plain
from mlir_lens.ir import DYNAMIC, Operation


class Slice(NamedTuple):
    """`DYNAMIC` stands for each entry that is an operand."""

    offsets: Sequence[int]
    sizes: Sequence[int]
    strides: Sequence[int]


def slice_of(op: Operation) -> Slice:
    return Slice(op.integers("static_offsets"), op.integers("static_sizes"), op.integers("static_strides"))


def dropped_dimensions(full: Sequence[int], reduced: Sequence[int]) -> list[int] | None:
    """The dimensions of size 1 that `reduced` leaves out, as late as may be. None where it differs otherwise."""
    dropped: list[int] = []
    for at, size in enumerate(full):
        kept = at - len(dropped)
        if kept >= len(reduced) or reduced[kept] != size:
            if size != 1:
                return None
            dropped.append(at)
    return dropped if len(full) - len(dropped) == len(reduced) else None


def list_faults(op: Operation, rank: int, offset_count: int | None = None) -> Faults:
    """The rules of OffsetSizeAndStrideOpInterface. There is an offset a dimension, unless `offset_count` is given."""
    offsets, sizes, strides = lists = slice_of(op)
    lengths = (rank if offset_count is None else offset_count, rank, rank)

    def unequal(first: str, second: str, counts: str) -> str:
        reason = "so the rank of the result type is well-formed."
        return f"expected mixed {first} rank to match mixed {second} rank ({counts}) {reason}"

    if len(offsets) != len(sizes) and not len(offsets) == lengths[0] == 1:
        yield plain(unequal("offsets", "sizes", f"{len(offsets)} vs {len(sizes)}"))
    if len(sizes) != len(strides):
        yield plain(unequal("sizes", "strides", f"{len(sizes)} vs {len(strides)}"))
    for name, entries, length in zip(("offset", "size", "stride"), lists, lengths, strict=True):
        if len(entries) != length:
            yield plain(f"expected {length} {name} values, got {len(entries)}")
        if entries.count(DYNAMIC) != len(op.operand_group(f"{name}s")):
            yield plain(f"expected {entries.count(DYNAMIC)} dynamic {name} values")
    for name, entries in (("offsets", offsets), ("sizes", sizes)):
        for entry in entries:
            if DYNAMIC < entry < 0:
                yield plain(f"expected {name} to be non-negative, but got {entry}")


def bounds_faults(op: Operation, shape: Sequence[int]) -> Faults:
    if op.kind.release <= 20:
        return
    for at, (bound, offset, size, stride) in enumerate(zip(shape, *slice_of(op), strict=True)):
        if DYNAMIC in (bound, offset):
            continue
        if offset >= bound:
            yield plain(f"offset {at} is out-of-bounds: {offset} >= {bound}")
        if DYNAMIC not in (size, stride) and (last := offset + (size - 1) * stride) >= bound:
            yield plain(f"slice along dimension {at} runs out-of-bounds: {last} >= {bound}")
