"""`scf.parallel` and its reductions."""

from mlir_lens import ir
from mlir_lens.dialects.common.structured import spell_arrow
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.dialect import Dialect, Fault, Faults, OpParser, OpState, Printer
from mlir_lens.interfaces.loops import Counting, ParallelLoop
from mlir_lens.ir import Operation
from mlir_lens.ir.kinds import OPERAND_SEGMENTS

dialect = Dialect("scf")


@dialect.parses("scf.parallel")
def parse_parallel(p: OpParser, op: OpState) -> None:
    inductions = [argument.typed(ir.INDEX) for argument in p.arguments()]
    rank = len(inductions)
    p.expect("=")
    op.add(p.exactly(rank, "("), ir.INDEX)
    for keyword in ("to", "step"):
        p.expect_keyword(keyword)
        op.add(p.exactly(rank, "("), ir.INDEX)
    initial = p.uses("(") if p.accept_keyword("init") else []
    op.result_types = p.optional_arrow_types()
    op.regions.append(p.region(inductions))
    op.set_segments(rank, rank, rank, len(initial))
    op.attributes.update(p.optional_dictionary())
    op.add(initial, op.result_types)


@dialect.prints("scf.parallel")
def print_parallel(p: Printer, op: Operation) -> None:
    lower, upper, step, initial = (
        p.names(op.operand_group(name)) for name in ("lowerBound", "upperBound", "step", "initVals")
    )
    p.write(f" ({p.names(op.regions[0].entry.arguments)}) = ({lower}) to ({upper}) step ({step})")
    p.write(f"{f' init ({initial})' if initial else ''}{spell_arrow(p, op)} ")
    p.region(op.regions[0], entry_arguments=False)
    p.attributes(op, OPERAND_SEGMENTS)


@dialect.verifies("scf.parallel")
def has_a_step_for_each_induction_variable(op: Operation) -> Faults:
    steps, inductions = op.operand_group("step"), op.regions[0].entry.argument_types
    if not steps:
        yield "needs at least one tuple element for lowerBound, upperBound and step"
    if any(step is not None and step <= 0 for step in map(constant_integer, steps)):
        yield "constant step operand must be positive"
    if len(inductions) != len(steps):
        counts = f"{len(inductions)} as bound and step values: {len(steps)}"
        yield f"expects the same number of induction variables: {counts}"
    if any(type is not ir.INDEX for type in inductions):
        yield "expects arguments for the induction variable to be of index type"


@dialect.verifies("scf.parallel")
def reduces_to_its_results(op: Operation) -> Faults:
    if (reduce := op.regions[0].entry.last) is None:
        return
    if reduce.name != "scf.reduce":
        yield Fault("expects body to terminate with 'scf.reduce'", notes=((reduce, "terminator here"),))
    for what, count in (("reductions", len(reduce.regions)), ("initial values", len(op.operand_group("initVals")))):
        if count != len(op.results):
            yield f"expects number of results: {len(op.results)} to be the same as number of {what}: {count}"
    if len(reduce.operands) != len(op.results):
        return  # the terminator's own fault
    for at, (given, wanted) in enumerate(zip(reduce.operand_types, op.result_types, strict=True)):
        if given is not wanted:
            result = f"the {at}-th result type: {wanted!r}"
            yield Fault(f"expects type of {at}-th reduction operand: {given!r} to be the same as {result}", reduce)


@dialect.verifies_last("scf.reduce")
def has_a_reduction_for_each_operand(op: Operation) -> Faults:
    if len(op.regions) != len(op.operands):
        operands = f"number of reduction operands: {len(op.operands)}"
        yield f"expects number of reduction regions: {len(op.regions)} to be the same as {operands}"
    for at, (region, type) in enumerate(zip(op.regions, op.operand_types, strict=True)):
        if region.entry.last is None:
            yield f"{at}-th reduction has an empty body"
        if region.entry.argument_types != (type, type):
            yield f"expected two block arguments with type {type!r} in the {at}-th reduction region"
        if region.entry.terminator.name != "scf.reduce.return":
            yield "reduction bodies must be terminated with an 'scf.reduce.return' op"


@dialect.verifies("scf.reduce.return")
def returns_the_type_being_reduced(op: Operation) -> Faults:
    assert op.block
    if (types := op.block.argument_types) and op.operands[0].type is not types[0]:
        yield f"must have type {types[0]!r} (the type of the reduction inputs)"


@dialect.implements(ParallelLoop, "scf.parallel")
def dimensions(op: Operation) -> list[Counting]:
    return list(map(Counting, *map(op.operand_group, ("lowerBound", "upperBound", "step"))))
