"""convert-spirv-to-llvm and lower-host-to-llvm"""

from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.conversion import of_dialects
from mlir_lens.passes.conversions.spirv_to_llvm import (
    arithmetic,
    bits,
    composites,
    control_flow,
    groups,
    host,
    memory,
    modules,
    naming,
)
from mlir_lens.passes.conversions.spirv_to_llvm.types import ClientApi, types_for
from mlir_lens.passes.conversions.to_llvm import llvm_converter
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import NoOptions, defines_pass

patterns = Patterns(*(part.patterns for part in (arithmetic, bits, composites, control_flow, groups, memory, modules)))


@dataclass(frozen=True)
class Options:
    client_api: ClientApi = ClientApi.UNKNOWN


def _members(root: Operation, name: str) -> list[Operation]:
    return [op for op in root.regions[0].entry.ops if op.name == name]


@defines_pass("convert-spirv-to-llvm", anchor="builtin.module", options=Options)
def convert_spirv_to_llvm(root: Operation, options: Options) -> None:
    """Lower SPIR-V modules, functions and ops to the llvm dialect."""
    for module in _members(root, "spirv.module"):
        naming.put_bindings_into_names(module)
    llvm_converter(root, types_for(options.client_api)).convert(root.walk(), patterns, illegal=of_dialects("spirv"))


@defines_pass("lower-host-to-llvm", anchor="builtin.module")
def lower_host_to_llvm(root: Operation, options: NoOptions) -> None:
    """Lower host code to the llvm dialect, with each launch as one call of its SPIR-V kernel."""
    for module in _members(root, "gpu.module"):
        module.erase()
    for function in _members(root, "func.func"):
        function.set_attribute("llvm.emit_c_interface", ir.UNIT)
    llvm_converter(root, types_for(ClientApi.UNKNOWN)).convert(root.walk(), host.patterns)
    for module in _members(root, "spirv.module"):
        naming.put_module_into_kernel_name(module)
