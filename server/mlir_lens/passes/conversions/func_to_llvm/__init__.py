"""convert-func-to-llvm"""

from dataclasses import dataclass

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.func_to_llvm import calls, functions
from mlir_lens.passes.conversions.to_llvm.converter import llvm_converter
from mlir_lens.passes.conversions.to_llvm.types import IndexOptions, LlvmTypes, index_bitwidth_at
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass

patterns = Patterns(functions.patterns, calls.patterns)


@dataclass(frozen=True)
class Options(IndexOptions):
    use_bare_ptr_memref_call_conv: bool = False


@defines_pass("convert-func-to-llvm", anchor="builtin.module", options=Options)
def convert_func_to_llvm(root: Operation, options: Options) -> None:
    """Lower functions, calls and returns to the llvm dialect."""
    width = index_bitwidth_at(root, options.index_bitwidth)
    types = LlvmTypes(width, uses_bare_pointers=options.use_bare_ptr_memref_call_conv)
    llvm_converter(root, types).convert(root.walk(), patterns)
