"""lower-affine: affine ops become arith, scf, memref and vector ops."""

from mlir_lens.ir import Operation
from mlir_lens.passes.conversion import Converter, of_dialects
from mlir_lens.passes.conversions.affine_to_standard import accesses, control_flow, indices
from mlir_lens.passes.patterns import PassError, Patterns
from mlir_lens.passes.policy import IN_PLACE
from mlir_lens.passes.registry import NoOptions, defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.syntax.context import context_of

patterns = Patterns(accesses.patterns, control_flow.patterns, indices.patterns)


@defines_pass("lower-affine")
def lower_affine(root: Operation, options: NoOptions) -> None:
    """Lower affine ops to arith, scf, memref and vector ops."""
    Converter(context_of(root)).convert(root.walk(), patterns, legal=of_dialects("arith", "memref", "scf", "vector"))


def lower_in_place(root: Operation) -> None:
    """Nothing is folded, so each op's lowering computes what that op says."""
    build = Rewriter(context_of(root), IN_PLACE)
    for op in [op for op in root.walk() if op.kind.dialect == "affine" and not op.is_opaque]:
        if patterns.for_kind(op.kind) and not build.apply(op, patterns):
            raise PassError(op, build.refusals[op])
