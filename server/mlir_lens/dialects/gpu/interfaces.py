"""What gpu's ops mean to the analyses."""

import re
from collections.abc import Collection

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.gpu import functions, launch
from mlir_lens.dialects.gpu.functions import KERNEL, KERNEL_PROPERTY
from mlir_lens.dialects.gpu.group_ops import cluster_size
from mlir_lens.dialects.gpu.launch import size_operands
from mlir_lens.interfaces import kernels, memory, threads
from mlir_lens.interfaces.kernels import Calling, Launching, Sizes, sizes_in
from mlir_lens.interfaces.loops import Leaves, Leaving
from mlir_lens.interfaces.threads import Collective, FromLane, Id, Known, Level, Register, Variation, Varies, Varying
from mlir_lens.ir import Operation

dialect = Dialect("gpu")

_IDS = {
    "gpu.block_id": Id.BLOCK,
    "gpu.thread_id": Id.THREAD,
    "gpu.grid_dim": Id.GRID_SIZE,
    "gpu.block_dim": Id.BLOCK_SIZE,
    "gpu.global_id": Id.GLOBAL,
    "gpu.lane_id": Id.LANE,
    "gpu.subgroup_id": Id.SUBGROUP,
    "gpu.subgroup_size": Id.SUBGROUP_SIZE,
    "gpu.num_subgroups": Id.SUBGROUP_COUNT,
}
_LAUNCH_IDS = [Register(id, axis) for id in (Id.BLOCK, Id.THREAD, Id.GRID_SIZE, Id.BLOCK_SIZE) for axis in range(3)]
_KERNEL_CALL = Calling(lambda op: op.operand_group("kernelOperands"), "kernel")
_MATRIX_OPS = re.compile(r"gpu\.subgroup_mma_((load|store)_matrix|compute)")
_SAME_FOR_ALL = re.compile(r"gpu\.(cluster_\w+|num_subgroups|dynamic_shared_memory|all_reduce)")

dialect.implements(kernels.DeviceModule, "gpu.module")(True)
dialect.implements(kernels.Kernel, KERNEL)(True)
dialect.implements(kernels.KernelFlag, "gpu.func", since=23)(KERNEL_PROPERTY)
dialect.implements(kernels.Launch, "gpu.launch")(Launching(size_operands, _LAUNCH_IDS))
dialect.implements(kernels.Launch, "gpu.launch_func")(Launching(size_operands))
dialect.implements(kernels.Call, "gpu.launch_func")(_KERNEL_CALL)
dialect.implements(Leaves, "gpu.return")(Leaving.RETURN)
dialect.implements(memory.OwnBuffers, "gpu.func")(lambda op: functions.attributions_of(op).by_space())
dialect.implements(memory.OwnBuffers, "gpu.launch")(lambda op: launch.attributions_of(op).by_space())
dialect.implements(memory.SizedByLaunch, "gpu.dynamic_shared_memory")(True)
dialect.implements(threads.BarrierText, "gpu")(threads.Written("gpu.barrier"))
dialect.implements(threads.Orders, "gpu.printf")(lambda op: ())

dialect.implements(Collective, "gpu.all_reduce")(lambda op: Level.WORKGROUP)
dialect.implements(Collective, "gpu.subgroup_reduce")(lambda op: Level.SUBGROUP if "uniform" in op.attributes else None)
dialect.implements(Collective, _MATRIX_OPS)(lambda op: Level.SUBGROUP)
dialect.implements(Varies, _SAME_FOR_ALL, "gpu.initialize_named_barrier")(Varying.NEVER)
dialect.implements(Varies, "gpu.subgroup_mma_extract_thread_local")(Varying.PER_LANE)
dialect.implements(Varies, "gpu.subgroup_broadcast")(Varying.BROADCAST)
dialect.implements(threads.MappedTo, "#gpu.thread", "#gpu.lane")(Level.LANE)
dialect.implements(threads.MappedTo, "#gpu.warp")(Level.SUBGROUP)
dialect.implements(threads.MappedTo, "#gpu.block")(Level.WORKGROUP)


@dialect.implements(threads.Barrier, "gpu.barrier")
def barrier_of_its_scope(op: Operation) -> Level | None:
    """A named one is for some subgroups only. One for a cluster needs the whole of each workgroup too."""
    if op.operands:
        return None
    return Level.SUBGROUP if "scope" in op.kind.inherent and op.enum("scope") == "subgroup" else Level.WORKGROUP


@dialect.implements(threads.Orders, "gpu.barrier")
def fenced_spaces(op: Operation) -> Collection[str]:
    if "address_spaces" not in op.kind.inherent or (named := op.optional_attr("address_spaces", ir.ArrayAttr)) is None:
        return threads.SHARED_SPACES
    return {each.parameters[0] for each in named if isinstance(each, ir.DialectAttr)}


@dialect.implements(threads.ThreadId, *_IDS)
def id_along_dimension(op: Operation, known: Known) -> Register:
    return Register(_IDS[op.name], "xyz".index(op.enum("dimension") or "x") if "dimension" in op.kind.inherent else 0)


@dialect.implements(
    kernels.StatedSizes, "gpu.func", "gpu.known_grid_size", "gpu.known_block_size", "gpu.known_cluster_size"
)
def known_size(function: Operation, level: str) -> Sizes | None:
    name = f"known_{level}_size"
    name = (
        name
        if name in function.kind.inherent and name in function.attributes and function.name == "gpu.func"
        else f"gpu.{name}"
    )
    return sizes_in(name, function.attributes.get(name), hold_on_every_target=True)


@dialect.implements(Varies, "gpu.shuffle", "gpu.rotate")
def value_and_flag(op: Operation, result: int, known: Known) -> Variation:
    mode = op.enum("mode") if op.name == "gpu.shuffle" else None
    if result == 0:
        return FromLane(op.operands[0], op.operands[1:]) if mode == "idx" else Varying.SHUFFLE
    has_an_edge = mode in ("up", "down") and known.constant(op.operands[1]) != 0
    return Varying.PER_LANE if has_an_edge else "may leave some lanes out"


@dialect.implements(Varies, "gpu.subgroup_reduce", "gpu.ballot")
def one_for_each_cluster(op: Operation, result: int, known: Known) -> Variation:
    size = cluster_size(op)
    return Varying.SHUFFLE if size is not None and size < known.most_lanes else Varying.REDUCTION
