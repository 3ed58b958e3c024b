"""Ids, sizes and the barrier."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.gpu_common.barriers import SCOPED_BARRIER, scope_of
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter, value_range
from mlir_lens.passes.conversions.gpu_common.ids import read_register
from mlir_lens.passes.conversions.gpu_to_rocdl.converter import RocdlConverter
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[RocdlConverter]()

_REGISTERS = {
    "gpu.thread_id": "rocdl.workitem.id",
    "gpu.block_dim": "rocdl.workgroup.dim",
    "gpu.block_id": "rocdl.workgroup.id",
    "gpu.grid_dim": "rocdl.grid.dim",
}


@patterns.lowers(*_REGISTERS)
def special_register(op: Operation, build: RocdlConverter) -> Value:
    return read_register(op, build, _REGISTERS[op.name])


def own_lane(build: GpuConverter, *, hint: str = "lane") -> Value:
    """Counts the lanes below this one, in each half of a full mask."""

    def count(half: str, before: Value, bound: int, hint: str) -> Value:
        facts = ir.DictionaryAttr.of({"llvm.noundef": ir.UNIT, "llvm.range": value_range(build, 0, bound)})
        return build.like(f"rocdl.mbcnt.{half}", every_lane, before, hint=hint, res_attrs=ir.ArrayAttr((facts,)))

    zero, every_lane = build.i32(0), build.i32(-1, hint="all")
    return count("hi", count("lo", zero, 32, "low_half"), 64, hint)


@patterns.lowers("gpu.lane_id")
def lane_id(op: Operation, build: RocdlConverter) -> Value:
    return build.to_index(own_lane(build, hint="i32"))


@patterns.lowers("gpu.subgroup_size")
def subgroup_size(op: Operation, build: RocdlConverter) -> Value:
    bound = op.optional_attr("upper_bound", ir.IntegerAttr)
    is_always_wide = build.target.subgroup_sizes == {64} and all(chip.version < (10,) for chip in build.target.chips)
    least = 64 if is_always_wide else 32
    known = value_range(build, least, bound.value + 1) if bound and bound.value >= least else None
    return build.to_index(build.value("rocdl.wavefrontsize", ir.I32, hint="i32", range=known))


@patterns.lowers("gpu.barrier")
def barrier(op: Operation, build: RocdlConverter) -> Operation:
    return build.op("rocdl.barrier")


@patterns.lowers(*SCOPED_BARRIER)
def scoped_barrier(op: Operation, build: RocdlConverter) -> Operation:
    if scope_of(op, "subgroup", "workgroup") == "workgroup":
        return barrier(op, build)
    return wave_barrier(build)


def wave_barrier(build: RocdlConverter) -> Operation:
    """It takes no instruction, and keeps LLVM from moving accesses across it."""
    build.op("llvm.fence", ordering="release", syncscope="wavefront")
    build.op("llvm.call_intrinsic", {"args": ()}, intrin="llvm.amdgcn.wave.barrier", op_bundle_sizes=())
    return build.op("llvm.fence", ordering="acquire", syncscope="wavefront")
