"""Constants, arithmetic, comparisons and casts."""

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import SPIRV_RELATIONS, TWINS
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.spirv import types
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.spirv_to_llvm.bits import SHIFTS
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.elementwise import discardable_attributes, one_to_one
from mlir_lens.passes.folds.constants import constant_of_type, numbers_of, width_of
from mlir_lens.passes.folds.spirv import INTEGER_PREDICATES
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()

_INSTRUCTIONS = ("FAdd", "FDiv", "FMul", "FRem", "FSub", "Select")
_INTRINSICS = ("Ceil", "Cos", "Exp", "FAbs", "Floor", "Log", "SMax", "SMin", "Sin", "Sqrt", "Tan", "Tanh")
_TWINS = {
    **{twins.spirv: twins.llvm for twins in TWINS.values() if twins.spirv and twins.spirv not in SHIFTS},
    **{f"spirv.{name}": f"llvm.{name.lower()}" for name in _INSTRUCTIONS},
    **{f"spirv.GL.{name}": f"llvm.intr.{name.lower()}" for name in _INTRINSICS},
    "spirv.BitCount": "llvm.intr.ctpop",
    "spirv.BitReverse": "llvm.intr.bitreverse",
    "spirv.ConvertFToS": "llvm.fptosi",
    "spirv.ConvertFToU": "llvm.fptoui",
    "spirv.ConvertSToF": "llvm.sitofp",
    "spirv.ConvertUToF": "llvm.uitofp",
    "spirv.FNegate": "llvm.fneg",
    "spirv.GL.FMax": "llvm.intr.maxnum",
    "spirv.GL.FMin": "llvm.intr.minnum",
    "spirv.LogicalAnd": "llvm.and",
    "spirv.LogicalOr": "llvm.or",
    "spirv.Undef": "llvm.mlir.undef",
}
_PREDICATES = INTEGER_PREDICATES | {
    f"spirv.{family}{relation}": letter + predicate
    for family, letter in (("FOrd", "o"), ("FUnord", "u"))
    for relation, predicate in SPIRV_RELATIONS.items()
}


@patterns.lowers("spirv.Constant")
def constant(op: Operation, build: LlvmConverter) -> Value:
    numbers = numbers_of(op.result)
    if not numbers or not types.is_scalar(ir.element_of(op.result.type)):
        raise Refusal("only constants of scalars and vectors have a lowering")
    type = build.result_type(op)
    value = constant_of_type(type, numbers)
    return build.value("llvm.mlir.constant", type, value=value, attributes=discardable_attributes(op))


@patterns.lowers(*_TWINS)
def twin(op: Operation, build: LlvmConverter) -> Value:
    type, operands = build.result_type(op), build.all_converted(op.operands)
    return build.value(_TWINS[op.name], type, *operands, attributes=discardable_attributes(op))


@patterns.lowers(*_PREDICATES)
def comparison(op: Operation, build: LlvmConverter) -> Value:
    return build.compare(_PREDICATES[op.name], *build.all_converted(op.operands))


@patterns.lowers("spirv.GL.InverseSqrt")
def inverse_square_root(op: Operation, build: LlvmConverter) -> Value:
    one = build.constant(build.result_type(op), 1)
    return build.like("llvm.fdiv", one, build.like("llvm.intr.sqrt", build.converted(op.operands[0]), hint="root"))


@patterns.lowers("spirv.SConvert", "spirv.UConvert")
def integer_cast(op: Operation, build: LlvmConverter) -> Value:
    return build.resize(build.converted(op.operands[0]), build.result_type(op), is_signed=op.name == "spirv.SConvert")


@patterns.lowers("spirv.FConvert")
def float_cast(op: Operation, build: LlvmConverter) -> Value:
    source, type = build.converted(op.operands[0]), build.result_type(op)
    if width_of(source.type) == width_of(type):
        raise Refusal(f"LLVM has no cast from {source.type!r} to {type!r}, which is as wide")
    return build.value("llvm.fpext" if width_of(source.type) < width_of(type) else "llvm.fptrunc", type, source)


@patterns.lowers("spirv.Bitcast")
def bitcast(op: Operation, build: LlvmConverter) -> Value:
    if llvm.is_pointer(type := build.result_type(op)):
        return build.to_address_space(build.converted(op.operands[0]), type)
    return one_to_one(op, build, "llvm.bitcast")
