"""Memref ops on the buffer of a tensor."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("memref")


@dialect.implements(patterns, "memref.dim")
def size_of_a_tensor(op: Operation, build: Rewriter) -> Value:
    tensor = maker(op.operands[0], "bufferization.to_buffer").operands[0]
    return build.value("tensor.dim", ir.INDEX, tensor, op.operands[1])


@dialect.implements(patterns, "memref.load")
def element_of_a_tensor(op: Operation, build: Rewriter) -> Value:
    made = maker(op.operands[0], "bufferization.to_buffer")
    is_only_read = all(user.name in (op.name, "memref.dim") for user in made.result.raw_users)
    if "read_only" not in made.attributes and not is_only_read:
        raise Refusal
    return build.value("tensor.extract", op.result.type, made.operands[0], *op.operands[1:])
