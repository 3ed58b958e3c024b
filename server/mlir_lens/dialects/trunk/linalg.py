"""How the linalg dialect differs in trunk."""

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.linalg.bodies import build_body
from mlir_lens.dialects.linalg.named import Named, pointwise
from mlir_lens.dialects.linalg.syntax import _parse_maps, parse_unplanned, plan_region, print_named
from mlir_lens.dialects.trunk.editing import Edits, summarize
from mlir_lens.dialects.trunk.wrapping import print_the_rest
from mlir_lens.ir import Operation
from mlir_lens.ir.affine import AffineMapAttr
from mlir_lens.releases import TRUNK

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
    has_maps = _parse_maps(p, op)
    parse_unplanned(p, op)
    plan_region(p, op, pointwise(function["value"]))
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
    if not _parse_maps(p, op):
        raise p.error("expected 'indexing_maps' attribute")
    parse_unplanned(p, op)
    plan_region(p, op, Named(4, "out a cast b cast mul c cast d cast mul mul add"))


dialect.prints("linalg.scaled_contract")(print_named)
dialect.completes("linalg.scaled_contract")(build_body)
summarize(
    dialect, {"scaled_contract": "Contracts two inputs, each multiplied by scales for its blocks, rows or whole."}
)
