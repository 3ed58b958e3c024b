"""Bufferizes branches, and the arguments of the blocks that they lead to."""

from collections.abc import Sequence

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.branches import SuccessorOperands
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.ir.dominance import block_dominates, is_reachable
from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer
from mlir_lens.passes.transforms.bufferize.flow import Flow
from mlir_lens.passes.transforms.bufferize.model import (
    UNKNOWN_OP,
    Alias,
    Bufferizable,
    Model,
    Use,
    failure,
    owner_of,
    parent_of,
    region_of,
    tensor_uses,
)

dialect = Dialect("cf")


def _receivers(branch: Operation) -> dict[int, Value]:
    """For the position of each operand that it passes on, the argument. Those operands come last."""
    arguments = [argument for block in branch.successors for argument in block.arguments]
    return dict(enumerate(arguments, len(branch.operands) - len(arguments)))


def block_argument_type(argument: Value, build: Bufferizer) -> MemRefType:
    """For a block that is not the first of its region."""
    block = argument.block
    assert block
    initial: list[Value] = []
    later: list[Value] = []
    for source in filter(is_reachable, region_of(argument).blocks):
        branch = source.terminator
        for at, target in enumerate(branch.successors):
            if target is block and (passed := SuccessorOperands.of(branch.kind)):
                (later if block_dominates(block, source) else initial).append(passed(branch, at)[argument.index])
    if not initial:
        raise failure(owner_of(argument), "could not infer buffer type of block argument")
    complaint = f"'{owner_of(argument).name}' op incoming operands of block argument have inconsistent memory spaces"
    return build.carried_type(argument, initial, later, complaint)


class Branch(Model):
    def reads(self, use: Use, flow: Flow) -> bool:
        return False

    def aliases(self, use: Use, flow: Flow) -> Sequence[Alias]:
        return [Alias(_receivers(use.op)[use.at], is_certain=False)]

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        if build.model(parent_of(op)) is UNKNOWN_OP:
            return  # its blocks keep their tensors
        receivers = _receivers(op)
        for use in tensor_uses(op):
            use.set(build.buffer_as(use.value, build.buffer_type(receivers[use.at])))


dialect.implements(Bufferizable, "cf.br", "cf.cond_br", "cf.switch")(Branch())
