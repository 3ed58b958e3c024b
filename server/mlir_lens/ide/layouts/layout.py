"""A linear layout."""

from dataclasses import dataclass, field

Index = tuple[int, ...]
Bases = tuple[Index, ...]


@dataclass(frozen=True)
class Layout:
    """Which element of a tensor is in each place. Each field but `shape` has an index for each bit of its number.

    Lane 5 has bits 0 and 2, so its first register holds the element at `lane[0]` xor `lane[2]`. A tensor in workgroup
    memory has `offset`, which counts elements, in place of `register`, `lane` and `warp`.
    """

    shape: Index
    register: Bases = ()
    lane: Bases = ()
    warp: Bases = ()
    block: Bases = ()
    offset: Bases | None = None
    element_bits: int | None = field(default=None, compare=False)
    """The width of an element in workgroup memory. With it, the drawings show banks."""
