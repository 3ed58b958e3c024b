"""convert-vector-to-gpu"""

from dataclasses import dataclass

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.vector_to_gpu import preparation
from mlir_lens.passes.conversions.vector_to_gpu.matrices import Matrices
from mlir_lens.passes.conversions.vector_to_gpu.registers import Registers
from mlir_lens.passes.conversions.vector_to_gpu.webs import webs_in
from mlir_lens.passes.greedy import apply_greedily
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.syntax.context import context_of


@dataclass(frozen=True)
class Options:
    use_nvgpu: bool = False


@defines_pass("convert-vector-to-gpu", options=Options)
def convert_vector_to_gpu(root: Operation, options: Options) -> None:
    """Have a subgroup's tensor cores compute the products of 2-D vectors."""
    context, target = context_of(root), Registers if options.use_nvgpu else Matrices
    patterns = preparation.patterns_for(target.right_loops, flips_narrow=options.use_nvgpu)
    apply_greedily(root, patterns, Rewriter(context))
    for web in webs_in(root):
        target(context).convert(web)
