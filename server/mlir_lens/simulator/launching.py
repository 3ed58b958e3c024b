"""Runs a kernel for every block of a grid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod

from mlir_lens.analysis.kernels import stated_sizes
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.dialects.gpu import functions
from mlir_lens.dialects.gpu import launch as launch_op
from mlir_lens.ir import Operation, Value
from mlir_lens.simulator import memrefs
from mlir_lens.simulator.atomic_uses import atomic_uses_in
from mlir_lens.simulator.clock import Clock
from mlir_lens.simulator.faults import Fault
from mlir_lens.simulator.frames import Frame
from mlir_lens.simulator.grid import Batch, Launch
from mlir_lens.simulator.kernels import stated_block_size
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.values import Datum, index
from mlir_lens.targets import MOST_THREADS

_MOST_LANES = 2**31
_BYTES_PER_THREAD = 64
"""What a thread counts for against the memory limit, though only a batch of them exists at a time."""
_LANES_AT_ONCE = 16384
_VALUES_AT_ONCE = 2048
"""A kernel with more values than this runs in smaller batches."""
_LAUNCH_ARGUMENTS = ("block_id", "thread_id", "grid_dim", "block_dim")
_CLUSTER_ARGUMENTS = ("cluster_id", "cluster_dim_blocks")


def check_launch(host: Machine, kernel: Operation, launch: Launch) -> None:
    if min(*launch.grid, *launch.block, *launch.cluster) < 1:
        raise Fault(host.op, f"a launch needs sizes of at least 1, not {launch.grid} blocks of {launch.block} threads")
    if prod(launch.block) > MOST_THREADS:
        raise Fault(host.op, f"a block has at most {MOST_THREADS} threads, not {prod(launch.block)}")
    if (stated := stated_block_size(kernel)) and stated != launch.block:
        raise Fault(host.op, f"@{kernel.symbol_name} is written for blocks of {stated} threads, not {launch.block}")
    if any(size % part for size, part in zip(launch.grid, launch.cluster, strict=True)):
        raise Fault(host.op, f"a grid of {launch.grid} blocks does not divide into clusters of {launch.cluster}")
    lanes = prod(launch.grid) * launch.lanes_per_block
    host.run.memory.require(lanes * _BYTES_PER_THREAD)
    if lanes >= _MOST_LANES:
        raise Fault(host.op, f"the simulator runs fewer than {_MOST_LANES:,} threads in a launch")


def _batches(kernel: Operation, launch: Launch, *, may_wait: bool) -> Iterator[Batch]:
    """The first block or cluster runs alone, so that most faults and endless loops show soon.

    Not so where it may wait for other blocks, which a GPU would run beside it.
    """
    values, together = sum(len(op.results) for op in kernel.walk()), launch.blocks_together
    count = max(_LANES_AT_ONCE // (values // _VALUES_AT_ONCE + 1) // launch.lanes_per_block // together, 1) * together
    if not may_wait:
        yield Batch(launch, 0, together)
    for first in range(0 if may_wait else together, prod(launch.grid), count):
        yield Batch(launch, first, min(count, prod(launch.grid) - first))


def _own_arguments(machine: Machine, kernel: Operation) -> list[Datum]:
    """Those that the launch does not pass: ids, and buffers."""
    ids: list[Datum] = []
    workgroup: Sequence[Value] = ()
    private: Sequence[Value] = ()
    if kernel.name == "gpu.launch":
        names = _LAUNCH_ARGUMENTS + _CLUSTER_ARGUMENTS * launch_op.has_clusters(kernel)
        ids = [index(machine.batch.ids(name, axis)) for name in names for axis in range(3)]
        workgroup, private = launch_op.attributions_of(kernel)
    elif kernel.name == "gpu.func":
        workgroup, private = functions.attributions_of(kernel)
    return [
        *ids,
        *(memrefs.on_stack(machine, each, MemorySpace.WORKGROUP) for each in workgroup),
        *(memrefs.on_stack(machine, each, MemorySpace.PRIVATE) for each in private),
    ]


def launch_kernel(host: Machine, kernel: Operation, launch: Launch, arguments: Sequence[Datum]) -> None:
    """`kernel` is a function or a `gpu.launch`."""
    if launch.cluster == (1, 1, 1) and (stated := stated_sizes(kernel, "cluster")):
        x, y, z = stated[1]
        launch = replace(launch, cluster=(x, y, z))
    check_launch(host, kernel, launch)
    run, clock = host.run, Clock(launch, host.clock.task, atomic_uses_in(kernel))
    run.launches.append((kernel, launch))
    for batch in _batches(kernel, launch, may_wait=clock.atomics.has_others):
        machine = Machine(run, batch, clock, kernel)
        machine.frame = Frame(dict(host.frame.values) if kernel.name == "gpu.launch" else {})
        with machine.explaining():
            machine.call(kernel.regions[0], [*arguments, *_own_arguments(machine, kernel)], machine.frame)
        for address in machine.variables.values():
            run.memory.free(address)
    for allocation in run.memory.allocations.values():
        allocation.forget_history()
