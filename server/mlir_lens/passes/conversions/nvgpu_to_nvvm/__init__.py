"""convert-nvgpu-to-nvvm. The editor's lowering to NVVM takes its patterns along."""

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.gpu_common.structure import are_converted, with_converted_types
from mlir_lens.passes.conversions.nvgpu_to_nvvm import barriers, copies, reciprocals, tensor_maps, warpgroups, warps
from mlir_lens.passes.conversions.nvgpu_to_nvvm.types import ADDRESS_SPACES, nvgpu_type
from mlir_lens.passes.conversions.to_llvm import LlvmConverter, llvm_converter
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass

patterns = Patterns(*(module.patterns for module in (barriers, copies, reciprocals, tensor_maps, warpgroups, warps)))

_CARRIERS = ("scf.for", "scf.if", "scf.while", "scf.index_switch")
"""Tokens and accumulators pass through these."""

_with_control_flow = Patterns[LlvmConverter](patterns)
_with_control_flow.lowers("scf.for", "scf.if", "scf.while", "scf.yield", "scf.condition")(with_converted_types)


@_with_control_flow.lowers("scf.index_switch")
def switch(op: Operation, build: LlvmConverter) -> Operation:
    """It can only choose by an `index`."""
    twin = with_converted_types(op, build)
    twin.set_operands(op.operands)
    return twin


def _is_legal(build: LlvmConverter, op: Operation) -> bool:
    if op.name in ("scf.yield", "scf.condition"):
        # An op whose types have no counterpart stays as it is, and so must its terminators.
        owner = op.parent
        has_changed = owner is not None and owner.name in _CARRIERS and _is_legal(build, owner)
        return not has_changed or are_converted(build, op.operand_types)
    if op.name in _CARRIERS:
        return are_converted(build, op.result_types + (op.operand_types if op.name == "scf.while" else ()))
    return op.kind.dialect in ("arith", "memref", "nvvm", "vector")


@defines_pass("convert-nvgpu-to-nvvm")
def convert_nvgpu_to_nvvm(root: Operation, options: object) -> None:
    """Lower nvgpu ops to the nvvm dialect."""
    build = llvm_converter(root, LlvmTypes(address_spaces=ADDRESS_SPACES, rules=[nvgpu_type]))
    build.convert(root.walk(), _with_control_flow, legal=lambda op: _is_legal(build, op))
