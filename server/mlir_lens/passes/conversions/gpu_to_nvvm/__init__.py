"""convert-gpu-to-nvvm"""

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.gpu_common.in_place import InPlaceLowering
from mlir_lens.passes.conversions.gpu_to_nvvm import threads, warps
from mlir_lens.passes.conversions.gpu_to_nvvm.converter import NvvmConverter
from mlir_lens.passes.conversions.to_llvm import core_patterns, index_bitwidth_at
from mlir_lens.passes.lowering import ChipChoice
from mlir_lens.passes.patterns import Patterns
from mlir_lens.syntax.definitions import context_of
from mlir_lens.targets import Vendor

patterns = Patterns(threads.patterns, warps.patterns, core_patterns.patterns)


def _in_place_converter(op: Operation, chips: ChipChoice) -> NvvmConverter:
    chip = chips.at(op, Vendor.NVIDIA)
    return NvvmConverter(context_of(op), chip, index_bitwidth=index_bitwidth_at(op), is_in_place=True)


LOWERING = InPlaceLowering(patterns, _in_place_converter)
