"""What is known about where a buffer's elements lie."""

from mlir_lens import ir
from mlir_lens.analysis.accesses.values import Buffer
from mlir_lens.analysis.aliasing import function_taking, is_allocated
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.program import Program, is_home
from mlir_lens.interfaces.memory import SizedByLaunch
from mlir_lens.ir import Value
from mlir_lens.ir.layout import strides_and_offset

_DEVICE_ALIGNMENT = 256
_USUAL_ALIGNMENT = 16


def is_declared(buffer: Value) -> bool:
    """By an allocation, or in the header of a kernel."""
    owner = Program().entered(buffer)
    return is_allocated(buffer) or (owner is not None and is_home(owner) and not function_taking(buffer))


def has_open_layout(buffer: Buffer) -> bool:
    """A trace takes a dynamic offset to be 0, and dynamic strides to leave no gap."""
    type = buffer.origin.type if isinstance(buffer.origin, Value) else None
    layout = strides_and_offset(type) if isinstance(type, ir.MemRefType) and type.layout else None
    return layout is not None and ir.DYNAMIC in (*layout[0], layout[1])


def alignment_of(buffer: Buffer) -> int:
    """That of its allocator. It is 1 for a pointer or a helper's argument, which may lead into the middle of one."""
    origin = buffer.origin
    maker = origin.defining_op if isinstance(origin, Value) else origin
    if has_open_layout(buffer):
        return 1
    if isinstance(origin, Value) and (function := function_taking(origin)):
        return _DEVICE_ALIGNMENT if is_kernel(function) and isinstance(origin.type, ir.MemRefType) else 1
    if isinstance(origin, Value) and not is_declared(origin) and not (maker and SizedByLaunch.of(maker.kind)):
        return 1
    stated = maker and maker.optional_attr("alignment", ir.IntegerAttr)
    return max(stated.value if stated else 1, _USUAL_ALIGNMENT)
