"""The target and the types of NVIDIA's GPUs."""

from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.dialects.gpu.types import Matrix
from mlir_lens.ir import Type
from mlir_lens.passes.conversions.gpu_common.converter import GpuDialect, GpuTarget
from mlir_lens.passes.conversions.gpu_to_nvvm.fragments import tile_of
from mlir_lens.passes.conversions.nvgpu_to_nvvm.types import ADDRESS_SPACES, nvgpu_type
from mlir_lens.passes.conversions.to_llvm import ToLlvm
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes

NVVM = GpuDialect(
    "nvvm", {"known_block_size": "nvvm.maxntid", "known_cluster_size": "nvvm.cluster_dim"}, shared_alignment=16
)


@dataclass
class NvvmTarget(GpuTarget):
    is_redux_promised: bool = False


NvvmConverter = ToLlvm[NvvmTarget]


def _fragment(type: Type, types: LlvmTypes) -> Type | None:
    return tile_of(Matrix(*type.parameters)).fragment.loaded if ir.is_dialect_type(type, "gpu.mma_matrix") else None


def nvvm_types(index_bitwidth: int, *, bare: bool = False) -> LlvmTypes:
    rules = [_fragment, nvgpu_type]
    return LlvmTypes(index_bitwidth, uses_bare_pointers=bare, address_spaces=ADDRESS_SPACES, rules=rules)
