"""Chips, as data."""

import re
from dataclasses import dataclass
from enum import StrEnum


class Vendor(StrEnum):
    NVIDIA = "NVIDIA"
    AMD = "AMD"


class UnknownChip(ValueError):
    """The message says what is wrong with the name or the features."""


class ImpossibleFeatures(UnknownChip):
    """The chip is known, and cannot have them."""


@dataclass(frozen=True)
class Chip:
    name: str
    """As it was written, with any modes: `gfx90a:xnack+`."""
    vendor: Vendor
    version: tuple[int, ...]
    """`(9, 0)` for sm_90; `(9, 4, 2)` for gfx942, and `(9, 0, 10)` for gfx90a."""
    subgroup_size: int
    features: tuple[str, ...] = ()
    """LLVM's, such as `+wavefrontsize64`, with those that the name's modes stand for."""

    @property
    def processor(self) -> str:
        return self.name.partition(":")[0]

    @property
    def permutes_within_halves(self) -> bool:
        """Whether `ds_bpermute` reaches only the 32 lanes of a lane's own half of the wave."""
        return self.vendor is Vendor.AMD and self.subgroup_size == 64 and (10,) <= self.version < (12,)


_AMD_ALIASES = {
    # A generic processor has what the oldest chip of its family has.
    **{"gfx9-generic": "gfx900", "gfx9-4-generic": "gfx940", "gfx10-1-generic": "gfx1010"},
    **{"gfx10-3-generic": "gfx1030", "gfx11-generic": "gfx1100", "gfx12-generic": "gfx1200"},
    **{"tahiti": "gfx600", "pitcairn": "gfx601", "verde": "gfx601", "hainan": "gfx602", "oland": "gfx602"},
    **{"kaveri": "gfx700", "hawaii": "gfx701", "kabini": "gfx703", "mullins": "gfx703", "bonaire": "gfx704"},
    **{"carrizo": "gfx801", "iceland": "gfx802", "tonga": "gfx802", "tongapro": "gfx805", "stoney": "gfx810"},
    **dict.fromkeys(("fiji", "polaris10", "polaris11"), "gfx803"),
}


def chip_named(name: str, features: str = "") -> Chip:
    """`features` are those of a target attribute, with commas between them."""
    listed = tuple(filter(None, features.split(",")))
    if found := re.fullmatch(r"sm_([0-9]{1,2})([0-9])[af]?", name):
        return Chip(name, Vendor.NVIDIA, (int(found[1]), int(found[2])), 32, listed)
    processor, *modes = name.split(":")
    found = re.fullmatch(r"gfx([0-9]{1,2})([0-9a-f])([0-9a-f])", _AMD_ALIASES.get(processor, processor))
    if not found or not all(re.fullmatch(r"\w[\w-]*[+-]", mode) for mode in modes):
        raise UnknownChip(f"'{name}' is not a chip; chips are named like sm_90 or gfx942")
    version = int(found[1]), int(found[2], 16), int(found[3], 16)
    listed += tuple(mode[-1] + mode[:-1] for mode in modes)
    return Chip(name, Vendor.AMD, version, _wave_size(processor, version, listed), listed)


def _wave_size(processor: str, version: tuple[int, ...], features: tuple[str, ...]) -> int:
    """LLVM goes by the last mention of a feature, and makes no code at all for a size that the chip lacks."""
    is_on = {feature[1:]: feature[0] == "+" for feature in features}
    possible = (64,) if version < (10,) else (32, 64) if version < (12, 5) else (32,)
    sizes = {size for size in (32, 64) if is_on.get(f"wavefrontsize{size}", possible == (size,))}
    if not sizes and len(possible) > 1:
        return possible[0]
    if len(sizes) != 1 or not sizes <= {*possible}:
        given = ",".join(feature for feature in features if "wavefrontsize" in feature)
        raise ImpossibleFeatures(
            f"{processor} runs waves of {' or of '.join(map(str, possible))} lanes, so not '{given}'"
        )
    return sizes.pop()


DEFAULT_CHIPS = {Vendor.NVIDIA: chip_named("sm_90"), Vendor.AMD: chip_named("gfx942")}
MOST_THREADS = 1024
"""In a block, on every chip."""
