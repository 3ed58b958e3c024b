"""What the patterns of several dialects share."""

from collections.abc import Collection, Sequence

from mlir_lens.ir import Block, Operation, Type, Value
from mlir_lens.passes.folds.constants import constant_of_type, made_by
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter


def constant(build: Rewriter, type: Type, number: int) -> Value:
    if (value := constant_of_type(type, [number])) is None:
        raise Refusal
    return build.value("arith.constant", type, value=value)


def maker(value: Value, *names: str) -> Operation:
    """The value's op, which must have one of these names for the pattern to apply."""
    if (op := made_by(value, *names)) is None:
        raise Refusal
    return op


def is_defined_in(value: Value, op: Operation) -> bool:
    """For a value that is seen directly in one of the op's regions."""
    block = value.defined.block if value.defined.raw_owner else None
    return block is not None and block.parent is op


def splice(block: Block, arguments: Sequence[Value], build: Rewriter) -> Sequence[Value]:
    """Move a block's ops to the present place. Gives what its terminator yielded."""
    terminator = block.terminator
    build.inline_block(block, arguments)
    yielded = terminator.operands
    terminator.erase()
    return yielded


def without(values: Sequence[Value], positions: Collection[int]) -> list[Value]:
    return [value for at, value in enumerate(values) if at not in positions]
