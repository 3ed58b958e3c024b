"""Turns a structured op on memrefs into loops."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.interfaces.structured import IteratorKind, Structure
from mlir_lens.ir import AffineMapAttr, Block, Operation, Region, Value
from mlir_lens.ir.affine import Constant, Expr
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.folds.affine.composition import Applied
from mlir_lens.passes.greedy import apply_greedily
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import as_value, size_of
from mlir_lens.passes.transforms.linalg.common import (
    ForStructuredOps,
    applied,
    canonicalizations_of,
    index_ops,
    is_indexed,
    is_on_buffers,
    loop_extent,
    loop_names,
    structure,
)
from mlir_lens.passes.transforms.linalg.generalizing import name_elements
from mlir_lens.syntax.context import context_of


class Range(NamedTuple):
    start: Value
    end: Value
    step: Value
    kind: IteratorKind = IteratorKind.PARALLEL


def _enter(build: Rewriter, body: Block, terminator: str) -> Sequence[Value]:
    build.move_to_end(body)
    build.move_before(build.op(terminator))
    return body.arguments


def sequential_nest(build: Rewriter, ranges: Sequence[Range]) -> list[Value]:
    """Gives the counters. Afterwards new ops go into the innermost loop."""
    counters: list[Value] = []
    for start, end, step, _ in ranges:
        build.op("scf.for", [start, end, step], regions=[Region([body := Block([ir.INDEX])])])
        counters += _enter(build, body, "scf.yield")
    return counters


def parallel_nest(build: Rewriter, ranges: Sequence[Range]) -> list[Value]:
    """Neighbouring parallel loops share one op."""
    counters: list[Value] = []
    for kind, group in groupby(ranges, lambda each: each.kind):
        if kind is IteratorKind.REDUCTION:
            counters += sequential_nest(build, list(group))
            continue
        starts, ends, steps, _ = zip(*group, strict=True)
        body = Block([ir.INDEX] * len(steps))
        build.op("scf.parallel", {"lowerBound": starts, "upperBound": ends, "step": steps}, regions=[Region([body])])
        counters += _enter(build, body, "scf.reduce")
    return counters


def _affine_nest(build: Rewriter, ranges: Sequence[Range]) -> list[Value]:
    counters: list[Value] = []
    for each in ranges:
        size, body = constant_integer(each.end), Block([ir.INDEX])
        build.op(
            "affine.for",
            {"upperBoundOperands": each.end if size is None else None},
            regions=[Region([body])],
            lowerBoundMap=AffineMapAttr(0, 0, (Constant(0),)),
            upperBoundMap=AffineMapAttr.identity(1) if size is None else AffineMapAttr(0, 0, (Constant(size),)),
            step=ir.IntegerAttr(1, ir.INDEX),
        )
        counters += _enter(build, body, "affine.yield")
    return counters


class Style(NamedTuple):
    nest: Callable[[Rewriter, Sequence[Range]], list[Value]]
    is_affine: bool = False


SEQUENTIAL = Style(sequential_nest)
PARALLEL = Style(parallel_nest)
AFFINE = Style(_affine_nest, is_affine=True)


def _ranges_as_upstream(build: Rewriter, of: Structure) -> list[Range]:
    """The order of its constants shows in the output."""
    sizes = [
        [size_of(build, operand, at) for at in range(len(shape))]
        for operand, shape in zip(of.operands, of.shapes, strict=True)
    ]
    firsts = (of.dimensions_of(loop)[0] for loop in range(len(of.iterators)))
    return [
        Range(index_constant(build, 0), as_value(build, sizes[operand][dimension]), index_constant(build, 1), kind)
        for (operand, dimension), kind in zip(firsts, of.iterators, strict=True)
    ]


def whole_ranges(build: Rewriter, of: Structure) -> list[Range]:
    ranges = []
    for loop, (kind, name) in enumerate(zip(of.iterators, loop_names(of), strict=True)):
        end = as_value(build, loop_extent(build, of, loop))
        end.name = end.name or f"%size_{name}"
        ranges.append(Range(index_constant(build, 0), end, index_constant(build, 1), kind))
    return ranges


def emit_body(
    op: Operation, counters: Sequence[Value], build: Rewriter, *, is_affine: bool = False, tensors: Sequence[Value] = ()
) -> list[Value]:
    """Loads, the op's body, and stores, for one point of its loops. `tensors` stand for its inits, and come back."""
    of, is_for_reading = structure(op), build.policy.is_for_reading
    inits = tensors or of.inits

    def index(expr: Expr) -> Value:
        if is_for_reading:
            return applied(build, expr, counters, hint="index")
        assert build.before
        canonical = Applied((expr,), tuple(counters), ()).canonical(Scope(build.before))
        return build.value("affine.apply", ir.INDEX, *canonical.operands, map=canonical.map)

    def access(name: str, operands: Sequence[Value], place: Sequence[Value], *results: ir.Type) -> Operation:
        if is_affine:
            return build.op(f"affine.{name}", [*operands, *place], results, map=AffineMapAttr.identity(len(place)))
        if tensors and name == "store":
            return build.op("tensor.insert", [*operands, *place], [operands[-1].type])
        return build.op("tensor.extract" if tensors else f"memref.{name}", [*operands, *place], results)

    for reader, loop in index_ops(op):
        build.replace(reader, [counters[loop]])
    if is_for_reading:
        name_elements(of)
        for counter, name in zip(counters, loop_names(of), strict=True):
            counter.name = counter.name or f"%{name}"
    elements = []
    for element, operand, each in zip(of.body.arguments, (*of.inputs, *inits), of.maps, strict=True):
        if is_indexed(operand) and (element.is_used or not is_for_reading):
            operand = access("load", [operand], list(map(index, each.results)), element.type).result
        elements.append(operand)
    places = [list(map(index, each.results)) for each in of.init_maps]
    stored = zip(build.splice(of.body, elements), inits, places, strict=True)
    return [result for value, init, place in stored for result in access("store", [value, init], place).results]


def lower(op: Operation, build: Rewriter, style: Style) -> None:
    if not is_on_buffers(op):
        raise Refusal("it works on tensors; run one-shot-bufferize first")
    ranges = (whole_ranges if build.policy.is_for_reading else _ranges_as_upstream)(build, structure(op))
    emit_body(op, style.nest(build, ranges), build, is_affine=style.is_affine)


def lower_all(root: Operation, style: Style) -> None:
    tidying = canonicalizations_of("memref.dim", "tensor.dim", "affine.apply")
    apply_greedily(root, ForStructuredOps(partial(lower, style=style), tidying), Rewriter(context_of(root)))
