"""convert-gpu-to-rocdl"""

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.gpu_common.in_place import InPlaceLowering
from mlir_lens.passes.conversions.gpu_to_rocdl import threads, waves
from mlir_lens.passes.conversions.gpu_to_rocdl.converter import RocdlConverter
from mlir_lens.passes.conversions.to_llvm import core_patterns, index_bitwidth_at
from mlir_lens.passes.lowering import ChipChoice
from mlir_lens.passes.patterns import Patterns
from mlir_lens.syntax.definitions import context_of
from mlir_lens.targets import Vendor

patterns = Patterns(threads.patterns, waves.patterns, core_patterns.patterns)


def _in_place_converter(op: Operation, chips: ChipChoice) -> RocdlConverter:
    chip = chips.at(op, Vendor.AMD)
    return RocdlConverter(context_of(op), chip, index_bitwidth=index_bitwidth_at(op), is_in_place=True)


LOWERING = InPlaceLowering(patterns, _in_place_converter)
