"""`scf.forall` and its terminator."""

from mlir_lens import ir
from mlir_lens.catalog.terms import is_instance
from mlir_lens.dialects.common.destination_style import Destinations
from mlir_lens.dialects.common.index_lists import parse_index_list, spell_index_list
from mlir_lens.dialects.common.interfaces import MAPPING, MASKING
from mlir_lens.dialects.common.structured import spell_carried, with_types
from mlir_lens.dialects.dialect import Dialect, Fault, Faults, OpParser, OpState, Printer, plain
from mlir_lens.ir import Block, Operation, Region
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.syntax.context import context_of

dialect = Dialect("scf")

_INSERTION = "tensor.parallel_insert_slice"
_RANGE_PARTS = {"LowerBound": "lower bound", "UpperBound": "upper bound", "Step": "step"}


@dialect.parses("scf.forall")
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
    has_outputs = p.accept_keyword("shared_outs")
    shared, outputs = p.assignments() if has_outputs else ([], [])
    op.result_types = p.optional_arrow_types() if has_outputs else []
    op.add(outputs, op.result_types)
    op.set_segments(*(len(uses) for uses, _ in ranges), len(outputs))
    op.regions.append(p.region([*inductions, *with_types(shared, op.result_types)]))
    op.attributes.update(p.optional_dictionary())


@dialect.prints("scf.forall")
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


@dialect.ends_block("scf.forall")
def empty_in_parallel(op: Operation, block: Block) -> Operation:
    return Operation(context_of(op).kind("scf.forall.in_parallel"), regions=[Region([Block()])])


@dialect.parses("scf.forall.in_parallel")
def parse_in_parallel(p: OpParser, op: OpState) -> None:
    op.regions.append(p.region())
    op.attributes.update(p.optional_dictionary())


@dialect.ends_block("scf.forall.in_parallel")
def has_a_block_but_no_terminator(op: Operation, block: Block) -> None:
    return None


@dialect.prints("scf.forall.in_parallel")
def print_in_parallel(p: Printer, op: Operation) -> None:
    p.write(" ")
    p.region(op.regions[0])
    p.attributes(op)


@dialect.verifies("scf.forall")
def body_takes_indices_then_outputs(op: Operation) -> Faults:
    rank, outputs, arguments = _rank(op), op.operand_group("outputs"), op.regions[0].entry.argument_types
    if len(op.results) != len(outputs):
        yield f"produces {len(op.results)} results, but has only {len(outputs)} outputs"
    if len(arguments) != rank + len(outputs):
        yield f"region expects {rank} arguments"
    for at, type in enumerate(arguments[:rank]):
        if type is not ir.INDEX:
            yield f"expects {at}-th block argument to be an index"
    for at, (output, type) in enumerate(zip(outputs, arguments[rank:], strict=True)):
        if output.type is not type:
            yield f"type mismatch between {at}-th output and corresponding block argument"


@dialect.verifies("scf.forall")
def maps_each_loop(op: Operation) -> Faults:
    mapping = op.optional_attr("mapping", ir.ArrayAttr)
    if mapping is None or not mapping.items:
        return

    def count(interface: str) -> int:
        return sum(is_instance(item, interface, context_of(op)) for item in mapping)

    if count(MAPPING) != _rank(op):
        yield "mapping attribute size must match op rank"
    if count(MASKING) > 1:
        yield '"mapping" supports at most one device masking attribute'


@dialect.verifies("scf.forall")
def has_a_range_for_each_loop(op: Operation) -> Faults:
    for part, name in _RANGE_PARTS.items():
        constants = op.integers(f"static{part}")
        if len(constants) != _rank(op):
            yield plain(f"expected {_rank(op)} {name} values, got {len(constants)}")
        if (count := constants.count(ir.DYNAMIC)) != len(op.operand_group(f"dynamic{part}")):
            yield plain(f"expected {count} dynamic {name} values")


dialect.implements(Destinations, "scf.forall")(lambda op: range(len(op.operands) - len(op.results), len(op.operands)))


@dialect.verifies("scf.forall.in_parallel")
def only_combines_into_the_outputs(op: Operation) -> Faults:
    assert op.block and op.parent
    outputs = op.block.arguments[_rank(op.parent) :]
    for inner in op.regions[0].entry.ops:
        if not inner.kind.is_registered:
            continue  # another project's op may have the interface
        if inner.name != _INSERTION and not inner.has_trait("ParallelCombiningOpInterface"):
            yield f"expected only {'ParallelCombiningOpInterface' if op.kind.release >= 22 else _INSERTION} ops"
        if any(target.defined not in outputs for target in inner.operands[1:2]):
            yield Fault("may only insert into an output block argument", inner)
