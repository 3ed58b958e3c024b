"""What the transforms of `scf.for` and `affine.for` share: nests, copies of a body, and loops around loops."""

from collections.abc import Callable, Mapping, Sequence

from mlir_lens import ir
from mlir_lens.analysis.aliasing import base_of, function_taking, is_global, may_alias
from mlir_lens.analysis.dependences import TooManyAccesses, dependence_in
from mlir_lens.ir import Block, Operation, Region, Value
from mlir_lens.ir.cloning import Cloner
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.captures import is_defined_in
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.rewriter import Rewriter

_MOST_COPIED_OPS = 200_000


def body_of(loop: Operation) -> Block:
    return loop.regions[0].entry


def counter_of(loop: Operation) -> Value:
    return body_of(loop).arguments[0]


def initial_values(loop: Operation) -> Sequence[Value]:
    return loop.operands[len(loop.operands) - len(loop.results) :]


def set_operand_groups(op: Operation, groups: Mapping[str, Sequence[Value]]) -> None:
    changed = [groups.get(name, op.operand_group(name)) for name in op.kind.operands.index]
    op.set_operands(value for group in changed for value in group)
    if OPERAND_SEGMENTS in op.attributes:
        op.set_attribute(OPERAND_SEGMENTS, ir.i32_array(map(len, changed)))


def _set_initial_values(loop: Operation, values: Sequence[Value]) -> None:
    loop.set_operands([*loop.operands[: len(loop.operands) - len(values)], *values])


def perfect_nest(loop: Operation) -> list[Operation]:
    """It, and each further loop of its kind that is alone in the body of the last."""
    nest = [loop]
    while (inner := body_of(nest[-1]).first) and inner.kind is loop.kind and not inner.is_opaque:
        if inner.next is not body_of(nest[-1]).terminator:
            break
        nest.append(inner)
    return nest


def has_fixed_bounds(loop: Operation, outermost: Operation) -> bool:
    return not any(is_defined_in(operand, outermost) for operand in loop.operands)


def _overlap_in_passes(first: Value, second: Value) -> bool:
    """As in mlir-opt, a function's arguments are taken to overlap neither each other nor a global."""
    bases = base_of(first), base_of(second)
    are_named = all(function_taking(each) or is_global(each) for each in bases)
    if are_named and bases[0] is not bases[1] and any(map(function_taking, bases)):
        return False
    return may_alias(first, second)


def has_dependence(nest: Sequence[Operation], directions: Sequence[str]) -> bool:
    """For a pass. A code action asks for proof that buffers differ."""
    try:
        return dependence_in(nest, directions, _overlap_in_passes) is not None
    except TooManyAccesses:
        return True


def hint_from(value: Value, word: str) -> str:
    """`i_tile` for `%i`."""
    stem = value.name.lstrip(f"%{HINT}").partition("#")[0]
    return f"{stem if stem[:1].isalpha() else 'v' + stem}_{word}"


def _name_as_part(result: Value) -> str:
    """The results of a group, such as `%sums#1`, stay one."""
    _, mark, number = result.name.partition("#")
    return f"%{hint_from(result, 'part')}{mark}{number}" if mark else HINT + "part"


def new_body(loop: Operation) -> Region:
    """For a loop over the tiles of this one."""
    body = Block(body_of(loop).argument_types)
    for new, old in zip(body.arguments, body_of(loop).arguments, strict=True):
        new.name = HINT + hint_from(old, "tile")
    return Region([body])


def wrap(loop: Operation, outer: Operation, build: Rewriter) -> None:
    """Move the loop into `outer`, which is new and empty, and which carries the same values as the loop, if any."""
    for old, new in zip(loop.results, outer.results, strict=True):
        build.replace_value(old, new)
        old.name = _name_as_part(old)
    _set_initial_values(loop, body_of(outer).arguments[1:])
    body_of(outer).insert(loop)
    build.move_to_end(body_of(outer))
    build.op(body_of(loop).terminator.name, loop.results)
    build.move_before(loop)


def continuation(loop: Operation, build: Rewriter) -> Operation:
    """A copy after it, which starts from its results."""
    with build.excursion():
        build.move_after(loop)
        rest = build.clone(loop)
    for old, new in zip(loop.results, rest.results, strict=True):
        old.replace_uses(new)
        old.name = _name_as_part(old)
    _set_initial_values(rest, loop.results)
    return rest


def repeat_body(loop: Operation, counter: Value, times: int, advanced: Callable[[int], Value], build: Rewriter) -> None:
    """`advanced` makes the counter of the copy with that number."""
    body = body_of(loop)
    if times * sum(1 for _ in loop.walk()) > _MOST_COPIED_OPS:
        raise PassError(loop, f"the unrolled loop would have more than {_MOST_COPIED_OPS:,} ops")
    *ops, end = body.ops
    carried = body.arguments[len(body.arguments) - len(loop.results) :]
    yielded, is_counter_used = end.operands, counter.is_used
    with build.excursion():
        build.move_before(end)
        for number in range(1, times):
            cloner = Cloner()
            cloner.values.update(zip(carried, yielded, strict=True))
            if is_counter_used:
                cloner.values[counter] = count = advanced(number)
                count.name = f"%{hint_from(counter, str(number))}"
            for op in ops:
                build.clone(op, cloner)
            yielded = tuple(map(cloner.value, end.operands))
    end.set_operands(yielded)


def inline_iteration(loop: Operation, count: Value, build: Rewriter) -> None:
    """Replace a loop that runs once by its body."""
    build.move_before(loop)
    build.replace(loop, build.splice(body_of(loop), [count, *initial_values(loop)]))


def _remade(loop: Operation, build: Rewriter) -> Operation:
    build.start(loop)
    new = build.op(loop.name, loop.operands, regions=build.take_regions(loop), attributes=loop.attributes)
    build.erase(loop)
    return new


def interchange(outer: Operation, inner: Operation, build: Rewriter) -> None:
    """They are perfectly nested, and carry no values. Both are made anew, as neither's text holds what it held."""
    outer, inner = _remade(outer, build), _remade(inner, build)
    assert outer.block
    outer.block.insert(inner, outer)
    for op in body_of(inner).ops[:-1]:
        body_of(outer).insert(op, body_of(outer).terminator)
    body_of(inner).insert(outer, body_of(inner).terminator)
