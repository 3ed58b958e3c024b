"""The scf dialect."""

import numpy as np

from mlir_lens.ir import Operation, Region
from mlir_lens.simulator.frames import Arrivals
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import control
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, index

dialect = SimulatedDialect("scf")


@dialect.runs("scf.if")
def conditional(op: Operation, machine: Machine, condition: Lanes) -> list[Datum]:
    taken = machine.decide(condition)
    return control.choose(machine, [(taken, op.regions[0]), (~taken, op.regions[1])])


@dialect.runs("scf.index_switch")
def switch(op: Operation, machine: Machine, selector: Lanes) -> list[Datum]:
    cases = index(np.array(op.integers("cases"), np.int64)).data
    return control.choose(machine, list(zip(control.cases_of(machine, selector, cases), op.regions, strict=True)))


dialect.resumes("scf.if", "scf.index_switch")(control.give_yielded)


@dialect.runs("scf.for")
def counted(op: Operation, machine: Machine, *operands: Datum, has_run: bool = False) -> list[Datum]:
    def body(counter: Lanes, carried: list[Datum]) -> list[Datum]:
        return machine.enter(op.regions[0], [counter, *carried])

    type, signed = op.operands[0].type, "unsignedCmp" not in op.attributes
    return control.count(machine, operands[:3], list(operands[3:]), body, type, signed=signed, has_run=has_run)


@dialect.resumes("scf.for")
def count_on(op: Operation, machine: Machine, region: Region, yielded: list[Datum]) -> list[Datum]:
    return counted(op, machine, *machine.read([region.entry.arguments[0], *op.operands[1:3]]), *yielded, has_run=True)


@dialect.runs("scf.while")
def repeat(op: Operation, machine: Machine, *operands: Datum) -> list[Datum]:
    return repeat_after(op, machine, op.regions[1], list(operands))


@dialect.resumes("scf.while")
def repeat_after(op: Operation, machine: Machine, region: Region, yielded: list[Datum]) -> list[Datum]:
    (before, after), results = op.regions, Arrivals()
    with machine.only(machine.active):
        while machine.active.any():
            if region is after:
                region, yielded = before, machine.enter(before, yielded)
                continue
            condition, *passed = yielded
            goes_on = machine.decide(condition)
            results.add(machine.active & ~goes_on, passed)
            machine.active = machine.active & goes_on
            region, yielded = after, machine.enter(after, passed)
    return results.values


@dialect.runs("scf.parallel")
def parallel(op: Operation, machine: Machine, *_: Datum) -> list[Datum]:
    reducers = op.regions[0].entry.terminator.regions

    def body(counters: list[Lanes], so_far: list[Datum]) -> list[Datum]:
        pairs = zip(so_far, machine.enter(op.regions[0], counters), strict=True)
        return [machine.enter(reducer, pair)[0] for reducer, pair in zip(reducers, pairs, strict=True)]

    bounds = zip(*(machine.group(op, name) for name in ("lowerBound", "upperBound", "step")), strict=True)
    return control.count_nested(machine, list(bounds), machine.group(op, "initVals"), body)


@dialect.runs("scf.forall")
def for_all(op: Operation, machine: Machine, *_: Datum) -> list[Datum]:
    region = op.regions[0]
    shared = region.entry.arguments[len(region.entry.arguments) - len(op.results) :]

    def body(counters: list[Lanes], outputs: list[Datum]) -> list[Datum]:
        machine.enter(region, [*counters, *outputs])
        if shared:
            machine.enter(region.entry.terminator.regions[0])
        return machine.read(shared)

    lists = [machine.read_mixed(f"static{name}", f"dynamic{name}") for name in ("LowerBound", "UpperBound", "Step")]
    bounds = list(zip(*lists, strict=True))
    return control.count_nested(machine, bounds, machine.group(op, "outputs"), body)
