"""The loops of the scf dialect that run at most once, or carry values for nothing."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import signed, unsigned
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.passes.captures import is_defined_in
from mlir_lens.passes.edges import without
from mlir_lens.passes.folds.constants import is_splat, splat_of, width_of
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("scf")

_RANGE = ("lowerBound", "upperBound", "step")


def _trips(lower: Value, upper: Value, step: Value, *, is_unsigned: bool = False) -> int | None:
    if lower is upper:
        return 0
    read = unsigned if is_unsigned else signed
    start, end, stride = (
        None if (number := splat_of(value)) is None else read(number, width_of(value.type))
        for value in (lower, upper, step)
    )
    if start is None or end is None:
        return None
    if end <= start:
        return 0
    return -((start - end) // stride) if stride is not None and stride > 0 else None


@dialect.implements(patterns, "scf.for")
def loop_that_does_not_repeat(op: Operation, build: Rewriter) -> Sequence[Value]:
    trips, initial = _trips(*op.operands[:3], is_unsigned="unsignedCmp" in op.attributes), op.operands[3:]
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
def needlessly_carried_values(op: Operation, build: Rewriter) -> Kept:
    """Those that never change, that nothing reads, or that equal another one."""
    body = op.regions[0].entry
    end, (counter, *carried) = body.terminator, body.arguments
    first_with: dict[tuple[Value, Value], int] = {}
    dropped = set()
    for at, (initial, argument, result) in enumerate(zip(op.operands[3:], carried, op.results, strict=True)):
        yielded = end.operands[at]
        if yielded in (argument, initial) or not (argument.is_used or result.is_used):
            inside = outside = initial
        elif (twin := first_with.setdefault((initial, yielded), at)) != at:
            inside, outside = carried[twin], op.results[twin]
        else:
            continue
        argument.replace_uses(inside)
        result.replace_uses(outside)
        dropped.add(at)
    if not dropped:
        raise Refusal
    op.set_operands([*op.operands[:3], *without(op.operands[3:], dropped)])
    end.set_operands(without(end.operands, dropped))
    body.set_arguments([counter, *without(carried, dropped)])
    op.set_results(without(op.results, dropped))
    return Kept.CHANGED


@dialect.implements(patterns, "scf.while")
def condition_that_never_holds(op: Operation, build: Rewriter) -> Sequence[Value]:
    before = op.regions[0].entry
    if not is_splat(before.terminator.operands[0], 0):
        raise Refusal
    return build.splice(before, op.operands)[1:]


@dialect.implements(patterns, "scf.while")
def needlessly_forwarded_values(op: Operation, build: Rewriter) -> Kept:
    before, after = (region.entry for region in op.regions)
    unread = {argument.index for argument in before.arguments if not argument.raw_users}
    unused = {result.index for result in op.results if not (result.is_used or after.arguments[result.index].is_used)}
    if not (unread or unused):
        raise Refusal
    op.set_operands(without(op.operands, unread))
    after.terminator.set_operands(without(after.terminator.operands, unread))
    before.set_arguments(without(before.arguments, unread))
    condition, *forwarded = before.terminator.operands
    before.terminator.set_operands([condition, *without(forwarded, unused)])
    after.set_arguments(without(after.arguments, unused))
    op.set_results(without(op.results, unused))
    return Kept.CHANGED


@dialect.implements(patterns, "scf.parallel")
def dimensions_that_do_not_repeat(op: Operation, build: Rewriter) -> Sequence[Value] | Kept:
    ranges, initial = [op.operand_group(name) for name in _RANGE], op.operand_group("initVals")
    trips = [_trips(*each) for each in zip(*ranges, strict=True)]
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
