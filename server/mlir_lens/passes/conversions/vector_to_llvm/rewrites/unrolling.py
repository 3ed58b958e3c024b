"""Ops that work row by row."""

import math
from collections.abc import Sequence

from mlir_lens.dialects.vector.types import extracted_type
from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.conversions.vector_to_llvm.building import (
    broadcast,
    extract,
    filled,
    insert,
    leading_size,
    poison,
    require_unmasked,
    row_type,
    zeros,
)
from mlir_lens.passes.folds.vector.parts import positions_in, shape_of
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()


def _require_rows(value: Value) -> VectorType:
    if len(shape_of(value)) < 2:
        raise Refusal
    return value.typed(VectorType)


@patterns.lowers("vector.broadcast")
def stretch(op: Operation, build: Rewriter) -> Value:
    source, type = op.operands[0], op.result.typed(VectorType)
    if not isinstance(source.type, VectorType):
        raise Refusal
    if source.type is type:
        return source
    shape = source.type.shape
    if type.rank == 1:
        return broadcast(build, extract(build, source, *[0] * len(shape)), type)
    if len(shape) == type.rank and shape[0] == type.shape[0]:
        return filled(
            build, poison(build, type), lambda at: broadcast(build, extract(build, source, at), row_type(type))
        )
    if len(shape) < type.rank:
        row, empty = broadcast(build, source, row_type(type)), poison(build, type)
    else:
        empty, row = poison(build, type), broadcast(build, extract(build, source, 0), row_type(type))
    return filled(build, empty, lambda _: row)


@patterns.lowers("vector.bitcast", "vector.interleave", "vector.deinterleave")
def innermost_rows(op: Operation, build: Rewriter) -> Sequence[Value]:
    type = _require_rows(op.result)
    leading_size(type)
    outer = type.shape[: min((type.rank - 1, *type.scalable))]
    types = [extracted_type(type, len(outer))] * len(op.results)
    results = [(poison if op.name == "vector.bitcast" else zeros)(build, type)] * len(op.results)
    for position in positions_in(outer):
        rows = build.op(op.name, [extract(build, each, *position) for each in op.operands], types).results
        results = [insert(build, row, whole, *position) for row, whole in zip(rows, results, strict=True)]
    return results


@patterns.lowers("vector.fma")
def multiply_and_add(op: Operation, build: Rewriter) -> Value:
    def row(at: int) -> Value:
        return build.like(op.name, *(extract(build, each, at) for each in op.operands), hint="row")

    return filled(build, zeros(build, _require_rows(op.result)), row)


@patterns.lowers("vector.gather")
def gather(op: Operation, build: Rewriter) -> Value:
    def row(at: int) -> Value:
        rows = {name: extract(build, op.operand(name), at) for name in ("indices", "mask", "pass_thru")}
        operands = {"base": op.operand_group("base"), "offsets": op.operand_group("offsets")}
        return build.op(op.name, {**operands, **rows}, [rows["pass_thru"].type], attributes=op.attributes).result

    require_unmasked(op)
    return filled(build, poison(build, _require_rows(op.result)), row)


@patterns.lowers("vector.from_elements")
def from_elements(op: Operation, build: Rewriter) -> Value:
    type = _require_rows(op.result)
    length = math.prod(type.shape[1:])

    def row(at: int) -> Value:
        return build.value(op.name, row_type(type), *op.operands[at * length : (at + 1) * length], hint="row")

    return filled(build, poison(build, type), row)


@patterns.lowers("vector.to_elements")
def to_elements(op: Operation, build: Rewriter) -> Sequence[Value]:
    type = _require_rows(op.operands[0])
    types = [type.element] * math.prod(type.shape[1:])
    rows = [extract(build, op.operands[0], at) for at in range(type.shape[0])]
    return [element for row in rows for element in build.op(op.name, [row], types).results]


@patterns.lowers("vector.step")
def fixed_step(op: Operation, build: Rewriter) -> Value:
    type = op.result.typed(VectorType)
    if type.scalable:
        raise Refusal
    return constant(build, type, *range(type.element_count), hint="lanes")
