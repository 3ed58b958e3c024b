"""expand-strided-metadata: views become index arithmetic and one `memref.reinterpret_cast` of their buffer."""

from mlir_lens.ir import Operation
from mlir_lens.passes.greedy import apply_greedily
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.policy import AS_UPSTREAM, Policy
from mlir_lens.passes.registry import NoOptions, defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.expand_strided_metadata import queries, views
from mlir_lens.syntax.context import context_of

patterns = Patterns(queries.patterns, views.patterns)


@defines_pass("expand-strided-metadata")
def expand_strided_metadata_pass(root: Operation, options: NoOptions) -> None:
    """Spell out the offsets, sizes and strides of subviews and reshapes."""
    expand_strided_metadata(root)


def expand_strided_metadata(root: Operation, policy: Policy = AS_UPSTREAM) -> None:
    """It makes `affine.apply` ops, so lower-affine must follow."""
    apply_greedily(root, patterns, Rewriter(context_of(root), policy))
