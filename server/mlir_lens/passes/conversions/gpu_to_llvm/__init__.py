"""gpu-to-llvm"""

from dataclasses import dataclass

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions import nvvm_to_llvm, vector_to_llvm
from mlir_lens.passes.conversions.gpu_to_llvm import launches, memory, sparse_handles, sparse_products, streams
from mlir_lens.passes.conversions.gpu_to_llvm.converter import HostConverter, KernelConvention, host_type, is_legal
from mlir_lens.passes.conversions.to_llvm import core_patterns
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes
from mlir_lens.passes.conversions.vector_to_llvm.rewrites import transfers, unrolling
from mlir_lens.passes.greedy import apply_greedily
from mlir_lens.passes.patterns import OpenPatterns, Patterns
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.syntax.context import context_of

patterns = OpenPatterns[HostConverter](
    *(module.patterns for module in (launches, memory, sparse_handles, sparse_products, streams))
)
_with_other_dialects = Patterns[HostConverter](
    patterns, core_patterns.patterns, vector_to_llvm.patterns, nvvm_to_llvm.patterns
)

_preparation = Patterns[Rewriter]()
_preparation.lowers("vector.transfer_read")(transfers.read)
_preparation.lowers("vector.transfer_write")(transfers.write)
_preparation.lowers("vector.from_elements")(unrolling.from_elements)


@dataclass(frozen=True)
class Options:
    use_bare_pointers_for_host: bool = False
    use_bare_pointers_for_kernels: bool = False
    intersperse_sizes_for_kernels: bool = False


@defines_pass("gpu-to-llvm", anchor="builtin.module", options=Options)
def gpu_to_llvm(root: Operation, options: Options) -> None:
    """Lower host code to the llvm dialect, and its gpu ops to calls into the GPU's runtime."""
    context = context_of(root)
    apply_greedily(root, _preparation, Rewriter(context))
    types = LlvmTypes(uses_bare_pointers=options.use_bare_pointers_for_host, rules=[host_type])
    has_bare_pointers = options.use_bare_pointers_for_kernels or options.use_bare_pointers_for_host
    build = HostConverter(context, types, KernelConvention(has_bare_pointers, options.intersperse_sizes_for_kernels))
    build.convert(root.walk(), _with_other_dialects, legal=lambda op: is_legal(build, op))
