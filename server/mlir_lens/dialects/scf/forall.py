"""`scf.forall` and its terminator."""

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import parse_index_list, spell_index_list
from mlir_lens.dialects.common.structured import spell_carried, with_types
from mlir_lens.ir import Block, Operation, Region
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.syntax.definitions import context_of
from mlir_lens.syntax.hooks import ends_block, parses, prints
from mlir_lens.syntax.op_parser import OpParser, OpState
from mlir_lens.syntax.printer import Printer

_RANGE_PARTS = ("LowerBound", "UpperBound", "Step")


@parses("scf.forall")
def parse_forall(p: OpParser, op: OpState) -> None:
    inductions = [argument.typed(ir.INDEX) for argument in p.arguments()]
    if p.accept_keyword("in"):
        rank = len(inductions)
        ranges = [([], ir.i64_array([0] * rank)), parse_index_list(p, "("), ([], ir.i64_array([1] * rank))]
    else:
        p.expect("=")
        ranges = [parse_index_list(p, "(")]
        for keyword in ("to", "step"):
            p.expect_keyword(keyword)
            ranges.append(parse_index_list(p, "("))
    for part, (uses, constants) in zip(_RANGE_PARTS, ranges, strict=True):
        op.add(uses, ir.INDEX)
        op.attributes[f"static{part}"] = constants
    shared, outputs = [], []
    if p.accept_keyword("shared_outs"):
        shared, outputs = p.assignments()
        op.result_types = p.optional_arrow_types()
    op.add(outputs, op.result_types)
    op.set_segments(*(len(uses) for uses, _ in ranges), len(outputs))
    op.regions.append(p.region([*inductions, *with_types(shared, op.result_types)]))
    op.attributes.update(p.optional_dictionary())


@prints("scf.forall")
def print_forall(p: Printer, op: Operation) -> None:
    lower, upper, step = (
        spell_index_list(p, op.integers(f"static{part}"), op.operand_group(f"dynamic{part}"), "()")
        for part in _RANGE_PARTS
    )
    is_normalized = set(op.integers("staticLowerBound")) <= {0} and set(op.integers("staticStep")) <= {1}
    p.write(f" ({p.names(op.regions[0].entry.arguments[: _rank(op)])})")
    p.write(f" in {upper}" if is_normalized else f" = {lower} to {upper} step {step}")
    p.write(f"{spell_carried(p, op, 'shared_outs', op.operand_group('outputs'))} ")
    p.region(op.regions[0], entry_arguments=False, terminators=bool(op.results))
    p.attributes(op, OPERAND_SEGMENTS, *(f"static{part}" for part in _RANGE_PARTS))


def _rank(forall: Operation) -> int:
    return len(forall.integers("staticLowerBound"))


@ends_block("scf.forall")
def empty_in_parallel(op: Operation, block: Block) -> Operation:
    return Operation(context_of(op).kind("scf.forall.in_parallel"), regions=[Region([Block()])])


@parses("scf.forall.in_parallel")
def parse_in_parallel(p: OpParser, op: OpState) -> None:
    op.regions.append(p.region())
    op.attributes.update(p.optional_dictionary())


@ends_block("scf.forall.in_parallel")
def has_a_block_but_no_terminator(op: Operation, block: Block) -> None:
    return None


@prints("scf.forall.in_parallel")
def print_in_parallel(p: Printer, op: Operation) -> None:
    p.write(" ")
    p.region(op.regions[0])
    p.attributes(op)
