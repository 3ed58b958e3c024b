"""Casts between f32 and bf16, f8E8M0FNU or f4E2M1FN, as integer arithmetic on their bits."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.arithmetic import compare, constant
from mlir_lens.passes.conversion import Converter
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[Converter]()

E8M0, E2M1 = ir.FloatType("f8E8M0FNU"), ir.FloatType("f4E2M1FN")
_I4 = ir.IntegerType(4)
_FRACTION_BITS = 23
_SIGN_BIT = 31
_HALF, _TWO, _SIX = (ir.FloatAttr.of(number, ir.F32).bits for number in (0.5, 2.0, 6.0))


class _Bits:
    """Makes ops of the cast's shape. A number stands for a constant of the other operand's type."""

    def __init__(self, op: Operation, build: Converter) -> None:
        self._op, self._build = op, build

    def number(self, element: Type, bits: int) -> Value:
        return constant(self._build, ir.same_shape_as(self._op.result.type, element), bits)

    def _like(self, model: Value, operand: Value | int) -> Value:
        return operand if isinstance(operand, Value) else self.number(ir.element_of(model.type), operand)

    def cast(self, name: str, value: Value, element: Type) -> Value:
        return self._build.value(f"arith.{name}", ir.same_shape_as(value.type, element), value)

    def resized(self, value: Value, element: Type) -> Value:
        """A float as a wider or a narrower one."""
        old, new = ir.bit_width(ir.element_of(value.type)), ir.bit_width(element)
        if old == new:
            return value
        name, type = "arith.extf" if old < new else "arith.truncf", ir.same_shape_as(value.type, element)
        return self._build.value(name, type, value, fastmath=self._op.attributes.get("fastmath"))

    def binary(self, name: str, left: Value, right: Value | int) -> Value:
        return self._build.like(f"arith.{name}", left, self._like(left, right))

    def test(self, predicate: str, left: Value, right: Value | int) -> Value:
        return compare(self._build, predicate, left, self._like(left, right))

    def is_nan(self, value: Value) -> Value:
        return self._build.value("arith.cmpf", ir.same_shape_as(value.type, ir.I1), value, value, predicate="une")

    def select(self, condition: Value, if_true: Value | int, if_false: Value) -> Value:
        return self._build.like("arith.select", condition, self._like(if_false, if_true), if_false)


def _from_bf16(make: _Bits, value: Value) -> Value:
    return make.binary("shli", make.cast("extui", make.cast("bitcast", value, ir.I16), ir.I32), 16)


def _to_bf16(make: _Bits, value: Value) -> Value:
    """Adding just under a half, and the last bit that is kept, rounds ties to even."""
    is_nan, bits = make.is_nan(value), make.cast("bitcast", value, ir.I32)
    bias = make.binary("addi", make.binary("andi", make.binary("shrui", bits, 16), 1), 0x7FFF)
    rounded = make.binary("shrui", make.binary("addi", bits, bias), 16)
    return make.select(is_nan, 0x7FC0, make.cast("trunci", rounded, ir.I16))


def _from_e8m0(make: _Bits, value: Value) -> Value:
    exponent = make.cast("bitcast", value, ir.I8)
    own_nan, nan, shift = make.number(ir.I8, -1), make.number(ir.I32, -1), make.number(ir.I32, _FRACTION_BITS)
    bits = make.binary("shli", make.cast("extui", exponent, ir.I32), shift)
    return make.select(make.test("eq", exponent, own_nan), nan, bits)


def _to_e8m0(make: _Bits, value: Value) -> Value:
    return make.cast("trunci", make.binary("shrui", make.cast("bitcast", value, ir.I32), _FRACTION_BITS), ir.I8)


def _from_e2m1(make: _Bits, value: Value) -> Value:
    """The two low bits of the magnitude count up from 0.5 or from 2."""
    bits = make.cast("bitcast", value, _I4)
    magnitude = make.binary("andi", bits, 0b0111)
    steps = make.binary("shli", magnitude, 2)
    steps = make.select(make.test("eq", magnitude, 1), 0, steps)
    steps = make.binary("shli", make.cast("extui", steps, ir.I32), _FRACTION_BITS - 3)
    start = make.select(make.test("uge", magnitude, 0b0100), _TWO, make.number(ir.I32, _HALF))
    start = make.select(make.test("eq", magnitude, 0), 0, start)
    sign = make.select(make.test("uge", bits, -0b1000), -(1 << _SIGN_BIT), make.number(ir.I32, 0))
    return make.binary("addi", make.binary("addi", steps, start), sign)


def _to_e2m1(make: _Bits, value: Value) -> Value:
    """Clamps, cuts the fields down, mends what is below 1, and rounds."""
    clamped = make.binary("maxnumf", make.binary("minnumf", value, _SIX), _SIX | 1 << _SIGN_BIT)
    bits, half = make.cast("bitcast", clamped, ir.I32), 1 << _FRACTION_BITS - 1
    sign = make.binary("shli", make.cast("trunci", make.binary("shrui", bits, _SIGN_BIT), _I4), 3)
    exponent = make.binary("subi", make.binary("shrui", bits, _FRACTION_BITS), _HALF >> _FRACTION_BITS)
    cut = make.binary("addi", sign, make.binary("shli", make.cast("trunci", exponent, _I4), 1))
    fraction = make.binary("shrui", make.binary("andi", bits, half), _FRACTION_BITS - 1)
    cut = make.binary("addi", cut, make.cast("trunci", fraction, _I4))
    exponent = make.cast("trunci", exponent, ir.I8)
    is_below_one, is_below_half = make.test("sle", exponent, 0), make.test("eq", exponent, -1)
    has_fraction = make.test("ugt", make.binary("andi", bits, 2 * half - 1), 0)
    becomes_half, is_from_half = make.binary("andi", is_below_half, has_fraction), make.test("eq", exponent, 0)
    cut = make.select(is_from_half, cut, make.select(becomes_half, 0, make.select(is_below_one, -1, cut)))
    rounds_up = make.binary("ori", make.test("uge", make.binary("andi", bits, half - 1), half // 2), is_below_one)
    return make.select(rounds_up, make.binary("addi", cut, 1), cut)


def elements_of(cast: Operation) -> list[Type]:
    """The narrow one, and then the wide one."""
    return sorted(map(ir.element_of, (cast.operands[0].type, cast.result.type)), key=ir.bit_width)


@patterns.lowers("arith.extf")
def widen(op: Operation, build: Converter) -> Value:
    (narrow, wide), make = elements_of(op), _Bits(op, build)
    bits_of = _from_bf16 if narrow is ir.BF16 else _from_e8m0 if narrow is E8M0 else _from_e2m1
    return make.resized(make.cast("bitcast", bits_of(make, op.operands[0]), ir.F32), wide)


@patterns.lowers("arith.truncf")
def shorten(op: Operation, build: Converter) -> Value:
    narrow, make = ir.element_of(op.result.type), _Bits(op, build)
    if narrow is not E2M1 and "roundingmode" in op.attributes:
        raise Refusal("only a cast without a rounding mode is expanded")
    bits_of = _to_bf16 if narrow is ir.BF16 else _to_e8m0 if narrow is E8M0 else _to_e2m1
    return make.cast("bitcast", bits_of(make, make.resized(op.operands[0], ir.F32)), narrow)
