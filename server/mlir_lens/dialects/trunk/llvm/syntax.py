"""The hand-written syntax that differs in the llvm dialect of trunk."""

from mlir_lens import ir
from mlir_lens.dialects.common.functions import print_body
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.llvm import keywords
from mlir_lens.dialects.trunk.wrapping import parse_the_rest
from mlir_lens.ir import Operation
from mlir_lens.releases import TRUNK
from mlir_lens.syntax.context import OpDefinition

dialect = Dialect("llvm", since=TRUNK)


_GLOBALS = ("llvm.mlir.global", "llvm.mlir.alias")
_GENERAL_MODE = "generaldynamic"
_IN_SYNTAX = (
    "linkage",
    "visibility_",
    "tls_mode",
    "unnamed_addr",
    "sym_name",
    "constant",
    "value",
    "comdat",
    "global_type",
    "alias_type",
)


@dialect.parses(*_GLOBALS)
def parse_global(p: OpParser, op: OpState) -> None:
    assert isinstance(op.kind, OpDefinition)
    keywords.parse_keywords(p, op, "linkage", "visibility_")
    qualifiers, modes = dict(op.attributes), op.kind.constraints["tls_mode"]
    mode = _GENERAL_MODE if p.accept_keyword("thread_local") else ""
    if mode and p.accept("("):
        assert modes.enum
        mode = p.enum(modes.enum)
        p.expect(")")
    parse_the_rest(p, op)
    op.attributes.update(qualifiers)
    op.attributes.setdefault("tls_mode", modes.attribute_from(mode))


@dialect.prints(*_GLOBALS)
def print_global(p: Printer, op: Operation) -> None:
    p.write(f" {op.enum('linkage')}")
    keywords.print_keywords(p, op, "visibility_")
    if mode := op.enum("tls_mode"):
        p.write(" thread_local" if mode == _GENERAL_MODE else f" thread_local({mode})")
    if "unnamed_addr" in op.attributes:
        keywords.print_keywords(p, op, "unnamed_addr")
    p.write(" constant" * ("constant" in op.attributes) + f" {p.symbol(op.string('sym_name'))}")
    is_variable, value = op.name == "llvm.mlir.global", op.attributes.get("value")
    if is_variable:
        p.write(f"({p.show(value) if value else ''})")
        keywords.print_comdat(p, op)
    p.dictionary({name: each for name, each in op.attributes.items() if name not in _IN_SYNTAX})
    if not isinstance(value, ir.StringAttr):
        p.write(f" : {p.show(op.attributes['global_type' if is_variable else 'alias_type'])}")
        print_body(p, op)


@dialect.parses("llvm.fcmp")
def parse_float_comparison(p: OpParser, op: OpState) -> None:
    assert isinstance(op.kind, OpDefinition)
    predicates, flags = op.kind.constraints["predicate"], op.kind.constraints["fastmathFlags"]
    assert predicates.enum and flags.definition
    start, predicate = p.pos, p.attribute_of_class(ir.StringAttr).value
    if predicate not in (cases := predicates.enum.cases):
        raise p.misspelt(f"'{predicate}' is an incorrect value of the 'predicate' attribute", start, cases)
    op.attributes["predicate"] = predicates.attribute_from(predicate)
    operands = p.exactly(2)
    if p.accept_keyword("fastmath"):
        op.attributes["fastmathFlags"] = p.attribute() if p.at("#") else flags.definition.parse_stripped(p)
    op.read_attributes(refused=op.kind.inherent)
    op.add(operands, type := p.colon_type())
    op.result_types = [ir.same_shape_as(type, ir.I1)]


@dialect.prints("llvm.fcmp")
def print_float_comparison(p: Printer, op: Operation) -> None:
    p.write(f' "{op.enum("predicate")}" {p.names(op.operands)}')
    if op.enum("fastmathFlags") != "none":
        p.write(f" fastmath{p.stripped(op.attributes['fastmathFlags'])}")
    p.attributes(op, *op.kind.inherent)
    p.write(f" : {p.show(op.operands[0].type)}")
