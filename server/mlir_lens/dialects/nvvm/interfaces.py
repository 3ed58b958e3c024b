"""What nvvm's ops and attributes mean to the analyses."""

import re

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces import kernels, threads
from mlir_lens.interfaces.threads import Barrier, FromLane, Id, Known, Level, Variation, Varies, Varying
from mlir_lens.ir import Operation

dialect = Dialect("nvvm")

_SREG = "nvvm.read.ptx.sreg."
_IDS = {"tid": Id.THREAD, "ctaid": Id.BLOCK, "ntid": Id.BLOCK_SIZE, "nctaid": Id.GRID_SIZE}
_IDS |= {"laneid": Id.LANE, "warpid": Id.SUBGROUP, "warpsize": Id.SUBGROUP_SIZE}
_SAME_FOR_ALL = re.compile(_SREG + r"(n?cluster.*|nwarpid|n?smid|gridid|envreg\d+|.*smem\.size)")
_PER_LANE = re.compile(_SREG + r"lanemask\...|nvvm\.(elect\.sync|(ld|mov)matrix|mma\..*|wmma\.(load|mma))")
_BY_THE_WARP = re.compile(
    r"nvvm\.((ld|st|mov)matrix|(w|wg)?mma\..*|tcgen05\.(ld|ld\.red|st|wait|(de)?alloc|relinquish_\w+))"
)
_ARITHMETIC = re.compile(r"nvvm\.((convert|cvt|rcp|dot)\..*|prmt|(add|sub|div)f|fma|sin|cos|ex2|log2|r?sqrt.*)")

dialect.implements(kernels.Convention, "nvvm.kernel")("ptx_kernelcc")
dialect.implements(kernels.StatedSizes, "nvvm.reqntid")(kernels.size_attributes(block="nvvm.reqntid"))
dialect.implements(kernels.StatedSizes, "nvvm.cluster_dim")(kernels.size_attributes(cluster="nvvm.cluster_dim"))

threads.name_ids(dialect, {_SREG + name: id for name, id in _IDS.items()})
dialect.implements(Barrier, "nvvm.barrier0")(lambda op: Level.WORKGROUP)
dialect.implements(threads.BarrierText, "nvvm", until=22)(threads.Written("nvvm.barrier0", is_for_a_vendor=True))
dialect.implements(threads.BarrierText, "nvvm", since=23)(threads.Written("nvvm.barrier", is_for_a_vendor=True))
dialect.implements(threads.Collective, _BY_THE_WARP)(lambda op: Level.SUBGROUP)
dialect.implements(Varies, _SAME_FOR_ALL, "nvvm.barrier", "nvvm.barrier.reduction")(Varying.NEVER)
dialect.implements(Varies, _PER_LANE)(Varying.PER_LANE)
dialect.implements(Varies, re.compile(r"nvvm\.(vote|redux)\..*"))(Varying.REDUCTION)
dialect.implements(Varies, _ARITHMETIC)(Varying.AS_OPERANDS)


@dialect.implements(Barrier, "nvvm.barrier", "nvvm.barrier.reduction")
def barrier_of_all_or_some(op: Operation) -> Level | None:
    """The intrinsic of that name always takes an id and a number of threads. Unaligned threads may wait at two ops."""
    if op.kind.dialect != "nvvm" or ("aligned" in op.kind.inherent and not op.integer("aligned")):
        return None
    is_named = any(
        op.operand_group(name) for name in ("barrierId", "numberOfThreads") if name in op.kind.operands.index
    )
    return None if is_named else Level.WORKGROUP


@dialect.implements(Varies, "nvvm.shfl.sync")
def shuffled(op: Operation, result: int, known: Known) -> Variation:
    """Where the warp is cut into segments, each reads a lane of its own."""
    is_indexed = "kind" in op.attributes and op.enum("kind") == "idx" and not (known.constant(op.operands[3]) or 0) >> 8
    return FromLane(op.operands[1], op.operands[2:]) if is_indexed else Varying.SHUFFLE
