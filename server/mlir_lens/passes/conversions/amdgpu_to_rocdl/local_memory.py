"""Barriers, waits, and the loads that involve a workgroup's memory."""

from mlir_lens import ir
from mlir_lens.ir import MemRefType, Operation, Type, Value, VectorType
from mlir_lens.passes.conversions.amdgpu_to_rocdl.chips import is_at_least, require_chip
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.conversions.gpu_common.words import bit_count
from mlir_lens.passes.conversions.to_llvm import element_pointer
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[GpuConverter]()

_WHOLE_WORKGROUP = -1
_NO_WAIT = 1024
_COUNTERS = ("ds", "load", "store", "exp", "tensor")
_TRANSPOSING_READS = {4: ("tr4.b64", 2), 6: ("tr6.b96", 3), 8: ("tr8.b64", 2), 16: ("tr16.b64", 0)}
"""By the bits of an element: the instruction, and how many words it gives where it does not give the elements."""


def _fence(build: GpuConverter, ordering: str) -> None:
    only_local = {"llvm.mmra": build.context.make("#llvm.mmra_tag", ("amdgpu-synchronize-as", "local"))}
    build.op("llvm.fence", ordering=ordering, syncscope="workgroup", attributes=only_local)


@patterns.lowers("amdgpu.lds_barrier")
def barrier(op: Operation, build: GpuConverter) -> None:
    _fence(build, "release")
    if not build.policy.mends_upstream and not is_at_least(build, "gfx90a"):
        # LLVM would wait for global memory too at a barrier that it can see. But llvmlite cannot assemble this.
        text = ";;;WARNING: BREAKS DEBUG WATCHES\ns_barrier"
        build.op("llvm.inline_asm", asm_string=text, constraints="", has_side_effects=True, asm_dialect="att")
    elif not is_at_least(build, "gfx1200"):
        build.op("rocdl.s.barrier")
    else:
        build.op("rocdl.s.barrier.signal", id=_WHOLE_WORKGROUP)
        build.op("rocdl.s.barrier.wait", id=_WHOLE_WORKGROUP)
    _fence(build, "acquire")


@patterns.lowers("amdgpu.sched_barrier")
def scheduling_barrier(op: Operation, build: GpuConverter) -> None:
    build.op("rocdl.sched.barrier", mask=build.enum_number("#amdgpu.sched_barrier_opt", op.enum("opts") or "none"))


def _packed_counters(generation: int, memory: int, exports: int, local: int) -> int:
    memory = min(memory, 15 if generation < 9 else 63)
    exports, local = min(exports, 7), min(local, 15 if generation < 10 else 63)
    if generation == 11:
        return memory << 10 | local << 4 | exports
    return (memory >> 4) << 14 | local << 8 | exports << 4 | memory & 15


@patterns.lowers("amdgpu.memory_counter_wait")
def wait(op: Operation, build: GpuConverter) -> None:
    counts = {name: op.integer(name) for name in _COUNTERS if name in op.attributes}
    if "tensor" in counts:
        require_chip(op, build, "gfx1200")
    if is_at_least(build, "gfx1200"):
        for name, count in counts.items():
            build.op(f"rocdl.s.wait.{name}cnt", count=count)
        return
    memory = sum([counts[name] for name in ("load", "store") if name in counts] or [_NO_WAIT])
    exports, local = counts.get("exp", _NO_WAIT), counts.get("ds", _NO_WAIT)
    packed = build.target.on_all_chips(lambda chip: _packed_counters(chip.version[0], memory, exports, local))
    build.op("rocdl.s.waitcnt", bitfield=packed)


def _address(op: Operation, build: GpuConverter, name: str) -> Value:
    return element_pointer(build, op.operand(name), op.operand_group(f"{name}Indices"))


@patterns.lowers("amdgpu.gather_to_lds")
def gather(op: Operation, build: GpuConverter) -> None:
    require_chip(op, build, "gfx900", below="gfx1100")
    size = bit_count(op.type_attr("transferType", Type)) // 8
    if size not in (1, 2, 4, 12, 16):
        raise Refusal(f"a lane can load 1, 2, 4, 12 or 16 bytes into its workgroup's memory, not {size}")
    if size > 4:
        require_chip(op, build, "gfx950", below="gfx1000")
    build.op("rocdl.load.to.lds", [_address(op, build, "src"), _address(op, build, "dst")], size=size, offset=0, aux=0)


@patterns.lowers("amdgpu.transpose_load")
def transposing_load(op: Operation, build: GpuConverter) -> Value:
    require_chip(op, build, "gfx950", below="gfx1000")
    if bit_count(element := op.operands[0].typed(MemRefType).element) < 8:
        raise Refusal(f"elements of type {element!r} have no addresses of their own")
    type = build.result_type(op)
    instruction, words = _TRANSPOSING_READS[ir.bit_width(ir.element_of(type))]
    carrier = VectorType((words,), ir.I32) if words else type
    return build.bitcast(build.value(f"rocdl.ds.read.{instruction}", carrier, _address(op, build, "src")), type)
