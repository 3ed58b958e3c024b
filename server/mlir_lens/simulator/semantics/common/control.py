"""Branches, returns, calls and counted loops."""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import Operation, Region, Type, symbols
from mlir_lens.simulator import alignment, numbers, values
from mlir_lens.simulator.faults import CannotRun
from mlir_lens.simulator.frames import Arrivals
from mlir_lens.simulator.machine import Jump, Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common.runtime import external_function
from mlir_lens.simulator.table import Meaning
from mlir_lens.simulator.values import Datum, Lanes

_ALWAYS = np.ones(1, bool)


def _jumps(op: Operation, conditions: Sequence[Array], operands: Sequence[Datum]) -> list[Jump]:
    remaining = iter(operands)
    return [
        Jump(condition, target, [next(remaining) for _ in target.arguments])
        for condition, target in zip(conditions, op.successors, strict=True)
    ]


def branch(op: Operation, machine: Machine, *operands: Datum) -> list[Jump]:
    return _jumps(op, [_ALWAYS], operands)


def branch_if(op: Operation, machine: Machine, condition: Lanes, *operands: Datum) -> list[Jump]:
    taken = machine.decide(condition)
    return _jumps(op, [taken, ~taken], operands)


def cases_of(machine: Machine, selector: Lanes, cases: Array) -> list[Array]:
    """The lanes of the default, and then those of each case."""
    machine.require_defined(selector, "branches on a value that is undefined")
    taken = [selector.data == case for case in cases]
    return [~reduce(np.logical_or, taken, ~_ALWAYS), *taken]


def switch(attribute: str) -> Meaning:
    def meaning(op: Operation, machine: Machine, selector: Lanes, *operands: Datum) -> list[Jump]:
        listed = op.attributes.get(attribute)
        cases = values.elements_of(listed, op.operands[0].type) if listed else np.zeros(0)
        return _jumps(op, cases_of(machine, selector, cases), operands)

    return meaning


def return_values(op: Operation, machine: Machine, *operands: Datum) -> None:
    machine.frame.returned.add(machine.active, operands)


def unreachable(op: Operation, machine: Machine) -> None:
    raise machine.fault(f"reaches '{op.name}'")


def symbol_of(op: Operation, attribute: str) -> Operation:
    reference = op.optional_attr(attribute, ir.SymbolRefAttr)
    if reference is None or (found := symbols.resolve(op, reference)) is None or found.is_opaque:
        raise CannotRun(op, f"the simulator cannot run '{op.name}': it does not name a symbol that is defined")
    return found


def call(op: Operation, machine: Machine, *operands: Datum) -> Datum:
    callee = symbol_of(op, "callee")
    for owner in (each for each in (op, callee) if "arg_attrs" in each.attributes):
        for position, operand in enumerate(operands):
            alignment.check_argument(machine, owner, position, operand)
    if callee.regions and callee.regions[0].blocks:
        return machine.call(callee.regions[0], operands)
    if (meaning := external_function(callee.symbol_name or "")) is None:
        raise CannotRun(op, f"the simulator cannot run a call of @{callee.symbol_name}, which has no body")
    return meaning(op, machine, *operands)


def run_region(op: Operation, machine: Machine) -> list[Datum]:
    return machine.enter(op.regions[0]) if op.regions[0].blocks else []


def give_yielded(op: Operation, machine: Machine, region: Region, yielded: list[Datum]) -> list[Datum]:
    """Resumes an op that runs one region once."""
    return yielded


def choose(machine: Machine, ways: Sequence[tuple[Array, Region]]) -> list[Datum]:
    """Each region runs for the lanes of its condition."""
    results = Arrivals()
    for condition, region in ways:
        if region.blocks and (lanes := machine.active & condition).any():
            with machine.only(lanes):
                yielded = machine.enter(region)
                results.add(machine.active, yielded)
    return results.values


Body = Callable[[Lanes, list[Datum]], list[Datum]]


def count(
    machine: Machine,
    bounds: Sequence[Lanes],
    carried: list[Datum],
    body: Body,
    type: Type = ir.INDEX,
    *,
    signed: bool = True,
    has_run: bool = False,
) -> list[Datum]:
    """`bounds` are the start, the end and the step. Each lane leaves when its own counter reaches its end.

    With `has_run`, the iteration at the start is over already.
    """
    for bound in bounds:
        machine.require_defined(bound, "loops with a bound or a step that is undefined")
    counter, end, step = (numbers.widened(each.data, type, signed=signed) for each in bounds)
    results, running = Arrivals(), machine.active
    goes_on = counter < end
    machine.forbid(goes_on & (step <= 0), "loops with a step that is not positive")
    while True:
        if has_run:
            following = counter + step
            goes_on, counter = (following < end) & (following > counter), following
        if not goes_on.all():
            results.add(running & ~goes_on, carried)
            if not (running := running & goes_on).any():
                return results.values
        with machine.only(running):
            carried, has_run = body(Lanes(numbers.fit(counter, type)), carried), True
        if machine.guards and not (running := machine.strands.awake(running)).any():
            return results.values


def count_nested(
    machine: Machine,
    bounds: Sequence[Sequence[Lanes]],
    carried: list[Datum],
    body: Callable[[list[Lanes], list[Datum]], list[Datum]],
) -> list[Datum]:
    """A parallel loop, run in order."""

    def nest(counters: list[Lanes], so_far: list[Datum]) -> list[Datum]:
        if len(counters) == len(bounds):
            return body(counters, so_far)
        return count(machine, bounds[len(counters)], so_far, lambda counter, inner: nest([*counters, counter], inner))

    return nest([], carried)
