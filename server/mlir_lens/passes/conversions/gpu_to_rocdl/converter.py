"""The target and the types of AMD's GPUs."""

from dataclasses import dataclass
from enum import StrEnum
from math import prod

from mlir_lens import ir
from mlir_lens.analysis.kernels import known_sizes
from mlir_lens.dialects.gpu.types import Matrix
from mlir_lens.ir import Operation, Type
from mlir_lens.passes.conversions.amdgpu_to_rocdl import ADDRESS_SPACES
from mlir_lens.passes.conversions.gpu_common.converter import GpuTarget
from mlir_lens.passes.conversions.gpu_to_rocdl.block_sizes import state_block_sizes
from mlir_lens.passes.conversions.gpu_to_rocdl.fragments import share_of
from mlir_lens.passes.conversions.to_llvm import ToLlvm
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes
from mlir_lens.passes.transforms.gpu_rewrites.all_reduce import shuffle_widths

_DATA_LAYOUT = ir.StringAttr(
    "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48"
    "-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
    "-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
)


class Runtime(StrEnum):
    UNKNOWN = "unknown"
    HIP = "HIP"
    OPENCL = "OpenCL"


@dataclass
class RocdlTarget(GpuTarget):
    runtime: Runtime = Runtime.HIP
    block_reductions: frozenset[object] = frozenset()
    """The origins of the `gpu.all_reduce` ops, whose shuffles stay within groups of 32 lanes."""
    even_reductions: frozenset[object] = frozenset()
    """Those of them whose shuffles all have a power of two as their width."""

    def prepare(self, root: Operation) -> None:
        if root.name == "gpu.module" and "llvm.data_layout" not in root.attributes:
            root.set_attribute("llvm.data_layout", _DATA_LAYOUT)
        state_block_sizes(root)
        reductions = [op for op in root.walk() if op.name == "gpu.all_reduce" and op.origin]
        self.block_reductions |= {op.origin for op in reductions}
        for op in reductions:
            if (sizes := known_sizes(op, "block")) and all(n.bit_count() == 1 for n in shuffle_widths(prod(sizes))):
                self.even_reductions |= {op.origin}


RocdlConverter = ToLlvm[RocdlTarget]


def rocdl_types(target: RocdlTarget, index_bitwidth: int, *, bare: bool = False) -> LlvmTypes:
    def fragment(type: Type, types: LlvmTypes) -> Type | None:
        return share_of(Matrix(*type.parameters), target).type if ir.is_dialect_type(type, "gpu.mma_matrix") else None

    return LlvmTypes(index_bitwidth, uses_bare_pointers=bare, address_spaces=ADDRESS_SPACES, rules=[fragment])
