"""The affine dialect."""

import operator
from collections.abc import Sequence
from functools import reduce
from itertools import islice

import numpy as np

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.ir import AffineMapAttr, Operation, Region
from mlir_lens.ir.affine import Binary, Constant, Dim, Expr, Symbol
from mlir_lens.simulator import accesses, memrefs
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import control, groups
from mlir_lens.simulator.semantics.common.atomics import RMW_KINDS
from mlir_lens.simulator.semantics.common.elementwise import combine, nothing
from mlir_lens.simulator.semantics.vector.memory import run_of
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, derived, index
from mlir_lens.syntax.context import context_of

dialect = SimulatedDialect("affine")
_OPERATORS = {
    "+": operator.add,
    "*": operator.mul,
    "floordiv": operator.floordiv,
    "ceildiv": lambda left, right: -(-left // right),
    "mod": operator.mod,
}

dialect.runs("affine.prefetch")(nothing)


def evaluate(machine: Machine, expr: Expr, operands: Sequence[Lanes], dims: int) -> Array:
    if isinstance(expr, Dim | Symbol):
        return operands[expr.position + dims * isinstance(expr, Symbol)].integers
    if isinstance(expr, Constant):
        return np.array([expr.value], np.int64)
    assert isinstance(expr, Binary)
    left, right = (evaluate(machine, side, operands, dims) for side in (expr.left, expr.right))
    if expr.operator not in "+*":
        machine.forbid(right == 0, "divides by zero")
    return np.asarray(_OPERATORS[expr.operator](left, right))


def _apply(machine: Machine, op: Operation, attribute: str, operands: Sequence[Lanes]) -> list[Lanes]:
    map = op.attr(attribute, AffineMapAttr)
    return [index(evaluate(machine, expr, operands, map.dims), *operands) for expr in map.results]


def _extreme(kind: str, candidates: Sequence[Lanes]) -> Lanes:
    return reduce(lambda left, right: combine(f"{kind}si", ir.INDEX, left, right), candidates)


@dialect.runs("affine.apply")
def apply(op: Operation, machine: Machine, *operands: Lanes) -> list[Lanes]:
    return _apply(machine, op, "map", operands)


@dialect.runs("affine.min", "affine.max")
def extreme(op: Operation, machine: Machine, *operands: Lanes) -> Lanes:
    return _extreme(op.name[-3:], _apply(machine, op, "map", operands))


@dialect.runs("affine.load", "affine.vector_load")
def load(op: Operation, machine: Machine, _: Datum, *operands: Lanes) -> Datum:
    type, address = run_of(machine, op.operands[0], _apply(machine, op, "map", operands), op.result.type)
    return accesses.load(machine, type, address)


@dialect.runs("affine.store", "affine.vector_store")
def store(op: Operation, machine: Machine, value: Datum, _: Datum, *operands: Lanes) -> None:
    type, address = run_of(machine, op.operands[1], _apply(machine, op, "map", operands), op.operands[0].type)
    accesses.store(machine, type, address, value)


@dialect.runs("affine.if")
def conditional(op: Operation, machine: Machine, *operands: Lanes) -> list[Datum]:
    condition, holds = op.attr("condition", ir.IntegerSetAttr), np.ones(1, bool)
    for expr, is_equality in condition.constraints:
        value = evaluate(machine, expr, operands, condition.dims)
        holds = holds & (value == 0 if is_equality else value >= 0)
    taken = machine.decide(groups.flag(holds, *operands))
    return control.choose(machine, [(taken, op.regions[0]), (~taken, op.regions[1])])


dialect.resumes("affine.if")(control.give_yielded)


def _bound(op: Operation, machine: Machine, kind: str, side: str) -> Lanes:
    return _extreme(kind, _apply(machine, op, f"{side}BoundMap", machine.group(op, f"{side}BoundOperands")))


def _count(op: Operation, machine: Machine, start: Lanes, carried: list[Datum], *, has_run: bool) -> list[Datum]:
    def body(counter: Lanes, so_far: list[Datum]) -> list[Datum]:
        return machine.enter(op.regions[0], [counter, *so_far])

    bounds = start, _bound(op, machine, "min", "upper"), index(op.integer("step"))
    return control.count(machine, bounds, carried, body, has_run=has_run)


@dialect.runs("affine.for")
def counted(op: Operation, machine: Machine, *_: Datum) -> list[Datum]:
    return _count(op, machine, _bound(op, machine, "max", "lower"), machine.group(op, "inits"), has_run=False)


@dialect.resumes("affine.for")
def count_on(op: Operation, machine: Machine, region: Region, yielded: list[Datum]) -> list[Datum]:
    return _count(op, machine, machine.read(region.entry.arguments)[0], yielded, has_run=True)


@dialect.runs("affine.parallel")
def parallel(op: Operation, machine: Machine, *operands: Lanes) -> list[Datum]:
    def bounds(kind: str, side: str, inputs: Sequence[Lanes]) -> list[Lanes]:
        results = iter(_apply(machine, op, f"{side}BoundsMap", inputs))
        counts = op.attr(f"{side}BoundsGroups", ir.DenseElementsAttr).values
        return [_extreme(kind, list(islice(results, count))) for count in counts]

    def body(counters: list[Lanes], so_far: list[Datum]) -> list[Datum]:
        return list(map(combine, kinds, op.result_types, so_far, machine.enter(op.regions[0], counters)))

    names = context_of(op).kind("memref.atomic_rmw")
    kinds = [RMW_KINDS[names.enum_case("kind", each)] for each in op.attr("reductions", ir.ArrayAttr)]
    split = op.attr("lowerBoundsMap", AffineMapAttr).input_count
    starts, ends = bounds("max", "lower", operands[:split]), bounds("min", "upper", operands[split:])
    nest = list(zip(starts, ends, map(index, integer_items(op.attributes["steps"])), strict=True))
    return control.count_nested(machine, nest, list(map(groups.identity, kinds, op.result_types)), body)


def _strides(machine: Machine, count: int) -> tuple[Lanes, ...]:
    """The outermost size may be left out."""
    basis = machine.read_mixed("static_basis", "dynamic_basis")
    return memrefs.row_major([index(1), *basis][-count:])


@dialect.runs("affine.linearize_index")
def linearize(op: Operation, machine: Machine, *operands: Lanes) -> Lanes:
    parts = machine.group(op, "multi_index")
    terms = [part.data * stride.data for part, stride in zip(parts, _strides(machine, len(parts)), strict=True)]
    return derived(reduce(operator.add, terms), *operands)


@dialect.runs("affine.delinearize_index")
def delinearize(op: Operation, machine: Machine, *operands: Lanes) -> list[Lanes]:
    rest, parts = operands[0].integers, []
    for stride in _strides(machine, len(op.results)):
        machine.forbid(stride.data == 0, "divides by zero")
        part, rest = np.divmod(rest, stride.integers)
        parts.append(index(part, *operands))
    return parts
