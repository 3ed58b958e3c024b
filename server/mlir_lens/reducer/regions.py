"""Putting the ops of a region in the place of the op around them, and simplifying branches."""

from collections.abc import Iterator, Sequence

from mlir_lens.ir import Block, Region, Value
from mlir_lens.reducer.changes import Change, erasing, indent_start
from mlir_lens.reducer.operands import without_name
from mlir_lens.reducer.ops import defining_placeholders
from mlir_lens.reducer.program import Program, Use, WrittenOp
from mlir_lens.reducer.stand_ins import StandIns
from mlir_lens.text.edits import Edit, Span

_PLAIN_BRANCHES = {"cf": "cf.br", "llvm": "llvm.br", "spirv": "spirv.Branch"}


def _supplying(stand_ins: StandIns, values: Sequence[Value], place: WrittenOp) -> Change | None:
    """Gives the uses of these values others, which are there before `place`."""
    change: Change = []
    lacking = []
    for value in values:
        if other := stand_ins.earlier(value, place):
            change += stand_ins.program.renaming(value, other.name)
        elif stand_ins.program.uses[value]:
            lacking.append(value)
    if not lacking:
        return change
    more = stand_ins.as_arguments(lacking, place) or defining_placeholders(stand_ins, lacking, place)
    return more and change + more


def unwrapping(stand_ins: StandIns) -> Iterator[Change]:
    for written in stand_ins.program.ops.values():
        if stand_ins.program.referrers(written) or (written.is_function and written.op.kind.is_registered):
            continue
        is_a_guess = written.op.is_opaque if written.op.kind.is_registered else written.symbol is not None
        for region in written.op.regions if stand_ins.may_guess or not is_a_guess else ():
            if len(region.raw_blocks) == 1 and (change := _unwrapped(stand_ins, written, region.raw_blocks[0])):
                yield change


def _unwrapped(stand_ins: StandIns, written: WrittenOp, block: Block) -> Change | None:
    program, text = stand_ins.program, written.text
    ops = program.ops_in(block)
    yielded = [use.value for use in ops.pop().operands] if ops and ops[-1].is_terminator else []
    if not ops:
        return None
    change: Change = []
    names: dict[Value, str] = {}
    for each in ops:
        for result in each.op.results if len(each.op.results) == len(each.item.form.result_counts) else ():
            names[result] = name = stand_ins.name_for(result, written)
            change += [Edit(*each.name_spans[result.index], name), *program.renaming(result, name)]
    lacking = stand_ins.arguments_of(block)
    for result in written.op.results:
        source = yielded[result.index] if len(yielded) == len(written.op.results) else None
        if source in names and stand_ins.type_of(source) == stand_ins.type_of(result):
            change += program.renaming(result, names[source])
        else:
            lacking.append(result)
    if (supplied := _supplying(stand_ins, lacking, written)) is None:
        return None
    start, end = ops[0].span.start, ops[-1].span.end
    excess = (start - indent_start(text, start)) - (written.span.start - indent_start(text, written.span.start))
    line = start
    while excess > 0 and (line := text.find("\n", line, end) + 1) > 0:
        if text[line : line + excess].strip(" \t") == "":
            change.append(Edit(line, line + excess, ""))
    return [*change, *supplied, Edit(written.span.start, start, ""), Edit(end, written.span.end, "")]


def _branching_regions(program: Program) -> Iterator[Region]:
    for op in program.ops:
        for region in op.regions:
            if len(region.raw_blocks) > 1 and all(block.raw_last in program.ops for block in region.raw_blocks):
                yield region


def _successors(block: Block) -> Sequence[Block]:
    return block.raw_last.successors if block.raw_last else ()


def _without_unreachable(program: Program, region: Region, edges: dict[Block, Sequence[Block]]) -> Change:
    """`edges` are the successors that have changed."""
    reached, pending = set(), [region.raw_blocks[0]]
    while pending:
        if (block := pending.pop()) not in reached:
            reached.add(block)
            pending += edges.get(block, _successors(block))
    return [
        erasing(program.text, Span(label.span.start, program.ops_in(block)[-1].span.end))
        for block in region.raw_blocks
        if block not in reached and (label := program.label(block))
    ]


def straightening(stand_ins: StandIns) -> Iterator[Change]:
    """All the blocks of a region become one."""
    program = stand_ins.program
    for region in _branching_regions(program):
        blocks = region.raw_blocks
        labels = [label for block in blocks[1:] if (label := program.label(block))]
        ends = [program.ops_in(block)[-1] for block in blocks]
        arguments = [argument for block in blocks[1:] for argument in block.raw_arguments]
        if not ends[-1].op.successors and (supplied := _supplying(stand_ins, arguments, ends[0])) is not None:
            yield [*supplied, *(erasing(program.text, each.span) for each in (*labels, *ends[:-1]))]
        yield _without_unreachable(program, region, {})


def choosing_successors(stand_ins: StandIns) -> Iterator[Change]:
    """A branch always goes one way, and the blocks that only the others reach go."""
    program = stand_ins.program
    for region in _branching_regions(program):
        for block in region.raw_blocks:
            branch = program.ops_in(block)[-1]
            plain = _PLAIN_BRANCHES.get(branch.op.kind.dialect)
            for target in dict.fromkeys(_successors(block)) if plain and len(_successors(block)) > 1 else ():
                values = [stand_ins.earlier(argument, branch) for argument in target.raw_arguments]
                if len(names := [value.name for value in values if value]) == len(values):
                    types = ", ".join(program.spelling(argument.type) for argument in target.raw_arguments)
                    passed = f"({', '.join(names)} : {types})" if names else ""
                    edit = Edit(*branch.span, f"{plain} {target.name}{passed}")
                    yield [edit, *_without_unreachable(program, region, {block: [target]})]


def merging_blocks(stand_ins: StandIns) -> Iterator[Change]:
    """A block without arguments joins the only one that leads to it, or is skipped if it only branches on."""
    program, text = stand_ins.program, stand_ins.program.text
    for region in _branching_regions(program):
        branches = [program.ops_in(block)[-1] for block in region.raw_blocks]
        for block in region.raw_blocks[1:]:
            ops, label = program.ops_in(block), program.label(block)
            if label is None or block.raw_arguments:
                continue
            removal = erasing(text, Span(label.span.start, ops[-1].span.end))
            sources = [branch for branch in branches if block in branch.op.successors]
            if len(sources) == 1 and sources[0] is not ops[-1]:
                yield [removal, Edit(*sources[0].span, text[ops[0].span.start : ops[-1].span.end])]
            if len(ops) == len(onward := _successors(block)) == 1 and not ops[0].operands:
                named = (pair for branch in sources for pair in zip(branch.item.names, branch.name_spans, strict=True))
                yield [removal, *(Edit(*span, onward[0].name) for name, span in named if name == block.name)]


def _passed_by(branch: WrittenOp, successor: int) -> list[Use]:
    """It starts with the operands for that successor."""
    op = branch.op
    if branch.is_generic:
        groups = [group.name for group in op.kind.operands.all if group.arity == "variadic"]
        if len(groups) != len(op.successors):
            return []
        earlier = op.kind.operands.all[: op.kind.operands.index[groups[successor]]]
        return branch.operands[sum(len(op.operand_group(group.name)) for group in earlier) :]
    label = branch.name_spans[branch.item.form.successors[successor]]
    return sorted((use for use in branch.operands if use.span.start > label.start), key=lambda use: use.span)


def dropping_block_arguments(stand_ins: StandIns) -> Iterator[Change]:
    program = stand_ins.program
    for region in _branching_regions(program):
        branches = [program.ops_in(block)[-1] for block in region.raw_blocks]
        if not all(program.is_valid(branch) or not branch.op.successors for branch in branches):
            continue
        for block in region.raw_blocks[1:]:
            passed = [
                _passed_by(branch, at)
                for branch in (branches if block.raw_arguments else ())
                for at, target in enumerate(branch.op.successors)
                if target is block
            ]
            for argument in block.raw_arguments:
                uses = [use for each in passed for use in each[argument.index : argument.index + 1]]
                if len(names := {use.value.name for use in uses} - {argument.name}) == 1:
                    change: Change | None = [*program.renaming(argument, names.pop())]
                else:
                    change = _supplying(stand_ins, [argument], branches[0])
                if change is not None and (label := program.label(block)):
                    change += without_name(label, label.name_spans[argument.index + 1].start)
                    yield change + [part for use in uses for part in without_name(use.user, use.span.start)]
