"""The floats of 8 bits and fewer. They are held in a `float32`, and ml_dtypes converts them."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlir_lens import ir
from mlir_lens.extras import install_hint
from mlir_lens.ir import Type
from mlir_lens.simulator.faults import Unsupported


@cache
def is_small(type: Type) -> bool:
    return isinstance(type, ir.FloatType) and ir.bit_width(type) <= 8


@cache
def _dtype(type: Type) -> Any:
    try:
        import ml_dtypes
    except ImportError:
        raise Unsupported(f"{type!r} needs ml_dtypes; {install_hint('run')}") from None
    name = f"float{ir.bit_width(type)}_{str(type)[2:].lower()}"
    if not hasattr(ml_dtypes, name):
        raise Unsupported(f"it has no values of type {type!r}")
    return getattr(ml_dtypes, name)


@cache
def _values(type: Type) -> NDArray[np.float32]:
    """By their bits. A NaN keeps these in its payload, so that moving it changes nothing."""
    codes = np.arange(1 << ir.bit_width(type), dtype=np.uint8)
    values: NDArray[np.float32] = codes.view(_dtype(type)).astype(np.float32)
    values.view(np.uint32)[np.isnan(values)] |= codes[np.isnan(values)]
    return values


def from_bits(bits: NDArray[Any], type: Type) -> NDArray[np.float32]:
    values = _values(type)
    return np.asarray(values[bits.astype(np.intp) & len(values) - 1])


def to_bits(data: NDArray[Any], type: Type) -> NDArray[np.uint64]:
    """Of the nearest values."""
    held = data.astype(np.float32, copy=False)
    with np.errstate(all="ignore"):
        bits = held.astype(_dtype(type)).view(np.uint8)
    payloads = held.view(np.uint32) & 0xFF
    return np.where(np.isnan(held) & np.isnan(from_bits(payloads, type)), payloads, bits).astype(np.uint64)
