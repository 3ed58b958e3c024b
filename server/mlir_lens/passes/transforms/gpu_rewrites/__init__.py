"""Rewrites gpu ops that no target has into simpler ones."""

from dataclasses import replace

from mlir_lens.ir import Operation
from mlir_lens.passes.greedy import apply_greedily
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_rewrites import all_reduce, ids, shuffles
from mlir_lens.passes.transforms.gpu_rewrites.blocks import simplify_blocks
from mlir_lens.syntax.context import context_of

patterns = Patterns(ids.patterns, shuffles.patterns)


@defines_pass("gpu-expand-ops", anchor="builtin.module")
def rewrite_gpu_ops(root: Operation, options: object) -> None:
    """Expand all_reduce, global_id, subgroup_id and 64-bit shuffles to simpler gpu ops."""
    rewrite(root, patterns, Rewriter(context_of(root)))


under_upstream_name = replace(rewrite_gpu_ops, name="test-gpu-rewrite")


def rewrite(root: Operation, patterns: Patterns[Rewriter], build: Rewriter) -> None:
    """`gpu.all_reduce` goes first, so that its buffers are in text order."""
    for op in [op for op in root.walk() if op.name == "gpu.all_reduce" and not op.is_opaque]:
        build.apply(op, all_reduce.patterns)
    rewrite_until_settled(root, patterns, build)


def rewrite_until_settled(root: Operation, patterns: Patterns[Rewriter], build: Rewriter) -> None:
    """Greedily, and with blocks simplified in between."""
    apply_greedily(root, patterns, build)
    while simplify_blocks(root, build.policy):
        apply_greedily(root, patterns, build)
