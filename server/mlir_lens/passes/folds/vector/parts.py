"""Positions in vectors, and the parts of constant ones."""

from collections.abc import Iterable, Sequence
from itertools import product

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.passes.folds.constants import attribute_of, constant_of_type, is_poison, numbers_of, splat_of
from mlir_lens.passes.folds.memref import statics_of, values_among
from mlir_lens.passes.patterns import Kept, updated
from mlir_lens.syntax.context import context_of

POISON_INDEX = -1


def shape_of(value: Value) -> tuple[int, ...]:
    """Empty for a scalar."""
    return value.type.shape if isinstance(value.type, ir.VectorType) else ()


def positions_in(shape: Iterable[int]) -> list[tuple[int, ...]]:
    return list(product(*map(range, shape)))


def linear_position(position: Sequence[int], shape: Sequence[int]) -> int:
    """Of the first element there, where the position has fewer dimensions."""
    linear = 0
    for at, size in enumerate(shape):
        linear = linear * size + (position[at] if at < len(position) else 0)
    return linear


def position_at(linear: int, shape: Sequence[int]) -> list[int]:
    position = []
    for size in reversed(shape):
        linear, index = divmod(linear, size)
        position.append(index)
    return position[::-1]


def position_of(op: Operation) -> list[int | Value]:
    """Of an extraction or an insertion."""
    return mixed(op.integers("static_position"), op.operand_group("dynamic_position"))


def static_position(op: Operation) -> tuple[int, ...] | None:
    position = op.integers("static_position")
    return None if any(index < 0 for index in position) else position


def listed(op: Operation, name: str) -> list[int]:
    """The offsets, sizes or strides of a strided slice."""
    return integer_items(op.attributes[name])


def as_listed(numbers: Iterable[int]) -> ir.ArrayAttr:
    return ir.ArrayAttr(tuple(map(ir.IntegerAttr, numbers)))


def redirect(op: Operation, vectors: Sequence[Value], position: Sequence[int | Value]) -> Kept:
    """Give an extraction or an insertion other operands."""
    return updated(op, [*vectors, *values_among(position)], static_position=ir.i64_array(statics_of(position)))


def make_position_static(op: Operation, vectors: Sequence[Value]) -> Kept | None:
    old = position_of(op)
    new: list[int | Value] = []
    for index, size in zip(old, shape_of(vectors[-1]), strict=False):
        number = splat_of(index) if isinstance(index, Value) else None
        new.append(number if number is not None and POISON_INDEX <= number < size else index)
    return None if new == old else redirect(op, vectors, new)


def poison_for(op: Operation) -> Attribute:
    made: Attribute = context_of(op).make("#ub.poison", ())
    return made


def uniform_constant(source: Value, type: Type) -> Attribute | None:
    """Where the source is poison or a splat: the same, of that type."""
    if is_poison(source):
        return attribute_of(source)
    return None if (number := splat_of(source)) is None else constant_of_type(type, [number])


def elements_of(value: Value) -> list[int] | None:
    """Every element of a constant of fixed size."""
    numbers, type = numbers_of(value), value.type
    if not numbers:
        return None
    if not isinstance(type, ir.VectorType):
        return list(numbers)
    return None if type.scalable else list(numbers) * (type.element_count // len(numbers))
