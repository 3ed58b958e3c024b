"""lower-affine: affine ops become arith, scf, memref and vector ops."""

from mlir_lens.ir import Operation
from mlir_lens.passes.conversion import Converter
from mlir_lens.passes.conversions.affine_to_standard import accesses, control_flow, indices
from mlir_lens.passes.patterns import PassError, Patterns
from mlir_lens.passes.registry import NoOptions, defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.syntax.context import context_of

patterns = Patterns(accesses.patterns, control_flow.patterns, indices.patterns)


class _Converter(Converter):
    def is_legal(self, op: Operation) -> bool:
        return op.kind.dialect in ("arith", "memref", "scf", "vector")


@defines_pass("lower-affine")
def lower_affine_pass(root: Operation, options: NoOptions) -> None:
    """Lower affine ops to arith, scf, memref and vector ops."""
    lower_affine(root)


def lower_affine(root: Operation, *, is_in_place: bool = False) -> None:
    """In place nothing is folded, so each op's lowering computes what that op says."""
    if not is_in_place:
        _Converter(context_of(root)).convert(root.walk(), patterns)
        return
    build = Rewriter(context_of(root), is_in_place=True)
    for op in [op for op in root.walk() if op.kind.dialect == "affine" and not op.is_opaque]:
        if patterns.of(op.name) and not build.apply(op, patterns):
            raise PassError(op, build.refusals[op])
