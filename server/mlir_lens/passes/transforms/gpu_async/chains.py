"""GPU ops that each wait for the token of the one before."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.effects import is_free_of_effects
from mlir_lens.dialects.gpu.types import async_token
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.rewriter import Rewriter

WAIT = "gpu.wait"
_TOKEN_HINTS = {
    "gpu.alloc": "allocated",
    "gpu.dealloc": "freed",
    "gpu.memcpy": "copied",
    "gpu.memset": "filled",
    "gpu.launch_func": "launched",
}


def can_be_async(op: Operation) -> bool:
    return op.has_trait("AsyncOpInterface") and not op.is_opaque


def token_of(op: Operation) -> Value | None:
    return next((each for each in op.results if ir.is_dialect_type(each.type, "gpu.async.token")), None)


def needs_finished_work(op: Operation) -> bool:
    return op.has_trait("IsTerminator") or not is_free_of_effects(op)


def add_result(op: Operation, type: Type, hint: str = "") -> Value:
    op.results = (*op.results, Value(type, hint and HINT + hint, op, len(op.results)))
    return op.results[-1]


def add_dependency(op: Operation, token: Value) -> None:
    if token not in op.operand_group("asyncDependencies"):
        op.set_operands([token, *op.operands])
        if OPERAND_SEGMENTS in op.kind.inherent:
            dependencies, *others = op.integers(OPERAND_SEGMENTS)
            op.set_attribute(OPERAND_SEGMENTS, ir.i32_array([dependencies + 1, *others]))


def chain(ops: Sequence[Operation], build: Rewriter) -> None:
    """`ops` follow each other in a block. The host waits before each that needs the GPU's work, and at the end."""
    token_type, token = async_token(build.context), None
    for op in ops:
        if op.name == "gpu.launch":
            reason = "a 'gpu.launch' must be outlined first"
            raise PassError(op, reason, "'gpu.launch' op replace with gpu.launch_func first")
        build.start_ahead_of(op)
        if can_be_async(op):
            if token is None and op.name != WAIT:
                token = build.value(WAIT, token_type, hint="stream")
            if token:
                add_dependency(op, token)
            token = token_of(op)
            if token is None and op.name != WAIT:
                token = add_result(op, token_type, _TOKEN_HINTS.get(op.name, "done"))
        elif token and needs_finished_work(op):
            build.op(WAIT, [token])
            token = None
    if token:
        build.move_after(ops[-1])
        build.op(WAIT, [token])


def run_around(op: Operation) -> list[Operation]:
    """The GPU ops that the host need not wait between, from the first to the last, and the ops among them."""

    def joins(other: Operation) -> bool:
        is_blocking = other.name == "gpu.launch" or (other.name == WAIT and not other.results)
        return not is_blocking and (can_be_async(other) or not needs_finished_work(other))

    first = last = op
    while first.previous and joins(first.previous):
        first = first.previous
    while last.next and joins(last.next):
        last = last.next
    if last.next and last.next.name == WAIT:
        last = last.next
    assert op.block
    run = [each for each in op.block.ops if not each.is_before(first) and not last.is_before(each)]
    places = [at for at, each in enumerate(run) if can_be_async(each)]
    return run[places[0] : places[-1] + 1]
