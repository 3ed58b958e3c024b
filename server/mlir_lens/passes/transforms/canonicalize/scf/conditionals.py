"""The ops of the scf dialect that run a region once at most."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Region, Value
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.captures import is_defined_in
from mlir_lens.passes.folds.constants import is_splat, made_by, splat_of
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("scf")


def _negates(one: Value, other: Value) -> bool:
    negation = made_by(one, "arith.xori")
    return negation is not None and negation.operands[0] is other and is_splat(negation.operands[1], 1)


@dialect.implements(patterns, "scf.if")
def same_condition_twice(op: Operation, build: Rewriter) -> Sequence[Value]:
    """The op's sides go to the ends of those of the `scf.if` before it."""
    first = op.previous
    if first is None or first.name != op.name or first.is_opaque:
        raise Refusal
    earlier, later = first.operands[0], op.operands[0]
    if earlier is not later and not _negates(earlier, later) and not _negates(later, earlier):
        raise Refusal
    for target, source in zip(first.regions, op.regions if earlier is later else op.regions[::-1], strict=True):
        if not target.blocks:
            build.move_blocks(source, target)
        elif source.blocks:
            end = target.entry.terminator
            for user in source.walk() if first.results else ():
                user.set_operands(end.operands[old.index] if old.raw_owner is first else old for old in user.operands)
            build.move_before(end)
            end.set_operands([*end.operands, *build.splice(source.entry, ())])
    results = [Value(result.type) for result in op.results]
    first.set_results([*first.results, *results])
    return results


def _yields_nothing_new(region: Region) -> bool:
    return not region.blocks or region.entry.first is region.entry.last


@dialect.implements(patterns, "scf.if")
def condition_inside_a_condition(op: Operation, build: Rewriter) -> Sequence[Value]:
    body, outer_else = op.regions[0].entry, op.regions[1]
    inner = body.first
    if inner is None or inner.name != op.name or inner.is_opaque or inner.next is not body.last:
        raise Refusal
    if not _yields_nothing_new(outer_else) or not _yields_nothing_new(inner.regions[1]):
        raise Refusal
    inner_end, pairs = inner.regions[0].entry.terminator, []
    if op.results:
        pairs = list(zip(body.terminator.operands, outer_else.entry.terminator.operands, strict=True))
    for then, otherwise in pairs:
        if then.raw_owner is inner and inner.regions[1].entry.terminator.operands[then.index] is not otherwise:
            raise Refusal
    both = build.like("arith.andi", op.operands[0], inner.operands[0])
    chosen = [
        None if pair[0].raw_owner is inner else build.like("arith.select", op.operands[0], *pair) for pair in pairs
    ]
    inner_end.set_operands(inner_end.operands[then.index] if then.raw_owner is inner else then for then, _ in pairs)
    merged = build.op(op.name, [both], op.result_types)
    build.move_blocks(inner.regions[0], merged.regions[0])
    if op.results:
        build.move_blocks(outer_else, merged.regions[1])
    return [choice or result for choice, result in zip(chosen, merged.results, strict=True)]


@dialect.implements(patterns, "scf.if")
def condition_known_inside(op: Operation, build: Rewriter) -> Kept:
    condition = op.operands[0]
    if len(condition.raw_users) == 1:
        raise Refusal
    users = [(user, region) for region in op.regions for user in region.walk() if condition in user.operands]
    if not users:
        raise Refusal
    for user, region in users:
        known = constant(build, ir.I1, region is op.regions[0])
        user.set_operands(known if operand is condition else operand for operand in user.operands)
    return Kept.CHANGED


@dialect.implements(patterns, "scf.if")
def choice_between_outer_values(op: Operation, build: Rewriter) -> Kept:
    sides = [region.entry.terminator.operands for region in op.regions if region.blocks]
    choices = [
        (result, values)
        for result, *values in zip(op.results, *sides, strict=True)
        if result.is_used and not any(is_defined_in(value, op) for value in values)
    ]
    if not choices:
        raise Refusal
    for result, values in choices:
        build.replace_value(result, build.like("arith.select", op.operands[0], *values))
    return Kept.CHANGED


@dialect.implements(patterns, "scf.if")
def empty_else(op: Operation, build: Rewriter) -> Kept:
    otherwise = op.regions[1]
    if op.results or not otherwise.blocks or otherwise.entry.first is not otherwise.entry.last:
        raise Refusal
    otherwise.set_blocks(())
    return Kept.CHANGED


@dialect.implements(patterns, "scf.if")
def constant_condition(op: Operation, build: Rewriter) -> Sequence[Value]:
    if (condition := splat_of(op.operands[0])) is None:
        raise Refusal
    taken = op.regions[0 if condition else 1]
    return build.splice(taken.entry, ()) if taken.blocks else ()


@dialect.implements(patterns, "scf.index_switch")
def constant_case(op: Operation, build: Rewriter) -> Sequence[Value]:
    if (index := splat_of(op.operands[0])) is None:
        raise Refusal
    cases = op.integers("cases")
    return build.splice(op.regions[cases.index(index) + 1 if index in cases else 0].entry, ())


@dialect.implements(patterns, "scf.execute_region")
def region_of_one_block(op: Operation, build: Rewriter) -> Sequence[Value]:
    body, *others = op.regions[0].blocks
    if others or "no_inline" in op.attributes or body.terminator.name != "scf.yield":
        raise Refusal
    return build.splice(body, ())


@dialect.implements(patterns, "scf.execute_region")
def region_of_several_blocks(op: Operation, build: Rewriter) -> Sequence[Value]:
    """Inside an op that may have several blocks itself."""
    outer = op.parent
    if not outer or not (outer.name == op.name or outer.has_trait("FunctionOpInterface")):
        raise Refusal
    if "no_inline" in op.attributes or any(block.terminator.is_opaque for block in op.regions[0].blocks):
        raise Refusal
    before, after = build.block, build.split_block(op)
    results = [after.add_argument(type) for type in op.result_types]
    blocks = build.inline_region(op.regions[0], after)
    build.move_to_end(before)
    build.op("cf.br", successors=blocks[:1])
    for end in [block.terminator for block in blocks if block.terminator.name == "scf.yield"]:
        build.move_before(end)
        build.op("cf.br", end.operands, successors=[after])
        build.erase(end)
    return results
