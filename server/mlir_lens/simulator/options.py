"""How a run is asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Triple = tuple[int, int, int]
ShowProgress = Callable[[int, int], object]
"""Takes how many of the present launch's blocks are done, and how many it has."""
MEBIBYTE = 1 << 20


@dataclass(frozen=True)
class Limits:
    steps: int = 1_000_000
    """The ops that the host, or the threads that run together, may execute."""
    memory: int = 1024 * MEBIBYTE
    seconds: int = 30
    """For each launch on a real device."""


@dataclass(frozen=True)
class Watch:
    """The subgroup whose values are kept."""

    block: Triple = (0, 0, 0)
    subgroup: int = 0


@dataclass(frozen=True)
class Options:
    grid: Triple = (1, 1, 1)
    block: Triple | None = None
    """By default the size that the kernel states, or else one subgroup."""
    arguments: tuple[str, ...] = ()
    folder: Path = Path()
    """Where the paths of `.npy` files start."""
    shared_bytes: int = 0
    """Of `gpu.dynamic_shared_memory`."""
    limits: Limits = Limits()
    watch: Watch | None = None
    keeps_going: bool = False
    """After a race or an undefined value."""
    show_progress: ShowProgress | None = None
    device: str | None = None
    """Which Vulkan device runs the kernels: its number, a part of its name, or empty for the best."""
