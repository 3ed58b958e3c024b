"""`affine.for`, `affine.if` and `affine.yield`."""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.dialects.affine.operands import AppliedMap, parse_dims_and_symbols, spell_applied
from mlir_lens.dialects.affine.validity import dimensions_then_symbols
from mlir_lens.dialects.common.structured import (
    parse_iter_args,
    parse_then_else,
    print_body,
    print_then_else,
    spell_arrow,
    spell_carried,
)
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.interfaces.branches import Carried, CarriedValues, Edge, RegionEdges
from mlir_lens.interfaces.loops import AffineBound, Condition, CountedLoop, Counting, Running, RunsRegions
from mlir_lens.ir import AffineMapAttr, IntegerSetAttr, Operation
from mlir_lens.ir.affine import Constant, Symbol
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("affine")
dialect.implements(RunsRegions, "affine.if")(Running.ONE_REGION)
dialect.implements(Condition, "affine.if")(lambda op: op.attr("condition", IntegerSetAttr))

COMBINERS = {"lower": "max", "upper": "min"}
"""How a bound with several results is settled."""

_ONE_SYMBOL = AffineMapAttr(0, 1, (Symbol(0),))
_CARRIED_COUNT = "mismatch between the number of loop-carried values and results"


def _parse_inputs(p: OpParser, op: OpState, attribute: AffineMapAttr | IntegerSetAttr) -> list[Use]:
    dims, symbols = parse_dims_and_symbols(p)
    what = "affine map" if isinstance(attribute, AffineMapAttr) else "integer set"
    for kind, uses, count in (("dim", dims, attribute.dims), ("symbol", symbols, attribute.symbols)):
        if len(uses) != count:
            raise p.error(f"{kind} operand count and {what} {kind} count must match", op.start)
    return dims + symbols


def _parse_bound(p: OpParser, op: OpState, side: str) -> AppliedMap:
    is_combined = p.accept_keyword(COMBINERS[side])
    if uses := p.uses():
        if len(uses) > 1:
            raise p.error("expected only one loop bound operand", op.start)
        return AppliedMap(_ONE_SYMBOL, uses)
    start = p.pos
    bound = p.attribute(ir.INDEX)
    if isinstance(bound, ir.IntegerAttr):
        return AppliedMap(AffineMapAttr(0, 0, (Constant(bound.value),)), [])
    if not isinstance(bound, AffineMapAttr):
        raise p.error("expected valid affine map representation for loop bounds", op.start)
    uses = _parse_inputs(p, op, bound)
    if len(bound.results) > 1 and not is_combined:
        raise p.error(f"{side} loop bound affine map with multiple results requires '{COMBINERS[side]}' prefix", start)
    return AppliedMap(bound, uses)


def _parse_step(p: OpParser) -> ir.IntegerAttr:
    if not p.accept_keyword("step"):
        return ir.IntegerAttr(1, ir.INDEX)
    start = p.pos
    if (step := p.attribute_of_class(ir.IntegerAttr, ir.INDEX)).value < (1 if p.release >= 23 else 0):
        raise p.error("expected step to be representable as a positive signed integer", start)
    return step


@dialect.parses("affine.for")
def parse_for(p: OpParser, op: OpState) -> None:
    induction = p.argument().typed(ir.INDEX)
    p.expect("=")
    op.attributes["lowerBoundMap"], lower = _parse_bound(p, op, "lower")
    p.expect_keyword("to", " between bounds")
    op.attributes["upperBoundMap"], upper = _parse_bound(p, op, "upper")
    op.attributes["step"] = _parse_step(p)
    arguments, initial = parse_iter_args(p, op, _CARRIED_COUNT)
    op.add(lower + upper, ir.INDEX)
    op.add(initial, op.result_types)
    op.set_segments(len(lower), len(upper), len(initial))
    op.regions.append(p.region([induction, *arguments]))
    op.attributes.update(p.optional_dictionary())


def _spell_bound(p: Printer, op: Operation, side: str) -> str:
    map, operands = op.attr(f"{side}BoundMap", AffineMapAttr), op.operand_group(f"{side}BoundOperands")
    if map is _ONE_SYMBOL:
        return p.names(operands)
    if len(map.results) != 1:
        return f"{COMBINERS[side]} {spell_applied(p, map, operands)}"
    return spell_applied(p, map, operands) if map.input_count else str(map.results[0])


@dialect.prints("affine.for")
def print_for(p: Printer, op: Operation) -> None:
    induction = op.regions[0].entry.arguments[0]
    p.write(f" {p.name(induction)} = {_spell_bound(p, op, 'lower')} to {_spell_bound(p, op, 'upper')}")
    if (step := op.integer("step")) != 1:
        p.write(f" step {step}")
    p.write(spell_carried(p, op, "iter_args", op.operand_group("inits")))
    print_body(p, op, op.regions[0])
    p.attributes(op, "lowerBoundMap", "upperBoundMap", "step", OPERAND_SEGMENTS)


def _has_sound_yield(loop: Operation) -> bool:
    """Where it has not, the terminator's own rule says so."""
    return loop.regions[0].entry.terminator.operand_types == loop.result_types


def _trip_count(loop: Operation) -> int | None:
    step = loop.integer("step")
    match [loop.attr(f"{side}BoundMap", AffineMapAttr).results for side in COMBINERS]:
        case [[Constant(lower)], [Constant(upper)]] if step > 0:
            return max(0, -((lower - upper) // step))
    return None


@dialect.implements(CountedLoop, "affine.for")
def counting(op: Operation) -> Counting:
    first, end = (
        AffineBound(op.attr(f"{side}BoundMap", AffineMapAttr), op.operand_group(f"{side}BoundOperands"))
        for side in COMBINERS
    )
    return Counting(first, end, op.integer("step"))


@dialect.implements(CarriedValues, "affine.for")
def carried_by_for(op: Operation) -> Carried:
    body = op.regions[0].entry
    yielded = body.terminator.operands if _has_sound_yield(op) else ()
    return Carried(op.operand_group("inits"), body.arguments[1:], yielded)


@dialect.implements(RegionEdges, "affine.for")
def edges_that_can_be_taken(op: Operation) -> Iterator[Edge]:
    body, initial, trips = op.regions[0], op.operand_group("inits"), _trip_count(op)
    if not trips:
        yield Edge(None, None, op.results, initial)
    if trips not in (0, 1) and _has_sound_yield(op):
        yield Edge(body, body, body.entry.arguments[1:])


@dialect.verifies_last("affine.for")
def counts_between_valid_bounds(op: Operation) -> Faults:
    if op.regions[0].entry.argument_types[:1] != (ir.INDEX,):
        yield "expected body to have a single index argument for the induction variable"
    if (step := op.integer("step")) <= 0 and op.kind.release >= 23:
        yield f"expected step to be a positive integer, got {step}"
    maps = {side: op.attr(f"{side}BoundMap", AffineMapAttr) for side in COMBINERS}
    for side, map in maps.items():
        if map.input_count:
            yield from dimensions_then_symbols(op, op.operand_group(f"{side}BoundOperands"), map.dims)
    for side, map in maps.items():
        if not map.results and op.kind.release >= 21:
            yield f"expected {side} bound map to have at least one result"
    if op.results and len(op.operand_group("inits")) != len(op.results):
        yield _CARRIED_COUNT


@dialect.parses("affine.if")
def parse_if(p: OpParser, op: OpState) -> None:
    op.attributes["condition"] = condition = p.attribute_of_class(IntegerSetAttr)
    op.add(_parse_inputs(p, op, condition), ir.INDEX)
    parse_then_else(p, op)


@dialect.prints("affine.if")
def print_if(p: Printer, op: Operation) -> None:
    p.write(f" {spell_applied(p, op.attr('condition', IntegerSetAttr), op.operands)}")
    p.write(spell_arrow(p, op))
    print_then_else(p, op, "condition")


@dialect.implements(RegionEdges, "affine.if")
def edge_past_a_missing_else(op: Operation) -> Iterator[Edge]:
    if not op.region("elseRegion").blocks:
        yield Edge(None, None, op.results)


@dialect.verifies("affine.if")
def tests_valid_operands(op: Operation) -> Faults:
    if op.optional_attr("condition", IntegerSetAttr) is None:  # MLIR 19 does not declare it
        yield "requires an integer set attribute named 'condition'"
    condition = op.attr("condition", IntegerSetAttr)
    if len(op.operands) != condition.dims + condition.symbols:
        yield "operand count and condition integer set dimension and symbol count must match"
    yield from dimensions_then_symbols(op, op.operands, condition.dims)


@dialect.verifies("affine.yield")
def yields_the_results_of_its_parent(op: Operation) -> Faults:
    parent = op.parent
    if parent is None or parent.name not in ("affine.for", "affine.if", "affine.parallel"):
        yield "only terminates affine.if/for/parallel regions"
    elif len(parent.results) != len(op.operands):
        yield "parent of yield must have same number of results as the yield operands"
    elif parent.result_types != op.operand_types:
        yield "types mismatch between yield op and its parent"
