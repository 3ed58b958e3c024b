"""convert-arith-to-llvm"""

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.arith_to_llvm import divisions, instructions
from mlir_lens.passes.conversions.to_llvm.converter import llvm_converter
from mlir_lens.passes.conversions.to_llvm.types import IndexOptions, LlvmTypes
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass

patterns = Patterns(instructions.patterns, divisions.patterns)


@defines_pass("convert-arith-to-llvm", options=IndexOptions)
def convert_arith_to_llvm(root: Operation, options: IndexOptions) -> None:
    """Lower arith ops to the llvm dialect."""
    llvm_converter(root, LlvmTypes(options.index_bitwidth)).convert(root.walk(), patterns)
