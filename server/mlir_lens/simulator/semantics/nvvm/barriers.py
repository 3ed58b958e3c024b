"""The nvvm dialect's barriers of a block and of a cluster, and its fences."""

from math import prod

from mlir_lens.ir import Operation
from mlir_lens.passes.sealing import of_release
from mlir_lens.simulator.clock import Fence, Scope
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import atomics, groups
from mlir_lens.simulator.semantics.common.elementwise import nothing
from mlir_lens.simulator.semantics.hopper.barriers import ClusterBarriers, NamedBarriers
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Lanes, index

dialect = SimulatedDialect("nvvm")
_FENCES = ("mbarrier.init", "proxy", "proxy.acquire", "proxy.release", "proxy.sync_restrict", "sync_restrict")
dialect.runs(*(f"nvvm.fence.{name}" for name in _FENCES))(nothing)
dialect.runs("nvvm.setmaxregister", "nvvm.nanosleep", "nvvm.griddepcontrol")(nothing)


@dialect.runs("nvvm.fence.sc.cluster")
def fence(op: Operation, machine: Machine) -> None:
    """The clock knows no scope between a block and the device."""
    atomics.fence(machine, Fence(scope=Scope.DEVICE))


@dialect.runs("nvvm.barrier", "nvvm.barrier.arrive", *of_release(23, "nvvm.barrier"))
def barrier(op: Operation, machine: Machine, *_: Lanes) -> None:
    """Without a count it is for the whole block. If it has a number, the block's warps may reach it at several ops."""
    if op.results:
        raise Unsupported("it has no barriers with a reduction")
    number, count = machine.group(op, "barrierId"), machine.group(op, "numberOfThreads")
    if not (number or count):
        groups.barrier(op, machine)
        return
    everyone = index(machine.batch.launch.lanes_per_block)
    waits = not op.name.endswith("arrive")
    machine.unit(NamedBarriers).arrive(*number or [index(0)], *count or [everyone], waits=waits)


@dialect.runs("nvvm.cluster.arrive", "nvvm.cluster.arrive.relaxed")
def arrive_in_cluster(op: Operation, machine: Machine) -> None:
    machine.unit(ClusterBarriers).arrive(releases=not op.name.endswith("relaxed"))


@dialect.runs("nvvm.cluster.wait")
def wait_for_cluster(op: Operation, machine: Machine) -> None:
    machine.unit(ClusterBarriers).wait()


@dialect.runs("nvvm.read.ptx.sreg.cluster.ctarank")
def rank_in_cluster(op: Operation, machine: Machine) -> Lanes:
    return index(machine.batch.flat_id("cluster_block_id", "cluster_dim_blocks"))


@dialect.runs("nvvm.read.ptx.sreg.cluster.nctarank")
def size_of_cluster(op: Operation, machine: Machine) -> Lanes:
    return index(prod(machine.batch.launch.cluster))
