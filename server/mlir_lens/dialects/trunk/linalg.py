"""How the linalg dialect differs in trunk."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.dialects.linalg.bodies import Plan, Step, build_body, element_or_self
from mlir_lens.dialects.linalg.named import pointwise
from mlir_lens.dialects.linalg.syntax import parse_maps, parse_unplanned, plan_region, print_named
from mlir_lens.dialects.trunk.editing import Edits, summarize
from mlir_lens.dialects.trunk.wrapping import print_the_rest
from mlir_lens.ir import Operation, Type
from mlir_lens.ir.affine import AffineMapAttr
from mlir_lens.releases import TRUNK
from mlir_lens.syntax.grammars.op_parser import RegionSyntax

dialect = Dialect("linalg", since=TRUNK)


@dialect.defines("linalg")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.remove(
        "abs add ceil div div_unsigned erf exp floor log max min mul negf powf"
        " reciprocal round rsqrt select sqrt square sub tanh"
    )
    edit.new("scaled_contract", like="contract").without("ContractionOpInterface", "LinalgContractionOpInterface")


@dialect.parses("linalg.elementwise")
def parse_elementwise(p: OpParser, op: OpState) -> None:
    kinds = p.context.attr_or_type_def("#linalg.elementwise_kind")
    assert kinds
    op.attributes["kind"] = function = p.attribute() if p.at("#") else kinds.parse_stripped(p)
    if not ir.is_dialect_attr(function, "linalg.elementwise_kind"):
        raise p.error("invalid kind of attribute specified")
    has_maps = parse_maps(p, op)
    start = parse_unplanned(p, op)
    plan_region(p, op, pointwise(function["value"]), start)
    if not has_maps:
        output = op.operands[-1][1]
        if not isinstance(output, ir.ShapedType) or not output.has_rank:
            raise (
                p.unreadable() if isinstance(output, ir.OpaqueType) else p.error("return type needs to be shaped type")
            )
        op.attributes["indexing_maps"] = ir.ArrayAttr((AffineMapAttr.identity(output.rank),) * len(op.operands))


@dialect.prints("linalg.elementwise")
def print_elementwise(p: Printer, op: Operation) -> None:
    p.write(f" {p.stripped(op.attributes['kind'])}")
    print_the_rest(p, op, "kind")


@dialect.parses("linalg.scaled_contract")
def parse_scaled_contract(p: OpParser, op: OpState) -> None:
    if not parse_maps(p, op):
        raise p.error("expected 'indexing_maps' attribute")
    parse_unplanned(p, op)
    if len(op.operands) != 5:
        raise p.error("expected 5 indexing maps and operands", op.start)
    cast = op.attributes.get("cast")
    is_unsigned = ir.is_dialect_attr(cast, "linalg.type_fn") and cast["value"] == "cast_unsigned"
    op.extra = _scaled_product([element_or_self(type) for _, type in op.operands], is_unsigned=is_unsigned)
    op.regions.append(RegionSyntax())


def _scaled_product(arguments: Sequence[Type], *, is_unsigned: bool) -> Plan:
    total, steps = arguments[-1], []

    def add(name: str, *operands: int) -> int:
        steps.append(Step(f"arith.{name}", operands, total))
        return len(arguments) + len(steps) - 1

    def is_narrow_float(type: Type) -> bool:
        return isinstance(type, ir.FloatType) and isinstance(total, ir.FloatType) and type.width < total.width

    def converted(at: int) -> int:
        if arguments[at] is total:
            return at
        if isinstance(arguments[at], ir.FloatType):
            return add("extf" if is_narrow_float(arguments[at]) else "convertf", at)
        return add("uitofp" if is_unsigned else "sitofp", at)

    def scaled(at: int) -> int:
        if is_narrow_float(arguments[at]) and isinstance(arguments[at + 1], ir.FloatType):
            return add("scaling_extf", at, at + 1)
        return add("mulf", converted(at), converted(at + 1))

    result = add("addf", len(arguments) - 1, add("mulf", scaled(0), scaled(2)))
    return Plan(tuple(arguments), tuple(steps), result)


@dialect.verifies("linalg.scaled_contract")
def sums_in_its_widest_type(op: Operation) -> Faults:
    *inputs, total = map(element_or_self, op.operand_types)
    if not isinstance(total, ir.FloatType):
        yield "expected output element type to be floating-point"
        return
    for each in inputs:
        if not isinstance(each, ir.IntegerType | ir.FloatType):
            yield "expected input element types to be integer or floating-point"
        elif each.width > total.width:
            yield "expected input element type bitwidth to be no greater than output element type bitwidth"


dialect.prints("linalg.scaled_contract")(print_named)
dialect.completes("linalg.scaled_contract")(build_body)
summarize(
    dialect, {"scaled_contract": "Contracts two inputs, each multiplied by scales for its blocks, rows or whole."}
)


@dialect.verifies("linalg.broadcast")
def adds_each_dimension_once(op: Operation) -> Faults:
    if len(set(dimensions := op.integers("dimensions"))) != len(dimensions):
        yield "dimensions should not contain duplicates"
