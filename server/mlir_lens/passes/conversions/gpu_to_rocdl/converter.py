"""Types and legality on AMD's GPUs."""

from collections.abc import Mapping
from enum import StrEnum
from math import prod
from typing import ClassVar

from mlir_lens import ir
from mlir_lens.dialects.gpu.functions import is_kernel
from mlir_lens.ir import Operation, Type
from mlir_lens.passes.conversions.amdgpu_to_rocdl import AmdConverter
from mlir_lens.passes.conversions.gpu_common.ids import known_sizes
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.transforms.gpu_rewrites.all_reduce import shuffle_widths

_DATA_LAYOUT = ir.StringAttr(
    "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48"
    "-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
    "-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
)
_REQUIRED_SIZE = "rocdl.reqd_work_group_size"


class Runtime(StrEnum):
    UNKNOWN = "unknown"
    HIP = "HIP"
    OPENCL = "OpenCL"


class RocdlConverter(AmdConverter):
    kernel_sizes: ClassVar[Mapping[str, str]] = {"known_block_size": _REQUIRED_SIZE}
    shared_alignment = None

    runtime = Runtime.HIP
    even_reductions: frozenset[object] = frozenset()
    """The origins of the `gpu.all_reduce` ops whose shuffles all have a power of two as their width."""

    def convert_other_type(self, type: Type) -> Type:
        if ir.is_dialect_type(type, "gpu.mma_matrix"):
            raise Refusal("'!gpu.mma_matrix' lowers only to NVVM; AMD's matrix ops are 'amdgpu.mfma' and 'amdgpu.wmma'")
        return super().convert_other_type(type)

    def prepare(self, root: Operation) -> None:
        if root.name == "gpu.module" and "llvm.data_layout" not in root.attributes:
            root.set_attribute("llvm.data_layout", _DATA_LAYOUT)
        for op in root.walk():
            if op.has_trait("FunctionOpInterface"):
                _state_flat_size(op)
            elif op.name == "gpu.all_reduce" and op.origin and (sizes := known_sizes(op, "block")):
                is_even = all(width.bit_count() == 1 for width in shuffle_widths(prod(sizes)))
                self.even_reductions |= {op.origin} if is_even else set()


def _state_flat_size(function: Operation) -> None:
    """LLVM wants the number of threads beside a required block size, as a least and a most."""
    known = function.optional_attr("known_block_size", ir.DenseArrayAttr) if is_kernel(function) else None
    if sizes := known or function.optional_attr(_REQUIRED_SIZE, ir.DenseArrayAttr):
        threads = prod(sizes.values)
        function.set_attribute("rocdl.flat_work_group_size", ir.StringAttr(f"{threads},{threads}"))
