"""The sequential loops: `scf.for` and `scf.while`."""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.dialects.common.region_branches import loop_edges
from mlir_lens.dialects.common.structured import parse_iter_args, print_body, spell_carried, with_types
from mlir_lens.dialects.dialect import Dialect, Fault, Faults, OpParser, OpState, Printer
from mlir_lens.interfaces.branches import Carried, CarriedValues, Edge, PassedOperands, RegionEdges
from mlir_lens.interfaces.loops import CountedLoop, Counting, Running, RunsRegions
from mlir_lens.ir import Operation

dialect = Dialect("scf")
dialect.implements(RunsRegions, "scf.while")(Running.WHILE)

_CARRIED_COUNT = "mismatch in number of loop-carried values and defined values"


@dialect.parses("scf.for")
def parse_for(p: OpParser, op: OpState) -> None:
    if p.release >= 22 and p.accept_keyword("unsigned"):
        op.attributes["unsignedCmp"] = ir.UNIT
    induction = p.argument()
    p.expect("=")
    bounds = [p.use()]
    for keyword in ("to", "step"):
        p.expect_keyword(keyword)
        bounds.append(p.use())
    arguments, initial = parse_iter_args(p, op, _CARRIED_COUNT)
    type = p.type() if p.accept(":") else ir.INDEX
    op.add(bounds, type)
    op.add(initial, op.result_types)
    op.regions.append(p.region([induction.typed(type), *arguments]))
    op.attributes.update(p.optional_dictionary())


def _is_unsigned(loop: Operation) -> bool:
    return "unsignedCmp" in loop.attributes and loop.kind.release >= 22


@dialect.prints("scf.for")
def print_for(p: Printer, op: Operation) -> None:
    induction = op.regions[0].entry.arguments[0]
    lower, upper, step = map(p.name, op.operands[:3])
    p.write(f"{' unsigned' * _is_unsigned(op)} {p.name(induction)} = {lower} to {upper} step {step}")
    p.write(spell_carried(p, op, "iter_args", op.operand_group("initArgs")))
    if induction.type is not ir.INDEX:
        p.write(f" : {p.show(induction.type)}")
    print_body(p, op, op.regions[0])
    p.attributes(op, *op.kind.inherent)


@dialect.implements(CountedLoop, "scf.for")
def counting(op: Operation) -> Counting:
    first, end, step = op.operands[:3]
    return Counting(first, end, step, is_unsigned=_is_unsigned(op))


@dialect.implements(CarriedValues, "scf.for")
def carried_by_for(op: Operation) -> Carried:
    body = op.regions[0].entry
    return Carried(op.operand_group("initArgs"), body.arguments[1:], body.terminator.operands, op.results)


@dialect.implements(RegionEdges, "scf.for")
def edges_of_for(op: Operation) -> Iterator[Edge]:
    return loop_edges(op, op.operand_group("initArgs"), op.regions[0].entry.arguments[1:])


@dialect.verifies("scf.for")
def has_a_result_for_each_initial_value(op: Operation) -> Faults:
    if len(op.operand_group("initArgs")) != len(op.results):
        yield _CARRIED_COUNT


@dialect.verifies_last("scf.for")
def counts_in_the_type_of_its_bounds(op: Operation) -> Faults:
    if op.regions[0].entry.argument_types[:1] != op.operand_types[:1]:
        yield "expected induction variable to be same type as bounds and step"


@dialect.parses("scf.while")
def parse_while(p: OpParser, op: OpState) -> None:
    arguments, initial = p.assignments() if p.at("(") else ([], [])
    start = p.pos
    p.expect(":")
    type = p.function_type()
    if len(type.inputs) != len(initial):
        counts = f"expected {len(initial)} got {len(type.inputs)}"
        raise p.error(f"expected as many input types as operands ({counts})", start)
    op.add(initial, type.inputs)
    op.result_types = list(type.results)
    op.regions.append(p.region(with_types(arguments, type.inputs)))
    p.expect_keyword("do")
    op.regions.append(p.region())
    op.attributes.update(p.optional_keyword_dictionary())


@dialect.prints("scf.while")
def print_while(p: Printer, op: Operation) -> None:
    before, after = op.regions
    if op.operands:
        p.write(f" ({p.assignments(before.entry.arguments, op.operands)})")
    p.write(" : ")
    p.function_type(op.operand_types, op.result_types)
    p.write(" ")
    p.region(before, entry_arguments=False)
    p.write(" do ")
    p.region(after)
    p.attributes(op, keyword=True)


dialect.implements(PassedOperands, "scf.condition")(lambda op: op.operand_group("args"))


@dialect.implements(RegionEdges, "scf.while")
def edges_of_while(op: Operation) -> Iterator[Edge]:
    before, after = op.regions
    yield Edge(None, before, before.entry.arguments, op.operands)
    yield Edge(before, None, op.results)
    yield Edge(before, after, after.entry.arguments)
    yield Edge(after, before, before.entry.arguments)


@dialect.verifies("scf.while")
def regions_end_with_condition_and_yield(op: Operation) -> Faults:
    for name, terminator in (("before", "scf.condition"), ("after", "scf.yield")):
        if (last := op.region(name).entry.last) and last.name != terminator:
            notes = ((last, "terminator here"),)
            yield Fault(f"expects the '{name}' region to terminate with '{terminator}'", notes=notes)
