"""What is promised of a buffer or of an access."""

from collections.abc import Sequence

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
dialect.hints("memref.load", "memref.store", attributes="alignment invariant")


@dialect.upgrades("memref.assume_alignment", to=21)
def gives_the_buffer(op: Operation, step: Step) -> None:
    if step.is_for_passes:  # they would drop it, since nothing uses the result
        raise step.lacks(f"'{op.name}' without a result")
    step.results = {"result": (Value(op.operands[0].type, "_aligned"),)}


@dialect.downgrades("memref.assume_alignment", to=20)
def gives_nothing(op: Operation, step: Step) -> Sequence[Value] | None:
    if not op.result.is_used:
        step.results = {}
        return None
    step.op(op.name, op.operands, attributes=op.attributes)
    return op.operands
