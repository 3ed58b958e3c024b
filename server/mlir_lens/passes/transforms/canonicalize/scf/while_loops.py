"""What the condition of an `scf.while` says about its body."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.folds.constants import is_splat, maker
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.arith import opposite_predicate

dialect = Dialect("scf")


@dialect.implements(patterns, "scf.while")
def condition_that_never_holds(op: Operation, build: Rewriter) -> Sequence[Value]:
    before = op.regions[0].entry
    if not is_splat(before.terminator.operands[0], 0):
        raise Refusal
    return build.splice(before, op.operands)[1:]


@dialect.implements(patterns, "scf.while")
def condition_known_in_the_body(op: Operation, build: Rewriter) -> Kept:
    before, after = (region.entry for region in op.regions)
    condition, *forwarded = before.terminator.operands
    copies = [
        copy for value, copy in zip(forwarded, after.arguments, strict=True) if value is condition and copy.is_used
    ]
    if not copies:
        raise Refusal
    holds = constant(build, ir.I1, 1)
    for copy in copies:
        copy.replace_uses(holds)
    return Kept.CHANGED


@dialect.implements(patterns, "scf.while")
def comparison_repeated_in_the_body(op: Operation, build: Rewriter) -> Kept:
    before, after = (region.entry for region in op.regions)
    condition, *forwarded = before.terminator.operands
    test = maker(condition, "arith.cmpi")
    predicate = test.enum("predicate") or ""
    outcomes = {predicate: 1, opposite_predicate(predicate): 0}
    for user in [user for argument in after.arguments for user in argument.raw_users if user.name == test.name]:
        compared = tuple(forwarded[each.index] if each.raw_owner is after else each for each in user.operands)
        if (
            not user.is_opaque
            and compared == test.operands
            and (known := outcomes.get(user.enum("predicate") or "")) is not None
        ):
            build.move_before(user)
            build.replace(user, [constant(build, ir.I1, known)])
            return Kept.CHANGED
    raise Refusal


@dialect.implements(patterns, "scf.while")
def arguments_forwarded_in_another_order(op: Operation, build: Rewriter) -> Kept:
    before, after = (region.entry for region in op.regions)
    condition, *forwarded = before.terminator.operands
    if (
        tuple(forwarded) == before.arguments
        or len(forwarded) != len(before.arguments)
        or set(forwarded) != set(before.arguments)
    ):
        raise Refusal
    order = [forwarded.index(argument) for argument in before.arguments]
    before.terminator.set_operands([condition, *before.arguments])
    after.set_arguments([after.arguments[at] for at in order])
    op.set_results([op.results[at] for at in order])
    return Kept.CHANGED


@dialect.implements(patterns, "scf.while")
def conditional_that_belongs_in_the_body(op: Operation, build: Rewriter) -> Kept:
    """One that comes last before the loop's condition, and tests the same."""
    before, after = (region.entry for region in op.regions)
    end = before.terminator
    conditional = end.previous
    if (
        not conditional
        or conditional.name != "scf.if"
        or conditional.is_opaque
        or conditional.operands[0] is not end.operands[0]
    ):
        raise Refusal
    then, otherwise = conditional.regions
    if otherwise.blocks and otherwise.entry.first is not otherwise.entry.last:
        raise Refusal
    for value, argument in zip(end.operands[1:], after.arguments, strict=True):
        if value.raw_owner is conditional:
            argument.replace_uses(then.entry.terminator.operands[value.index])
    for result in conditional.results:
        result.replace_uses(otherwise.entry.terminator.operands[result.index])
    build.move_to_start(after)
    build.splice(then.entry, ())
    build.erase(conditional)
    users = list(op.regions[1].walk())
    needed = dict.fromkeys(value for user in users for value in user.operands if value.block is before)
    copies = {value: after.add_argument(value.type) for value in needed}
    for user in users:
        user.set_operands([copies.get(value, value) for value in user.operands])
    end.set_operands([*end.operands, *copies])
    op.set_results([*op.results, *(Value(value.type) for value in copies)])
    return Kept.CHANGED
