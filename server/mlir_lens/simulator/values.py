"""What an SSA value holds in all the lanes at once."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import Attribute, Type
from mlir_lens.simulator import layout, numbers
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.numbers import Array


class Lanes:
    """A number, a vector or a tensor. The first axis is the lane, and has the length 1 where all hold the same."""

    __slots__ = ("data", "undefined")

    def __init__(self, data: Array, undefined: Array | None = None) -> None:
        self.data = data
        self.undefined = undefined
        """For each element, 0 or the number of the reason why it is undefined. None stands for all zeros."""

    @property
    def causes(self) -> Array:
        return np.zeros(self.data.shape, np.int32) if self.undefined is None else self.undefined

    @property
    def integers(self) -> Array:
        """Of an index or a pointer."""
        return self.data.view(np.int64)

    @property
    def flags(self) -> Array:
        return self.data.astype(bool)

    def undefined_where(self, condition: Array, cause: int) -> "Lanes":
        if not condition.any():
            return self
        return derived(self.data, self, Lanes(condition, np.where(condition, np.int32(cause), np.int32(0))))


class MemRef(NamedTuple):
    base: Lanes
    offset: Lanes
    sizes: tuple[Lanes, ...]
    strides: tuple[Lanes, ...]


class Objects(NamedTuple):
    """What a plug-in holds for a value of its own type."""

    held: Lanes


Datum: TypeAlias = Any
"""`Lanes`; a `MemRef`; `Objects`; or, for a struct or an array, a tuple of these. The op's types say which."""


def index(number: int | Array, *sources: Lanes) -> Lanes:
    return derived(np.atleast_1d(number).astype(np.int64, copy=False).view(np.uint64), *sources)


def padded(data: Array, rank: int) -> Array:
    """With further axes, so that a scalar of each lane goes with every element of its vector."""
    return data if data.ndim >= rank else data.reshape(data.shape + (1,) * (rank - data.ndim))


def derived(data: Array, *sources: Lanes) -> Lanes:
    """An element is undefined where one that it was computed from is."""
    causes = [source.undefined for source in sources if source.undefined is not None]
    if not causes:
        return Lanes(data)
    flat = [each.max(axis=tuple(range(data.ndim, each.ndim))) if each.ndim > data.ndim else each for each in causes]
    return Lanes(*np.broadcast_arrays(data, reduce(np.maximum, [padded(each, data.ndim) for each in flat])))


def rearranged(move: Callable[..., Any], *values: Lanes) -> Lanes:
    """`move` only picks and places elements, so it can do the same for their being undefined."""
    data = move(*[value.data for value in values])
    if all(value.undefined is None for value in values):
        return Lanes(data)
    causes = move(*[value.causes for value in values])
    return Lanes(data, causes if causes.any() else None)


def merged(condition: Array, chosen: Datum, other: Datum) -> Datum:
    if chosen is other:
        return chosen
    if condition.shape == (1,):  # two tensors may differ in shape
        return chosen if condition[0] else other
    if isinstance(chosen, tuple):
        parts = [merged(condition, *each) for each in zip(chosen, other, strict=True)]
        return type(chosen)(*parts) if isinstance(chosen, MemRef | Objects) else tuple(parts)
    return rearranged(lambda left, right: np.where(padded(condition, left.ndim), left, right), chosen, other)


def for_each_lane(data: Array, count: int) -> Array:
    return data if len(data) == count else np.broadcast_to(data, (count, *data.shape[1:]))


def concatenated(parts: Sequence[Lanes]) -> Lanes:
    """A vector of these scalars and vectors."""
    count = max(len(part.data) for part in parts)
    return rearranged(
        lambda *each: np.concatenate([for_each_lane(padded(part, 2), count) for part in each], axis=1), *parts
    )


def reshaped(value: Lanes, type: Type) -> Lanes:
    return rearranged(lambda data: data.reshape(len(data), *numbers.shape_of(type)), value)


def filled(type: Type, cause: int = 0) -> Datum:
    """Zeros, which are undefined if there is a cause."""
    if (members := layout.members_of(type)) is not None:
        return tuple(filled(member, cause) for member, _ in members)
    shape = (1, *numbers.shape_of(type))
    return Lanes(np.zeros(shape, numbers.dtype_of(type)), np.full(shape, cause, np.int32) if cause else None)


def elements_of(attribute: Attribute, type: Type) -> Array:
    """The numbers in a constant, in one row. `type` is theirs."""
    match attribute:
        case ir.IntegerAttr():
            bits: Sequence[int] = [attribute.value]
        case ir.FloatAttr():
            if attribute.type is not type and numbers.is_float(type):
                return numbers.fit(np.array([attribute.value]), type)
            bits = [attribute.bits]
        case ir.DenseElementsAttr():
            bits = attribute.values
        case ir.StringAttr():
            bits = attribute.value.encode("utf-8", "surrogateescape")
        case ir.ArrayAttr():
            return np.concatenate([elements_of(item, type) for item in attribute])
        case _:
            raise Unsupported(f"it cannot read the constant {attribute}")
    width = numbers.width_of(type)
    return numbers.from_bits(numbers.wrap(np.array(list(bits), object), width), type)


def constant(attribute: Attribute, type: Type) -> Datum:
    members = layout.members_of(type)
    if members is not None and isinstance(attribute, ir.ArrayAttr):
        return tuple(constant(item, member) for item, (member, _) in zip(attribute, members, strict=True))
    return _shaped(elements_of(attribute, layout.innermost(type)), type)


def _shaped(elements: Array, type: Type) -> Datum:
    if (members := layout.members_of(type)) is None:
        shape = (1, *numbers.shape_of(type))
        is_splat = len(elements) == 1 or numbers.held_as(type) is not type
        return Lanes(np.full(shape, elements[0], elements.dtype) if is_splat else elements.reshape(shape))
    return tuple(
        _shaped(part, member) for part, (member, _) in zip(np.split(elements, len(members)), members, strict=True)
    )


def bitcast(value: Lanes, type: Type, new_type: Type) -> Lanes:
    width, new_width = numbers.width_of(type), numbers.width_of(new_type)
    bits, causes, count = numbers.to_bits(value.data, type), value.undefined, len(value.data)
    if width != new_width:
        bits = numbers.regroup(bits.reshape(count, -1), width, new_width)
        if causes is not None:
            piece = np.gcd(width, new_width)
            pieces = np.repeat(causes.reshape(count, -1), width // piece, axis=1)
            causes = pieces.reshape(count, -1, new_width // piece).max(axis=-1)
    result = Lanes(numbers.from_bits(bits, new_type), causes)
    return result if isinstance(new_type, ir.TensorType) else reshaped(result, new_type)


def frozen(value: Datum) -> Datum:
    """What is undefined in it becomes some value that is not."""
    return tuple(map(frozen, value)) if isinstance(value, tuple) else Lanes(value.data)
