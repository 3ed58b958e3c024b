"""Gives each operand that cannot be used in place a new tensor."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mlir_lens.ir import Operation, TensorType
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer
from mlir_lens.passes.transforms.bufferize.flow import Flow
from mlir_lens.passes.transforms.bufferize.in_place import Decisions
from mlir_lens.passes.transforms.bufferize.model import UNKNOWN_OP, Use, parent_of, tensor_uses, uses_of


class Copy(NamedTuple):
    use: Use
    has_contents: bool = True
    is_of_result: bool = False
    """The result of an op that only makes a view may be much smaller than its operand."""


def _copies(op: Operation, flow: Flow, is_in_place: Callable[[Use], bool]) -> Iterator[Copy]:
    if flow.model(op) is UNKNOWN_OP:
        return
    for use in tensor_uses(op):
        if not is_in_place(use):
            views = [alias.value for alias in flow.aliases(use)]
            is_view = len(views) == 1 and views[0].raw_owner is op and len(flow.sources(views[0])) == 1
            is_of_result = is_view and not flow.writes(use) and views[0].typed(TensorType).has_rank
            yield Copy(use, flow.needs_contents(use), is_of_result and len(op.results) == 1)


def decided_copies(decisions: Decisions) -> list[Copy]:
    flow, found = decisions.flow, []
    for op in inside_out(flow.root):
        for copy in _copies(op, flow, decisions.in_place.__contains__):
            found.append(copy if flow.definitions(copy.use.value) else copy._replace(has_contents=False))
        found += map(Copy, flow.model(op).further_copies(op, decisions))
    return found


def copies_before_writes(flow: Flow) -> list[Copy]:
    def is_in_place(use: Use) -> bool:
        is_forced = flow.model(use.op).must_be_in_place(use) and not use.op.results
        return is_forced or not flow.writes(use) or use.op.name == "bufferization.to_buffer"

    return [copy for op in (*inside_out(flow.root), flow.root) for copy in _copies(op, flow, is_in_place)]


def insert_copy(copy: Copy, build: Bufferizer) -> None:
    op = copy.use.op
    if not copy.use.value.typed(TensorType).has_rank:
        raise PassError(op, "copying of unranked tensors is not implemented")
    build.start(op)
    if copy.is_of_result:
        build.move_after(op)
        uses = [use for use in uses_of(op.result) if use.op.name != "tensor.dim"]
        new = build.tensor_like(op.result, is_copy=copy.has_contents)
    else:
        if build.model(parent_of(op)).holds_one_op:
            build.move_before(parent_of(op))
        uses, new = [copy.use], build.tensor_like(copy.use.value, is_copy=copy.has_contents)
    for use in uses:
        use.set(new)
