"""The values that an op's regions take from outside."""

from collections.abc import Iterator, Mapping

from mlir_lens.ir import UNKNOWN, Operation, Value
from mlir_lens.ir.nesting import is_defined_in as is_defined_in


def inside_out(root: Operation) -> Iterator[Operation]:
    """The ops inside `root`, each after those that it holds."""
    pending = [(root, root.children())]  # with recursion, each op would pass through all the levels above it
    while pending:
        for op in pending[-1][1]:
            if op.regions:
                pending.append((op, op.children()))
                break
            yield op
        else:
            finished, _ = pending.pop()
            if pending:
                yield finished


def captured_by(root: Operation) -> list[Value]:
    """In MLIR's order. Where the definition gives no type, the value is a stand-in with the one that a user states."""
    found: dict[Value, Value] = {}
    for op in inside_out(root):
        for operand in op.operands:
            if operand.defined not in found or found[operand.defined].type is UNKNOWN:
                found[operand.defined] = operand
    return [value for value in found.values() if not is_defined_in(value, root)]


def replace_inside(root: Operation, replacements: Mapping[Value, Value]) -> None:
    for op in inside_out(root):
        if any(operand.defined in replacements for operand in op.operands):
            op.set_operands([replacements.get(operand.defined, operand) for operand in op.operands])
