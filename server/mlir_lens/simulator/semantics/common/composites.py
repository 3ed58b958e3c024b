"""The parts of vectors, structs and arrays."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from mlir_lens.ir import Operation, Type
from mlir_lens.simulator import numbers
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common.elementwise import combine
from mlir_lens.simulator.table import Meaning
from mlir_lens.simulator.values import Datum, Lanes, concatenated, derived, for_each_lane, merged, rearranged

_OUTSIDE = "this position is outside the vector"


def part_at(whole: Datum, path: Sequence[int]) -> Datum:
    if not path:
        return whole
    part = whole[path[0]] if isinstance(whole, tuple) else rearranged(lambda data: data[:, path[0]], whole)
    return part_at(part, path[1:])


def with_part(whole: Datum, path: Sequence[int], part: Datum) -> Datum:
    if not path:
        return part
    at, inner = path[0], with_part(part_at(whole, path[:1]), path[1:], part)
    if isinstance(whole, tuple):
        return (*whole[:at], inner, *whole[at + 1 :])
    return _replaced(whole, np.array([at]), inner)


def _replaced(vector: Lanes, position: Array, part: Lanes) -> Lanes:
    is_chosen = np.arange(vector.data.shape[1]) == position[:, None]
    result: Lanes = merged(is_chosen, rearranged(lambda data: data[:, None], part), vector)
    return result


def element_at(machine: Machine, vector: Lanes, position: Lanes) -> Lanes:
    count, is_outside = max(len(vector.data), len(position.data)), position.data >= vector.data.shape[1]
    chosen = np.where(is_outside, 0, position.integers)
    part = rearranged(lambda data: for_each_lane(data, count)[np.arange(count), chosen], vector)
    return derived(part.data, part, position).undefined_where(is_outside, machine.cause(_OUTSIDE))


def with_element(machine: Machine, vector: Lanes, part: Lanes, position: Lanes) -> Lanes:
    result = _replaced(vector, position.integers, part)
    is_outside = position.data >= vector.data.shape[1]
    return derived(result.data, result, position).undefined_where(is_outside, machine.cause(_OUTSIDE))


def shuffled(machine: Machine, left: Lanes, right: Lanes, picks: Sequence[int]) -> Lanes:
    """A negative pick gives an undefined element."""
    result = rearranged(lambda data: data[:, np.maximum(picks, 0)], concatenated([left, right]))
    return result.undefined_where(np.array([picks]) < 0, machine.cause("this shuffle picks no element for it"))


def shuffle_by_mask(op: Operation, machine: Machine, left: Lanes, right: Lanes) -> Lanes:
    return shuffled(machine, left, right, op.integers("mask"))


def elements(vector: Lanes) -> list[Lanes]:
    flat = rearranged(lambda data: data.reshape(len(data), -1), vector)
    return [part_at(flat, [at]) for at in range(flat.data.shape[1])]


def reduced(machine: Machine, kind: str, type: Type, left: Lanes, right: Lanes) -> Lanes:
    """One step of a reduction whose order the target chooses."""
    return machine.run.roundings.of_step(machine.op, kind, type, left, right, combine(kind, type, left, right))


def folded(machine: Machine, kind: str, type: Type, vector: Lanes, start: Sequence[Lanes] = ()) -> Lanes:
    """From the first element to the last."""
    return reduce(lambda left, right: reduced(machine, kind, type, left, right), [*start, *elements(vector)])


def interleave(op: Operation, machine: Machine, left: Lanes, right: Lanes) -> Datum:
    def weave(*halves: Array) -> Array:
        pairs = np.stack(np.broadcast_arrays(*halves), axis=-1)
        return pairs.reshape(len(pairs), *numbers.shape_of(op.result.type))

    return rearranged(weave, left, right)


def deinterleave(op: Operation, machine: Machine, vector: Lanes) -> list[Datum]:
    return [rearranged(lambda data: data[..., ::2], vector), rearranged(lambda data: data[..., 1::2], vector)]


def steps(op: Operation, machine: Machine) -> Lanes:
    return Lanes(numbers.fit(np.arange(numbers.shape_of(op.result.type)[0])[None], op.result.type))


def with_window(vector: Lanes, offsets: Sequence[int], part: Lanes) -> Datum:
    def place(whole: Array, piece: Array) -> Array:
        sizes = (1,) * (whole.ndim - piece.ndim) + piece.shape[1:]
        result = for_each_lane(whole, max(len(whole), len(piece))).copy()
        where = (slice(start, start + size) for start, size in zip(offsets, sizes, strict=True))
        result[(slice(None), *where)] = piece.reshape(len(piece), *sizes)
        return result

    return rearranged(place, vector, part)


def as_struct(meaning: Meaning) -> Meaning:
    """For an op that gives in one struct what another gives as several results."""
    return lambda *arguments: tuple(meaning(*arguments))
