"""Math, as calls into libdevice."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions import math_to_calls
from mlir_lens.passes.conversions.math_to_calls import call_library, narrowed, widened
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.flags import has_fastmath
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()
expansions = Patterns[LlvmConverter]()
"""For the ops that mlir-opt leaves to another pass."""

_STEMS = {
    **{f"math.{name}": name for name in (*math_to_calls.SAME_NAMES, "sqrt", "copysign", "fma", "round", "sincos")},
    "math.absf": "fabs",
    "math.fpowi": "powi",
    "math.powf": "pow",
    "math.roundeven": "rint",
    "arith.maxnumf": "fmax",
    "arith.minnumf": "fmin",
    "arith.remf": "fmod",
}
_HAVE_FAST_FORMS = ("cos", "exp", "log", "log10", "log2", "pow", "sin", "sincos", "tan")
_IRREGULAR: dict[str, dict[Type, str]] = {
    "math.absi": {ir.I32: "__nv_abs"},
    "math.isfinite": {ir.F32: "__nv_finitef", ir.F64: "__nv_isfinited"},
    "math.isinf": {ir.F32: "__nv_isinff", ir.F64: "__nv_isinfd"},
    "math.isnan": {ir.F32: "__nv_isnanf", ir.F64: "__nv_isnand"},
}


def _functions(op: Operation) -> dict[Type, str]:
    if (stem := _STEMS.get(op.name)) is None:
        return _IRREGULAR[op.name]
    speed = "fast_" if stem in _HAVE_FAST_FORMS and has_fastmath(op, "afn") else ""
    return {ir.F32: f"__nv_{speed}{stem}f", ir.F64: f"__nv_{stem}"}


@expansions.lowers("math.sincos")
def of_vectors(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    if not isinstance(op.result_types[0], ir.VectorType):
        raise Refusal
    return math_to_calls.sine_and_cosine(op, build)


@patterns.lowers("math.sincos")
def sine_and_cosine(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    """The results come back through memory."""
    angle = widened(build, build.converted(op.operands[0]))
    if (name := _functions(op).get(angle.type)) is None:
        raise Refusal(f"the target's math library has no '{op.name}' for {angle.type!r}")
    with build.excursion():
        scope = op.enclosing("AutomaticAllocationScope")
        if scope and not build.policy.lowers_single_ops:
            build.move_to_start(scope.regions[0].entry)
        one = build.i32(1)
        slots = [build.alloca(angle.type, one) for _ in op.results]
    call_library(op, build, name, llvm.VOID, [angle, *slots])
    loaded = [build.load(angle.type, slot, hint="wide") for slot in slots]
    return [narrowed(build, value, op.result_types[0]) for value in loaded]


@patterns.lowers(*(_STEMS.keys() - {"math.sincos"}), *_IRREGULAR)
def library_call(op: Operation, build: LlvmConverter) -> Value:
    if isinstance(op.result.type, ir.VectorType):
        return math_to_calls.by_elements(op, build)
    return math_to_calls.as_call(op, build, _functions(op))
