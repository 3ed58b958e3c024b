"""The ops that give a thread its place."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.ir import Operation

SOURCE_LANE: dict[str | None, Callable[[int, int], int]] = {
    "xor": lambda lane, offset: lane ^ offset,
    "up": lambda lane, offset: lane - offset,
    "down": lambda lane, offset: lane + offset,
    "idx": lambda lane, offset: offset,
}
"""By the mode of a shuffle: the lane that a lane reads from."""


class Id(Enum):
    THREAD = auto()
    BLOCK = auto()
    BLOCK_SIZE = auto()
    GRID_SIZE = auto()
    GLOBAL = auto()
    LANE = auto()
    SUBGROUP = auto()
    SUBGROUP_SIZE = auto()


class Register(NamedTuple):
    id: Id
    axis: int = 0


_SPELLINGS = {
    Id.THREAD: ("gpu.thread_id", "nvvm.read.ptx.sreg.tid", "rocdl.workitem.id"),
    Id.BLOCK: ("gpu.block_id", "nvvm.read.ptx.sreg.ctaid", "rocdl.workgroup.id"),
    Id.BLOCK_SIZE: ("gpu.block_dim", "nvvm.read.ptx.sreg.ntid", "rocdl.workgroup.dim"),
    Id.GRID_SIZE: ("gpu.grid_dim", "nvvm.read.ptx.sreg.nctaid", "rocdl.grid.dim"),
    Id.GLOBAL: ("gpu.global_id",),
    Id.LANE: ("gpu.lane_id", "nvvm.read.ptx.sreg.laneid"),
    Id.SUBGROUP: ("gpu.subgroup_id", "nvvm.read.ptx.sreg.warpid"),
    Id.SUBGROUP_SIZE: ("gpu.subgroup_size", "nvvm.read.ptx.sreg.warpsize", "rocdl.wavefrontsize"),
}
BUILT_INS = {
    "LocalInvocationId": Id.THREAD,
    "WorkgroupId": Id.BLOCK,
    "WorkgroupSize": Id.BLOCK_SIZE,
    "NumWorkgroups": Id.GRID_SIZE,
    "GlobalInvocationId": Id.GLOBAL,
}
_LAUNCH_ARGUMENTS = (Id.BLOCK, Id.THREAD, Id.GRID_SIZE, Id.BLOCK_SIZE)
_INTRINSICS = {"llvm.amdgcn.": "rocdl.", "llvm.nvvm.": "nvvm."}
_LIBRARY_IDS = {
    "__ockl_get_local_id": "rocdl.workitem.id",
    "__ockl_get_group_id": "rocdl.workgroup.id",
    "__ockl_get_local_size": "rocdl.workgroup.dim",
    "__ockl_get_num_groups": "rocdl.grid.dim",
}


def effective_name(op: Operation) -> str:
    """For a call to an intrinsic or to ROCm's library, that of the op which does the same."""
    if op.name == "llvm.call_intrinsic":
        called = op.string("intrin")
    elif op.name == "llvm.call" and (callee := op.optional_attr("callee", ir.SymbolRefAttr)):
        called = callee.path[-1]
    else:
        return op.name
    renamed = (dialect + called.removeprefix(old) for old, dialect in _INTRINSICS.items() if called.startswith(old))
    return next(renamed, _LIBRARY_IDS.get(called, op.name))


@cache
def _registers() -> dict[str, Register]:
    suffixes = {"": 0, ".x": 0, ".y": 1, ".z": 2}
    named = ((name, id) for id, names in _SPELLINGS.items() for name in names)
    return {name + suffix: Register(id, axis) for name, id in named for suffix, axis in suffixes.items()}


def register_named_by(op: Operation) -> Register | None:
    """With the axis x where an operand gives it."""
    found = _registers().get(effective_name(op))
    if found and "dimension" in op.kind.inherent:
        return found._replace(axis="xyz".index(op.enum("dimension") or "x"))
    return found


def launch_argument(index: int) -> Register | None:
    return Register(_LAUNCH_ARGUMENTS[index // 3], index % 3) if index < 3 * len(_LAUNCH_ARGUMENTS) else None
