"""What passes to and from the child process that holds the driver."""

from typing import NamedTuple

Triple = tuple[int, int, int]


class DeviceError(Exception):
    """There is no device to use, or its driver has failed. The message is for the user."""


class Limits(NamedTuple):
    block: Triple
    threads: int
    grid: Triple
    workgroup_bytes: int
    descriptor_sets: int
    buffers: dict[str, int]
    """By storage class, as are the next two."""
    buffer_bytes: dict[str, int]
    alignment: dict[str, int]


class Description(NamedTuple):
    name: str
    is_cpu: bool
    is_discrete: bool
    version: tuple[int, int]
    """Of Vulkan."""
    subgroup_size: int
    capabilities: tuple[str, ...]
    """Of SPIR-V."""
    limits: Limits


class Open(NamedTuple):
    number: int
    """The device's place among the descriptions."""


class Binding(NamedTuple):
    descriptor_set: int
    number: int
    storage_class: str
    buffer: int
    """Its place among the buffers of the dispatch."""
    offset: int


class Dispatch(NamedTuple):
    """The reply is what the buffers hold afterwards."""

    binary: bytes
    entry_point: str
    grid: Triple
    block: Triple
    buffers: list[bytes]
    bindings: list[Binding]
