"""Which functions of a module call which, while they become SPIR-V and afterwards."""

from mlir_lens import ir
from mlir_lens.ir import Operation, symbols


def callee_of(op: Operation) -> Operation | None:
    is_call = op.name in ("func.call", "spirv.FunctionCall") and not op.is_opaque
    return symbols.resolve(op, op.attr("callee", ir.SymbolRefAttr)) if is_call else None


def run_by(function: Operation) -> list[Operation]:
    """The function, and those that it calls, directly or not."""
    found = [function]
    for caller in found:
        found += [each for each in dict.fromkeys(map(callee_of, caller.walk())) if each and each not in found]
    return found
