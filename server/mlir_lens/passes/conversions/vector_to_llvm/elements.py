"""The ops that move elements within and between vectors."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.passes.arithmetic import compare
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.elementwise import require_flat, require_llvm_floats, rows_of
from mlir_lens.passes.conversions.vector_to_llvm.options import options_of
from mlir_lens.passes.folds.vector.parts import POISON_INDEX, position_of, shape_of
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()


def _shuffled(build: LlvmConverter, first: Value, second: Value, mask: Sequence[int]) -> Value:
    type = first.typed(VectorType).with_shape([len(mask)])
    return build.value("llvm.shufflevector", type, first, second, mask=mask, hint="shuffled")


def _split_position(op: Operation, vector: Value) -> tuple[list[int], Value | int | None]:
    """The position among the arrays, and that in the row where one element is meant."""
    position, rank = position_of(op), len(shape_of(vector))
    if POISON_INDEX in position:
        raise Refusal("its position is poison")
    if not rank:
        return [], 0
    outer = [index for index in position[: rank - 1] if isinstance(index, int)]
    if len(outer) != len(position[: rank - 1]):
        raise Refusal("LLVM can index only the last dimension of a vector by a value")
    if len(position) < rank:
        return outer, None
    return outer, position[-1]


def _lane(op: Operation, build: LlvmConverter, lane: Value | int) -> Value:
    if isinstance(lane, Value):
        return build.converted(lane)
    return build.constant(ir.I64 if position_of(op) else build.types.index, lane)


@patterns.lowers("vector.extract")
def extract(op: Operation, build: LlvmConverter) -> Value:
    part = build.converted(op.operands[0])
    outer, lane = _split_position(op, op.operands[0])
    if outer:
        part = build.extract_value(part, *outer, hint="row")
    return part if lane is None else build.extract_element(part, _lane(op, build, lane))


@patterns.lowers("vector.insert")
def insert(op: Operation, build: LlvmConverter) -> Value:
    part, whole = build.all_converted(op.operands[:2])
    outer, lane = _split_position(op, op.result)
    if lane is not None:
        row = build.extract_value(whole, *outer, hint="row") if outer else whole
        part = build.insert_element(row, part, _lane(op, build, lane), hint="row")
    return build.insert_value(whole, part, *outer) if outer else part


@patterns.lowers("vector.scalable.extract")
def extract_scalable(op: Operation, build: LlvmConverter) -> Value:
    source = build.operand(op, "source")
    return build.value("llvm.intr.vector.extract", build.result_type(op), source, pos=op.integer("pos"))


@patterns.lowers("vector.scalable.insert")
def insert_scalable(op: Operation, build: LlvmConverter) -> Value:
    part, whole = build.all_converted(op.operands)
    return build.value("llvm.intr.vector.insert", whole.type, whole, part, pos=op.integer("pos"))


@patterns.lowers("vector.broadcast")
def splat(op: Operation, build: LlvmConverter) -> Value:
    if isinstance(op.operands[0].type, VectorType):
        raise Refusal
    shape, type = shape_of(op.result), build.result_type(op)
    row_type = llvm.type_at(type, [0] * (len(shape) - 1)) if len(shape) > 1 else type
    whole = build.poison(type, hint="empty")
    empty = whole if row_type is type else build.poison(row_type, hint="empty")
    row = build.insert_element(empty, build.converted(op.operands[0]), build.i32(0), hint="first")
    if len(shape) > 1 or shape not in ((), (1,)) or op.result.typed(VectorType).scalable:
        row = _shuffled(build, row, empty if len(shape) == 1 else row, [0] * shape[-1])
    if row_type is type:
        return row
    for position in rows_of(type)[0]:
        whole = build.insert_value(whole, row, *position)
    return whole


@patterns.lowers("vector.shuffle")
def shuffle(op: Operation, build: LlvmConverter) -> Value:
    (first, second), mask = build.all_converted(op.operands), op.integers("mask")
    is_flat = len(shape_of(op.result)) == 1
    if is_flat and first.type is second.type:
        return _shuffled(build, first, second, mask)
    length, result = shape_of(op.operands[0])[0], build.poison(build.result_type(op), hint="empty")
    for at, index in enumerate(mask):
        source, position = (first, index) if index < length else (second, index - length)
        if index == POISON_INDEX:
            continue
        if is_flat:
            element = build.extract_element(source, build.index_constant(position), hint="element")
            result = build.insert_element(result, element, build.index_constant(at), hint="partial")
        else:
            result = build.insert_value(result, build.extract_value(source, position, hint="row"), at, hint="partial")
    return result


@patterns.lowers("vector.interleave")
def interleave(op: Operation, build: LlvmConverter) -> Value:
    require_flat(op)
    first, second = build.all_converted(op.operands)
    if op.result.typed(VectorType).scalable:
        return build.value("llvm.intr.vector.interleave2", build.result_type(op), first, second)
    length = shape_of(first)[0]
    return _shuffled(build, first, second, [start + at for at in range(length) for start in (0, length)])


@patterns.lowers("vector.deinterleave")
def deinterleave(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    require_flat(op)
    source = build.converted(op.operands[0])
    if op.result.typed(VectorType).scalable:
        type = llvm.struct(*build.convert_types(op.result_types))
        halves = build.value("llvm.intr.vector.deinterleave2", type, source, hint="halves")
        return [build.extract_value(halves, at) for at in range(2)]
    unused = build.poison(source.type, hint="unused")
    return [_shuffled(build, source, unused, list(range(start, shape_of(source)[0], 2))) for start in range(2)]


@patterns.lowers("vector.from_elements")
def from_elements(op: Operation, build: LlvmConverter) -> Value:
    if len(shape_of(op.result)) > 1:
        raise Refusal
    vector = build.poison(build.result_type(op), hint="empty")
    for at, element in enumerate(build.all_converted(op.operands)):
        vector = build.insert_element(vector, element, build.constant(build.types.index, at), hint="partial")
    return vector


@patterns.lowers("vector.to_elements")
def to_elements(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    require_flat(op)
    source = build.converted(op.operands[0])
    return [
        build.extract_element(source, build.constant(build.types.index, at)) if build.needs(result) else result
        for at, result in enumerate(op.results)
    ]


@patterns.lowers("vector.bitcast")
def bitcast(op: Operation, build: LlvmConverter) -> Value:
    require_flat(op)
    return build.value("llvm.bitcast", build.result_type(op), build.converted(op.operands[0]))


@patterns.lowers("vector.fma")
def multiply_and_add(op: Operation, build: LlvmConverter) -> Value:
    require_flat(op)
    require_llvm_floats(op)
    return build.like("llvm.intr.fmuladd", *build.all_converted(op.operands))


@patterns.lowers("vector.vscale")
def scale(op: Operation, build: LlvmConverter) -> Value:
    return build.value("llvm.intr.vscale", build.types.index)


@patterns.lowers("vector.step")
def scalable_step(op: Operation, build: LlvmConverter) -> Value:
    if not op.result.typed(VectorType).scalable:
        raise Refusal
    return build.value("llvm.intr.stepvector", build.result_type(op))


@patterns.lowers("vector.create_mask")
def scalable_mask(op: Operation, build: LlvmConverter) -> Value:
    type, lane_type = op.result.typed(VectorType), options_of(build).lane_type
    if type.rank != 1 or not type.scalable:
        raise Refusal
    lanes = build.value("llvm.intr.stepvector", type.with_element(lane_type), hint="lanes")
    bound = build.value("arith.index_cast", lane_type, op.operands[0], hint="bound")
    return compare(build, "slt", lanes, build.value("vector.broadcast", lanes.type, bound, hint="bounds"))
