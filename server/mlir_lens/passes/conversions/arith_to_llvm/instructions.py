"""The arith ops that are one LLVM instruction, or a few."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import TWINS
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.elementwise import (
    by_rows,
    discardable_attributes,
    fastmath_of,
    one_to_one,
    require_flat,
    require_llvm_floats,
)
from mlir_lens.passes.conversions.to_llvm.signatures import unpacked_results
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()

_TWINS = {
    **{twins.arith: twins.llvm for twins in TWINS.values() if twins.llvm},
    **{f"arith.{name}f": f"llvm.f{name}" for name in ("add", "sub", "mul", "div", "rem", "neg")},
    **{f"arith.{name}f": f"llvm.intr.{name}" for name in ("maximum", "minimum", "maxnum", "minnum")},
    "arith.extsi": "llvm.sext",
    "arith.extui": "llvm.zext",
    "arith.trunci": "llvm.trunc",
    "arith.extf": "llvm.fpext",
    **{f"arith.{name}": f"llvm.{name}" for name in ("sitofp", "uitofp", "fptosi", "fptoui")},
}
_ROUNDING_MODES = {
    "to_nearest_even": "tonearest",
    "to_nearest_away": "tonearestaway",
    "toward_zero": "towardzero",
    "downward": "downward",
    "upward": "upward",
}


@patterns.lowers(*_TWINS)
def twin(op: Operation, build: LlvmConverter) -> Value:
    require_llvm_floats(op)
    return one_to_one(op, build, _TWINS[op.name])


@patterns.lowers("arith.constant")
def constant(op: Operation, build: LlvmConverter) -> Value:
    type = build.result_type(op)
    return build.value("llvm.mlir.constant", type, attributes=discardable_attributes(op), value=op.attributes["value"])


@patterns.lowers("arith.truncf")
def truncate_float(op: Operation, build: LlvmConverter) -> Value:
    require_llvm_floats(op)
    if (mode := op.enum("roundingmode")) is None:
        return one_to_one(op, build, "llvm.fptrunc")
    constrained = "llvm.intr.experimental.constrained.fptrunc"
    return one_to_one(op, build, constrained, roundingmode=_ROUNDING_MODES[mode], fpExceptionBehavior="ignore")


@patterns.lowers("arith.bitcast")
def bitcast(op: Operation, build: LlvmConverter) -> Value:
    if build.convert_type(op.operands[0].type) is build.result_type(op):
        return build.converted(op.operands[0])
    return one_to_one(op, build, "llvm.bitcast")


@patterns.lowers("arith.index_cast", "arith.index_castui")
def index_cast(op: Operation, build: LlvmConverter) -> Value:
    source, target = (build.convert_type(ir.element_of(each.type)) for each in (op.operands[0], op.result))
    if source is target:
        return build.converted(op.operands[0])
    if isinstance(op.result.type, ir.MemRefType):
        raise Refusal(f"a memref of {source!r} cannot be seen as one of {target!r}")
    return by_rows(op, build, lambda type, row: build.resize(row, type, is_signed=op.name == "arith.index_cast"))


@patterns.lowers("arith.cmpi", "arith.cmpf")
def compare(op: Operation, build: LlvmConverter) -> Value:
    require_llvm_floats(op)
    predicate = op.enum("predicate") or ""
    predicate = f"_{predicate}" if predicate in ("true", "false") else predicate
    return by_rows(op, build, lambda _, *rows: build.compare(predicate, *rows, fastmathFlags=fastmath_of(op)))


@patterns.lowers("arith.select")
def select(op: Operation, build: LlvmConverter) -> Value:
    if op.operands[0].type is ir.I1:
        return build.like("llvm.select", *build.all_converted(op.operands), attributes=discardable_attributes(op))
    return one_to_one(op, build, "llvm.select")


@patterns.lowers("arith.addui_extended")
def add_with_carry(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    require_flat(op)
    type = llvm.struct(*build.convert_types(op.result_types))
    pair = build.value("llvm.intr.uadd.with.overflow", type, *build.all_converted(op.operands), hint="pair")
    return unpacked_results(build, [pair], 2)


@patterns.lowers("arith.mulsi_extended", "arith.mului_extended")
def multiply_wide(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    require_flat(op)
    type = build.convert_type(op.operands[0].type)
    width = ir.bit_width(ir.element_of(type))
    wide = ir.same_shape_as(type, ir.IntegerType(2 * width))
    is_signed = op.name == "arith.mulsi_extended"
    factors = [build.resize(each, wide, is_signed=is_signed, hint="wide") for each in build.all_converted(op.operands)]
    product = build.like("llvm.mul", *factors, hint="product")
    low = build.resize(product, type)
    return low, build.resize(build.like("llvm.lshr", product, build.constant(wide, width), hint="shifted"), type)
