"""The vector dialect's ops on one dimension. A vector of one element is a scalar in SPIR-V."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.types import component_count
from mlir_lens.ir import MemRefType, Operation, Type, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.conversions.to_spirv.converter import Number, SpirvConverter, is_boolean, literals
from mlir_lens.passes.conversions.to_spirv.memory import access_of, load_element, store_element
from mlir_lens.passes.conversions.to_spirv.views import element_pointer, known, linear_index, view_of, word_type
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[SpirvConverter]()

_POISON = -1
_BY_ARITH = {"and": "andi", "or": "ori", "xor": "xori", "add": "addi", "mul": "muli"}


def _elements(vector: Value, build: SpirvConverter) -> list[Value]:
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
    return _elements(build.converted(op.operands[0]), build)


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
    if op.enum("kind") != "add" or not isinstance(type, ir.FloatType) or vector.type is type:
        raise Refusal
    product = made_by(op.operand("vector"), "arith.mulf") if not build.is_in_place else None
    factors = build.all_converted(product.operands) if product else [vector, build.constant(vector.type, 1, "ones")]
    total = build.value("spirv.Dot", type, *factors, hint="dot")
    start = op.optional_operand("acc")
    return build.like("spirv.FAdd", build.converted(start), total) if start else total


def combiner(kind: str, type: Type) -> str:
    """The arith op for a kind of reduction."""
    if isinstance(ir.element_of(type), ir.FloatType):
        return f"arith.{kind}f" if kind in ("add", "mul") else f"arith.{kind}"
    return f"arith.{_BY_ARITH.get(kind, kind)}"


@patterns.lowers("vector.reduction")
def reduction(op: Operation, build: SpirvConverter) -> Value:
    name = combiner(op.enum("kind") or "", op.result.type)
    parts = [*_elements(build.operand(op, "vector"), build), *build.all_converted(op.operand_group("acc"))]
    flags = {"fastmath": op.attributes.get("fastmath")} if isinstance(op.result.type, ir.FloatType) else {}
    return reduce(lambda left, right: build.like(name, left, right, hint="partial", **flags), parts)


# Memory


def _require_plain_transfer(op: Operation, type: ir.VectorType) -> None:
    if not op.name.startswith("vector.transfer"):
        return
    permutation = op.attr("permutation_map", ir.AffineMapAttr)
    is_innermost = type.rank == 0 or permutation.results == (Dim(permutation.dims - 1),)
    is_in_bounds = all(flag is ir.TRUE for flag in op.attr("in_bounds", ir.ArrayAttr))
    is_on_memref = isinstance(op.operand("base").type, MemRefType)
    if not (is_innermost and is_in_bounds and is_on_memref) or op.optional_operand("mask"):
        raise Refusal("a transfer has a SPIR-V form only in bounds, without a mask, along a memref's last dimension")


def _whole_pointer(op: Operation, type: Type, build: SpirvConverter) -> Value | None:
    """A pointer to all of the vector. Vulkan forbids casting pointers, though mlir-opt's own lowering does it."""
    memref = op.operand("base")
    view = view_of(memref, build)
    word, is_contiguous = word_type(view.pointer), not view.strides or view.strides[-1] == 1
    may_cast = (build.types.is_kernel or not build.is_in_place) and is_contiguous
    is_plain = word is ir.element_of(type) and not is_boolean(type)
    is_packed = build.types.stored_bits(memref.typed(MemRefType).element) != build.types.stored_bits(word)
    if is_packed or (word is not type and not (may_cast and is_plain)):
        if isinstance(memref.typed(MemRefType).element, ir.VectorType):
            raise Refusal(f"the elements of {memref.type!r} are not of the type that is moved")
        return None
    pointer = element_pointer(memref, op.operand_group("indices"), build)
    whole = types.pointer(type, pointer.typed(types.PointerType).storage_class)
    return pointer if pointer.type is whole else build.value("spirv.Bitcast", whole, pointer, hint="vector_ptr")


def _element_positions(op: Operation, type: Type, build: SpirvConverter) -> Iterator[Number]:
    memref = op.operand("base")
    start, strides = linear_index(memref, op.operand_group("indices"), build), view_of(memref, build).strides
    for at in range(component_count(type)):
        yield build.plus(start, build.times(known(strides[-1], memref), at) if at else 0, hint=f"index{at}")


@patterns.lowers("vector.load", "vector.transfer_read")
def load(op: Operation, build: SpirvConverter) -> Value:
    type = build.result_type(op)
    _require_plain_transfer(op, op.result.typed(ir.VectorType))
    if pointer := _whole_pointer(op, type, build):
        return build.load(pointer, **access_of(op, pointer, build))
    positions = _element_positions(op, type, build)
    return build.construct(type, [load_element(None, op.operand("base"), at, build) for at in positions])


@patterns.lowers("vector.store", "vector.transfer_write")
def store(op: Operation, build: SpirvConverter) -> None:
    vector = build.operand(op, "valueToStore")
    _require_plain_transfer(op, op.operand("valueToStore").typed(ir.VectorType))
    if pointer := _whole_pointer(op, vector.type, build):
        build.op("spirv.Store", (pointer, vector), **access_of(op, pointer, build))
        return
    for element, at in zip(_elements(vector, build), _element_positions(op, vector.type, build), strict=True):
        store_element(None, element, op.operand("base"), at, build)
