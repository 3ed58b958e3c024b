"""The loops of the scf dialect that run at most once, or carry tensors of needlessly unknown size."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import signed, unsigned
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.passes.captures import is_defined_in
from mlir_lens.passes.edges import without
from mlir_lens.passes.flags import flags_of
from mlir_lens.passes.folds.constants import made_by, splat_of, width_of
from mlir_lens.passes.folds.memref import Index, number_of
from mlir_lens.passes.folds.tensor import uncast
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.shaped import cast_to, retyped

dialect = Dialect("scf")

_RANGE = ("lowerBound", "upperBound", "step")


def _distance(lower: Index, upper: Index, *, is_unsigned: bool) -> int | None:
    def read(bound: Index) -> int | None:
        if not isinstance(bound, Value) or (number := splat_of(bound)) is None:
            return number_of(bound)
        return (unsigned if is_unsigned else signed)(number, width_of(bound.type))

    if lower is upper:
        return 0
    if (start := read(lower)) is not None and (end := read(upper)) is not None:
        return end - start
    total = made_by(upper, "arith.addi") if isinstance(upper, Value) else None
    if total and total.operands[0] is lower and ("nuw" if is_unsigned else "nsw") in flags_of(total, "overflowFlags"):
        return read(total.operands[1])
    return None


def trip_count(lower: Index, upper: Index, step: Index, *, is_unsigned: bool = False) -> int | None:
    distance, stride = _distance(lower, upper, is_unsigned=is_unsigned), number_of(step)
    if distance is None:
        return None
    if distance <= 0:
        return 0
    return -(-distance // stride) if stride is not None and stride > 0 else None


@dialect.implements(patterns, "scf.for")
def loop_that_does_not_repeat(op: Operation, build: Rewriter) -> Sequence[Value]:
    trips, initial = trip_count(*op.operands[:3], is_unsigned="unsignedCmp" in op.attributes), op.operands[3:]
    if trips == 0:
        return initial
    body = op.regions[0].entry
    if trips == 1:
        return build.splice(body, [op.operands[0], *initial])
    yielded = body.terminator.operands
    if trips is None or body.first is not body.last or any(is_defined_in(value, op) for value in yielded):
        raise Refusal
    return yielded


@dialect.implements(patterns, "scf.for")
def carried_cast(op: Operation, build: Rewriter) -> Kept:
    body = op.regions[0].entry
    for initial, argument, result in zip(op.operands[3:], body.arguments[1:], op.results, strict=True):
        if (plain := uncast(initial)) is initial or len(result.raw_users) != 1:
            continue
        end, at = body.terminator, result.index
        op.set_operands([*op.operands[: 3 + at], plain, *op.operands[4 + at :]])
        build.move_before(end)
        end.set_operands([*end.operands[:at], cast_to(build, end.operands[at], plain.type), *end.operands[at + 1 :]])
        retyped(argument, plain.type, build)
        return retyped(result, plain.type, build)
    raise Refusal


@dialect.implements(patterns, "scf.parallel")
def dimensions_that_do_not_repeat(op: Operation, build: Rewriter) -> Sequence[Value] | Kept:
    ranges, initial = [op.operand_group(name) for name in _RANGE], op.operand_group("initVals")
    trips = [trip_count(*each) for each in zip(*ranges, strict=True)]
    if 0 in trips:
        return initial
    body, single = op.regions[0].entry, {at for at, count in enumerate(trips) if count == 1}
    if len(single) == len(trips):
        reduction = body.terminator
        build.inline_block(body, ranges[0])
        parts = zip(reduction.regions, initial, reduction.operands, strict=True)
        results = [build.splice(region.entry, pair)[0] for region, *pair in parts]
        reduction.erase()
        return results
    if not single or "mapping" in op.attributes:  # it has an entry for each dimension
        raise Refusal
    for at in single:
        body.arguments[at].replace_uses(ranges[0][at])
    body.set_arguments(without(body.arguments, single))
    _set_ranges(op, [without(group, single) for group in ranges])
    return Kept.CHANGED


@dialect.implements(patterns, "scf.parallel")
def perfectly_nested_loops(op: Operation, build: Rewriter) -> Kept:
    body = op.regions[0].entry
    inner = body.first
    if inner is None or inner.name != op.name or inner.is_opaque or inner.next is not body.last:
        raise Refusal
    if op.results or inner.results or "mapping" in op.attributes or "mapping" in inner.attributes:
        raise Refusal
    if any(is_defined_in(bound, op) for bound in inner.operands):
        raise Refusal
    _set_ranges(op, [op.operand_group(name) + inner.operand_group(name) for name in _RANGE])
    inner_body = inner.regions[0].entry
    build.move_before(inner)
    build.splice(inner_body, [body.add_argument(ir.INDEX) for _ in inner_body.arguments])
    build.erase(inner)
    return Kept.CHANGED


def _set_ranges(op: Operation, ranges: Sequence[Sequence[Value]]) -> None:
    groups = [*ranges, op.operand_group("initVals")]
    op.set_operands(value for group in groups for value in group)
    op.set_attribute(OPERAND_SEGMENTS, ir.i32_array(map(len, groups)))
