"""Arrays of MLIR's numbers.

An integer, an index or a pointer is held unsigned in a `uint64`, or above 64 bits as a Python integer. A float is held
in NumPy's type of the same format, and a `bf16` or a smaller one in a `float32`.
"""

import math
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mlir_lens import ir
from mlir_lens.analysis.data_layout import bytes_for
from mlir_lens.dialects.spirv.types import CooperativeMatrixType
from mlir_lens.ir import Type
from mlir_lens.simulator import small_floats
from mlir_lens.simulator.faults import Unsupported

Array: TypeAlias = NDArray[Any]

_FLOATS: dict[Type, Any] = {ir.F16: np.float16, ir.BF16: np.float32, ir.F32: np.float32, ir.F64: np.float64}
_LEAST_SUBGROUP = 32
_POINTERS = ("llvm.ptr", "spirv.ptr")


@cache
def held_as(type: Type) -> Type:
    """A lane holds its share of a subgroup's matrix as a vector. In a greater subgroup, the end of that is unused."""
    if isinstance(type, CooperativeMatrixType):
        shape, element = type.shape, type.element
    elif isinstance(type, ir.DialectType) and type.name == "gpu.mma_matrix":
        shape, element, _ = type.parameters
    else:
        return type
    return ir.VectorType((-(-math.prod(shape) // _LEAST_SUBGROUP),), element)


@cache
def scalar_of(type: Type) -> Type:
    if isinstance(type, ir.TensorType):
        return scalar_of(type.element)
    held = held_as(type)
    return held.element if isinstance(held, ir.VectorType) else type


def shape_of(type: Type) -> tuple[int, ...]:
    if isinstance(type, ir.TensorType):
        if not type.has_static_shape:
            raise Unsupported(f"the shape of {type!r} is not static")
        return type.shape + shape_of(type.element)
    if not isinstance(held := held_as(type), ir.VectorType):
        return ()
    if held.scalable:
        raise Unsupported(f"{type!r} is scalable")
    return held.shape


def bits_of(type: Type) -> int:
    """Of a whole scalar or vector."""
    return math.prod(shape_of(type)) * width_of(type)


def is_float(type: Type) -> bool:
    return isinstance(scalar_of(type), ir.FloatType)


@cache
def width_of(type: Type) -> int:
    """Of a scalar, or of a vector's elements."""
    scalar = scalar_of(type)
    if isinstance(scalar, ir.IntegerType) or scalar in _FLOATS or small_floats.is_small(scalar):
        return ir.bit_width(scalar)
    if scalar is ir.INDEX or (isinstance(scalar, ir.DialectType) and scalar.name in _POINTERS):
        return ir.INDEX_BITS
    raise Unsupported(f"it has no values of type {type!r}")


@cache
def dtype_of(type: Type) -> Any:
    if width_of(type) > 64:
        return object
    return _FLOATS.get(scalar_of(type), np.float32) if is_float(type) else np.uint64


def is_held_wider(type: Type) -> bool:
    """Whether NumPy's own arithmetic on it would keep too many digits."""
    return scalar_of(type) is ir.BF16 or small_floats.is_small(scalar_of(type))


def epsilon_of(type: Type) -> float:
    scalar = scalar_of(type)
    return 2.0**-scalar.format.fraction_bits if isinstance(scalar, ir.FloatType) else 0.0


def wrap(data: Array, width: int) -> Array:
    """The low bits of integers."""
    mask = (1 << width) - 1
    if width > 64:
        return np.asarray(data.astype(object) & mask)
    if data.dtype == object:
        return np.asarray(data & mask).astype(np.uint64)
    unsigned = data.astype(np.uint64, copy=False)
    return unsigned if width == 64 else unsigned & np.uint64(mask)


def as_signed(data: Array, width: int) -> Array:
    if width > 64:
        return np.asarray(data - (data >> width - 1 << width))
    if width == 64:
        return data.view(np.int64)
    return np.asarray((data << np.uint64(64 - width)).view(np.int64) >> 64 - width)


def widened(data: Array, type: Type, *, signed: bool = False) -> Array:
    """In the form to compute with. Rounding a sum, product, quotient or root from `float64` gives the exact result."""
    if data.dtype.kind == "f":
        return data.astype(np.float64, copy=False)
    return as_signed(data, width_of(type)) if signed else data


def _rounded(data: Array, type: ir.FloatType) -> Array:
    """In one step: rounding to a `float32` first could make a tie of what was none."""
    wide, format = data.astype(np.float64), type.format
    scale = np.maximum(np.frexp(wide)[1] - 1, bool(format.fraction_bits) - format.bias) - format.fraction_bits
    return np.asarray(np.ldexp(np.rint(np.ldexp(wide, -scale)), scale), np.float32)


def fit(data: Array, type: Type) -> Array:
    """Rounded or wrapped to that type."""
    scalar = scalar_of(type)
    if not isinstance(scalar, ir.FloatType):
        return wrap(data, width_of(type))
    if small_floats.is_small(scalar):
        return small_floats.from_bits(small_floats.to_bits(_rounded(data, scalar), scalar), scalar)
    return _rounded(data, scalar) if scalar is ir.BF16 else data.astype(dtype_of(type), copy=False)


def to_bits(data: Array, type: Type) -> Array:
    if data.dtype.kind != "f":
        return data
    if small_floats.is_small(scalar := scalar_of(type)):
        return small_floats.to_bits(data, scalar)
    bits = data.view(f"u{data.itemsize}").astype(np.uint64)
    return bits >> np.uint64(16) if scalar is ir.BF16 else bits


def from_bits(bits: Array, type: Type) -> Array:
    if not is_float(type):
        return wrap(bits, width_of(type))
    if small_floats.is_small(scalar := scalar_of(type)):
        return small_floats.from_bits(bits, scalar)
    if scalar is ir.BF16:
        return (bits.astype(np.uint32) << np.uint32(16)).view(np.float32)
    return np.asarray(bits.astype(f"u{width_of(type) // 8}", copy=False).view(dtype_of(type)))


def regroup(bits: Array, width: int, new_width: int) -> Array:
    """Each row's bits, cut into integers of another width. The first one has the lowest bits."""
    piece, holder = math.gcd(width, new_width), object if max(width, new_width) > 64 else np.uint64
    pieces = wrap(bits.astype(holder)[..., None] >> np.arange(0, width, piece).astype(holder), piece).astype(holder)
    placed = pieces.reshape(len(bits), -1, new_width // piece) << np.arange(0, new_width, piece).astype(holder)
    return wrap(placed.sum(axis=-1), new_width)


def readable(data: Array, type: Type) -> Array:
    """In the NumPy type that a user would choose. Signless integers are shown signed."""
    scalar, width = scalar_of(type), width_of(type)
    if is_float(type):
        return data
    if scalar is ir.I1:
        return data.astype(bool)
    is_unsigned = isinstance(scalar, ir.IntegerType) and scalar.sign == "u"
    numbers = data if is_unsigned else as_signed(data, width)
    return numbers if width > 64 else numbers.astype(f"{'u' if is_unsigned else 'i'}{bytes_for(width)}")


def spell(data: Array) -> str:
    """A `readable` number, or nested lists of them."""
    if data.ndim:
        return f"[{', '.join(map(spell, data))}]"
    return str(data).lower()


def least_normal(type: Type) -> float:
    scalar = scalar_of(type)
    return 2.0 ** (1 - scalar.format.bias) if isinstance(scalar, ir.FloatType) else 1.0
