"""Computes an elementwise op's elements in the body of the op that uses them."""

from functools import partial

from mlir_lens import ir
from mlir_lens.analysis.effects import must_run
from mlir_lens.interfaces.structured import Structure
from mlir_lens.ir import AffineMapAttr, Operation, Region, TensorType, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.greedy import apply_greedily
from mlir_lens.passes.patterns import Kept, Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.structured_ops import build_generic
from mlir_lens.passes.transforms import canonicalize
from mlir_lens.passes.transforms.canonicalize.linalg import shapes
from mlir_lens.passes.transforms.linalg import expansion, operands
from mlir_lens.passes.transforms.linalg.common import (
    GENERIC,
    ForStructuredOps,
    canonicalizations_of,
    index_ops,
    is_on_tensors,
    loop_index,
    spans_all_loops,
    structure,
    with_loops,
)
from mlir_lens.syntax.context import context_of

_fusing = Patterns[Rewriter](operands.patterns)
_fusing.lowers("tensor.expand_shape")(expansion.expanded_result)
_fusing.lowers("tensor.expand_shape")(expansion.expanded_padding)
_fusing.lowers("tensor.pad")(expansion.padding_of_a_collapse)


def _kept_inits(producer: Structure, consumer: Structure, at: int) -> list[int]:
    """The producer's that its body reads, or that alone tell the size of a loop."""
    kept, dropped = list[int](), list[int]()
    others = [map for place, map in enumerate(consumer.maps) if place != at]
    count = max(len(producer.iterators), len(consumer.iterators))
    for init in range(len(producer.inputs), len(producer.operands)):
        maps = [map for place, map in enumerate(producer.maps) if place not in (*dropped, init)]
        (kept if producer.reads(init) or not spans_all_loops([*maps, *others], count) else dropped).append(init)
    return kept


def _fused(op: Operation, at: int, maker: Operation, reads_indices: bool, build: Rewriter) -> list[Value] | None:
    consumer, producer, result = structure(op), structure(maker), op.operands[at]
    written, read, count = producer.init_maps[result.index], consumer.maps[at], len(consumer.iterators)
    if producer.reductions or not written.is_permutation or not is_on_tensors(maker):
        return None
    loops = [read.results[written.results.index(Dim(loop))] for loop in range(written.dims)]
    moved = [with_loops(map, loops, count) for map in producer.maps]
    kept, taken, own = _kept_inits(producer, consumer, at), len(producer.inputs), len(consumer.inputs)
    if not read.is_permutation and (any(map(producer.reads, kept)) or must_run(maker)):
        return None  # an update or an effect would be repeated
    input_maps = [*consumer.maps[:at], *moved[:taken], *consumer.maps[at + 1 : own]]
    maps = [*input_maps, *(moved[each] for each in kept), *consumer.init_maps]
    if not spans_all_loops([*input_maps, *consumer.init_maps] if consumer.reductions else maps, count):
        return None
    if kept and not is_on_tensors(op):
        return None
    inputs = [*consumer.inputs[:at], *producer.inputs, *consumer.inputs[at + 1 :]]
    inits = [*(producer.operands[each] for each in kept), *consumer.inits]
    if kept or reads_indices or len(maker.results) > 1 or not consumer.reads(at):
        _take_body(maker, consumer, at, kept, AffineMapAttr(count, 0, tuple(loops)), result.index, build)
        fused = build_generic(build, inputs, inits, maps, consumer.iterators, build.take_regions(op)[0])
        return list(fused.results[len(kept) :])
    moved_ops, (region,) = _give_body(consumer, at, producer), maker.regions
    maker.set_regions([Region()])
    fused = build_generic(build, inputs, inits, maps, consumer.iterators, region)
    operands.revisit_only(producer.body, moved_ops, build)
    return list(fused.results)


def _give_body(consumer: Structure, at: int, producer: Structure) -> list[Operation]:
    """The consumer's ops go to the end of the producer's, which stay as they are. In a chain, those are the many."""
    body, old, ops = producer.body, consumer.body.arguments, consumer.body.ops
    old[at].replace_uses(body.terminator.operands[0])
    body.terminator.erase()
    body.set_arguments([*old[:at], *body.arguments[: len(producer.inputs)], *old[at + 1 :]])
    for op in ops:
        body.insert(op)
    return ops


def _take_body(
    maker: Operation, consumer: Structure, at: int, kept: list[int], loops: AffineMapAttr, result: int, build: Rewriter
) -> None:
    """A copy of the producer's goes to the start of the consumer's, with arguments for the producer's operands."""
    producer, body, cloner = structure(maker), consumer.body, Cloner()
    elements, old = [Value(each.type) for each in producer.body.arguments], body.arguments
    cloner.values.update(zip(producer.body.arguments, elements, strict=True))
    taken, own, readers = len(producer.inputs), len(consumer.inputs), dict(index_ops(maker))
    body.set_arguments([*old[:at], *elements[:taken], *old[at + 1 : own], *(elements[i] for i in kept), *old[own:]])
    with build.excursion():
        build.move_to_start(body)
        indices = [loop_index(build, loop) for loop in range(loops.dims)] if readers else []
        for reader, loop in readers.items():
            one = AffineMapAttr(loops.dims, 0, (loops.results[loop],))
            cloner.values[reader.result] = build.value("affine.apply", ir.INDEX, *indices, map=one)
        for inner in producer.body.ops[:-1]:
            if inner not in readers:
                build.clone(inner, cloner)
    yielded = list(map(cloner.value, producer.body.terminator.operands))
    old[at].replace_uses(yielded[result])
    body.terminator.set_operands([*(yielded[each - taken] for each in kept), *body.terminator.operands])


def _fuse_with_a_producer(op: Operation, build: Rewriter, without_indices: set[Region]) -> Kept:
    """`without_indices` has the bodies that need not be searched again for ops that read an index."""
    for at, input in enumerate(structure(op).inputs):
        maker = made_by(input, GENERIC)
        if not (maker and isinstance(input.type, TensorType) and operands.has_one_use(maker)):
            continue
        body = maker.regions[0]
        readers = [] if body in without_indices else index_ops(maker)
        is_simple, has_indices = all(reader.parent is maker for reader, _ in readers), bool(readers or index_ops(op))
        if is_simple and (results := _fused(op, at, maker, bool(readers), build)) is not None:
            (without_indices.discard if has_indices else without_indices.add)(body)
            build.replace(op, results)
            build.erase(maker)
            return Kept.CHANGED
    raise Refusal


def fuse_all(root: Operation) -> None:
    tidying = Patterns(
        canonicalizations_of("affine.apply", "tensor.expand_shape", "tensor.collapse_shape"),
        Patterns(
            canonicalize.patterns, only=lambda kind, each: kind.name == GENERIC or each.__module__ == shapes.__name__
        ),
    )
    reshapes, constants = ForStructuredOps(expansion.collapsed_input), ForStructuredOps(operands.transposed_constant)
    with_producers = Patterns[Rewriter]()
    with_producers.lowers(GENERIC)(partial(_fuse_with_a_producer, without_indices=set()))
    patterns = Patterns(with_producers, _fusing, reshapes, tidying, constants)
    apply_greedily(root, patterns, Rewriter(context_of(root)), is_top_down=True)
