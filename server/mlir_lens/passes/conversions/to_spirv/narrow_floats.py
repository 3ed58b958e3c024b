"""Floats of 16 bits that the target cannot compute with. These patterns come before the others."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.to_spirv import math, powers
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter
from mlir_lens.passes.patterns import PassError, Patterns, Refusal

patterns = Patterns[SpirvConverter]()

_EXACT = (
    *(f"arith.{name}" for name in ("negf", "remf", "cmpf", "maximumf", "minimumf", "maxnumf", "minnumf")),
    *(f"math.{name}" for name in ("absf", "ceil", "floor", "round", "roundeven", "trunc", "copysign")),
    *("math.isnan", "math.isinf", "math.isfinite"),
)
_ROUNDING = (
    *(f"arith.{name}" for name in ("addf", "subf", "mulf", "divf")),
    *(name for name in (*math.FUNCTIONS, *powers.FUNCTIONS) if name not in _EXACT),
    *("vector.fma", "gpu.subgroup_reduce", "gpu.all_reduce"),
)


@patterns.lowers(*_ROUNDING, "arith.truncf", "arith.sitofp", "arith.uitofp", "vector.reduction")
def unrounded(op: Operation, build: SpirvConverter) -> None:
    """A float that is held as `f32` would keep digits that its own type lacks. In `opt`, an option allows that."""
    element = ir.element_of(op.results[0].type)
    if build.policy.mends_upstream and element in (ir.F16, ir.BF16) and build.is_emulated(element):
        needed = "Float16" if element is ir.F16 else "BFloat16TypeKHR"
        reason = f"rounding to {element!r} needs the capability {needed}, which the target environment does not have"
        raise PassError(op, reason)
    raise Refusal


@patterns.lowers(*_EXACT, *_ROUNDING)
def in_single_precision(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    """SPIR-V only converts `bf16`, and an `f16` has no room for an integer exponent."""
    narrow = ir.element_of(op.operands[0].type)
    is_lacking = narrow is ir.BF16 or (narrow is ir.F16 and op.name == "math.fpowi")
    if not is_lacking or build.is_emulated(narrow) or any(region.blocks for region in op.regions):
        raise Refusal

    def wide(type: Type) -> Type:
        return ir.same_shape_as(type, ir.F32) if ir.element_of(type) is narrow else type

    def cast(name: str, value: Value, type: Type, hint: str = "") -> Value:
        return value if value.type is type else build.value(name, type, value, hint=hint)

    build.convert_type(op.operands[0].type)
    operands = [cast("arith.extf", each, wide(each.type), "f32") for each in op.operands]
    results = build.op(op.name, operands, map(wide, op.result_types), attributes=op.attributes).results
    return [cast("arith.truncf", each, type) for each, type in zip(results, op.result_types, strict=True)]
