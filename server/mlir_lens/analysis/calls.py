"""Where a function is called or a kernel is launched."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.ir import Operation, Value, symbols

_LAUNCH = "gpu.launch_func"


def arguments_of(call: Operation) -> Sequence[Value]:
    return call.operand_group("kernelOperands") if call.name == _LAUNCH else call.operands


def calls_of(function: Operation) -> list[Operation]:
    """All of them, or none where there may be others. A kernel that its file launches is not launched elsewhere."""
    is_private = function.attributes.get("sym_visibility") is ir.StringAttr("private")
    if not is_private and "gpu.kernel" not in function.attributes:
        return []
    calls, count = [], len(signature_of(function).inputs)
    for op in [function, *function.ancestors()][-1].walk():
        if op.is_opaque:
            return []  # it may name the function
        if function in symbols.referred_to(op):
            if op.name not in ("func.call", _LAUNCH) or len(arguments_of(op)) != count:
                return []
            calls.append(op)
    return calls
