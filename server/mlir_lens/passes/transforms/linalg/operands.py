"""Frees a `linalg.generic` of operands that it does not need."""

from collections.abc import Iterable, Sequence
from itertools import islice, product
from math import prod

from mlir_lens import ir
from mlir_lens.analysis.effects import is_free_of_effects
from mlir_lens.dialects.linalg.structured import is_projection
from mlir_lens.interfaces.structured import Structure
from mlir_lens.ir import AffineMapAttr, Block, Operation, TensorType, Value
from mlir_lens.passes.folds.constants import attribute_of, constant_of_type, made_by, numbers_of, splat_of
from mlir_lens.passes.patterns import Kept, Patterns, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.structured_ops import build_generic
from mlir_lens.passes.transforms.linalg.common import GENERIC, is_on_tensors, sizes_of, spans_all_loops, structure
from mlir_lens.passes.transforms.linalg.shaping import empty_tensor

patterns = Patterns[Rewriter]()
_NUMBERS = ir.IntegerType | ir.FloatType


def on_tensors(op: Operation) -> Structure:
    if not is_on_tensors(op):
        raise Refusal
    return structure(op)


def has_one_use(op: Operation) -> bool:
    return sum(len(result.raw_users) for result in op.results) == 1


def _can_do_without(of: Structure, dropped: Sequence[int]) -> bool:
    return spans_all_loops((map for at, map in enumerate(of.maps) if at not in dropped), len(of.iterators))


def _without(op: Operation, of: Structure, dropped: Sequence[int], build: Rewriter) -> dict[int, Value]:
    """A new op without those operands, whose elements nothing uses. Gives its results by their inits' old places."""
    kept, count = [at for at in range(len(of.operands)) if at not in dropped], len(of.inputs)
    inits, terminator = [at for at in kept if at >= count], of.body.terminator
    terminator.set_operands([terminator.operands[at - count] for at in inits])
    of.body.set_arguments([of.body.arguments[at] for at in kept])
    new = build_generic(
        build,
        [of.operands[at] for at in kept if at < count],
        [of.operands[at] for at in inits],
        [of.maps[at] for at in kept],
        of.iterators,
        build.take_regions(op)[0],
        {name: value for name, value in op.attributes.items() if name not in op.kind.inherent},
    )
    return dict(zip(inits, new.results, strict=False))


@patterns.lowers(GENERIC)
def filled_inputs(op: Operation, build: Rewriter) -> Kept:
    of, is_changed = on_tensors(op), False
    for input, element in zip(of.inputs, of.body.arguments, strict=False):
        if element.is_used and (fill := made_by(input, "linalg.fill")) and fill.operands[0].type is element.type:
            element.replace_uses(fill.operands[0])
            is_changed = True
    if not is_changed:
        raise Refusal
    return Kept.CHANGED


@patterns.lowers(GENERIC)
def constant_input(op: Operation, build: Rewriter) -> list[Value]:
    of = on_tensors(op)
    for at, (input, element) in enumerate(zip(of.inputs, of.body.arguments, strict=False)):
        is_number = isinstance(element.type, _NUMBERS) or input.type is ir.INDEX
        if is_number and (number := splat_of(input)) is not None and _can_do_without(of, [at]):
            value = constant_of_type(element.type, [number])
            element.replace_uses(build.value("arith.constant", element.type, value=value))
            return list(_without(op, of, [at], build).values())
    raise Refusal


@patterns.lowers(GENERIC)
def inits_that_are_overwritten(op: Operation, build: Rewriter) -> Kept:
    """Only their sizes matter."""
    of, operands = structure(op), list(op.operands)
    for at, init in enumerate(of.inits, len(of.inputs)):
        is_plain = isinstance(init.type, TensorType) and not _is_sparse(init.type)
        if is_plain and not of.reads(at) and is_projection(of.maps[at]) and not made_by(init, "tensor.empty"):
            operands[at] = empty_tensor(build, init.type, sizes_of(build, init))
    if tuple(operands) == op.operands:
        raise Refusal
    return updated(op, operands)


def _is_sparse(type: TensorType) -> bool:
    return "sparse_tensor" in repr(type.encoding)


def _is_dead(op: Operation, of: Structure, result: Value) -> bool:
    element, terminator = of.body.arguments[len(of.inputs) + result.index], of.body.terminator
    is_passed_on = element.users == [terminator] and terminator.operands[result.index] is element
    return not result.is_used and (is_passed_on or not element.is_used)


def _dependents(values: Iterable[Value]) -> list[Operation]:
    found: dict[Operation, None] = {}
    pending = [user for value in values for user in value.raw_users]
    while pending:
        if (op := pending.pop()) not in found:
            found[op] = None
            pending += [user for result in op.results for user in result.raw_users]
    return sorted(found, key=lambda op: op.order)


def revisit_only(body: Block, changed: Iterable[Operation], build: Rewriter) -> None:
    """The driver would visit all of a new op's body again, which grows with each link of a chain."""
    build.made = [*islice(body.raw_ops(), 1), *changed]  # the first stands for the op around it


@patterns.lowers(GENERIC)
def repeated_and_unused_operands(op: Operation, build: Rewriter) -> list[Value]:
    of = structure(op)
    count, dropped = len(of.inputs), list[int]()
    firsts: dict[tuple[Value, AffineMapAttr, Value | None], int] = {}
    twins: dict[int, int] = {}
    for at in range(len(of.operands) if is_on_tensors(op) else count):
        is_input = at < count
        is_unused = not of.reads(at) if is_input else _is_dead(op, of, op.results[at - count])
        if is_unused and _can_do_without(of, [*dropped, at]):
            dropped.append(at)
        elif is_input or not of.reads(at):
            key = of.operands[at], of.maps[at], None if is_input else of.body.terminator.operands[at - count]
            if firsts.setdefault(key, at) != at:
                twins[at] = firsts[key]
                dropped.append(at)
    if not dropped:
        raise Refusal
    affected = _dependents(of.body.arguments[at] for at in twins)
    for at, first in twins.items():
        of.body.arguments[at].replace_uses(of.body.arguments[first])
    results = _without(op, of, dropped, build)
    if max(dropped) < count:
        revisit_only(of.body, affected, build)
    return [results.get(twins.get(at, at), old) for at, old in enumerate(op.results, count)]


@patterns.lowers(GENERIC)
def unused_reduction(op: Operation, build: Rewriter) -> Kept:
    of = on_tensors(op)
    terminator = of.body.terminator
    for result, element, yielded in zip(
        op.results, of.body.arguments[len(of.inputs) :], terminator.operands, strict=True
    ):
        step = yielded.defining_op
        is_cycle = step and element.users == [step] and len(step.results) == 1 and has_one_use(step)
        if step and is_cycle and not result.is_used and is_free_of_effects(step):
            build.replace(step, [element])
            return Kept.CHANGED
    raise Refusal


def transposed_constant(op: Operation, build: Rewriter) -> Value:
    of = on_tensors(op)
    if len(of.inputs) != 1 or len(of.inits) != 1 or not all(map.is_permutation for map in of.maps):
        raise Refusal
    (input,), type = of.inputs, op.result.typed(TensorType)
    if (
        of.body.first is not of.body.last
        or of.body.terminator.operands != of.body.arguments[:1]
        or len(input.raw_users) != 1
    ):
        raise Refusal
    if not isinstance(attribute_of(input), ir.DenseElementsAttr) or not isinstance(type.element, _NUMBERS):
        raise Refusal
    if not type.has_static_shape or not (numbers := numbers_of(input)):
        raise Refusal
    if len(numbers) > 1:
        steps = {index: prod(of.shapes[0][at + 1 :]) for at, index in enumerate(of.maps[0].results)}
        axes = zip(of.maps[1].results, type.shape, strict=True)
        places = product(*(range(0, size * steps[index], steps[index]) for index, size in axes))
        numbers = [numbers[sum(place)] for place in places]
    return build.value("arith.constant", type, value=constant_of_type(type, numbers))
