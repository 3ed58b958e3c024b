"""`gpu.subgroup_mma_elementwise`, on the elements that one lane holds."""

from mlir_lens import ir
from mlir_lens.dialects.gpu.types import matrix_of
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.patterns import Refusal

_BINARY = {
    **{"addf": "llvm.fadd", "subf": "llvm.fsub", "mulf": "llvm.fmul", "divf": "llvm.fdiv"},
    **{"addi": "llvm.add", "subi": "llvm.sub", "muli": "llvm.mul", "divs": "llvm.sdiv", "divu": "llvm.udiv"},
    **{"maxf": "llvm.intr.maximum", "minf": "llvm.intr.minimum"},
}


def checked_kind(op: Operation) -> str:
    """The verifier lets any kind go with any matrices."""
    kind, element = op.enum("opType") or "", matrix_of(op.result).element
    if kind.endswith("f") != isinstance(element, ir.FloatType):
        raise Refusal(f"'{kind}' does not apply to a matrix of {element!r}")
    if len(op.operands) != (arity := 1 if kind.startswith("negate") else 2):
        raise Refusal(f"'{kind}' takes {arity} of them, but is given {len(op.operands)} matrices")
    return kind


def computed(build: GpuConverter, kind: str, first: Value, second: Value | None = None) -> Value:
    if second is not None:
        return build.like(_BINARY[kind], first, second, hint="out")
    if kind == "negatef":
        return build.like("llvm.fneg", first, hint="out")
    return build.like("llvm.sub", build.constant(first.type, 0), first, hint="out")
