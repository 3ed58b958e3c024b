"""Between pointers and integers."""

from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.ir import Operation, Type
from mlir_lens.simulator import numbers
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common.elementwise import CONVERT
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes
from mlir_lens.simulator.window import Window

dialect = SimulatedDialect("llvm")


def _is_in_window(pointer: Type) -> bool:
    return space_of(numbers.scalar_of(pointer)) is MemorySpace.WORKGROUP


@dialect.runs("llvm.ptrtoint")
def to_integer(op: Operation, machine: Machine, pointer: Lanes) -> Datum:
    is_small = _is_in_window(op.operands[0].type)
    return CONVERT(op, machine, machine.unit(Window).to_integer(pointer) if is_small else pointer)


@dialect.runs("llvm.inttoptr")
def to_pointer(op: Operation, machine: Machine, number: Lanes) -> Lanes:
    return machine.unit(Window).to_pointer(CONVERT(op, machine, number))
