"""The vector dialect's ops on one dimension. A vector of one element is a scalar in SPIR-V."""

from collections.abc import Iterable, Sequence
from functools import reduce

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.types import component_count
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.arithmetic import combined
from mlir_lens.passes.conversions.to_spirv.casts import require_own_bits
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter, is_boolean, literals
from mlir_lens.passes.folds.constants import constant_of_type, made_by, splat_of
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[SpirvConverter]()

_POISON = -1


def elements_of(vector: Value, build: SpirvConverter) -> list[Value]:
    return [build.extract(vector, at, hint=f"element{at}") for at in range(component_count(vector.type))]


def _picked(type: Type, first: Value, second: Value, positions: Iterable[int], build: SpirvConverter) -> Value:
    """The elements at these positions of the two vectors, laid end to end."""
    if all(isinstance(each, ir.VectorType) for each in (type, first.type, second.type)):
        return build.value("spirv.VectorShuffle", type, first, second, components=literals(*positions))
    count = component_count(first.type)
    parts = [
        build.value("spirv.Undef", ir.element_of(type))
        if at == _POISON
        else build.extract(*((first, at) if at < count else (second, at - count)))
        for at in positions
    ]
    return build.construct(type, parts)


@patterns.lowers("vector.bitcast")
def bitcast(op: Operation, build: SpirvConverter) -> Value:
    source, type = build.converted(op.operands[0]), build.result_type(op)
    require_own_bits(op, build)
    if source.type is type:
        return source
    if types.total_width(source.type) != types.total_width(type) or is_boolean(type) or is_boolean(source.type):
        raise Refusal(f"the target does not hold {op.operands[0].type!r} and {op.result.type!r} in the same bits")
    return build.value("spirv.Bitcast", type, source)


@patterns.lowers("vector.broadcast", "vector.shape_cast")
def broadcast(op: Operation, build: SpirvConverter) -> Value:
    source, type = build.converted(op.operands[0]), build.result_type(op)
    return source if source.type is type else build.construct(type, [source] * component_count(type))


@patterns.lowers("vector.from_elements")
def from_elements(op: Operation, build: SpirvConverter) -> Value:
    return build.construct(build.result_type(op), build.all_converted(op.operands))


@patterns.lowers("vector.to_elements")
def to_elements(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    vector = build.converted(op.operands[0])
    return [build.extract(vector, at, f"element{at}") if build.needs(old) else old for at, old in enumerate(op.results)]


@patterns.lowers("vector.step")
def step(op: Operation, build: SpirvConverter) -> Value:
    type = build.result_type(op)
    return build.construct(type, [build.index(at) for at in range(component_count(type))])


def _position(op: Operation, count: int, build: SpirvConverter) -> int | Value:
    (position,) = mixed(op.integers("static_position"), op.operand_group("dynamic_position"))
    if isinstance(position, int) or isinstance(position := build.number(position), int):
        return position if 0 <= position < count else _POISON
    # A poison index must give poison, where SPIR-V would leave the whole program undefined.
    if count.bit_count() == 1:
        return build.with_constant("spirv.BitwiseAnd", position, count - 1, hint="position")
    is_poison = build.test("spirv.IEqual", position, build.index(_POISON), hint="is_poison")
    return build.select(is_poison, build.index(0), position, hint="position")


@patterns.lowers("vector.extract")
def extract(op: Operation, build: SpirvConverter) -> Value:
    source, type = build.operand(op, "source"), build.result_type(op)
    if source.type is type:
        return source
    position = _position(op, component_count(source.type), build)
    if isinstance(position, Value):
        return build.value("spirv.VectorExtractDynamic", type, source, position)
    return build.value("spirv.Undef", type) if position == _POISON else build.extract(source, position)


@patterns.lowers("vector.insert")
def insert(op: Operation, build: SpirvConverter) -> Value:
    value, vector = build.operand(op, "valueToStore"), build.operand(op, "dest")
    if value.type is vector.type:
        return value
    position = _position(op, component_count(vector.type), build)
    if isinstance(position, Value):
        return build.value("spirv.VectorInsertDynamic", vector.type, vector, value, position)
    if position == _POISON:
        return build.value("spirv.Undef", vector.type)
    return build.like("spirv.CompositeInsert", value, vector, indices=literals(position))


@patterns.lowers("vector.extract_strided_slice")
def extract_slice(op: Operation, build: SpirvConverter) -> Value:
    source, type = build.operand(op, "source"), build.result_type(op)
    start = next(iter(integer_items(op.attributes["offsets"])), 0)
    return _picked(type, source, source, range(start, start + component_count(type)), build)


@patterns.lowers("vector.insert_strided_slice")
def insert_slice(op: Operation, build: SpirvConverter) -> Value:
    part, vector = build.all_converted(op.operands)
    if part.type is vector.type:
        return part
    (start,), count = integer_items(op.attributes["offsets"]), component_count(vector.type)
    if not isinstance(part.type, ir.VectorType):
        return build.like("spirv.CompositeInsert", part, vector, indices=literals(start))
    positions = [count + at - start if 0 <= at - start < part.type.element_count else at for at in range(count)]
    return _picked(vector.type, vector, part, positions, build)


@patterns.lowers("vector.shuffle")
def shuffle(op: Operation, build: SpirvConverter) -> Value:
    first, second = build.all_converted(op.operands)
    return _picked(build.result_type(op), first, second, op.integers("mask"), build)


@patterns.lowers("vector.interleave")
def interleave(op: Operation, build: SpirvConverter) -> Value:
    first, second = build.all_converted(op.operands)
    count = component_count(first.type)
    return _picked(build.result_type(op), first, second, [at // 2 + at % 2 * count for at in range(2 * count)], build)


@patterns.lowers("vector.deinterleave")
def deinterleave(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    source, type = build.converted(op.operands[0]), build.result_type(op)
    return [_picked(type, source, source, range(start, component_count(source.type), 2), build) for start in (0, 1)]


@patterns.lowers("vector.reduction")
def dot_product(op: Operation, build: SpirvConverter) -> Value:
    vector, type = build.operand(op, "vector"), build.result_type(op)
    has_dot = type in (ir.F16, ir.F32, ir.F64) or (type is ir.BF16 and build.allows("BFloat16DotProductKHR"))
    if op.enum("kind") != "add" or not has_dot:
        raise Refusal
    total = vector
    if vector.type is not type:
        product = made_by(op.operand("vector"), "arith.mulf") if not build.policy.keeps_source_ops else None
        factors = build.all_converted(product.operands) if product else [vector, build.constant(vector.type, 1, "ones")]
        total = build.value("spirv.Dot", type, *factors, hint="dot")
    start = op.optional_operand("acc")
    return combined(build, "add", build.converted(start), total) if start else total


@patterns.lowers("vector.reduction")
def reduction(op: Operation, build: SpirvConverter) -> Value:
    parts = [*elements_of(build.operand(op, "vector"), build), *build.all_converted(op.operand_group("acc"))]
    kind = op.enum("kind") or ""
    if kind.endswith(("si", "ui")) and parts[0].type is not op.result.type and op.result.type is not ir.INDEX:
        exact = build.sign_extended if kind.endswith("si") else build.low_bits
        parts = [exact(part, ir.bit_width(op.result.type)) for part in parts]
    return reduce(lambda left, right: combined(build, kind, left, right, hint="partial"), parts)


@patterns.lowers("vector.create_mask", "vector.constant_mask")
def mask(op: Operation, build: SpirvConverter) -> Value:
    type = build.result_type(op)
    count = component_count(type)
    length = op.integers("mask_dim_sizes")[0] if op.name == "vector.constant_mask" else splat_of(op.operands[0])
    if length is not None:
        return build.value("spirv.Constant", type, value=constant_of_type(type, [at < length for at in range(count)]))
    limit = build.converted(op.operands[0])
    return build.construct(
        type, [build.test("spirv.SLessThan", build.index(at), limit, hint="is_set") for at in range(count)]
    )
