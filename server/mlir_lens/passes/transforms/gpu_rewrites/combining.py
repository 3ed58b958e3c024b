"""One step of a reduction."""

from mlir_lens import ir
from mlir_lens.ir import Value
from mlir_lens.passes.builder import Builder


def combine(build: Builder, reduction: str, left: Value, right: Value, *, hint: str) -> Value:
    """`reduction` is a keyword of `gpu.all_reduce` and `gpu.subgroup_reduce`."""
    if reduction in ("add", "mul", "and", "or", "xor"):
        reduction += "f" if isinstance(ir.element_of(left.type), ir.FloatType) else "i"
    return build.like(f"arith.{reduction}", left, right, hint=hint)
