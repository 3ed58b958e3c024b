"""convert-vector-to-llvm. `rewrites` first brings vector ops down to those that `patterns` turn into llvm ops."""

from mlir_lens.ir import Operation
from mlir_lens.passes.conversion import of_dialects
from mlir_lens.passes.conversions.to_llvm import LlvmConverter, llvm_converter
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes, index_bitwidth_at
from mlir_lens.passes.conversions.vector_to_llvm import elements, memory, printing, reductions
from mlir_lens.passes.conversions.vector_to_llvm.options import Options
from mlir_lens.passes.conversions.vector_to_llvm.rewrites import prepare_vectors
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass


def _patterns_for(options: Options) -> Patterns[LlvmConverter]:
    return Patterns(
        elements.patterns,
        printing.patterns,
        memory.patterns_for(options),
        reductions.patterns_for(options),
        elements.mask_patterns_for(options),
    )


patterns = _patterns_for(Options(force_32bit_vector_indices=False))
"""Those that a lowering to a GPU target takes along."""


@defines_pass("convert-vector-to-llvm", options=Options)
def convert_vector_to_llvm(root: Operation, options: Options) -> None:
    """Lower vector ops to the llvm dialect."""
    prepare_vectors(root, options)
    build = llvm_converter(root, LlvmTypes(index_bitwidth_at(root)))
    build.convert(root.walk(), _patterns_for(options), legal=of_dialects("arith", "memref"))
