"""convert-scf-to-cf: structured control flow becomes blocks and branches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.ir import Attribute, Block, Operation, Region, Value
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.patterns import PassError, Patterns, Refusal
from mlir_lens.passes.policy import AS_UPSTREAM, Policy
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter, is_named
from mlir_lens.syntax.context import context_of

patterns: Patterns[Rewriter] = Patterns()


@dataclass(frozen=True)
class Options:
    allow_pattern_rollback: bool = True


@defines_pass("convert-scf-to-cf", options=Options)
def convert_scf_to_cf(root: Operation, options: Options) -> None:
    """Turn loops and conditionals into blocks and branches."""
    lower_control_flow(root)


def lower_control_flow(root: Operation, policy: Policy = AS_UPSTREAM) -> None:
    build = Rewriter(context_of(root), policy)
    pending = list(_outermost(root))
    # The last goes first, so that splitting a block moves each op once.
    while pending:
        op = pending.pop()
        inner = list(_outermost(op))
        if not build.apply(op, patterns):
            reason = build.refusals[op]
            raise PassError(op, reason, f"failed to legalize operation '{op.name}': {reason}")
        # A parallel loop becomes a nest of plain ones, which now holds the ops that were inside it.
        pending += [new for new in build.made if new.name == "scf.for"][:1] or inner


def _outermost(root: Operation) -> Iterator[Operation]:
    for op in root.children():
        yield from [op] if op.kind.dialect == "scf" and patterns.for_kind(op.kind) else _outermost(op)


def _split(op: Operation, build: Rewriter, hint: str) -> tuple[Block, Block]:
    """The block that ends where `op` stood, and the one that goes on from there."""
    before, parent = op.block, op.parent
    assert before and parent
    if parent.has_trait("SingleBlock"):
        raise Refusal(f"its lowering has branches, and the body of '{parent.name}' must stay one block")
    return before, build.split_block(op, hint=hint)


def _branch(
    build: Rewriter, target: Block, values: Sequence[Value] = (), attributes: Mapping[str, Attribute] | None = None
) -> Operation:
    return build.op("cf.br", values, successors=[target], attributes=attributes)


def _branch_if(
    build: Rewriter,
    condition: Value,
    then: Block,
    otherwise: Block,
    values: Sequence[Value] = (),
    attributes: Mapping[str, Attribute] | None = None,
) -> Operation:
    operands = {"condition": [condition], "trueDestOperands": values}
    return build.op("cf.cond_br", operands, successors=[then, otherwise], attributes=attributes)


def _succeed(terminator: Operation, branch: Operation) -> None:
    branch.origin = terminator.origin or branch.origin
    terminator.erase()


def _yield_to(target: Block, blocks: Sequence[Block], build: Rewriter) -> None:
    for block in blocks:
        if (last := block.last) and last.name == "scf.yield":
            build.move_to_end(block)
            _succeed(last, _branch(build, target, last.operands))


def _loop_annotations(op: Operation) -> dict[str, Attribute]:
    """These go on the branch that closes the loop."""
    return {
        name: value
        for name, value in op.attributes.items()
        if isinstance(value, ir.DialectAttr) and value.name.startswith("llvm.")
    }


@patterns.lowers("scf.for")
def counted_loop(op: Operation, build: Rewriter) -> Sequence[Value]:
    lower, upper, step, *initial = op.operands
    before, after = _split(op, build, "done")
    header, first = op.regions[0].entry, op.regions[0].entry.first
    assert first
    body = build.split_block(first, hint="body")
    last = build.inline_region(op.regions[0], after, "loop")[-1].terminator
    counter, *carried = header.arguments
    build.move_before(last)
    stepped = build.like("arith.addi", counter, step, hint="next")
    if counter.name[1:2].isalpha() and is_named(counter):
        stepped.name = f"{counter.name}_next"
    _succeed(last, _branch(build, header, [stepped, *last.operands], _loop_annotations(op)))
    build.move_to_end(before)
    _branch(build, header, [lower, *initial])
    build.move_to_end(header)
    predicate = "ult" if "unsignedCmp" in op.attributes else "slt"
    _branch_if(build, build.value("arith.cmpi", ir.I1, counter, upper, predicate=predicate, hint="more"), body, after)
    return carried


@patterns.lowers("scf.if")
def conditional(op: Operation, build: Rewriter) -> Sequence[Value]:
    before, after = _split(op, build, "after" if op.results else "endif")
    merge = after
    if op.results:
        merge = build.block_before(after, op.result_types, hint="endif")
        build.move_to_end(merge)
        _branch(build, after)
    targets = []
    for side, hint in zip(op.regions, ("then", "else"), strict=True):
        blocks = build.inline_region(side, merge, hint) if side.blocks else []
        _yield_to(merge, blocks, build)
        targets.append(blocks[0] if blocks else merge)
    build.move_to_end(before)
    _branch_if(build, op.operands[0], targets[0], targets[1])
    return merge.arguments


@patterns.lowers("scf.execute_region")
def inline_region(op: Operation, build: Rewriter) -> Sequence[Value]:
    before, after = _split(op, build, "after")
    blocks = build.inline_region(op.regions[0], after, "region")
    _yield_to(after, blocks, build)
    build.move_to_end(before)
    _branch(build, blocks[0])
    return [after.add_argument(type) for type in op.result_types]


@patterns.lowers("scf.while")
def general_loop(op: Operation, build: Rewriter) -> Sequence[Value]:
    before, after = _split(op, build, "done")
    test, rest = op.regions
    condition, closing = test.entry.terminator, rest.entry.terminator
    only_repeats = closing is rest.entry.first and closing.operands == rest.entry.arguments
    header = build.inline_region(test, after, "while")[0]
    build.move_to_end(before)
    _branch(build, header, op.operands)
    flag, *passed = condition.operands
    build.move_before(condition)
    if only_repeats:
        _succeed(condition, _branch_if(build, flag, header, after, passed, _loop_annotations(op)))
        return passed
    _succeed(condition, _branch_if(build, flag, build.inline_region(rest, after, "do")[0], after, passed))
    build.move_before(closing)
    _succeed(closing, _branch(build, header, closing.operands, _loop_annotations(op)))
    return passed


@patterns.lowers("scf.index_switch")
def switch(op: Operation, build: Rewriter) -> Sequence[Value]:
    before, after = _split(op, build, "endswitch")
    default, *cases = op.regions
    targets = []
    for region in (*cases, default):
        blocks = build.inline_region(region, after, "default" if region is default else "case")
        _yield_to(after, blocks, build)
        targets.append(blocks[0])
    values = op.integers("cases")
    type = ir.I32 if all(ir.I32.wrap(value) == value for value in values) else ir.I64
    build.move_to_end(before)
    build.op(
        "cf.switch",
        {"flag": build.value("arith.index_cast", type, op.operands[0], hint="key")},
        successors=[targets[-1], *targets[:-1]],
        case_values=ir.DenseElementsAttr(ir.VectorType((len(values),), type), values) if values else None,
        case_operand_segments=[0] * len(values),
    )
    return [after.add_argument(type) for type in op.result_types]


def _loop_nest(
    bounds: Sequence[Sequence[Value]], initial: Sequence[Value], build: Rewriter
) -> tuple[Sequence[Value], list[Value], Sequence[Value]]:
    """The results, the counters and the carried values. The builder is left in the innermost body."""
    loops: list[Operation] = []
    for lower, upper, step in zip(*bounds, strict=True):
        types = [value.type for value in initial]
        body = Block([lower.type, *types])
        loops.append(build.op("scf.for", [lower, upper, step, *initial], types, regions=[Region([body])]))
        if len(loops) > 1:
            build.op("scf.yield", loops[-1].results)
        initial = body.arguments[1:]
        build.move_to_end(body)
    return loops[0].results, [loop.regions[0].entry.arguments[0] for loop in loops], initial


@patterns.lowers("scf.parallel")
def parallel_loop(op: Operation, build: Rewriter) -> Sequence[Value]:
    bounds = [op.operand_group(name) for name in ("lowerBound", "upperBound", "step")]
    results, counters, carried = _loop_nest(bounds, op.operand_group("initVals"), build)
    reduce = op.regions[0].entry.terminator
    build.inline_block(op.regions[0].entry, counters)
    parts = zip(reduce.regions, carried, reduce.operands, strict=True)
    reduced = [build.splice(region.entry, pair)[0] for region, *pair in parts]
    _succeed(reduce, build.op("scf.yield", reduced))
    return results


def forall_bounds(op: Operation, build: Rewriter) -> list[list[Value]]:
    """The starts, the ends and the steps."""
    return [
        [
            bound if isinstance(bound, Value) else constant(build, ir.INDEX, bound)
            for bound in mixed(op.integers(f"static{name}"), op.operand_group(f"dynamic{name}"))
        ]
        for name in ("LowerBound", "UpperBound", "Step")
    ]


@patterns.lowers("scf.forall")
def distributed_loop(op: Operation, build: Rewriter) -> None:
    if op.results:
        raise Refusal("only an scf.forall on buffers, with no shared outputs, can become a loop")
    bounds = forall_bounds(op, build)
    end = op.regions[0].entry.terminator
    if not bounds[0]:
        build.splice(op.regions[0].entry, [])
        return
    _, counters, _ = _loop_nest(bounds, [], build)
    build.inline_block(op.regions[0].entry, counters)
    _succeed(end, build.op("scf.yield"))
