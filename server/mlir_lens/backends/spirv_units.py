"""From a module in a document to the `spirv.module` that is serialized."""

from mlir_lens.dialects.spirv.attributes import ENTRY_POINT_ABI
from mlir_lens.ir import Operation
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.lowering import ChipChoice, lowering_to
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import NoOptions
from mlir_lens.passes.transforms.spirv_lower_abi_attrs import spirv_lower_abi_attrs
from mlir_lens.passes.transforms.spirv_update_vce import spirv_update_vce

_MODULE = "spirv.module"


def spirv_modules_in(program: Operation) -> list[Operation]:
    """Every `spirv.module`, or where there is none, every `gpu.module`."""
    ops = list(program.walk())
    return [op for op in ops if op.name == _MODULE] or [op for op in ops if op.name == "gpu.module"]


def prepare_spirv(module: Operation, chips: ChipChoice) -> Operation:
    """A copy that has its entry points and states what it requires. Raises `PassError`.

    The whole program is copied, since the launches of a kernel give its workgroup size.
    """
    cloner = Cloner()
    root = cloner.op([module, *module.ancestors()][-1])
    copy = cloner.ops[module]
    if module.name != _MODULE:
        lowering_to("spirv").lower_module(copy, chips)
        originals = set(cloner.ops.values())
        made = next((op for op in root.walk() if op.name == _MODULE and op not in originals), None)
        if made is None:
            foreign = next((op for op in copy.regions[0].walk() if op.kind.dialect != "spirv"), copy)
            raise PassError(foreign, f"'{foreign.name}' has no SPIR-V form")
        copy = made
    if any(ENTRY_POINT_ABI in op.attributes for op in copy.regions[0].entry.ops):
        spirv_lower_abi_attrs(copy, NoOptions())
    if "vce_triple" not in copy.attributes:
        spirv_update_vce(copy, NoOptions())
    return copy
