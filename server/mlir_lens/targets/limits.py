"""How large a launch and its workgroup memory may be."""

from typing import NamedTuple

from mlir_lens.targets import MOST_THREADS, Chip, Vendor

FLAT_SIZES, MOST_FLAT_SIZE = "rocdl.flat_work_group_size", "rocdl.max_flat_work_group_size"
UNSTATED_AMD_BLOCK = 256
"""The most threads for which a `rocdl.kernel` that states no size is compiled."""
_KIB = 1024
_NVIDIA_STATIC_MEMORY = 48
_NVIDIA_MEMORY: dict[tuple[int, ...], int] = {
    (7, 0): 96,
    (7, 5): 64,
    (8, 0): 163,
    (8, 6): 99,
    (8, 7): 163,
    (8, 8): 99,
    (9, 0): 227,
    (12, 0): 99,
}
"""KiB for a block that opts in, from each version on."""
_AMD_MEMORY: dict[tuple[int, ...], int] = {(6,): 32, (7,): 64, (9, 5): 160, (10,): 64, (12, 5): 320}


class Limits(NamedTuple):
    block: tuple[int, int, int]
    grid: tuple[int, int, int]
    grid_threads: int | None
    """Along each axis, where the grid is measured in threads too."""
    static_memory: int
    """Bytes of workgroup memory whose size is fixed when the kernel is compiled."""
    memory: int
    """The same, together with what the launch adds."""
    cluster: int | None
    """Blocks in a cluster. None where the chip has no clusters."""


def _from_version_on(table: dict[tuple[int, ...], int], chip: Chip, before: int) -> int:
    return _KIB * next((size for version, size in reversed(table.items()) if version <= chip.version), before)


def limits_of(chip: Chip) -> Limits:
    if chip.vendor is Vendor.AMD:
        memory, most = _from_version_on(_AMD_MEMORY, chip, 32), 2**32 - 1
        cluster = 16 if chip.version >= (12, 5) else None
        return Limits((MOST_THREADS, MOST_THREADS, MOST_THREADS), (most, most, most), most, memory, memory, cluster)
    memory = _from_version_on(_NVIDIA_MEMORY, chip, _NVIDIA_STATIC_MEMORY)
    static = memory if chip.name.endswith("a") else _NVIDIA_STATIC_MEMORY * _KIB
    cluster = 16 if chip.version >= (9, 0) else None
    return Limits((MOST_THREADS, MOST_THREADS, 64), (2**31 - 1, 65_535, 65_535), None, static, memory, cluster)
