"""Types and legality on AMD's GPUs."""

from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter


class RocdlConverter(GpuConverter):
    dialect = "rocdl"
    address_spaces = {"global": 1, "workgroup": 3, "private": 5}
