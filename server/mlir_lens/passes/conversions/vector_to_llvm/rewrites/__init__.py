"""Rewrites vector ops into the simpler ones that LLVM has, mostly by unrolling their leading dimensions."""

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.vector_to_llvm.options import ALONG_WITH_OTHERS, Options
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

_PARTS = Patterns(
    *(module.patterns for module in (masks, contractions, products, reshaping, slices, transfers, unrolling))
)

patterns = Patterns(_PARTS, in_place.patterns, masks.comparisons_for(ALONG_WITH_OTHERS))
"""For lowering in place."""


def prepare_vectors(root: Operation, options: Options) -> None:
    """It makes arith, memref and ub ops, so their conversions must follow."""
    chosen = Patterns(masks.shortcuts, _PARTS, masks.comparisons_for(options))
    apply_greedily(root, chosen, Rewriter(context_of(root)))
