"""Barriers that live in memory."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.nvgpu_to_nvvm.operands import barrier_address, converted, words
from mlir_lens.passes.conversions.nvgpu_to_nvvm.types import barrier_buffer
from mlir_lens.passes.conversions.to_llvm import Descriptor, LlvmConverter
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()

_SYMBOL = "__mbarrier"
_ALIGNMENT = 8


@patterns.lowers("nvgpu.mbarrier.create")
def creation(op: Operation, build: LlvmConverter) -> Value:
    type = barrier_buffer(op.result.typed(ir.DialectType))
    name = build.free_symbol(_SYMBOL)
    if build.policy.is_last_pass:
        array, space = llvm.array(type.element_count, type.element), build.types.address_space(type)
        variable = build.declare_global(name, array, linkage="private", addr_space=space, alignment=_ALIGNMENT)
        return Descriptor.from_static_shape(build, type, build.address_of(variable)).value
    build.declare_symbol("memref.global", name, sym_visibility="private", type=type, alignment=_ALIGNMENT)
    return build.op("memref.get_global", (), (type,), name=name).result


@patterns.lowers("nvgpu.mbarrier.get")
def address(op: Operation, build: LlvmConverter) -> Value:
    return build.value("llvm.ptrtoint", op.result.type, barrier_address(op, build))


@patterns.lowers("nvgpu.mbarrier.init", "nvgpu.mbarrier.arrive.expect_tx")
def set_count(op: Operation, build: LlvmConverter) -> Operation:
    number = "count" if op.name.endswith("init") else "txcount"
    operands = [barrier_address(op, build), *words(op, build, number), *converted(op, build, "predicate")]
    return build.op(op.name.replace("nvgpu", "nvvm"), operands)


@patterns.lowers("nvgpu.mbarrier.arrive")
def arrival(op: Operation, build: LlvmConverter) -> Value:
    return build.value("nvvm.mbarrier.arrive", ir.I64, barrier_address(op, build))


@patterns.lowers("nvgpu.mbarrier.arrive.nocomplete")
def arrival_without_completion(op: Operation, build: LlvmConverter) -> Value:
    return build.value(
        "nvvm.mbarrier.arrive.nocomplete", ir.I64, barrier_address(op, build), *words(op, build, "count")
    )


@patterns.lowers("nvgpu.mbarrier.test.wait")
def has_completed(op: Operation, build: LlvmConverter) -> Value:
    return build.value("nvvm.mbarrier.test.wait", ir.I1, barrier_address(op, build), build.operand(op, "token"))


@patterns.lowers("nvgpu.mbarrier.try_wait.parity")
def wait_for_phase(op: Operation, build: LlvmConverter) -> Operation:
    barrier, ticks = barrier_address(op, build), words(op, build, "ticks")
    phase = build.resize(build.operand(op, "phaseParity"), ir.I32, is_signed=False, hint="phase")
    return build.op("nvvm.mbarrier.try_wait.parity", [barrier, phase, *ticks])
