"""How many blocks of a kernel fit at once on one unit of a chip: NVIDIA's SM, or AMD's CU or WGP."""

from bisect import bisect_left
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from mlir_lens.targets import MOST_THREADS, Chip, Vendor
from mlir_lens.targets.limits import limits_of
from mlir_lens.targets.processors import is_known_to_llvm

_KIB = 1024


class Resource(StrEnum):
    MEMORY = "workgroup memory"
    REGISTERS = "registers"
    SCALAR_REGISTERS = "scalar registers"
    THREADS = "threads"
    BLOCKS = "blocks"
    BARRIERS = "barriers"


class Usage(NamedTuple):
    """Of one block. What is not known is 0, and limits nothing."""

    threads: int
    memory: int = 0
    registers: int = 0
    """For each thread."""
    scalar_registers: int = 0
    barriers: int = 0


class Occupancy(NamedTuple):
    unit: str
    blocks: int
    limited_by: tuple[Resource, ...]
    subgroups: int
    most_subgroups: int
    savings: dict[Resource, int]
    """How much less of each, together, would make room for one more block. Empty where no saving would."""


_SAVED = {Resource.MEMORY: "memory", Resource.REGISTERS: "registers", Resource.SCALAR_REGISTERS: "scalar_registers"}
"""With the field of `Usage` for each."""


def _ceiling(amount: int, divisor: int) -> int:
    return -(-amount // divisor)


def _fitting(total: int, amount: int, granule: int) -> int:
    """How often the amount fits, if it is handed out in whole granules."""
    return total // (_ceiling(amount, granule) * granule)


class _Multiprocessor(NamedTuple):
    subgroups: int
    blocks: int
    memory_kib: int
    barriers: int = 0
    """0 where they never run out first."""
    registers: int = 64 * _KIB
    block_registers: int = 64 * _KIB


_MULTIPROCESSORS: dict[tuple[int, ...], _Multiprocessor] = {
    **dict.fromkeys([(3, 0), (3, 5)], _Multiprocessor(64, 16, 48)),
    (3, 2): _Multiprocessor(64, 16, 48, block_registers=32 * _KIB),
    (3, 7): _Multiprocessor(64, 16, 112, registers=128 * _KIB),
    **dict.fromkeys([(5, 0), (6, 0)], _Multiprocessor(64, 32, 64)),
    **dict.fromkeys([(5, 2), (6, 1), (7, 0), (7, 2)], _Multiprocessor(64, 32, 96)),
    **dict.fromkeys([(5, 3), (6, 2)], _Multiprocessor(64, 32, 64, block_registers=32 * _KIB)),
    (7, 5): _Multiprocessor(32, 16, 64),
    (8, 0): _Multiprocessor(64, 32, 164),
    **dict.fromkeys([(8, 6), (8, 8)], _Multiprocessor(48, 16, 100)),
    (8, 7): _Multiprocessor(48, 16, 164),
    (8, 9): _Multiprocessor(48, 24, 100),
    **dict.fromkeys([(9, 0), (10, 0)], _Multiprocessor(64, 32, 228, barriers=64)),
    (10, 3): _Multiprocessor(64, 32, 228, barriers=32),
    **dict.fromkeys([(10, 1), (11, 0)], _Multiprocessor(48, 24, 228, barriers=24)),
    **dict.fromkeys([(12, 0), (12, 1)], _Multiprocessor(48, 24, 100, barriers=24)),
}
_WARP_REGISTER_GRANULE = 256
_QUARTERS = 4
"""An SM's registers are split among its schedulers, and a warp takes all its own from one."""


def _nvidia_limits(chip: Chip, usage: Usage) -> dict[Resource, int]:
    unit, warps = _MULTIPROCESSORS[chip.version], _ceiling(usage.threads, chip.subgroup_size)
    limits = {Resource.THREADS: unit.subgroups // warps, Resource.BLOCKS: unit.blocks}
    reserved, granule = (_KIB, 128) if chip.version >= (8, 0) else (0, 256)
    if usage.memory + reserved:
        limits[Resource.MEMORY] = _fitting(unit.memory_kib * _KIB, usage.memory + reserved, granule)
    if of_a_warp := usage.registers * chip.subgroup_size:
        parts = 2 if chip.version == (6, 0) else _QUARTERS
        resident = _fitting(unit.registers // parts, of_a_warp, _WARP_REGISTER_GRANULE) * parts
        can_launch = _fitting(unit.block_registers // _QUARTERS, of_a_warp, _WARP_REGISTER_GRANULE) * _QUARTERS >= warps
        limits[Resource.REGISTERS] = resident // warps if can_launch else 0
    if usage.barriers and unit.barriers:
        limits[Resource.BARRIERS] = unit.barriers // usage.barriers
    return limits


class _ComputeUnit(NamedTuple):
    name: str
    simds: int
    waves: int
    """On each SIMD, as the registers are."""
    registers: int
    register_granule: int
    memory: int
    memory_granule: int
    barriers: int


_WITH_MORE_REGISTERS = {(11, 0, 0), (11, 0, 1), (11, 5, 1), (12, 0, 0), (12, 0, 1)}
_SCALAR_STEPS = {(6,): (48, 56, 64, 72, 80), (8,): (80, 88, 100)}
"""From that version until gfx10: above each of these counts, a SIMD holds one wave fewer than 10."""


def _compute_unit(chip: Chip) -> _ComputeUnit:
    version, memory = chip.version, limits_of(chip).memory
    if version < (10,):
        has_one_file = version == (9, 0, 10) or version >= (9, 4)
        waves, registers, granule = (8, 512, 8) if has_one_file else (10, 256, 4)
        memory_granule = 256 if version < (7,) else 1280 if version >= (9, 5) else 512
        return _ComputeUnit("CU", 4, waves, registers, granule, memory, memory_granule, 16)
    has_more = version in _WITH_MORE_REGISTERS and "generic" not in chip.name
    registers, granule = (1536, 24) if has_more else (1024, 16 if version >= (10, 3) else 8)
    halves = chip.subgroup_size // 32
    of_a_simd = 16 if version >= (10, 3) else 20, registers // halves, granule // halves
    if version >= (12, 5):
        return _ComputeUnit("WGP", 4, *of_a_simd, memory, 2048, 16)
    if "+cumode" in chip.features:
        return _ComputeUnit("CU", 2, *of_a_simd, memory, 512, 16)
    return _ComputeUnit("WGP", 4, *of_a_simd, 2 * memory, 512, 32)


def _amd_limits(chip: Chip, usage: Usage) -> dict[Resource, int]:
    unit, waves = _compute_unit(chip), _ceiling(usage.threads, chip.subgroup_size)
    limits = {Resource.THREADS: unit.simds * unit.waves // waves}
    if waves > 1:  # a block of one wave needs no barrier
        limits[Resource.BARRIERS] = unit.barriers
    if usage.memory:
        limits[Resource.MEMORY] = _fitting(unit.memory, usage.memory, unit.memory_granule)
    if usage.registers:
        on_a_simd = _fitting(unit.registers, usage.registers, unit.register_granule)
        limits[Resource.REGISTERS] = unit.simds * on_a_simd // waves
    steps = _SCALAR_STEPS[(8,) if chip.version >= (8,) else (6,)] if chip.version < (10,) else ()
    if lost := bisect_left(steps, usage.scalar_registers):
        limits[Resource.SCALAR_REGISTERS] = unit.simds * (10 - lost) // waves
    return limits


def limits_on_blocks(chip: Chip, usage: Usage) -> dict[Resource, int]:
    """How many blocks each resource alone has room for."""
    limits = (_amd_limits if chip.vendor is Vendor.AMD else _nvidia_limits)(chip, usage)
    if usage.memory > limits_of(chip).memory:
        limits[Resource.MEMORY] = 0
    if usage.threads > MOST_THREADS:
        limits[Resource.THREADS] = 0
    return limits


def _least_saving(amount: int, is_enough: Callable[[int], bool]) -> int:
    return bisect_left(range(amount), True, key=lambda saving: is_enough(amount - saving))


def _savings(chip: Chip, usage: Usage, limited_by: tuple[Resource, ...], wanted: int) -> dict[Resource, int]:
    def saving(resource: Resource) -> int:
        def is_enough(amount: int) -> bool:
            less = usage._replace(**{_SAVED[resource]: amount})
            return limits_on_blocks(chip, less).get(resource, wanted) >= wanted

        return _least_saving(getattr(usage, _SAVED[resource]), is_enough)

    return {each: saving(each) for each in limited_by} if _SAVED.keys() >= {*limited_by} else {}


def occupancy_on(chip: Chip, usage: Usage) -> Occupancy | None:
    """None for a chip whose units we do not know."""
    if chip.vendor is Vendor.AMD and is_known_to_llvm(chip):
        unit = _compute_unit(chip)
        name, most = unit.name, unit.simds * unit.waves
    elif chip.vendor is Vendor.NVIDIA and chip.version in _MULTIPROCESSORS:
        name, most = "SM", _MULTIPROCESSORS[chip.version].subgroups
    else:
        return None
    limits = limits_on_blocks(chip, usage)
    blocks = min(limits.values())
    limited_by = tuple(resource for resource in Resource if limits.get(resource) == blocks)
    subgroups = blocks * _ceiling(usage.threads, chip.subgroup_size)
    return Occupancy(name, blocks, limited_by, subgroups, most, _savings(chip, usage, limited_by, blocks + 1))
