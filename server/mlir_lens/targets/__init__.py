"""Chips, as data."""

import re
from dataclasses import dataclass
from enum import StrEnum


class Vendor(StrEnum):
    NVIDIA = "NVIDIA"
    AMD = "AMD"


class UnknownChip(ValueError):
    """The message says how chips are named."""


@dataclass(frozen=True)
class Chip:
    name: str
    vendor: Vendor
    version: tuple[int, ...]
    """`(9, 0)` for sm_90; `(9, 4, 2)` for gfx942, and `(9, 0, 10)` for gfx90a."""
    subgroup_size: int


def chip_named(name: str) -> Chip:
    if found := re.fullmatch(r"sm_([0-9]{1,2})([0-9])[af]?", name):
        return Chip(name, Vendor.NVIDIA, (int(found[1]), int(found[2])), 32)
    if found := re.fullmatch(r"gfx([0-9]{1,2})([0-9a-f])([0-9a-f])(?::[\w:+-]*)?", name):
        version = int(found[1]), int(found[2], 16), int(found[3], 16)
        return Chip(name, Vendor.AMD, version, 32 if version[0] >= 10 else 64)
    raise UnknownChip(f"'{name}' is not a chip; chips are named like sm_90 or gfx942")


DEFAULT_CHIPS = {Vendor.NVIDIA: chip_named("sm_90"), Vendor.AMD: chip_named("gfx942")}
MOST_THREADS = 1024
"""In a block, on every chip."""
