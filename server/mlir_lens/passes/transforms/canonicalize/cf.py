"""The cf dialect: branches whose outcome is known, and blocks that need not be apart."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Block, Operation, Region, Value
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.edges import Edge, edges_by_target, edges_of
from mlir_lens.passes.folds.constants import is_splat, splat_of
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("cf")


def _jump(edge: Edge, build: Rewriter) -> Operation:
    return build.op("cf.br", edge.passed, successors=[edge.target])


def _go_alike(one: Edge, other: Edge) -> bool:
    return one.target is other.target and one.passed == other.passed


@dialect.implements(patterns, "cf.assert")
def assertion_that_holds(op: Operation, build: Rewriter) -> None:
    if not is_splat(op.operands[0], 1):
        raise Refusal


@dialect.implements(patterns, "cf.cond_br")
def fork_with_one_outcome(op: Operation, build: Rewriter) -> Operation:
    condition, (then, otherwise) = splat_of(op.operands[0]), edges_of(op)
    if condition is None and not _go_alike(then, otherwise):
        raise Refusal
    return _jump(then if condition else otherwise, build)


def _case_values(switch: Operation) -> Sequence[int]:
    return switch.attr("case_values", ir.DenseElementsAttr).values if len(switch.successors) > 1 else ()


def _switch_with(op: Operation, kept: Sequence[Edge], build: Rewriter) -> Operation:
    flag, default, numbers = op.operands[0], Edge(op, 0), _case_values(op)
    if not kept:
        return _jump(default, build)
    return build.op(
        op.name,
        {"flag": flag, "defaultOperands": default.passed, "caseOperands": [v for edge in kept for v in edge.passed]},
        successors=[edge.target for edge in (default, *kept)],
        case_values=ir.DenseElementsAttr(
            ir.VectorType((len(kept),), flag.type), tuple(numbers[edge.side - 1] for edge in kept)
        ),
        case_operand_segments=ir.i32_array(len(edge.passed) for edge in kept),
    )


@dialect.implements(patterns, "cf.cond_br")
def fork_to_the_unreachable(op: Operation, build: Rewriter) -> Operation:
    for edge, other in (edges_of(op), edges_of(op)[::-1]):
        if (first := edge.target.first) and first.name == "ub.unreachable":
            return _jump(other, build)
    raise Refusal


@dialect.implements(patterns, "cf.switch")
def switch_with_needless_cases(op: Operation, build: Rewriter) -> Operation:
    flag, (default, *edges) = op.operands[0], edges_of(op)
    numbers = _case_values(op)
    if splat_of(flag) is not None:
        return _jump(next((edge for edge in edges if is_splat(flag, numbers[edge.side - 1])), default), build)
    if not (kept := [edge for edge in edges if not _go_alike(edge, default)]):
        return _jump(default, build)
    if len(kept) == len(edges) or len(set(numbers)) < len(numbers):
        raise Refusal
    return _switch_with(op, kept, build)


def _only_jump(block: Block) -> Operation | None:
    """Of a block that does nothing else, and whose arguments are not used further on."""
    jump = block.first
    if jump is None or jump.name != "cf.br" or jump.is_opaque:
        return None
    return jump if all(user is jump for argument in block.arguments for user in argument.raw_users) else None


def _destination(edge: Edge) -> tuple[Block, Sequence[Value]]:
    block, passed = edge.target, edge.passed
    seen = set()
    while jump := _only_jump(block):
        if block in seen:
            return edge.target, edge.passed
        seen.add(block)
        passed = [passed[value.index] if value.raw_owner is block else value for value in jump.operands]
        block = jump.successors[0]
    return block, passed


@dialect.implements(patterns, "cf.br", "cf.cond_br", "cf.switch")
def branch_to_a_jump(op: Operation, build: Rewriter) -> Kept:
    shortcuts = [(edge, *found) for edge in edges_of(op) if (found := _destination(edge))[0] is not edge.target]
    if not shortcuts:
        raise Refusal
    for edge, block, passed in shortcuts:
        edge.redirect(block, passed)
    return Kept.CHANGED


# The rest must know all the ways into a block, so they take a whole region, which has no unreachable blocks.


def fork_to_one_block(region: Region, build: Rewriter) -> bool:
    forks = [
        edges
        for edges in edges_by_target(region).values()
        if _is_a(edges[0].branch, "cf.cond_br") and edges == edges_of(edges[0].branch)
    ]
    for then, otherwise in forks:
        build.start(fork := then.branch)
        pairs = zip(then.passed, otherwise.passed, strict=True)
        chosen = [
            one if one is other else build.like("arith.select", fork.operands[0], one, other) for one, other in pairs
        ]
        build.op("cf.br", chosen, successors=[then.target])
        build.erase(fork)
    return bool(forks)


def condition_known_after_a_fork(region: Region, build: Rewriter) -> bool:
    has_changed = False
    for block, (edge, *others) in edges_by_target(region).items():
        if others or not _is_a(edge.branch, "cf.cond_br") or splat_of(condition := edge.branch.operands[0]) is not None:
            continue
        for user in [op for op in block.ops if condition in op.operands and not op.is_opaque]:
            build.start(edge.branch)
            known = constant(build, ir.I1, edge.side == 0)
            user.set_operands(known if operand is condition else operand for operand in user.operands)
            has_changed = True
    return has_changed


def flag_known_after_a_switch(region: Region, build: Rewriter) -> bool:
    has_changed = False
    for block, (edge, *others) in edges_by_target(region).items():
        earlier, switch = edge.branch, block.last
        if others or not switch or not (earlier.block and _is_a(earlier, "cf.switch") and _is_a(switch, "cf.switch")):
            continue
        if earlier.operands[0] is not switch.operands[0]:
            continue
        (default, *edges), tested = edges_of(switch), _case_values(earlier)
        cases = list(zip(edges, _case_values(switch), strict=True))
        build.start(switch)
        if edge.side:
            _jump(next((case for case, number in cases if number == tested[edge.side - 1]), default), build)
        elif len(kept := [case for case, number in cases if number not in tested]) < len(cases):
            _switch_with(switch, kept, build)
        else:
            continue
        build.erase(switch)
        has_changed = True
    return has_changed


def only_way_into_a_block(region: Region, build: Rewriter) -> bool:
    jumps = {
        edge.branch for edge, *others in edges_by_target(region).values() if not others and _is_a(edge.branch, "cf.br")
    }
    absorbed = {jump.successors[0] for jump in jumps}
    kept = [block for block in region.blocks if block not in absorbed]
    for block in kept:
        while (jump := block.last) and jump in jumps:
            (following,) = jump.successors
            for argument, value in zip(following.arguments, jump.operands, strict=True):
                build.replace_value(argument, value)
            jump.erase()
            for op in following.ops:
                block.insert(op)
    region.set_blocks(kept)
    return bool(jumps)


def _is_a(op: Operation, name: str) -> bool:
    return op.name == name and not op.is_opaque


REGION_PATTERNS = (fork_to_one_block, only_way_into_a_block, condition_known_after_a_fork, flag_known_after_a_switch)
