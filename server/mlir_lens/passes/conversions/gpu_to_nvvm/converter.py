"""Types and legality on NVIDIA's GPUs."""

from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter


class NvvmConverter(GpuConverter):
    dialect = "nvvm"
    address_spaces = {"global": 1, "workgroup": 3, "private": 0}
