"""convert-amdgpu-to-rocdl. convert-gpu-to-rocdl takes its patterns along."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from mlir_lens import ir
from mlir_lens.ir import Attribute, Operation
from mlir_lens.passes.conversions.amdgpu_to_rocdl import buffers, lanes, local_memory, matrices, packing
from mlir_lens.passes.conversions.amdgpu_to_rocdl.chips import chips_for_pass
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.conversions.to_llvm import index_bitwidth_at
from mlir_lens.passes.patterns import PassError as PassError
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass
from mlir_lens.syntax.context import context_of
from mlir_lens.targets import UnknownChip as UnknownChip
from mlir_lens.targets import Vendor as Vendor
from mlir_lens.targets import chip_named as chip_named

patterns = Patterns(*(module.patterns for module in (buffers, lanes, local_memory, matrices, packing)))

_BUFFER_SPACES = {"fat_raw_buffer": 7, "buffer_rsrc": 8, "fat_structured_buffer": 9}


class AmdConverter(GpuConverter):
    """The types of AMD's GPUs."""

    dialect = "rocdl"
    address_spaces: ClassVar[Mapping[str, int]] = {"global": 1, "workgroup": 3, "private": 5}

    def convert_memory_space(self, space: Attribute) -> int:
        if ir.is_dialect_attr(space, "amdgpu.address_space"):
            return _BUFFER_SPACES[space.parameters[0]]
        return super().convert_memory_space(space)


class _Converter(AmdConverter):
    def is_illegal(self, op: Operation) -> bool:
        return op.kind.dialect == "amdgpu"


@dataclass(frozen=True)
class Options:
    chipset: str = ""


@defines_pass("convert-amdgpu-to-rocdl", options=Options)
def convert_amdgpu_to_rocdl(root: Operation, options: Options) -> None:
    """Lower amdgpu ops to the rocdl dialect."""
    by_module = defaultdict[Operation, list[Operation]](list)
    chips_for_pass(root, options.chipset)  # a wrong name is an error even where there is nothing to lower
    for op in root.walk():
        by_module[op.enclosing("gpu.module") or root].append(op)
    for module, ops in by_module.items():
        chips = chips_for_pass(module, options.chipset)
        _Converter(context_of(root), chips, index_bitwidth=index_bitwidth_at(root)).convert(ops, patterns)
