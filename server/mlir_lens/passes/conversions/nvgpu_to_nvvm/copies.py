"""Asynchronous copies into shared memory. The hardware keeps their order, so a token is only a zero."""

from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.nvvm.types import Space
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.passes.conversions.gpu_common.words import bit_count
from mlir_lens.passes.conversions.nvgpu_to_nvvm.operands import words
from mlir_lens.passes.conversions.to_llvm import LlvmConverter, element_pointer
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()

_BYTES_THAT_MAY_BYPASS_L1 = 16


@patterns.lowers("nvgpu.device_async_copy")
def copy(op: Operation, build: LlvmConverter) -> Value:
    target = element_pointer(build, op.operand("dst"), op.operand_group("dstIndices"))
    source = element_pointer(build, op.operand("src"), op.operand_group("srcIndices"))
    operands = [target, build.to_address_space(source, llvm.pointer(Space.GLOBAL))]
    width = bit_count(op.operand("dst").typed(MemRefType).element)
    if op.operand_group("srcElements"):
        three, element_bits = build.i32(3), build.i32(width)
        bits = build.like("llvm.mul", element_bits, *words(op, build, "srcElements"), hint="bits")
        operands.append(build.like("llvm.lshr", bits, three, hint="bytes"))
    size = width * op.integer("dstElements") // 8
    bypasses = "bypassL1" in op.attributes and size == _BYTES_THAT_MAY_BYPASS_L1
    build.op("nvvm.cp.async.shared.global", operands, size=size, modifier="cg" if bypasses else "ca")
    return build.i32(0)


@patterns.lowers("nvgpu.device_async_create_group")
def group(op: Operation, build: LlvmConverter) -> Value:
    build.op("nvvm.cp.async.commit.group")
    return build.i32(0)


@patterns.lowers("nvgpu.device_async_wait")
def wait(op: Operation, build: LlvmConverter) -> Operation:
    return build.op("nvvm.cp.async.wait.group", n=op.integer("numGroups") if "numGroups" in op.attributes else 0)
