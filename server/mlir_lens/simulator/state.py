"""What the host and all the launches of one run share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from mlir_lens.analysis.schedule import Loop, Step
from mlir_lens.ir import Operation, Region
from mlir_lens.simulator.buffer_resources import BufferResources
from mlir_lens.simulator.faults import Findings, Remark
from mlir_lens.simulator.grid import Launch
from mlir_lens.simulator.memory import Memory
from mlir_lens.simulator.metering import Meter
from mlir_lens.simulator.opaque_layouts import OpaqueLayouts
from mlir_lens.simulator.options import Limits
from mlir_lens.simulator.progress import Progress
from mlir_lens.simulator.rounding import Rounding
from mlir_lens.simulator.streams import Streams
from mlir_lens.simulator.tracing import Trace
from mlir_lens.targets import Chip


class Printed(NamedTuple):
    order: tuple[int, float]
    """The launches so far and the lane's number, which no lowering changes."""
    op: Operation
    text: str


class Place(NamedTuple):
    buffer: int
    offset: int


class Device(Protocol):
    """Runs kernels in the simulator's stead. Both methods raise `Fault`."""

    def prepared(self, kernel: Operation, launch: Launch) -> Operation:
        """The kernel as the device takes it."""

    def dispatch(self, kernel: Operation, launch: Launch, buffers: list[bytes], places: Sequence[Place]) -> list[bytes]:
        """`places` has one for each argument of the prepared kernel. Gives what the buffers hold afterwards."""


@dataclass
class Run:
    chip: Chip
    limits: Limits
    memory: Memory
    write: Callable[[str], object] | None = None
    """Takes what the program prints, as it is printed."""
    trace: Trace | None = None
    keeps_undefined: bool = False
    """For comparing: an undefined value may be stored, and stays undefined in memory."""
    replacements: dict[Operation, Operation] = field(default_factory=dict)
    """The lowered kernels to launch in place of these."""
    roundings: Rounding = field(default_factory=Rounding)

    findings: Findings = field(default_factory=Findings)
    device: Device | None = None
    progress: Progress | None = None
    meter: Meter | None = None
    layouts: OpaqueLayouts = field(default_factory=OpaqueLayouts)
    streams: Streams = field(default_factory=Streams)
    trusts_placement: bool = False
    """Whether a later pass is taken to put each buffer where the kernels can reach it."""
    maps_host_memory: bool = False
    """Whether the runtime of the running kernel gives it any buffer that it is passed, as Vulkan's does."""
    printed: list[Printed] = field(default_factory=list)
    launches: list[tuple[Operation, Launch]] = field(default_factory=list)
    globals: dict[object, int] = field(default_factory=dict)
    buffers: BufferResources = field(default_factory=BufferResources)
    schedules: dict[Region, list[Step | Loop]] = field(default_factory=dict)
    causes: dict[Remark, int] = field(default_factory=dict)
    """Why values are undefined, numbered from 1."""
