"""`vector.reduction`, with and without a mask."""

import math

from mlir_lens import ir
from mlir_lens.ir import Operation, Type, Value, VectorType
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.elementwise import require_llvm_floats
from mlir_lens.passes.conversions.vector_to_llvm.building import masked_op
from mlir_lens.passes.conversions.vector_to_llvm.options import Options, options_of
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()


_INTRINSICS = {
    "minsi": "smin",
    "maxsi": "smax",
    "minui": "umin",
    "maxui": "umax",
    "minnumf": "fmin",
    "maxnumf": "fmax",
    "minimumf": "fminimum",
    "maximumf": "fmaximum",
}
_ACCUMULATOR_WINS = {"smin": "sle", "smax": "sge", "umin": "ule", "umax": "uge"}
_FLOAT_EXTREMA = {"fmin": "minnum", "fmax": "maxnum", "fminimum": "minimum", "fmaximum": "maximum"}
_NEUTRAL = {"mul": 1, "fmul": 1, "and": -1, "umin": -1, "fminimum": math.inf, "fmaximum": -math.inf}


def _intrinsic(op: Operation) -> str:
    kind = op.enum("kind") or ""
    return _INTRINSICS.get(kind) or ("f" + kind if isinstance(op.result.type, ir.FloatType) else kind)


def _neutral(build: LlvmConverter, intrinsic: str, type: Type) -> Value:
    if intrinsic in ("fmin", "fmax"):
        assert isinstance(type, ir.FloatType)
        sign = (intrinsic == "fmin") << type.width - 1
        return build.constant(type, ir.FloatAttr(type.format.encode(math.nan) | sign, type), hint="neutral")
    if intrinsic in ("smin", "smax"):
        return build.constant(type, (1 << ir.bit_width(type) - 1) - (intrinsic == "smin"), hint="neutral")
    return build.constant(type, _NEUTRAL.get(intrinsic, 0), hint="neutral")


def _reduce(op: Operation, build: LlvmConverter, vector: Value, options: Options) -> Value:
    intrinsic, type = _intrinsic(op), build.result_type(op)
    name, flags = f"llvm.intr.vector.reduce.{intrinsic}", op.enum("fastmath") or "none"
    start = next(iter(build.all_converted(op.operand_group("acc"))), None)
    if options.reassociate_fp_reductions:
        flags = "reassoc" if flags == "none" else f"reassoc,{flags}"
    if intrinsic in ("fadd", "fmul"):
        return build.value(name, type, start or _neutral(build, intrinsic, type), vector, fastmathFlags=flags)
    if intrinsic in _FLOAT_EXTREMA:
        reduced = build.value(name, type, vector, fastmathFlags=flags, hint="reduced")
        return build.like(f"llvm.intr.{_FLOAT_EXTREMA[intrinsic]}", reduced, start) if start else reduced
    reduced = build.value(name, type, vector, hint="reduced")
    if start and intrinsic in _ACCUMULATOR_WINS:
        return build.select(build.compare(_ACCUMULATOR_WINS[intrinsic], start, reduced, hint="keep"), start, reduced)
    return build.like(f"llvm.{intrinsic}", start, reduced) if start else reduced


@patterns.lowers("vector.reduction")
def plain_reduction(op: Operation, build: LlvmConverter) -> Value:
    require_llvm_floats(op)
    return _reduce(op, build, build.operand(op, "vector"), options_of(build))


def _length(build: LlvmConverter, type: VectorType) -> Value:
    length = build.i32(type.shape[0], hint="length")
    if not type.scalable:
        return length
    scale = build.value("arith.index_cast", ir.I32, build.value("vector.vscale", ir.INDEX, hint="vscale"), hint="scale")
    return build.like("arith.muli", length, scale, hint="length")


@patterns.lowers("vector.mask")
def masked_reduction(op: Operation, build: LlvmConverter) -> Value:
    reduction = masked_op(op, "vector.reduction")
    require_llvm_floats(reduction)
    intrinsic, mask, vector = _intrinsic(reduction), build.operand(op, "mask"), build.operand(reduction, "vector")
    if intrinsic in ("fminimum", "fmaximum"):
        chosen = build.select(mask, vector, _neutral(build, intrinsic, vector.type), hint="chosen")
        return _reduce(reduction, build, chosen, Options())
    type, given = build.result_type(op), reduction.optional_operand("acc")
    start = build.converted(given) if given else _neutral(build, intrinsic, type)
    length = _length(build, vector.typed(VectorType))
    return build.value(f"llvm.intr.vp.reduce.{intrinsic}", type, start, vector, mask, length)
