"""The workgroup memory that a kernel declares."""

from collections.abc import Iterator

from mlir_lens.analysis.data_layout import DataLayout
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.analysis.program import Program
from mlir_lens.dialects.gpu import functions, launch
from mlir_lens.interfaces.kernels import is_call
from mlir_lens.interfaces.memory import Allocation, GlobalAddress, GlobalVariable
from mlir_lens.ir import Operation, Type, Unknowable, Value

_LAYOUT = DataLayout(pointer_size=4)
"""Pointers into the smaller address spaces are no wider."""


def _least_size(type: Type) -> int:
    """What is not known counts for nothing."""
    try:
        return _LAYOUT.size_of(type)
    except Unknowable:
        return 0


def may_claim_memory(op: Operation) -> bool:
    """It goes by the op's kind alone."""
    return bool(is_call(op) or Allocation.of(op.kind) or GlobalAddress.of(op.kind))


def workgroup_buffers(kernel: Operation, program: Program) -> Iterator[tuple[Operation | Value, int]]:
    """Its own and those of what it calls, with their sizes. A global may come several times."""
    homes = [kernel]
    for home in homes:
        if home.name in ("gpu.func", "gpu.launch"):
            own = (functions if home.name == "gpu.func" else launch).attributions_of(home).workgroup
            yield from ((buffer, _least_size(buffer.type)) for buffer in own)
        for op in program.ops_that(home, may_claim_memory):
            if is_call(op):
                homes += [callee] if (callee := program.callee(op)) and callee not in homes else []
            elif space_of(op.results[0].type) is not MemorySpace.WORKGROUP:
                continue
            elif (name := GlobalAddress.of(op.kind)) is None:
                yield op, _least_size(op.results[0].type)
            elif (variable := program.symbol(op, name)) and (held := GlobalVariable.of(variable.kind)):
                yield variable, _least_size(held(variable))
