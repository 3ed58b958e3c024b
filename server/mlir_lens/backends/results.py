"""What the backends give, as plain data. Lines count from zero."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mlir_lens.extras import install_hint


class BackendError(Exception):
    """Its message is for the user."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        """Of the source, where the fault can be placed."""


class MissingExtra(BackendError):
    def __init__(self, need: str, extra: str) -> None:
        super().__init__(f"{need}; {install_hint(extra)}")
        self.need = need
        self.extra = extra

    def __reduce__(self) -> tuple[object, ...]:
        return MissingExtra, (self.need, self.extra)


class Listing(NamedTuple):
    text: str
    origins: list[int | None]
    """For each line of the text, the line of the source that it comes from."""


@dataclass(frozen=True)
class Resources:
    """What one kernel or shader uses. Sizes are in bytes. A figure is None where the compiler could not give it."""

    registers: int | None
    """For each thread. On AMD, the vector registers, with those for accumulation."""
    shared_memory: int | None
    """For each workgroup, without that whose size is set at the launch."""
    stack: int | None
    spill_stores: int | None
    """The size of the instructions' operands, whether they run once or in a loop."""
    spill_loads: int | None
    scalar_registers: int | None = None
    occupancy: int | None = None
    """Waves for each SIMD unit. Only AMD has this and scalar registers."""
    barriers: int | None = None
    """The named ones of NVIDIA."""


@dataclass(frozen=True)
class Compiled:
    content: bytes
    """The file, in the format asked for."""
    listing: Listing | None = None
    """For a format that is text: the code to show, without debug information."""
    kernels: dict[str, Resources] = field(default_factory=dict)
    """By symbol name, where they were asked for."""
    shortfall: BackendError | None = None
    """Why the assembly or the figures are incomplete, such as a library that is not installed."""
