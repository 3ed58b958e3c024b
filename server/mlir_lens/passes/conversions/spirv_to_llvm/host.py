"""A launch as one call of the kernel, with its buffers copied to the kernel's variables and back."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.spirv.types import PointerType
from mlir_lens.ir import MemRefType, Operation, Value, symbols
from mlir_lens.passes.conversions import arith_to_llvm, func_to_llvm, memref_to_llvm
from mlir_lens.passes.conversions.gpu_to_spirv.modules import NAME_PREFIX
from mlir_lens.passes.conversions.memref_to_llvm.allocations import Contiguous
from mlir_lens.passes.conversions.spirv_to_llvm import naming
from mlir_lens.passes.conversions.to_llvm import Descriptor, LlvmConverter
from mlir_lens.passes.patterns import PassError, Patterns, Refusal

patterns = Patterns[LlvmConverter](arith_to_llvm.patterns, func_to_llvm.patterns, memref_to_llvm.patterns)


@patterns.lowers("gpu.launch_func")
def launch(op: Operation, build: LlvmConverter) -> None:
    """The gpu.module is gone by now, so a launch that stayed would name nothing."""
    try:
        _call_kernel(op, build)
    except Refusal as refusal:
        raise PassError(op, refusal.reason, f"'{op.name}' op {refusal.reason}") from None


def _call_kernel(op: Operation, build: LlvmConverter) -> None:
    source, *_, kernel = op.attr("kernel", ir.SymbolRefAttr).path
    module = symbols.lookup_in(build.symbol_table(), NAME_PREFIX + source)
    if module is None or module.name != "spirv.module":
        raise Refusal(f"SPIR-V kernel module '{NAME_PREFIX}{source}' is not found")
    if op.results or op.operand_group("asyncDependencies"):
        raise Refusal("cannot be asynchronous, since it becomes a plain call")
    function = build.declare_function(naming.kernel_name(module, kernel), llvm.function(llvm.VOID, []))
    variables = {variable.integer("binding"): variable for variable in naming.bound_variables(module)}
    copies = []
    for binding, argument in enumerate(op.operand_group("kernelOperands")):
        if binding not in variables:
            raise Refusal(f"has an argument #{binding}, and no variable of @{module.symbol_name} has that binding")
        buffer, size = _contents(argument, build)
        type = build.convert_type(variables[binding].type_attr("type", PointerType).pointee)
        twin = build.declare_global(naming.variable_name(module, variables[binding]), type, linkage="linkonce")
        build.memcpy(address := build.address_of(twin), buffer, size)
        copies.append((buffer, address, size))
    build.call(function)
    for copy in copies:
        build.memcpy(*copy)


def _contents(argument: Value, build: LlvmConverter) -> tuple[Value, Value]:
    """Where a buffer's elements are, and their size in bytes."""
    type = argument.type
    if not isinstance(type, MemRefType) or not type.has_static_shape or type.layout:
        raise Refusal(f"can pass only memrefs with a static shape and no layout, not {type!r}")
    size = build.size_in_bytes(build.convert_type(type.element), Contiguous.of(build, type).element_count)
    return Descriptor.of(build, argument).first_element(), size
