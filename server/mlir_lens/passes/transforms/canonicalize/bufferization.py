"""The patterns of the bufferization dialect."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.effects import own_effects
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.memref.view_rules import changes_only_what_is_static
from mlir_lens.interfaces.memory import ALLOCATE, FREE
from mlir_lens.ir import MemRefType, Operation, TensorType, Value
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.buffer_casts import cast_or_copy
from mlir_lens.passes.folds.constants import made_by, maker, splat_of
from mlir_lens.passes.folds.memref import statics_of, values_among
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.shaped import cast_to, retyped, set_groups, with_constants

dialect = Dialect("bufferization")

_DEALLOC = "bufferization.dealloc"


@dialect.implements(patterns, "bufferization.alloc_tensor")
def allocation_of_constant_size(op: Operation, build: Rewriter) -> Kept:
    if op.optional_operand("copy"):
        raise Refusal
    type = op.result.typed(TensorType)
    sizes = with_constants(mixed(type.shape, op.operand_group("dynamic_sizes")))
    if (known := type.with_shape(statics_of(sizes))) is type:
        raise Refusal
    set_groups(op, dynamic_sizes=values_among(sizes))
    return retyped(op.result, known, build)


@dialect.implements(patterns, "bufferization.to_buffer")
def buffer_of_a_cast(op: Operation, build: Rewriter) -> Value:
    source, type = maker(op.operands[0], "tensor.cast").operands[0], op.result.typed(MemRefType)
    if not source.typed(TensorType).has_rank:
        raise Refusal
    plain = type.with_shape(source.typed(TensorType).shape)
    return cast_to(build, build.op(op.name, [source], [plain], attributes=op.attributes).result, type)


@dialect.implements(patterns, "bufferization.to_buffer")
def buffer_of_another_type(op: Operation, build: Rewriter) -> Value:
    buffer = maker(op.operands[0], "bufferization.to_tensor").operands[0]
    if (converted := cast_or_copy(build, buffer, op.result.typed(MemRefType))) is None:
        raise Refusal
    return converted


def _frees(op: Operation, buffer: Value | None = None) -> bool:
    """That buffer, or else any."""
    return any(
        effect.kind == FREE and buffer in (None, effect.buffer or op.operands[0]) for effect in own_effects(op) or ()
    )


@dialect.implements(patterns, "bufferization.clone")
def clone_that_is_not_needed(op: Operation, build: Rewriter) -> Sequence[Value]:
    """The clone or its source is freed in this block, and nothing else is before that."""
    if not op.result.is_used:
        return op.results
    source = whole = op.operands[0]
    if source.type is not op.result.type and not changes_only_what_is_static(source.type, op.result.type):
        raise Refusal
    while (view := whole.defining_op) and view.has_trait("ViewLikeOpInterface") and whole is view.results[0]:
        whole = view.operands[0]
    freeing = [[user for user in buffer.users if _frees(user, buffer)] for buffer in (op.result, whole)]
    here = [ops[0] for ops in freeing if ops and ops[0].block is op.block]
    if not here or any(len(ops) > 1 or (ops and ops[0].results) for ops in freeing):
        raise Refusal
    redundant, following = min(here, key=lambda each: each.order), op.next
    while following is not redundant:
        if following is None or any(map(_frees, following.walk())):
            raise Refusal
        following = following.next
    build.erase(redundant)
    return [cast_to(build, source, op.result.type)]


def _freed(op: Operation) -> list[tuple[Value, Value]]:
    """Each buffer with its condition."""
    return list(zip(op.operand_group("memrefs"), op.operand_group("conditions"), strict=True))


def _with_freed(op: Operation, freed: Sequence[tuple[Value, Value]]) -> Kept:
    if list(freed) == _freed(op):
        raise Refusal
    set_groups(op, memrefs=[buffer for buffer, _ in freed], conditions=[condition for _, condition in freed])
    return Kept.CHANGED


@dialect.implements(patterns, _DEALLOC)
def buffer_freed_twice(op: Operation, build: Rewriter) -> Kept:
    conditions: dict[Value, Value] = {}
    for buffer, condition in _freed(op):
        earlier = conditions.get(buffer, condition)
        conditions[buffer] = condition if earlier is condition else build.like("arith.ori", earlier, condition)
    return _with_freed(op, list(conditions.items()))


@dialect.implements(patterns, _DEALLOC)
def buffer_retained_twice(op: Operation, build: Rewriter) -> Sequence[Value]:
    retained = op.operand_group("retained")
    if len(distinct := list(dict.fromkeys(retained))) == len(retained):
        raise Refusal
    operands = {name: op.operand_group(name) for name in ("memrefs", "conditions")}
    new = build.op(op.name, {**operands, "retained": distinct}, [ir.I1] * len(distinct))
    results = dict(zip(distinct, new.results, strict=True))
    return [results[buffer] for buffer in retained]


@dialect.implements(patterns, _DEALLOC)
def nothing_to_free(op: Operation, build: Rewriter) -> Sequence[Value]:
    if _freed(op):
        raise Refusal
    return [constant(build, ir.I1, 0)] * len(op.results)


@dialect.implements(patterns, _DEALLOC)
def buffer_that_is_never_freed(op: Operation, build: Rewriter) -> Kept:
    return _with_freed(op, [(buffer, condition) for buffer, condition in _freed(op) if splat_of(condition) != 0])


def _is_new(buffer: Value) -> bool:
    op = buffer.defining_op
    return op is not None and {effect.kind for effect in own_effects(op) or ()} == {ALLOCATE}


@dialect.implements(patterns, _DEALLOC)
def base_of_an_allocation(op: Operation, build: Rewriter) -> Kept:
    def whole(buffer: Value) -> Value:
        parts = made_by(buffer, "memref.extract_strided_metadata")
        return parts.operands[0] if parts and _is_new(parts.operands[0]) else buffer

    return _with_freed(op, [(whole(buffer), condition) for buffer, condition in _freed(op)])


@dialect.implements(patterns, _DEALLOC)
def allocation_that_is_only_freed(op: Operation, build: Rewriter) -> Kept:
    return _with_freed(op, [each for each in _freed(op) if not (_is_new(each[0]) and len(each[0].raw_users) == 1)])
