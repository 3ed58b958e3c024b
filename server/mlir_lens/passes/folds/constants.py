"""What folds compute with. A number is an integer or a float's bits; a shaped constant is folded element by element."""

import math
from collections.abc import Callable, Mapping, Sequence

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import signed, unsigned
from mlir_lens.ir import Attribute, FloatType, Operation, Type, Value
from mlir_lens.ir.floats import Specials
from mlir_lens.passes.patterns import Refusal

_DOUBLE_FRACTION_BITS = 52


def made_by(value: Value, *names: str) -> Operation | None:
    """The value's op, if it has one of these names."""
    op = value.raw_owner
    return op if isinstance(op, Operation) and op.name in names and not op.is_opaque else None


def maker(value: Value, *names: str) -> Operation:
    """The value's op, which must have one of these names for the pattern to apply."""
    if (op := made_by(value, *names)) is None:
        raise Refusal
    return op


def is_constant(value: Value) -> bool:
    return isinstance(op := value.raw_owner, Operation) and op.has_trait("ConstantLike") and not op.is_opaque


def attribute_of(value: Value) -> Attribute | None:
    """The attribute of the constant op that gives it."""
    op = value.raw_owner
    return op.attributes.get("value") if isinstance(op, Operation) and is_constant(value) else None


def is_poison(value: Value) -> bool:
    return made_by(value, "ub.poison") is not None


def numbers_of(value: Value) -> Sequence[int] | None:
    """Every element of a constant; only one for a scalar or a splat."""
    match attribute_of(value):
        case ir.IntegerAttr(number) | ir.FloatAttr(number):
            return (number,)
        case ir.DenseElementsAttr(type) as dense if isinstance(type.element, ir.IntegerType | ir.IndexType | FloatType):
            return dense.stored
    return None


def splat_of(value: Value) -> int | None:
    numbers = numbers_of(value)
    return numbers[0] if numbers and len(set(numbers)) == 1 else None


def width_of(type: Type) -> int:
    """Of the elements."""
    element = ir.element_of(type)
    return ir.INDEX_BITS if element is ir.INDEX else ir.bit_width(element)


def is_splat(value: Value, number: int) -> bool:
    """Whether it is an integer constant with these low bits in every element."""
    found = splat_of(value)
    return found is not None and unsigned(found - number, width_of(value.type)) == 0


def decided_by_right(op: Operation, identities: Mapping[str, int], absorbers: Mapping[str, int]) -> Value | None:
    """The operand that a binary op gives, where the right one is the number that a table has for its name."""
    left, right = op.operands
    if op.name in identities and is_splat(right, identities[op.name]):
        return left
    return right if op.name in absorbers and is_splat(right, absorbers[op.name]) else None


def float_type_of(value: Value) -> FloatType:
    element = ir.element_of(value.type)
    assert isinstance(element, FloatType)
    return element


def float_splat_of(value: Value) -> float | None:
    """None also where a Python float cannot hold it."""
    bits, type = splat_of(value), float_type_of(value)
    if bits is None:
        return None
    number = type.format.decode(bits)
    return number if math.isnan(number) or type.format.encode(number) == bits else None


def scalar_of(type: Type, number: int) -> Attribute:
    return ir.FloatAttr(number, type) if isinstance(type, FloatType) else ir.IntegerAttr(number, type)


def constant_of_type(type: Type, numbers: Sequence[int]) -> Attribute | None:
    """None for a shape that is not static."""
    element = ir.element_of(type)
    if not isinstance(type, ir.ShapedType):
        return scalar_of(type, numbers[0])
    if not type.has_static_shape:
        return None
    if not isinstance(element, FloatType):
        numbers = list(map(ir.IntegerType(width_of(element)).wrap, numbers))
    return ir.DenseElementsAttr(type, tuple(numbers))


def number_attribute(type: Type, number: float) -> Attribute | None:
    """A scalar, or a splat where `type` is a vector."""
    element = ir.element_of(type)
    bits = element.format.encode(float(number)) if isinstance(element, FloatType) else int(number)
    return constant_of_type(type, [bits])


def computed(op: Operation, compute: Callable[..., int | None], result: int = 0) -> Attribute | None:
    """A result, where all operands are constants and `compute` takes each set of their elements. Poison spreads."""
    for operand in op.operands:
        if is_poison(operand):
            return attribute_of(operand)
    columns = [numbers for operand in op.operands if (numbers := numbers_of(operand))]
    if len(columns) != len(op.operands):
        return None
    count = max(map(len, columns))
    numbers = []
    for row in zip(*(column if len(column) == count else [column[0]] * count for column in columns), strict=True):
        if (number := compute(*row)) is None:
            return None
        numbers.append(number)
    return constant_of_type(op.results[result].type, numbers)


def computed_on_integers(
    op: Operation, compute: Callable[..., int | None], *, is_signed: bool, result: int = 0
) -> Attribute | None:
    if not any(map(is_constant, op.operands)):
        return None
    read, width = signed if is_signed else unsigned, width_of(op.operands[0].type)
    return computed(op, lambda *numbers: compute(*(read(number, width) for number in numbers)), result)


def fits_a_double(type: FloatType) -> bool:
    return type.format.fraction_bits <= _DOUBLE_FRACTION_BITS


def computed_from_floats(op: Operation, compute: Callable[..., int | None]) -> Attribute | None:
    """`compute` takes Python floats, so wider formats do not fold."""
    type = float_type_of(op.operands[0])
    return computed(op, lambda *bits: compute(*map(type.format.decode, bits)) if fits_a_double(type) else None)


def computed_on_floats(op: Operation, compute: Callable[..., float | None]) -> Attribute | None:
    """A double's sum, product or quotient, rounded again, is the correctly rounded one of a narrower format."""
    type = float_type_of(op.result)

    def rounded(*numbers: float) -> int | None:
        number = compute(*numbers)
        if number is None or (not math.isfinite(number) and type.format.specials is Specials.NONE):
            return None
        if math.isnan(number):
            number = next(filter(math.isnan, numbers), math.nan)
        return type.format.encode(number)

    return computed_from_floats(op, rounded)


def with_sign(bits: int, type: FloatType, is_negative: bool) -> int | None:
    """A float's bits with that sign. None in the formats where the sign bit is not only a sign."""
    if not type.format.is_signed or type.format.specials is Specials.NAN_NEGATIVE_ZERO:
        return None
    return unsigned(bits, type.width - 1) | is_negative << type.width - 1


def has_sign(bits: int, type: FloatType) -> bool:
    return bool(bits >> type.width - 1)
