"""Rewrites vector ops into the simpler ones that LLVM has, mostly by unrolling their leading dimensions."""

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.vector_to_llvm.options import Options
from mlir_lens.passes.conversions.vector_to_llvm.rewrites import (
    contractions,
    in_place,
    masks,
    products,
    reshaping,
    slices,
    transfers,
    unrolling,
)
from mlir_lens.passes.greedy import apply_greedily
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.syntax.context import context_of


def _patterns_for(options: Options) -> Patterns[Rewriter]:
    modules = (masks, contractions, products, reshaping, slices, transfers, unrolling, in_place)
    return Patterns(*(module.patterns for module in modules), masks.comparisons_for(options))


patterns = _patterns_for(Options(force_32bit_vector_indices=False))
"""For lowering in place, where no option promises that the bound of a mask has only 32 bits."""


def prepare_vectors(root: Operation, options: Options | None = None, *, is_in_place: bool = False) -> None:
    """It makes arith, memref and ub ops, so their conversions must follow."""
    apply_greedily(root, _patterns_for(options or Options()), Rewriter(context_of(root), is_in_place=is_in_place))
