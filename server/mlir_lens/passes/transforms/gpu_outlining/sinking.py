"""Repeats ops inside a launch, so that its kernel needs fewer arguments."""

from collections.abc import Callable

from mlir_lens.ir import Operation, Value
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.captures import captured_by, replace_inside


def is_constant(op: Operation) -> bool:
    return op.has_trait("ConstantLike")


def is_index_computation(op: Operation) -> bool:
    return is_constant(op) or op.name in ("memref.dim", "arith.select", "arith.cmpi")


def sink_into(launch: Operation, is_cheap: Callable[[Operation], bool]) -> None:
    """Only where that makes the launch capture nothing new. The originals stay."""
    captured = dict.fromkeys(value.defined for value in captured_by(launch))
    cloner, body = Cloner(), launch.regions[0].entry
    first = body.first
    is_sunk: dict[Operation, bool] = {}

    def sink(value: Value) -> bool:
        op = value.defining_op
        if op is None or op.is_opaque or not is_cheap(op):
            return False
        if op not in is_sunk:
            is_sunk[op] = all(sink(operand) or operand.defined in captured for operand in op.operands)
            if is_sunk[op]:
                body.insert(cloner.op(op), first)
        return is_sunk[op]

    for value in captured:
        sink(value)
    replace_inside(launch, cloner.values)
