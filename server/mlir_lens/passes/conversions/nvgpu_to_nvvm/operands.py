"""An op's operands as nvvm ops take them."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.nvgpu_to_nvvm.types import barrier_buffer
from mlir_lens.passes.conversions.to_llvm import Descriptor, LlvmConverter


def converted(op: Operation, build: LlvmConverter, group: str) -> list[Value]:
    return build.all_converted(op.operand_group(group))


def words(op: Operation, build: LlvmConverter, group: str) -> list[Value]:
    """Indices, each as an `i32`."""
    return [build.resize(value, ir.I32, hint=group) for value in converted(op, build, group)]


def barrier_address(op: Operation, build: LlvmConverter) -> Value:
    group = op.operand("barriers")
    buffer = Descriptor(build, barrier_buffer(group.typed(ir.DialectType)), build.converted(group))
    return buffer.element_pointer(converted(op, build, "mbarId"))
