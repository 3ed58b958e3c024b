"""convert-complex-to-llvm"""

from dataclasses import dataclass
from enum import StrEnum, auto

from mlir_lens.ir import Operation
from mlir_lens.passes.conversion import of_dialects
from mlir_lens.passes.conversions.complex_to_llvm import arithmetic, scaled_division
from mlir_lens.passes.conversions.to_llvm import llvm_converter
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass

patterns = arithmetic.patterns


class Range(StrEnum):
    IMPROVED = auto()
    BASIC = auto()
    NONE = auto()


@dataclass(frozen=True)
class Options:
    complex_range: Range = Range.BASIC


@defines_pass("convert-complex-to-llvm", options=Options)
def convert_complex_to_llvm(root: Operation, options: Options) -> None:
    """Lower complex arithmetic to the llvm dialect, on structs of two floats."""
    chosen = Patterns(scaled_division.patterns, patterns) if options.complex_range is Range.IMPROVED else patterns
    llvm_converter(root).convert(root.walk(), chosen, illegal=of_dialects("complex"))
