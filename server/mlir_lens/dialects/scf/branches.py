"""The ops that run one of their regions once: `scf.if`, `scf.index_switch` and `scf.execute_region`."""

from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.common.region_branches import runs_one_region
from mlir_lens.dialects.common.structured import parse_then_else, print_then_else, spell_arrow
from mlir_lens.dialects.dialect import Dialect, Fault, Faults, OpParser, OpState, Printer
from mlir_lens.interfaces.branches import RegionEdges
from mlir_lens.interfaces.loops import Cases, Condition, Running, RunsRegions
from mlir_lens.ir import Block, Operation, Region
from mlir_lens.syntax.context import context_of

dialect = Dialect("scf")

dialect.implements(RegionEdges, "scf.if", "scf.execute_region", "scf.index_switch")(runs_one_region)
dialect.implements(RunsRegions, "scf.execute_region")(Running.ONCE)
dialect.implements(RunsRegions, "scf.if", "scf.index_switch")(Running.ONE_REGION)
dialect.implements(Cases, "scf.index_switch")(lambda op: op.integers("cases"))
dialect.implements(Condition, "scf.if")(lambda op: op.operands[0])


@dialect.parses("scf.if")
def parse_if(p: OpParser, op: OpState) -> None:
    op.add(p.use(), ir.I1)
    parse_then_else(p, op)


@dialect.prints("scf.if")
def print_if(p: Printer, op: Operation) -> None:
    p.write(f" {p.names(op.operands)}")
    p.write(f" -> ({p.shown(op.result_types)})" if op.results else "")
    print_then_else(p, op)


@dialect.verifies("scf.if")
def gives_results_either_way(op: Operation) -> Faults:
    if op.results and not op.region("elseRegion").blocks:
        yield "must have an else block if defining values"


@dialect.parses("scf.execute_region")
def parse_execute_region(p: OpParser, op: OpState) -> None:
    op.result_types = p.optional_arrow_types()
    if p.release >= 22 and p.accept_keyword("no_inline"):
        op.attributes["no_inline"] = ir.UNIT
    op.regions.append(p.region())
    op.attributes.update(p.optional_dictionary())


@dialect.prints("scf.execute_region")
def print_execute_region(p: Printer, op: Operation) -> None:
    has_keyword = "no_inline" in op.attributes and op.kind.release >= 22
    p.write(f"{spell_arrow(p, op)} {'no_inline ' * has_keyword}")
    p.region(op.regions[0])
    p.attributes(op, *op.kind.inherent)


@dialect.verifies("scf.execute_region")
def has_an_entry_without_arguments(op: Operation) -> Faults:
    if not op.regions[0].blocks:
        yield "region needs to have at least one block"
    if op.regions[0].entry.arguments:
        yield "region cannot have any arguments"


@dialect.parses_directive("scf.SwitchCases")
def parse_cases(p: OpParser) -> tuple[Any, ...]:
    values, regions = [], []
    while p.accept_keyword("case"):
        start = p.pos
        values.append(p.integer())
        if ir.I64.wrap(values[-1]) != values[-1]:
            raise p.error("integer value too large", start)
        regions.append(p.region())
    return ir.i64_array(values), regions


@dialect.prints_directive("scf.SwitchCases")
def print_cases(p: Printer, op: Operation, values: ir.DenseArrayAttr, regions: list[Region]) -> None:
    for value, region in zip(values.values, regions, strict=True):
        p.newline()
        p.write(f"case {value} ")
        p.region(region)


@dialect.ends_block("scf.index_switch")
def only_the_default_implies_a_yield(op: Operation, block: Block) -> Operation | None:
    return Operation(context_of(op).kind("scf.yield")) if block.region is op.regions[0] else None


@dialect.verifies("scf.index_switch")
def has_a_region_for_each_case(op: Operation) -> Faults:
    cases = op.integers("cases")
    if len(cases) != len(op.regions) - 1:
        yield f"has {len(op.regions) - 1} case regions but {len(cases)} case values"
    seen: set[int] = set()
    for value in cases:
        if value in seen:
            yield f"has duplicate case value: {value}"
        seen.add(value)


@dialect.verifies("scf.index_switch")
def each_case_yields_the_results(op: Operation) -> Faults:
    for index, region in enumerate(op.regions):
        name = f"case region #{index - 1}" if index else "default region"
        if (last := region.entry.last) is None:
            continue
        if last.name != "scf.yield":
            yield f"expected region to end with scf.yield, but got {last.name}"
        if len(last.operands) != len(op.results):
            counts = f"{len(op.results)} values, but {name} returns {len(last.operands)}"
            yield Fault(f"expected each region to return {counts}", notes=((last, "see yield operation here"),))
        for at, (wanted, given) in enumerate(zip(op.result_types, last.operand_types, strict=True)):
            if wanted is not given:
                notes = ((last, f"{name} returns {given!r} here"),)
                yield Fault(f"expected result #{at} of each region to be {wanted!r}", notes=notes)
