"""The scf, cf and ub dialects. A construct's results pass through variables, since a merge block takes none."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mlir_lens import ir
from mlir_lens.ir import Block, Operation, Region, Value
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[SpirvConverter]()


def _variables(op: Operation, build: SpirvConverter) -> list[Value]:
    """One for each result. It refuses before anything is changed."""
    for region in op.regions:
        for block in region.blocks:
            build.convert_types([*block.argument_types, *block.terminator.operand_types])
    return [build.variable(type) for type in build.convert_types(op.result_types)]


def _store(variables: Sequence[Value], values: Sequence[Value], build: SpirvConverter) -> None:
    for variable, value in zip(variables, values, strict=True):
        build.op("spirv.Store", (variable, value))


def _results(op: Operation, variables: Sequence[Value], build: SpirvConverter) -> list[Value]:
    build.source = op
    build.move_before(op)
    order = variables if build.policy.is_for_reading else variables[::-1]  # as mlir-opt has them
    loaded = {variable: build.load(variable) for variable in order}
    return [loaded[variable] for variable in variables]


def _construct(name: str, build: SpirvConverter, first_hint: str) -> Block:
    """The merge block of a new loop or selection. New ops now go into its first block."""
    region = build.op(f"spirv.mlir.{name}", attributes={f"{name}_control": "None"}).regions[0]
    first, merge = build.new_block(region, hint=first_hint), build.new_block(region, hint="merge")
    build.move_to_end(merge)
    build.op("spirv.mlir.merge")
    build.move_to_end(first)
    return merge


@contextmanager
def only_if(condition: Value, build: SpirvConverter) -> Iterator[None]:
    """The ops that are made meanwhile run only where the condition holds."""
    with build.excursion():
        merge = _construct("selection", build, "header")
        then = build.block_before(merge, hint="then")
        build.op("spirv.BranchConditional", {"condition": condition}, successors=[then, merge])
        build.move_to_end(then)
        yield
        build.op("spirv.Branch", successors=[merge])


def _leave(block: Block, build: SpirvConverter) -> list[Value]:
    """Take its terminator away, and give what that passed on. New ops go in its place."""
    terminator = block.terminator
    build.source = terminator if terminator.origin else build.source
    build.move_before(terminator)
    values = build.all_converted(terminator.operands)
    build.erase(terminator)
    return values


def _case(
    op: Operation, source: Region, merge: Block, variables: Sequence[Value], build: SpirvConverter, hint: str
) -> Block:
    if not source.blocks:
        return merge
    block = build.inline_region(source, merge, hint)[0]
    with build.excursion():
        _store(variables, _leave(block, build), build)
        build.op("spirv.Branch", successors=[merge])
    build.source = op
    return block


@patterns.lowers("scf.if")
def conditional(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    condition, variables = build.converted(op.operands[0]), _variables(op, build)
    merge = _construct("selection", build, "header")
    sides = [
        _case(op, region, merge, variables, build, hint)
        for region, hint in zip(op.regions, ("then", "else"), strict=True)
    ]
    build.op("spirv.BranchConditional", {"condition": condition}, successors=sides)
    return _results(op, variables, build)


@patterns.lowers("scf.index_switch")
def switch(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    selector, cases, variables = build.converted(op.operands[0]), op.integers("cases"), _variables(op, build)
    if any(build.types.index.wrap(case) != case for case in cases):
        raise Refusal(f"a case does not fit in {build.types.index!r}, which stands for 'index' on this target")
    merge = _construct("selection", build, "header")
    targets = [_case(op, region, merge, variables, build, "case") for region in op.regions[1:]]
    default = _case(op, op.regions[0], merge, variables, build, "default")
    build.op(
        "spirv.Switch",
        {"selector": selector},
        successors=[default, *targets],
        literals=ir.DenseElementsAttr(ir.VectorType((len(cases),), selector.type), cases) if cases else None,
        case_operand_segments=[0] * len(cases),
    )
    return _results(op, variables, build)


def _runs_at_least_once(op: Operation, build: SpirvConverter) -> bool:
    lower, upper = (build.known_integer(op.operand(name)) for name in ("lowerBound", "upperBound"))
    return lower is not None and upper is not None and 0 <= lower < upper


@patterns.lowers("scf.for")
def counted_loop(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    is_unsigned = "unsignedCmp" in op.attributes
    lower, upper, step = (build.read_as(each, is_signed=not is_unsigned) for each in op.operands[:3])
    initial = build.all_converted(op.operands[3:])
    variables = _variables(op, build)
    if not _runs_at_least_once(op, build):
        _store(variables, initial, build)
    merge = _construct("loop", build, "entry")
    header = build.block_before(merge, [each.type for each in (lower, *initial)], hint="header")
    build.op("spirv.Branch", (lower, *initial), successors=[header])
    body = build.inline_region(op.regions[0], merge, "body")[0]
    for old, new in zip(body.arguments, header.arguments, strict=True):
        build.replace_value(old, new)
    body.set_arguments(())
    counter = header.arguments[0]
    build.move_to_end(header)
    below = "spirv.ULessThan" if is_unsigned else "spirv.SLessThan"
    goes_on = build.test(below, counter, upper, hint="goes_on")
    build.op("spirv.BranchConditional", {"condition": goes_on}, successors=[body, merge])
    carried = _leave(body, build)
    _store(variables, carried, build)
    build.op("spirv.Branch", (build.like("spirv.IAdd", counter, step, hint="stepped"), *carried), successors=[header])
    return _results(op, variables, build)


@patterns.lowers("scf.while")
def general_loop(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    initial, variables = build.all_converted(op.operands), _variables(op, build)
    merge = _construct("loop", build, "entry")
    header = build.inline_region(op.regions[0], merge, "header")[0]
    body = build.inline_region(op.regions[1], merge, "body")[0]
    build.op("spirv.Branch", initial, successors=[header])
    build.convert_block(header)
    build.convert_block(body)
    condition, *passed = _leave(header, build)
    _store(variables, passed, build)
    build.op(
        "spirv.BranchConditional", {"condition": condition, "trueTargetOperands": passed}, successors=[body, merge]
    )
    build.op("spirv.Branch", _leave(body, build), successors=[header])
    return _results(op, variables, build)


def _passed_to(block: Block, values: Sequence[Value], build: SpirvConverter) -> list[Value]:
    if build.policy.lowers_single_ops and list(block.argument_types) != build.convert_types(block.argument_types):
        raise Refusal("the block that it branches to takes types that SPIR-V lacks; lower the whole function")
    converted = build.all_converted(values)
    build.convert_block(block)
    return converted


@patterns.lowers("cf.br")
def branch(op: Operation, build: SpirvConverter) -> Operation:
    return build.op("spirv.Branch", _passed_to(op.successors[0], op.operands, build), successors=op.successors)


@patterns.lowers("cf.cond_br")
def conditional_branch(op: Operation, build: SpirvConverter) -> Operation:
    if build.lowers_everything and not build.types.is_kernel:
        raise Refusal("Vulkan needs structured control flow: use scf.if or an scf loop instead of this branch")
    build.convert_types(op.operand_types)
    sides = {
        f"{side}TargetOperands": _passed_to(block, op.operand_group(f"{side}DestOperands"), build)
        for side, block in zip(("true", "false"), op.successors, strict=True)
    }
    operands = {"condition": [build.operand(op, "condition")], **sides}
    return build.op("spirv.BranchConditional", operands, successors=op.successors)


@patterns.lowers("ub.poison")
def poison(op: Operation, build: SpirvConverter) -> Value:
    return build.value("spirv.Undef", build.result_type(op))


@patterns.lowers("ub.unreachable")
def unreachable(op: Operation, build: SpirvConverter) -> Operation:
    return build.op("spirv.Unreachable")
