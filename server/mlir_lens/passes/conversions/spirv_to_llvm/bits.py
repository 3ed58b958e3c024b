"""Complements, shifts and bit fields."""

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import TWINS
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.folds.constants import width_of
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()

SHIFTS = {twins.spirv: twins.llvm for twins in TWINS.values() if twins.spirv.startswith("spirv.Shift")}


def _all_ones(build: LlvmConverter, type: Type) -> Value:
    return build.constant(type, 1 if width_of(type) == 1 else -1, hint="ones")


@patterns.lowers("spirv.Not", "spirv.LogicalNot")
def complement(op: Operation, build: LlvmConverter) -> Value:
    return build.like("llvm.xor", build.converted(op.operands[0]), _all_ones(build, build.result_type(op)))


@patterns.lowers(*SHIFTS)
def shift(op: Operation, build: LlvmConverter) -> Value:
    """LLVM wants the amount in the type of the base."""
    base, amount = build.all_converted(op.operands)
    stated = ir.element_of(op.operands[1].type)
    is_unsigned = isinstance(stated, ir.IntegerType) and stated.sign == "u"
    return build.like(SHIFTS[op.name], base, build.resize(amount, base.type, is_signed=not is_unsigned, hint="amount"))


def _field(op: Operation, build: LlvmConverter) -> tuple[Value, Value]:
    """Its offset and count, which are scalars of any width, in the type of the result."""
    type = build.result_type(op)

    def spread(name: str) -> Value:
        value = build.operand(op, name)
        if isinstance(type, ir.VectorType):
            value = build.vector_of(type.with_element(value.type), [value] * type.element_count)
        return build.resize(value, type, is_signed=False, hint=name)

    return spread("offset"), spread("count")


def _low_bits(build: LlvmConverter, count: Value, ones: Value) -> Value:
    return build.like("llvm.xor", build.like("llvm.shl", ones, count), ones)


@patterns.lowers("spirv.BitFieldInsert")
def insert_field(op: Operation, build: LlvmConverter) -> Value:
    offset, count = _field(op, build)
    ones = _all_ones(build, count.type)
    mask = build.like("llvm.shl", _low_bits(build, count, ones), offset, hint="mask")
    kept = build.like("llvm.and", build.operand(op, "base"), build.like("llvm.xor", mask, ones), hint="kept")
    return build.like("llvm.or", kept, build.like("llvm.shl", build.operand(op, "insert"), offset, hint="field"))


@patterns.lowers("spirv.BitFieldUExtract")
def extract_unsigned_field(op: Operation, build: LlvmConverter) -> Value:
    offset, count = _field(op, build)
    mask = _low_bits(build, count, _all_ones(build, count.type))
    return build.like("llvm.and", build.like("llvm.lshr", build.operand(op, "base"), offset, hint="field"), mask)


@patterns.lowers("spirv.BitFieldSExtract")
def extract_signed_field(op: Operation, build: LlvmConverter) -> Value:
    """The field is moved to the top, so that moving it down copies its sign."""
    offset, count = _field(op, build)
    width = build.constant(count.type, width_of(count.type))
    above = build.like("llvm.sub", width, build.like("llvm.add", count, offset), hint="above")
    raised = build.like("llvm.shl", build.operand(op, "base"), above, hint="raised")
    return build.like("llvm.ashr", raised, build.like("llvm.add", offset, above))
