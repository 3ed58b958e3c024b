"""Ops that only move elements, and so may change nothing or be combined."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.structured import structure_of
from mlir_lens.ir import Operation, ShapedType, TensorType, Value
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.folds.memref import statics_of, values_among
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import size_of
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.shaped import cast_to

dialect = Dialect("linalg")


@dialect.implements(patterns, "linalg.copy")
def copy_onto_itself(op: Operation, build: Rewriter) -> Sequence[Value]:
    if op.operands[0] is not op.operands[1]:
        raise Refusal
    return op.operands[: len(op.results)]


@dialect.implements(patterns, "linalg.generic", "linalg.broadcast")
def body_that_yields_its_arguments(op: Operation, build: Rewriter) -> Sequence[Value]:
    structure = structure_of(op)
    if not structure or len(set(structure.maps)) != 1 or structure.body.first is not structure.body.last:
        raise Refusal
    yielded = structure.body.terminator.operands
    if any(value.raw_owner is not structure.body for value in yielded):
        raise Refusal
    if not op.results:
        if len(structure.inputs) != 1 or structure.inputs != structure.inits:
            raise Refusal
        return ()
    sources = [op.operands[value.index] for value in yielded]
    if len(sources) != len(op.results) or not structure.maps[0].is_permutation:
        raise Refusal
    for source, result in zip(sources, op.results, strict=True):
        if not isinstance(source.type, TensorType) or source.type.encoding is not result.typed(TensorType).encoding:
            raise Refusal
    return [cast_to(build, source, result.type) for source, result in zip(sources, op.results, strict=True)]


@dialect.implements(patterns, "linalg.transpose")
def transposition_twice(op: Operation, build: Rewriter) -> Kept:
    earlier = maker(op.operands[0], op.name)
    order = [earlier.integers("permutation")[at] for at in op.integers("permutation")]
    return updated(op, [earlier.operands[0], op.operands[1]], permutation=ir.i64_array(order))


@dialect.implements(patterns, "linalg.broadcast")
def broadcast_twice(op: Operation, build: Rewriter) -> Kept:
    earlier, added = maker(op.operands[0], op.name), op.integers("dimensions")
    kept = [at for at in range(op.operands[1].typed(ShapedType).rank) if at not in added]
    both = sorted([*added, *(kept[at] for at in earlier.integers("dimensions"))])
    return updated(op, [earlier.operands[0], op.operands[1]], dimensions=ir.i64_array(both))


@dialect.implements(patterns, "linalg.transpose")
def transposition_of_a_broadcast(op: Operation, build: Rewriter) -> Operation:
    """The smaller tensor is transposed instead."""
    broadcast, order = maker(op.operands[0], "linalg.broadcast"), op.integers("permutation")
    if len(broadcast.result.raw_users) != 1 or not op.results:
        raise Refusal
    source, added = broadcast.operands[0], broadcast.integers("dimensions")
    kept = [at for at in range(len(order)) if at not in added]
    small_order = [kept.index(at) for at in order if at not in added]
    sizes = [size_of(build, source, at) for at in range(len(kept))]
    sizes = [sizes[at] for at in small_order]
    type = source.typed(TensorType).with_shape(statics_of(sizes))
    small = copy_on(op, [source, build.value("tensor.empty", type, *values_among(sizes))], build)
    small.set_attribute("permutation", ir.i64_array(small_order))
    large = copy_on(broadcast, [small.result, op.operands[1]], build)
    large.set_attribute("dimensions", ir.i64_array(sorted(map(order.index, added))))
    return large


def copy_on(op: Operation, operands: Sequence[Value], build: Rewriter) -> Operation:
    """Another op like this one, whose last operand is its only init."""
    results = [operands[-1].type] if isinstance(operands[-1].type, TensorType) else []
    return build.insert(Operation(op.kind, operands, results, op.attributes, [Cloner().region(op.regions[0])]))
