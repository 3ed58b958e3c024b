"""convert-amdgpu-to-rocdl. convert-gpu-to-rocdl takes its patterns along."""

from collections import defaultdict
from dataclasses import dataclass

from mlir_lens.ir import Operation
from mlir_lens.passes.conversion import of_dialects
from mlir_lens.passes.conversions.amdgpu_to_rocdl import buffers, lanes, local_memory, matrices, packing
from mlir_lens.passes.conversions.amdgpu_to_rocdl.chips import chips_for_pass
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter, GpuDialect, GpuTarget
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes, index_bitwidth_at
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass
from mlir_lens.syntax.context import context_of

patterns = Patterns(*(module.patterns for module in (buffers, lanes, local_memory, matrices, packing)))

REQUIRED_SIZE = "rocdl.reqd_work_group_size"
ROCDL = GpuDialect("rocdl", {"known_block_size": REQUIRED_SIZE}, shared_alignment=None)
ADDRESS_SPACES = {
    "gpu.address_space": {"global": 1, "workgroup": 3, "constant": 4, "private": 5},
    "amdgpu.address_space": {"fat_raw_buffer": 7, "buffer_rsrc": 8, "fat_structured_buffer": 9},
}


@dataclass(frozen=True)
class Options:
    chipset: str = ""


@defines_pass("convert-amdgpu-to-rocdl", options=Options)
def convert_amdgpu_to_rocdl(root: Operation, options: Options) -> None:
    """Lower amdgpu ops to the rocdl dialect."""
    by_module = defaultdict[Operation, list[Operation]](list)
    chips_for_pass(root, options.chipset)  # a wrong name is an error even where there is nothing to lower
    modules: dict[Operation | None, Operation] = {root.raw_parent: root.enclosing("gpu.module") or root}
    for op in root.walk():
        by_module[around := modules[op.raw_parent]].append(op)
        if op.regions:
            modules[op] = op if op.name == "gpu.module" else around
    types = LlvmTypes(index_bitwidth_at(root), address_spaces=ADDRESS_SPACES)
    for module, ops in by_module.items():
        target = GpuTarget(ROCDL, chips_for_pass(module, options.chipset))
        build = GpuConverter(context_of(root), types, target)
        build.convert(ops, patterns, legal=target.is_legal, illegal=of_dialects("amdgpu"))
