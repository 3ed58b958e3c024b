"""convert-vector-to-llvm. `rewrites` first brings vector ops down to those that `patterns` turn into llvm ops."""

from mlir_lens.ir import Operation
from mlir_lens.passes.conversion import of_dialects
from mlir_lens.passes.conversions.to_llvm import ToLlvm
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes, index_bitwidth_at
from mlir_lens.passes.conversions.vector_to_llvm import elements, memory, printing, reductions
from mlir_lens.passes.conversions.vector_to_llvm.options import Options
from mlir_lens.passes.conversions.vector_to_llvm.rewrites import prepare_vectors
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass
from mlir_lens.syntax.context import context_of

patterns = Patterns(elements.patterns, printing.patterns, memory.patterns, reductions.patterns)


@defines_pass("convert-vector-to-llvm", options=Options)
def convert_vector_to_llvm(root: Operation, options: Options) -> None:
    """Lower vector ops to the llvm dialect."""
    prepare_vectors(root, options)
    build = ToLlvm(context_of(root), LlvmTypes(index_bitwidth_at(root)), options)
    build.convert(root.walk(), patterns, legal=of_dialects("arith", "memref"))
