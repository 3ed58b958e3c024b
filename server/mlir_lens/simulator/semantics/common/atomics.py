"""Atomic updates."""

from mlir_lens.ir import Type
from mlir_lens.simulator import accesses, numbers
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common.composites import reduced
from mlir_lens.simulator.semantics.common.groups import taken_from
from mlir_lens.simulator.values import Lanes, derived, for_each_lane, merged, rearranged

RMW_KINDS = {
    **{name: name[:-1] for name in ("addf", "addi", "mulf", "muli", "andi", "ori", "xori")},
    **{name: f"{name}i" for name in ("maxs", "maxu", "mins", "minu")},
    **{name: name for name in ("assign", "maximumf", "maxnumf", "minimumf", "minnumf")},
}
"""From the names that the memref and affine dialects use."""


def update(machine: Machine, kind: str, type: Type, address: Lanes, value: Lanes) -> Lanes:
    operand = rearranged(lambda data: for_each_lane(data, machine.batch.size), value)

    def change(found: Lanes, lanes: Array) -> Lanes:
        return reduced(machine, kind, type, found, taken_from(operand, lanes))

    is_moved = machine.run.roundings.moves(machine.op, type) if kind == "add" else False
    if kind == "add" and operand.undefined is None and not numbers.is_held_wider(type) and not is_moved:
        return accesses.add(machine, type, address, operand.data, change)
    return accesses.update(machine, type, address, change, is_partial=kind in ("and", "or"))


def compare_and_swap(machine: Machine, type: Type, address: Lanes, expected: Lanes, new: Lanes) -> Lanes:
    def change(found: Lanes, lanes: Array) -> Lanes:
        wanted = taken_from(expected, lanes)
        left = merged(found.data == wanted.data, taken_from(new, lanes), found)
        return derived(left.data, left, wanted)

    return accesses.update(machine, type, address, change, is_partial=True)
