"""convert-gpu-to-nvvm"""

from dataclasses import dataclass

from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.ir import Operation
from mlir_lens.passes.conversions import nvgpu_to_nvvm
from mlir_lens.passes.conversions.gpu_common import stages
from mlir_lens.passes.conversions.gpu_common.in_place import InPlaceLowering
from mlir_lens.passes.conversions.gpu_to_nvvm import libdevice, messages, threads, warps, wmma
from mlir_lens.passes.conversions.gpu_to_nvvm.converter import NVVM, NvvmConverter, NvvmTarget, nvvm_types
from mlir_lens.passes.conversions.to_llvm.types import index_bitwidth_at
from mlir_lens.passes.conversions.vector_to_llvm.rewrites import unrolling
from mlir_lens.passes.lowering import known_chips
from mlir_lens.passes.patterns import OpenPatterns, Patterns
from mlir_lens.passes.policy import Policy
from mlir_lens.passes.registry import defines_pass
from mlir_lens.syntax.context import context_of
from mlir_lens.targets import Vendor, chip_named

_ANY_CHIP = chip_named("sm_20")
"""Code for the oldest chip suits them all."""

patterns = OpenPatterns[NvvmConverter](
    stages.patterns, *(module.patterns for module in (libdevice, messages, threads, warps, wmma))
)
_unrolling = Patterns[NvvmConverter]()
_unrolling.lowers("vector.from_elements")(unrolling.from_elements)


@dataclass(frozen=True)
class Options(stages.GpuOptions):
    has_redux: bool = False
    allow_pattern_rollback: bool = True


@defines_pass("convert-gpu-to-nvvm", anchor="gpu.module", options=Options)
def convert_gpu_to_nvvm(module: Operation, options: Options) -> None:
    """Lower a gpu.module to the nvvm and llvm dialects."""
    targets = targets_at(module, ChipChoice(), Vendor.NVIDIA)
    chips = targets.chips if targets.are_named and not targets.unknown else [_ANY_CHIP]
    types = nvvm_types(index_bitwidth_at(module, options.index_bitwidth), bare=options.use_bare_ptr_memref_call_conv)
    build = NvvmConverter(context_of(module), types, NvvmTarget(NVVM, chips, options.has_redux))
    # mlir-opt leaves the math that libdevice lacks to a later pass.
    others = stages.of_allowed_dialects(module, options, never="math")
    stages.rewrite_and_convert([module], build, Patterns(patterns, others, _unrolling))


def _in_place_converter(op: Operation, chips: ChipChoice, policy: Policy) -> NvvmConverter:
    known = known_chips(targets_at(op, chips, Vendor.NVIDIA))
    return NvvmConverter(context_of(op), nvvm_types(index_bitwidth_at(op)), NvvmTarget(NVVM, known), policy)


LOWERING = InPlaceLowering(Patterns(libdevice.expansions, patterns, nvgpu_to_nvvm.patterns), _in_place_converter)
