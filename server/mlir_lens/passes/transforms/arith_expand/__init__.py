"""arith-expand"""

from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.arithmetic import compare
from mlir_lens.passes.conversion import Converter
from mlir_lens.passes.conversions.arith_to_llvm import divisions
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.transforms.arith_expand import narrow_floats
from mlir_lens.passes.transforms.arith_expand.narrow_floats import E2M1, E8M0
from mlir_lens.syntax.context import context_of

patterns = Patterns[Converter](divisions.patterns)

_PREDICATES = {"arith.maxsi": "sgt", "arith.maxui": "ugt", "arith.minsi": "slt", "arith.minui": "ult"}


@patterns.lowers(*_PREDICATES)
def integer_extreme(op: Operation, build: Converter) -> Value:
    left, right = op.operands
    return build.like("arith.select", compare(build, _PREDICATES[op.name], left, right), left, right)


@patterns.lowers("arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf")
def float_extreme(op: Operation, build: Converter) -> Value:
    """The comparison takes the left one if either is a NaN. The right one then wins if the tested one is."""
    (left, right), flags = op.operands, ir.same_shape_as(op.result.type, ir.I1)
    takes_left = build.value("arith.cmpf", flags, left, right, predicate="ugt" if "max" in op.name else "ult")
    extreme = build.like("arith.select", takes_left, left, right)
    tested = left if op.name.endswith("numf") else right
    return build.like("arith.select", build.value("arith.cmpf", flags, tested, tested, predicate="uno"), right, extreme)


@patterns.lowers("arith.scaling_extf", "arith.scaling_truncf")
def scaled_cast(op: Operation, build: Converter) -> Value:
    (value, scale), type, flags = op.operands, op.result.type, op.attributes.get("fastmath")
    if ir.bit_width(ir.element_of(scale.type)) >= ir.F16.width:
        scale = build.value("arith.truncf", ir.same_shape_as(scale.type, E8M0), scale, fastmath=flags)
    if ir.element_of(scale.type) is not E8M0:
        raise Refusal(f"a scale of {scale.type!r} cannot be made a power of two")
    if op.name == "arith.scaling_extf":
        scale, value = (build.value("arith.extf", type, each, fastmath=flags) for each in (scale, value))
        return build.like("arith.mulf", value, scale, fastmath=flags)
    scale = build.value("arith.extf", value.type, scale, fastmath=flags)
    scaled = build.like("arith.divf", value, scale, fastmath=flags)
    return build.value("arith.truncf", type, scaled, roundingmode=op.attributes.get("roundingmode"), fastmath=flags)


@dataclass(frozen=True)
class Options:
    include_bf16: bool = False
    include_f8e8m0: bool = False
    include_f4e2m1: bool = False


@defines_pass("arith-expand", options=Options)
def expand_arith(root: Operation, options: Options) -> None:
    """Rewrite rounding divisions, minima, maxima and casts of narrow floats as simpler arith ops."""
    included: dict[ir.Type, bool] = {
        ir.BF16: options.include_bf16,
        E8M0: options.include_f8e8m0,
        E2M1: options.include_f4e2m1,
    }

    def is_expanded(op: Operation) -> bool:
        if op.is_opaque or not narrow_floats.patterns.for_kind(op.kind):
            return bool(patterns.for_kind(op.kind)) and not op.is_opaque
        narrow, wide = narrow_floats.elements_of(op)
        return included.get(narrow, False) and (narrow is not ir.BF16 or wide is ir.F32)

    chosen = Patterns(patterns, narrow_floats.patterns)
    Converter(context_of(root)).convert(root.walk(), chosen, legal=lambda op: not is_expanded(op), illegal=is_expanded)
