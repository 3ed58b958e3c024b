"""The binary formats of the builtin float types."""

import math
import struct
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from enum import Enum, auto
from fractions import Fraction


class Specials(Enum):
    IEEE = auto()
    NAN_ALL_ONES = auto()
    NAN_NEGATIVE_ZERO = auto()
    NONE = auto()


def _shortened(value: float, digits: int) -> Decimal:
    """As LLVM does it: the excess that the number of bits shows is cut off, and only what remains is rounded."""
    numerator, denominator = abs(value).as_integer_ratio()
    exponent = 1 - denominator.bit_length()
    number = numerator * 5**-exponent
    cut = max(0, number.bit_length() - (digits * 196 + 58) // 59) * 59 // 196
    rounding = Context(digits, ROUND_HALF_UP)
    return rounding.normalize(Decimal(f"{number // 10**cut}e{exponent + cut}")).copy_sign(Decimal(value))


def _plain_or_scientific(number: Decimal, most_digits: int) -> str:
    """Plain, unless that takes more than three zeros of padding or seems more precise than it is."""
    digits, magnitude = "".join(map(str, number.as_tuple().digits)), number.adjusted()
    if -3 <= magnitude < min(most_digits, len(digits) + 3):
        return f"{number:f}"
    return f"{'-' * number.is_signed()}{digits[0]}.{digits[1:] or 0}E{magnitude:+}"


@dataclass(frozen=True)
class FloatFormat:
    exponent_bits: int
    fraction_bits: int
    bias: int
    specials: Specials = Specials.IEEE
    is_signed: bool = True
    stores_leading_one: bool = False
    packing: str = ""
    """The `struct` code, for the formats that have one."""

    @property
    def width(self) -> int:
        return self.is_signed + self.exponent_bits + self.stores_leading_one + self.fraction_bits

    def encode(self, value: float) -> int:
        """The bits of the nearest value."""
        if self.packing and abs(value) < 65000:
            return int.from_bytes(struct.pack(self.packing, value), "little")
        magnitude = self._encode_magnitude(abs(value))
        sign_bit = 1 << self.exponent_bits + self.fraction_bits
        if self.specials is Specials.NAN_NEGATIVE_ZERO and magnitude in (0, sign_bit):
            return magnitude
        bits = magnitude | (sign_bit if self.is_signed and math.copysign(1, value) < 0 else 0)
        if self.stores_leading_one:
            high, fraction = divmod(bits, 1 << self.fraction_bits)
            return (high << 1 | (magnitude >> self.fraction_bits != 0)) << self.fraction_bits | fraction
        return bits

    def _encode_magnitude(self, value: float) -> int:
        all_ones = (1 << self.exponent_bits + self.fraction_bits) - 1
        infinity = all_ones >> self.fraction_bits << self.fraction_bits
        overflow = {Specials.IEEE: infinity, Specials.NAN_NEGATIVE_ZERO: all_ones + 1}.get(self.specials, all_ones)
        if math.isnan(value) and self.specials is Specials.IEEE:
            return infinity | 1 << self.fraction_bits - 1
        if not math.isfinite(value):
            return overflow
        if value == 0:
            return 0
        exponent = max(math.frexp(value)[1] - 1 + self.bias, 1 if self.fraction_bits else 0)
        significand = round(Fraction(value) / Fraction(2) ** (exponent - self.bias - self.fraction_bits))
        return max(0, min((exponent - 1 << self.fraction_bits) + significand, overflow))

    def decode(self, bits: int) -> float:
        """The nearest Python float."""
        high, fraction = divmod(bits, 1 << self.fraction_bits)
        negative, exponent = divmod(high >> self.stores_leading_one, 1 << self.exponent_bits)
        is_top = exponent == (1 << self.exponent_bits) - 1
        if self.specials is Specials.IEEE and is_top:
            magnitude = math.nan if fraction else math.inf
        elif (self.specials is Specials.NAN_ALL_ONES and is_top and fraction == (1 << self.fraction_bits) - 1) or (
            self.specials is Specials.NAN_NEGATIVE_ZERO and negative and not exponent and not fraction
        ):
            magnitude = math.nan
        elif exponent - self.bias > 1023:
            magnitude = math.inf
        elif exponent or not self.fraction_bits:
            magnitude = math.ldexp(1 + fraction / (1 << self.fraction_bits), exponent - self.bias)
        else:
            magnitude = math.ldexp(fraction, 1 - self.bias - self.fraction_bits)
        return -magnitude if negative else magnitude

    def spell(self, bits: int) -> str:
        """A literal that reads back as the same bits: decimal where one does, else hexadecimal."""
        value = self.decode(bits)
        if math.isfinite(value):
            digits = 2 + (self.fraction_bits + 1) * 59 // 196
            for text in (f"{float(_shortened(value, 6)):.6e}", _plain_or_scientific(_shortened(value, digits), digits)):
                if "." in text and self.encode(float(text)) == bits:
                    return text
        return f"0x{bits:0{(self.width + 3) // 4}X}"


FORMATS = {
    "f16": FloatFormat(5, 10, 15, packing="<e"),
    "bf16": FloatFormat(8, 7, 127),
    "tf32": FloatFormat(8, 10, 127),
    "f32": FloatFormat(8, 23, 127, packing="<f"),
    "f64": FloatFormat(11, 52, 1023, packing="<d"),
    "f80": FloatFormat(15, 63, 16383, stores_leading_one=True),
    "f128": FloatFormat(15, 112, 16383),
    "f8E5M2": FloatFormat(5, 2, 15),
    "f8E4M3": FloatFormat(4, 3, 7),
    "f8E3M4": FloatFormat(3, 4, 3),
    "f8E4M3FN": FloatFormat(4, 3, 7, Specials.NAN_ALL_ONES),
    "f8E5M2FNUZ": FloatFormat(5, 2, 16, Specials.NAN_NEGATIVE_ZERO),
    "f8E4M3FNUZ": FloatFormat(4, 3, 8, Specials.NAN_NEGATIVE_ZERO),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, 11, Specials.NAN_NEGATIVE_ZERO),
    "f8E8M0FNU": FloatFormat(8, 0, 127, Specials.NAN_ALL_ONES, is_signed=False),
    "f6E2M3FN": FloatFormat(2, 3, 1, Specials.NONE),
    "f6E3M2FN": FloatFormat(3, 2, 3, Specials.NONE),
    "f4E2M1FN": FloatFormat(2, 1, 1, Specials.NONE),
}
