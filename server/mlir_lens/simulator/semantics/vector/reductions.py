"""Reductions and products."""

from collections.abc import Sequence
from itertools import accumulate
from math import prod

import numpy as np

from mlir_lens.dialects.vector.types import indexing_maps, loop_positions
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.simulator import numbers
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import composites, groups, matrices
from mlir_lens.simulator.semantics.common.elementwise import combine
from mlir_lens.simulator.semantics.vector.masks import enclosing_mask
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, derived, merged, padded, rearranged

dialect = SimulatedDialect("vector")
_BYTES_PER_TERM = 32


def _kind(op: Operation) -> str:
    return op.enum("kind") or "add"


def _grouped(value: Lanes, loops: Sequence[int], *axes: Sequence[int]) -> Lanes:
    """`loops` numbers the value's dimensions. The result has one for each of `axes`, which joins those loops."""

    def regroup(data: Array) -> Array:
        sizes = dict(zip(loops, data.shape[1:], strict=True))
        turned = data.transpose(0, *(1 + loops.index(loop) for axis in axes for loop in axis if loop in sizes))
        return turned.reshape(len(data), *(prod(sizes.get(loop, 1) for loop in axis) for axis in axes))

    return rearranged(regroup, value)


def _reduced(op: Operation, machine: Machine, terms: Lanes, kept: Sequence[int], start: Lanes | None) -> Lanes:
    """Combines the terms that are not masked along all other dimensions, in order."""
    loops, type, given = range(terms.data.ndim - 1), op.result.type, enclosing_mask(op, machine)
    axes = [[loop for loop in loops if loop not in kept], *([loop] for loop in kept)]
    terms, mask = _grouped(terms, loops, *axes), None if given is None else _grouped(Lanes(given), loops, *axes).data
    total, has_any = start or groups.identity(_kind(op), type), np.array([start is not None])
    for at in range(terms.data.shape[1]):
        term = composites.part_at(terms, [at])
        step = merged(has_any, composites.reduced(machine, _kind(op), type, total, term), term)
        total = step if mask is None else merged(mask[:, at], step, total)
        has_any = np.array([True]) if mask is None or start else has_any | mask[:, at]
    return total


@dialect.runs("vector.reduction")
def reduction(op: Operation, machine: Machine, vector: Lanes, *start: Lanes) -> Lanes:
    if enclosing_mask(op, machine) is None:
        return composites.folded(machine, _kind(op), op.result.type, vector, start)
    return _reduced(op, machine, vector, (), *(start or [None]))


@dialect.runs("vector.multi_reduction")
def multi_reduction(op: Operation, machine: Machine, vector: Lanes, start: Lanes) -> Lanes:
    kept = [at for at in range(vector.data.ndim - 1) if at not in op.integers("reduction_dims")]
    return _reduced(op, machine, vector, kept, start)


@dialect.runs("vector.scan")
def scan(op: Operation, machine: Machine, vector: Lanes, initial: Lanes) -> list[Lanes]:
    """An inclusive scan has no use for the initial value."""
    axis = 1 + op.integer("reduction_dim")
    turned = rearranged(lambda data: np.moveaxis(data, axis, 1), vector)
    terms = [composites.part_at(turned, [at]) for at in range(turned.data.shape[1])]
    terms = terms if op.integer("inclusive") else [initial, *terms[:-1]]
    totals = list(accumulate(terms, lambda left, right: combine(_kind(op), op.results[0].type, left, right)))
    return [rearranged(lambda *parts: np.stack(np.broadcast_arrays(*parts), axis), *totals), totals[-1]]


def _extended(machine: Machine, operand: Value, type: Type) -> Lanes:
    value = matrices.factor(machine.read([operand])[0], numbers.scalar_of(operand.type))
    return derived(numbers.fit(value.data, type), value)


def _as_matrices(op: Operation, machine: Machine, start: Lanes, loops: Sequence[list[int]]) -> Lanes:
    """A plain sum of products, by one multiplication of matrices."""
    (lhs, rhs, result), type = loops, numbers.scalar_of(op.result.type)
    shared = [loop for loop in result if loop in lhs and loop in rhs]
    rows, columns = ([loop for loop in result if loop not in other] for other in (rhs, lhs))
    depth = [loop for loop in lhs if loop not in result]
    left, right = (matrices.factor(_extended(machine, operand, type), type) for operand in op.operands[:2])
    total = matrices.multiply_add(
        machine,
        _grouped(left, lhs, shared, rows, depth),
        _grouped(right, rhs, shared, depth, columns),
        _grouped(start, result, shared, rows, columns),
        type,
    )
    order, sizes = [*shared, *rows, *columns], dict(zip(result, start.data.shape[1:], strict=True))
    apart = rearranged(lambda data: data.reshape(len(data), *(sizes[loop] for loop in order)), total)
    return _grouped(apart, order, *([loop] for loop in result))


@dialect.runs("vector.contract")
def contract(op: Operation, machine: Machine, _: Lanes, __: Lanes, start: Lanes) -> Lanes:
    """Narrower factors are extended to the type of the result."""
    maps, type = indexing_maps(op), op.result.type
    lhs, rhs, result = loops = [loop_positions(map) for map in maps]
    is_plain = _kind(op) == "add" and {*lhs} ^ {*rhs} <= {*result} and numbers.width_of(type) <= 64
    if is_plain and enclosing_mask(op, machine) is None:
        return _as_matrices(op, machine, start, loops)
    left, right = (
        _grouped(_extended(machine, operand, type), own, *([loop] for loop in range(maps[0].dims)))
        for operand, own in zip(op.operands, (lhs, rhs), strict=False)
    )
    machine.run.memory.require(prod(np.broadcast_shapes(left.data.shape, right.data.shape)) * _BYTES_PER_TERM)
    return _reduced(op, machine, composites.reduced(machine, "mul", type, left, right), result, start)


@dialect.runs("vector.outerproduct")
def outer_product(op: Operation, machine: Machine, left: Lanes, right: Lanes, start: Lanes | None = None) -> Datum:
    """A product of floats that is added is rounded once, as by `vector.fma`."""
    type, mask = op.result.type, enclosing_mask(op, machine)
    left = rearranged(lambda data: padded(data, right.data.ndim + 1), left)
    right = rearranged(lambda data: data[:, None], right)
    total = combine("mul", type, left, right)
    if start is None:
        return total if mask is None else total.undefined_where(~mask, machine.cause("it is masked out here"))
    if _kind(op) == "add" and numbers.is_float(type):
        machine.rounds_freely(op)
        exact = numbers.widened(left.data, type) * right.data + start.data
        total = derived(numbers.fit(exact, type), left, right, start)
    else:
        total = combine(_kind(op), type, total, start)
    return total if mask is None else merged(mask, total, start)
