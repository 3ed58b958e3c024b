"""convert-spirv-to-llvm and lower-host-to-llvm"""

from collections.abc import Iterable
from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.ir import Operation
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
from mlir_lens.passes.conversions.spirv_to_llvm.converter import ClientApi, FromSpirvConverter
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import NoOptions, defines_pass
from mlir_lens.syntax.context import Context, context_of

patterns = Patterns(*(part.patterns for part in (arithmetic, bits, composites, control_flow, groups, memory, modules)))


@dataclass(frozen=True)
class Options:
    client_api: ClientApi = ClientApi.UNKNOWN


class _WholeConverter(FromSpirvConverter):
    def is_illegal(self, op: Operation) -> bool:
        return op.kind.dialect == "spirv"


def lower(ops: Iterable[Operation], context: Context, client: ClientApi, *, is_in_place: bool = False) -> None:
    _WholeConverter(context, client, is_in_place=is_in_place).convert(ops, patterns)


def _members(root: Operation, name: str) -> list[Operation]:
    return [op for op in root.regions[0].entry.ops if op.name == name]


@defines_pass("convert-spirv-to-llvm", anchor="builtin.module", options=Options)
def convert_spirv_to_llvm(root: Operation, options: Options) -> None:
    """Lower SPIR-V modules, functions and ops to the llvm dialect."""
    for module in _members(root, "spirv.module"):
        naming.put_bindings_into_names(module)
    lower(root.walk(), context_of(root), options.client_api)


@defines_pass("lower-host-to-llvm", anchor="builtin.module")
def lower_host_to_llvm(root: Operation, options: NoOptions) -> None:
    """Lower host code to the llvm dialect, with each launch as one call of its SPIR-V kernel."""
    for module in _members(root, "gpu.module"):
        module.erase()
    for function in _members(root, "func.func"):
        function.set_attribute("llvm.emit_c_interface", ir.UNIT)
    FromSpirvConverter(context_of(root)).convert(root.walk(), host.patterns)
    for module in _members(root, "spirv.module"):
        naming.put_module_into_kernel_name(module)
