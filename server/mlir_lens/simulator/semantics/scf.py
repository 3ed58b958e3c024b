"""The scf dialect."""

import numpy as np

from mlir_lens.ir import Operation
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Arrivals, Machine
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


@dialect.runs("scf.for")
def counted(op: Operation, machine: Machine, *operands: Datum) -> list[Datum]:
    def body(counter: Lanes, carried: list[Datum]) -> list[Datum]:
        return machine.enter(op.regions[0], [counter, *carried])

    signed = "unsignedCmp" not in op.attributes
    return control.count(machine, operands[:3], list(operands[3:]), body, op.operands[0].type, signed=signed)


@dialect.runs("scf.while")
def repeat(op: Operation, machine: Machine, *operands: Datum) -> list[Datum]:
    results, carried = Arrivals(), list(operands)
    with machine.only(machine.active):
        while True:
            condition, *passed = machine.enter(op.regions[0], carried)
            goes_on = machine.decide(condition)
            results.add(machine.active & ~goes_on, passed)
            machine.active = machine.active & goes_on
            if not machine.active.any():
                return results.values
            carried = machine.enter(op.regions[1], passed)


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
    if op.results:
        raise Unsupported("it has no tensors")
    lists = [machine.read_mixed(f"static{name}", f"dynamic{name}") for name in ("LowerBound", "UpperBound", "Step")]
    bounds = list(zip(*lists, strict=True))
    return control.count_nested(machine, bounds, [], lambda counters, _: machine.enter(op.regions[0], counters))
