"""Math, as calls into OCML. What AMD's GPUs have instructions for is left to LLVM's intrinsics."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions import math_to_calls, math_to_llvm
from mlir_lens.passes.conversions.gpu_to_rocdl.converter import RocdlConverter
from mlir_lens.passes.conversions.to_llvm.elementwise import by_rows
from mlir_lens.passes.flags import has_fastmath
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[RocdlConverter]()
expansions = Patterns[RocdlConverter]()
"""For the ops that mlir-opt leaves to another pass."""
# LLVM's intrinsic becomes the hardware's rough sine, which there is not even for `f64`.
expansions.lowers("math.sincos")(math_to_calls.sine_and_cosine)

_STEMS = {
    **{f"math.{name}": name for name in math_to_calls.SAME_NAMES},
    "math.fpowi": "pown",
    "math.powf": "pow",
    "arith.remf": "fmod",
}
INTRINSICS_FOR_F32 = ("math.exp", "math.log")


@patterns.lowers(*_STEMS)
def library_call(op: Operation, build: RocdlConverter) -> Value:
    if isinstance(op.result.type, ir.VectorType):
        return math_to_calls.by_elements(op, build)
    if op.name in INTRINSICS_FOR_F32 and op.result.type is ir.F32:
        raise Refusal
    return math_to_calls.as_call(
        op, build, {type: f"__ocml_{_STEMS[op.name]}_{type}" for type in (ir.F16, ir.F32, ir.F64)}
    )


@patterns.lowers("math.clampf")
def clamp(op: Operation, build: RocdlConverter) -> Value:
    """The median of a value and its bounds would lose a NaN."""
    if ir.element_of(op.result.type) not in (ir.F16, ir.F32) or build.target.chip.version < (9,):
        raise Refusal
    if not has_fastmath(op, "nnan") or (build.policy.mends_upstream and isinstance(op.result.type, ir.VectorType)):
        return math_to_llvm.clamped(op, build)
    return by_rows(op, build, lambda _, *rows: build.like("rocdl.fmed3", *rows))
