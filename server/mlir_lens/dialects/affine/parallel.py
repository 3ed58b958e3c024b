"""`affine.parallel`. Each side's bounds are one map, whose results are split into a group for each loop."""

from collections.abc import Callable, Sequence
from itertools import accumulate, islice, pairwise

from mlir_lens import ir
from mlir_lens.catalog.enums import Enum
from mlir_lens.dialects.affine.control_flow import COMBINERS
from mlir_lens.dialects.affine.operands import InlineMap, parse_subscripts, spell_inline
from mlir_lens.dialects.affine.validity import dimensions_then_symbols
from mlir_lens.dialects.common.structured import print_body
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.interfaces.loops import AffineBound, Counting, ParallelLoop
from mlir_lens.ir import AffineMapAttr, Operation, Type, Value
from mlir_lens.ir.affine import Constant, Dim, Expr, Symbol
from mlir_lens.syntax.context import context_of
from mlir_lens.syntax.grammars.definitions import Definitions
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("affine")


def _integers(*signs: str) -> Callable[[Type], bool]:
    return lambda type: isinstance(type, ir.IntegerType) and type.sign in signs


_REDUCES: dict[str, Callable[[Type], bool]] = {
    "assign": lambda type: True,
    **dict.fromkeys(
        ("addf", "mulf", "maximumf", "minimumf", "maxnumf", "minnumf"), lambda type: isinstance(type, ir.FloatType)
    ),
    **dict.fromkeys(("addi", "muli", "andi", "ori", "xori"), _integers("", "s", "u")),
    **dict.fromkeys(("maxs", "mins"), _integers("s")),
    **dict.fromkeys(("maxu", "minu"), _integers("u")),
}
_SINCE_23 = ("maxnumf", "minnumf", "xori")


def _reduction_kinds(context: Definitions) -> Enum:
    memref = context.load("memref")  # its `atomic_rmw` has the same kinds, and the catalog lists them there
    assert memref
    return memref.enums["AtomicRMWKind"]


def _integer_list(values: Sequence[int]) -> ir.ArrayAttr:
    return ir.ArrayAttr(tuple(map(ir.IntegerAttr, values)))


def _listed_integers(op: Operation, name: str) -> list[int]:
    return [item.value for item in op.attr(name, ir.ArrayAttr) if isinstance(item, ir.IntegerAttr)]


def reductions_of(op: Operation) -> list[str]:
    return list(map(_reduction_kinds(context_of(op)).spelling, _listed_integers(op, "reductions")))


def reduction_list(context: Definitions, kinds: Sequence[str]) -> ir.ArrayAttr:
    return _integer_list([_reduction_kinds(context).combine([kind]) for kind in kinds])


def group_sizes(sizes: Sequence[int]) -> ir.DenseElementsAttr:
    return ir.DenseElementsAttr(ir.TensorType((len(sizes),), ir.I32), tuple(sizes))


def bound_groups(op: Operation, side: str) -> tuple[int, ...]:
    return op.attr(f"{side}BoundsGroups", ir.DenseElementsAttr).values


def bounds_of(op: Operation, side: str) -> tuple[AffineMapAttr, Sequence[Value]]:
    split = op.attr("lowerBoundsMap", AffineMapAttr).input_count
    return op.attr(f"{side}BoundsMap", AffineMapAttr), op.operands[:split] if side == "lower" else op.operands[split:]


def _bound_of_each_loop(op: Operation, side: str) -> list[AffineBound]:
    map, operands = bounds_of(op, side)
    groups = pairwise(accumulate(bound_groups(op, side), initial=0))
    return [AffineBound(AffineMapAttr(map.dims, map.symbols, map.results[a:b]), operands) for a, b in groups]


@dialect.implements(ParallelLoop, "affine.parallel")
def dimensions(op: Operation) -> list[Counting]:
    firsts, ends = _bound_of_each_loop(op, "lower"), _bound_of_each_loop(op, "upper")
    return list(map(Counting, firsts, ends, _listed_integers(op, "steps")))


def _positions(uses: Sequence[Use], known: dict[tuple[str, int], tuple[int, Use]]) -> list[int]:
    """Where each value lies among `known`, which gains the new ones."""
    return [known.setdefault((use.name, use.number), (len(known), use))[0] for use in uses]


def _parse_bounds(p: OpParser, op: OpState, side: str) -> None:
    dims: dict[tuple[str, int], tuple[int, Use]] = {}
    symbols: dict[tuple[str, int], tuple[int, Use]] = {}

    def group() -> list[Expr]:
        inline = InlineMap(p)
        bounds = inline.expressions("(") if p.accept_keyword(COMBINERS[side]) else [inline.expression()]
        own_dims = [*map(Dim, _positions(inline.dims, dims))]
        own_symbols = [*map(Symbol, _positions(inline.symbols, symbols))]
        return [bound.substitute(own_dims, own_symbols) for bound in bounds]

    groups = p.bracketed("(", group)
    results = tuple(bound for bounds in groups for bound in bounds)
    op.attributes[f"{side}BoundsMap"] = AffineMapAttr(len(dims), len(symbols), results)
    op.attributes[f"{side}BoundsGroups"] = group_sizes([*map(len, groups)])
    op.add([use for _, use in (*dims.values(), *symbols.values())], ir.INDEX)


def _parse_steps(p: OpParser, op: OpState) -> list[int]:
    results = parse_subscripts(p, "(").map.results
    steps = [step.value for step in results if isinstance(step, Constant)]
    if len(steps) != len(results):
        raise p.error("steps must be constant integers", op.start)
    return steps


def _parse_reduction(p: OpParser) -> int:
    start = p.pos
    name = p.attribute_of_class(ir.StringAttr, ir.NONE)
    if (number := _reduction_kinds(p.context).number(name.value)) is None:
        raise p.error(f"invalid reduction value: {name}", start)
    return number


@dialect.parses("affine.parallel")
def parse_parallel(p: OpParser, op: OpState) -> None:
    inductions = [argument.typed(ir.INDEX) for argument in p.arguments()]
    p.expect("=")
    _parse_bounds(p, op, "lower")
    p.expect_keyword("to")
    _parse_bounds(p, op, "upper")
    op.attributes["steps"] = _integer_list(_parse_steps(p, op) if p.accept_keyword("step") else [1] * len(inductions))
    reductions = []
    if p.accept_keyword("reduce"):
        p.expect("(")
        reductions = p.separated(lambda: _parse_reduction(p))
        p.expect(")")
    op.attributes["reductions"] = _integer_list(reductions)
    op.result_types = p.optional_arrow_types()
    op.regions.append(p.region(inductions))
    op.attributes.update(p.optional_dictionary())


def _spell_bounds(p: Printer, op: Operation, side: str) -> str:
    bounds = iter(spell_inline(p, *bounds_of(op, side)))
    return ", ".join(
        next(bounds) if size == 1 else f"{COMBINERS[side]}({', '.join(islice(bounds, size))})"
        for size in bound_groups(op, side)
    )


@dialect.prints("affine.parallel")
def print_parallel(p: Printer, op: Operation) -> None:
    p.write(f" ({p.names(op.regions[0].entry.arguments)})")
    p.write(f" = ({_spell_bounds(p, op, 'lower')}) to ({_spell_bounds(p, op, 'upper')})")
    if set(steps := _listed_integers(op, "steps")) - {1}:
        p.write(f" step ({', '.join(map(str, steps))})")
    if op.results:
        p.write(f" reduce ({p.shown(map(ir.StringAttr, reductions_of(op)))}) -> ({p.shown(op.result_types)})")
    print_body(p, op, op.regions[0])
    p.attributes(op, *op.kind.inherent)


@dialect.verifies("affine.parallel")
def has_bounds_and_a_step_for_each_loop(op: Operation) -> Faults:
    lower, upper = (len(bound_groups(op, side)) for side in COMBINERS)
    steps, loops = len(_listed_integers(op, "steps")), len(op.regions[0].entry.arguments)
    if not lower == upper == steps == loops:
        yield (
            f"the number of region arguments ({loops}) and the number of map groups for lower ({lower})"
            f" and upper bound ({upper}), and the number of steps ({steps}) must all match"
        )
    for side in COMBINERS:
        groups = bound_groups(op, side)
        if 0 in groups and op.kind.release >= 21:
            yield f"expected {side} bound map to have at least one result"
        if sum(groups) != len(bounds_of(op, side)[0].results):
            yield f"expected {side} bounds map to have {sum(groups)} results"


@dialect.verifies("affine.parallel")
def has_a_reduction_for_each_result(op: Operation) -> Faults:
    reductions = reductions_of(op)
    if len(reductions) != len(op.results):
        yield "a reduction must be specified for each output"
    for reduction, type in zip(reductions, op.result_types, strict=True):
        if (reduction in _SINCE_23 and op.kind.release < 23) or not _REDUCES[reduction](type):
            yield "result type cannot match reduction attribute"


@dialect.verifies("affine.parallel")
def bounds_are_valid(op: Operation) -> Faults:
    for side in COMBINERS:
        map, operands = bounds_of(op, side)
        yield from dimensions_then_symbols(op, operands, map.dims)
