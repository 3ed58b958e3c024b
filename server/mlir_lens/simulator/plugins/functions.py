"""Runs an op by a plug-in's function."""

import io
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout

import numpy as np

from mlir_lens.interfaces.running import Function
from mlir_lens.interfaces.threads import Level
from mlir_lens.ir import Operation
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.frames import Arrivals
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.plugins.arrays import Threads
from mlir_lens.simulator.plugins.blaming import blaming
from mlir_lens.simulator.values import Datum


def _calls(machine: Machine, group: Level | None) -> Iterator[Array]:
    """The lanes of each."""
    active, launch = machine.active, machine.batch.launch
    if group is None:
        yield active
        return
    numbers = machine.batch.positions // (launch.lanes_per_block if group is Level.WORKGROUP else launch.subgroup_size)
    yield from (active & (numbers == each) for each in np.unique(numbers[active]))


def _call(function: Function, op: Operation, threads: Threads, operands: Sequence[Datum]) -> list[Datum]:
    printed = io.StringIO()
    try:
        with redirect_stdout(printed):
            given = function.call(op, *map(threads.given, op.operands, operands))
    finally:
        threads.is_over = True
        if text := printed.getvalue():
            threads.machine.print(text, threads.positions[0])
        if threads.stop:
            raise threads.stop
    results = (given,) if len(op.results) == 1 else () if given is None else given
    if not isinstance(results, tuple) or len(results) != len(op.results):
        wanted = f"a tuple of {len(op.results)} results" if op.results else "None"
        raise TypeError(f"it gave {type(given).__name__} where {wanted} is needed")
    return list(map(threads.taken, op.result_types, results))


def run(function: Function, op: Operation, machine: Machine, operands: Sequence[Datum], group: Level | None) -> Datum:
    """Where the threads of a `group` wait for each other, the function is called once for each such group."""
    if op.regions or op.has_trait("IsTerminator"):
        raise Unsupported("a plug-in's function can run neither a terminator nor an op with regions")
    results = Arrivals()
    for lanes in _calls(machine, group):
        with machine.only(lanes), blaming(function, machine):
            results.add(lanes, _call(function, op, Threads(machine, act_together=group is not None), operands))
    return results.values
