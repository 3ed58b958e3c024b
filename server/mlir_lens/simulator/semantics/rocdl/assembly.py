"""The inline assembly that lowerings write so that LLVM adds no waits of its own to a barrier."""

from mlir_lens.ir import Operation
from mlir_lens.simulator.clock import WORKGROUP_MEMORY, Fence
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.rocdl import waves

_WAIT_FOR_LDS = "s_waitcnt lgkmcnt(0)"
_BARRIER = "s_barrier"


def instructions_in(op: Operation) -> list[str] | None:
    """None unless we know them all."""
    lines = [" ".join(line.partition(";")[0].split()) for line in op.string("asm_string").splitlines()]
    found = list(filter(None, lines))
    return found if found and not op.results and set(found) <= {_WAIT_FOR_LDS, _BARRIER} else None


def run(op: Operation, machine: Machine, instructions: list[str]) -> None:
    for instruction in instructions:
        if instruction == _BARRIER:
            waves.bare_barrier(op, machine)
        else:
            machine.clock.fence(machine.active, Fence([WORKGROUP_MEMORY]))
