"""Runs an op as a plug-in has described it to the analyses."""

import operator
from collections.abc import Sequence

import numpy as np

from mlir_lens import ir
from mlir_lens.interfaces.formulas import MODULO, Formula, Step
from mlir_lens.interfaces.loops import AffineBound, Counting
from mlir_lens.interfaces.memory import Part
from mlir_lens.interfaces.running import Branching, Calculation, Reading, Transfer
from mlir_lens.ir import MemRefType, Operation, Type, Value, affine
from mlir_lens.simulator import accesses, memrefs, numbers
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import atomics, control
from mlir_lens.simulator.semantics.vector.memory import run_of
from mlir_lens.simulator.values import Datum, Lanes, MemRef, derived, index

NOT_ALL_SAID = "its plug-in does not say all that it does, and has no function under `runs`"

_OPERATIONS = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "floordiv": operator.floordiv,
    MODULO: operator.mod,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "signed shr": operator.rshift,
}


def _calculated(machine: Machine, formula: Formula, type: Type) -> Lanes:
    if not isinstance(formula, Step):
        return Lanes(numbers.fit(np.array([formula]), type)) if isinstance(formula, int) else machine.read([formula])[0]
    sides = _calculated(machine, formula.left, type), _calculated(machine, formula.right, type)
    left, right = (numbers.widened(each.data, type, signed=True) for each in sides)
    if formula.operation in ("floordiv", MODULO):
        machine.forbid((right == 0) & (sides[1].causes == 0), "divides by zero")
        right = right + (right == 0)
    result = derived(numbers.fit(_OPERATIONS[formula.operation](left, right), type), *sides)
    if formula.operation not in ("shl", "signed shr"):
        return result
    is_too_far = (right < 0) | (right >= numbers.width_of(type))
    return result.undefined_where(is_too_far, machine.cause("it was shifted here by its width or more"))


def _is_all_said(op: Operation, transfers: Sequence[Transfer]) -> bool:
    """Each access must say what it moves, and each operand and result must take part in one."""
    named = {part for access, *moved, _ in transfers for part in (access.buffer, *access.indices, *moved)}
    are_whole = all(
        (operand and kind) if access.is_atomic else (result or operand) for access, result, operand, kind in transfers
    )
    return are_whole and not op.regions and named.issuperset((*op.operands, *op.results))


def _transferred(machine: Machine, transfer: Transfer) -> Datum:
    access, result, operand, kind = transfer
    moved = operand or result
    assert moved
    type, address = run_of(machine, access.buffer, machine.read(access.indices), moved.type)
    if operand is None:
        return accesses.load(machine, type, address)
    (value,) = machine.read([operand])
    if kind is None:
        return accesses.store(machine, type, address, value)
    if kind not in atomics.RMW_KINDS or (kind != "assign" and kind.endswith("f") != numbers.is_float(type)):
        raise Unsupported(f"'{kind}' is no kind of atomic for {type}")
    return atomics.update(machine, atomics.RMW_KINDS[kind], type, address, value, atomics.OF_MEMREFS)


def _viewed(machine: Machine, part: Part, type: MemRefType) -> MemRef:
    source, *offsets = machine.read([part.source, *part.offsets])
    offsets = offsets or [index(0)] * type.rank
    sizes = [
        index(np.maximum(size.integers - offset.integers, 0), size, offset) if stated == ir.DYNAMIC else index(stated)
        for stated, size, offset in zip(type.shape, source.sizes, offsets, strict=True)
    ]
    start = memrefs.address_of(source._replace(base=index(0)), ir.I8, offsets)
    return MemRef(source.base, start, tuple(sizes), source.strides)


def _bound(machine: Machine, bound: Value | AffineBound | int, type: Type) -> Lanes:
    if isinstance(bound, AffineBound):
        (constant,) = bound.map.results
        assert isinstance(constant, affine.Constant)
        bound = constant.value
    return _calculated(machine, bound, type)


def _counted(machine: Machine, counting: Counting, op: Operation) -> list[Datum]:
    body, carried = op.regions[0], machine.read(op.operands[len(op.operands) - len(op.results) :])
    type = body.entry.arguments[0].type
    bounds = [_bound(machine, each, type) for each in (counting.first, counting.end, counting.step)]
    return control.count(
        machine, bounds, carried, lambda counter, values: machine.enter(body, [counter, *values]), type
    )


def run(deed: object, op: Operation, machine: Machine) -> Datum:
    match deed:
        case Reading(name, axis):
            return Lanes(numbers.fit(index(machine.batch.ids(name, axis)).data, op.result.type))
        case Calculation(formula):
            return _calculated(machine, formula, op.result.type)
        case Part():
            return _viewed(machine, deed, op.result.typed(MemRefType))
        case Counting():
            return _counted(machine, deed, op)
        case Branching(condition):
            taken = machine.decide(*machine.read([condition]))
            return control.choose(machine, list(zip((taken, ~taken), op.regions, strict=False)))
        case list() if _is_all_said(op, deed):
            found = {each.result: _transferred(machine, each) for each in deed}
            return [found[result] for result in op.results]
    raise Unsupported(NOT_ALL_SAID)
