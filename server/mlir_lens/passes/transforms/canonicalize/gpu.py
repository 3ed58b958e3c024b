"""The gpu dialect: ids that can only be zero, and waits and barriers that order nothing."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.conversions.loops_to_gpu.launches import SIZES
from mlir_lens.passes.folds.constants import is_splat, made_by, maker
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("gpu")


@dialect.implements(patterns, "gpu.launch")
def id_in_a_dimension_of_one(op: Operation, build: Rewriter) -> Kept:
    body = op.regions[0].entry
    ids = [id for id, size in zip(body.arguments, SIZES, strict=False) if id.is_used and is_splat(op.operand(size), 1)]
    if not ids:
        raise Refusal
    build.move_to_start(body)
    zero = constant(build, ir.INDEX, 0)
    for id in ids:
        id.replace_uses(zero)
    return Kept.CHANGED


@dialect.implements(patterns, "gpu.barrier")
def repeated_barrier(op: Operation, build: Rewriter) -> None:
    following = op.next
    if following is None or following.name != op.name or following.attributes != op.attributes:
        raise Refusal


@dialect.implements(patterns, "gpu.wait")
def wait_for_a_fresh_token(op: Operation, build: Rewriter) -> Kept:
    kept = [token for token in op.operands if not ((wait := made_by(token, op.name)) and not wait.operands)]
    if len(kept) == len(op.operands):
        raise Refusal
    return updated(op, kept)


@dialect.implements(patterns, "gpu.wait")
def wait_that_orders_nothing(op: Operation, build: Rewriter) -> Sequence[Value]:
    if op.results and len(op.operands) == 1:
        return op.operands
    if op.result.is_used if op.results else op.operands:
        raise Refusal
    return op.results


@dialect.implements(patterns, "gpu.memcpy")
def copy_that_is_never_read(op: Operation, build: Rewriter) -> Sequence[Value]:
    target, tokens = op.operand("dst"), op.operand_group("asyncDependencies")
    maker(target, "gpu.alloc", "memref.alloc", "memref.alloca")
    if any(user is not op and user.name not in ("gpu.dealloc", "memref.dealloc") for user in target.raw_users):
        raise Refusal
    if len(tokens) != len(op.results):
        raise Refusal
    return tokens
