"""Types and legality on NVIDIA's GPUs."""

from collections.abc import Mapping
from typing import ClassVar

from mlir_lens import ir
from mlir_lens.dialects.gpu.types import Matrix
from mlir_lens.ir import Type
from mlir_lens.passes.conversions.gpu_to_nvvm.fragments import tile_of
from mlir_lens.passes.conversions.nvgpu_to_nvvm.converter import NvidiaConverter


class NvvmConverter(NvidiaConverter):
    kernel_sizes: ClassVar[Mapping[str, str]] = {
        "known_block_size": "nvvm.maxntid",
        "known_cluster_size": "nvvm.cluster_dim",
    }
    shared_alignment = 16

    is_redux_promised = False

    def convert_other_type(self, type: Type) -> Type:
        if ir.is_dialect_type(type, "gpu.mma_matrix"):
            return tile_of(Matrix(*type.parameters)).fragment.loaded
        return super().convert_other_type(type)
