"""The rocdl dialect. mlir-opt 22 accepts any parameters in `#rocdl.target`, so that has no rule."""

import re

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.dialects.llvm import vocabulary
from mlir_lens.interfaces import kernels
from mlir_lens.interfaces.threads import (
    Barrier,
    BarrierText,
    Collective,
    FromLane,
    Id,
    Level,
    Orders,
    Varies,
    Varying,
    Written,
    name_ids,
)
from mlir_lens.ir import Attribute, Operation
from mlir_lens.verifier.rules import AllowsUnknownOps, plain

dialect = Dialect("rocdl", vocabulary.dialect)

_BUFFER_LOAD = "rocdl.raw.buffer.load"
_BUFFER_WRITES = [
    f"rocdl.raw.buffer.{name}" for name in ("store", "atomic.fadd", "atomic.fmax", "atomic.smax", "atomic.umin")
]
_BUFFER_ADDRESS = (ir.VectorType((4,), ir.I32), ir.I32, ir.I32, ir.I32)
"""The resource, two offsets, and the cache flags."""
_BLOCK_SIZE = "rocdl.reqd_work_group_size"
_IDS = {"workitem.id": Id.THREAD, "workgroup.id": Id.BLOCK, "workgroup.dim": Id.BLOCK_SIZE, "grid.dim": Id.GRID_SIZE}
_BY_THE_WAVE = re.compile(r"rocdl\.((mfma|smfmac|wmma|swmmac)\..*|(ds|global)\.(load|read)\.tr.*)")
_VARYING = {
    Varying.PER_LANE: r"(mbcnt|interp|s?mfmac?|wmma|swmmac|.*\.atomic)\..*",
    Varying.NEVER: r"workgroup\..*|cluster\.(workgroup\.)?id\..|(dispatch|implicitarg)\.ptr",
    Varying.BROADCAST: r"read(first)?lane(\..*)?",
    Varying.REDUCTION: r"(ballot|[if]cmp|wave\.reduce)(\..*)?",
    Varying.SHUFFLE: r"ds\.bpermute|ds[._]swizzle|update\.dpp|permlane.*",
    Varying.AS_ADDRESS: r"raw\.(ptr\.)?buffer\.load",
    Varying.AS_OPERANDS: r"cvt\..*|cos|sin|exp2?|log|rcp|rsq|sqrt|tanh|fmed3|make\.buffer\.rsrc|(f|s|u|su)?dot\d.*",
}
"""Some of these are the names of intrinsics that have no op."""

dialect.implements(AllowsUnknownOps, "rocdl")(True)
dialect.implements(kernels.Convention, "rocdl.kernel")("amdgpu_kernelcc")
dialect.implements(kernels.StatedSizes, _BLOCK_SIZE)(kernels.size_attributes(block=_BLOCK_SIZE))
name_ids(dialect, {"rocdl.wavefrontsize": Id.SUBGROUP_SIZE} | {f"rocdl.{name}": id for name, id in _IDS.items()})
dialect.implements(Barrier, "rocdl.barrier", "rocdl.s.barrier")(lambda op: Level.WORKGROUP)
dialect.implements(BarrierText, "rocdl")(Written("rocdl.barrier", is_for_a_vendor=True))
dialect.implements(Orders, "rocdl.s.barrier", "rocdl.sched.barrier", "rocdl.sched.group.barrier")(lambda op: ())
dialect.implements(Collective, _BY_THE_WAVE)(lambda op: Level.SUBGROUP)
dialect.implements(Varies, "rocdl.wave.id")(Varying.PER_SUBGROUP)
dialect.implements(Varies, "rocdl.ds_bpermute")(lambda op, *_: FromLane(op.operands[1], op.operands[:1]))
for _varying, _names in _VARYING.items():
    dialect.implements(Varies, re.compile(rf"rocdl\.({_names})"))(_varying)


@dialect.parses(_BUFFER_LOAD, until=22)
def parse_buffer_load(p: OpParser, op: OpState) -> None:
    op.add(p.exactly(4), _BUFFER_ADDRESS)
    op.result_types = [p.colon_type()]


@dialect.parses(*_BUFFER_WRITES, until=22)
def parse_buffer_write(p: OpParser, op: OpState) -> None:
    op.add(p.exactly(5), (p.colon_type(), *_BUFFER_ADDRESS))


@dialect.prints(_BUFFER_LOAD, *_BUFFER_WRITES, until=22)
def print_buffer_access(p: Printer, op: Operation) -> None:
    data = op.result if op.results else op.operand("vdata")
    p.write(f" {p.names(op.operands)} : {p.show(data.type)}")


@dialect.verifies_attribute("rocdl.kernel")
def kernel_is_an_llvm_function(op: Operation, value: Attribute) -> Faults:
    if op.name != "llvm.func":
        yield plain("'\"rocdl.kernel\"' attribute attached to unexpected op")
