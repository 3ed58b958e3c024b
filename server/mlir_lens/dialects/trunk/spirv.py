"""How the spirv dialect differs in trunk."""

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.spirv.memory import points_to_the_indexed_part
from mlir_lens.dialects.trunk.constraints import (
    STRING,
    integer_attribute,
)
from mlir_lens.dialects.trunk.editing import Edits, Ops, summarize
from mlir_lens.dialects.trunk.wrapping import parse_the_rest, print_the_rest
from mlir_lens.ir import Operation
from mlir_lens.releases import TRUNK

dialect = Dialect("spirv", since=TRUNK)

_SYMBOLS = "module func GlobalVariable SpecConstant SpecConstantComposite EXT.SpecConstantCompositeReplicate ARM.Graph"


@dialect.defines("spirv")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.ops("ARM.GraphConstant").write("id = $graph_constant_id")
    edit.ops("FunctionCall").write("(arg_attrs = $arg_attrs^)? (res_attrs = $res_attrs^)?")
    edit.ops(_SYMBOLS).attribute("sym_visibility", STRING)

    def new(name: str, opcode: int, like: str) -> Ops:
        made = edit.new(name, like)
        made.facts[0]["encoding"]["opcode"] = opcode
        return made

    pointer = edit.constraint_of("AccessChain", "base_ptr")
    new("InBoundsAccessChain", 66, like="AccessChain")
    for name, opcode in (("SatConvertSToU", 118), ("SatConvertUToS", 119)):
        new(name, opcode, like="UConvert").without("UnsignedOp")
    new("CL.ctz", 152, like="CL.clz")
    new("CL.fclamp", 95, like="CL.fma")
    integers = edit.constraint_of("CL.s_max", "lhs")
    for name, opcode in (("CL.s_clamp", 149), ("CL.u_clamp", 150)):
        new(name, opcode, like="CL.fma").constrain("x", integers).constrain("y", integers).constrain(
            "z", integers
        ).constrain("result", integers)
    exponent = new("CL.ilogb", 33, like="CL.exp").without("SameOperandsAndResultType").constrain("result", integers)
    exponent.format("attr-dict $operand : type($operand) -> type($result)")
    lifetimes = edit.new("LifetimeStart LifetimeStop").operand("pointer", pointer)
    lifetimes.attribute("size", integer_attribute(32), required=True).format(
        "$pointer, $size attr-dict : type($pointer)"
    )
    floats = edit.constraint_of("CL.exp", "operand")
    both = edit.new("CL.sincos").operand("operand", floats).operand("cosine", pointer).result("result", floats)
    both.format("attr-dict operands : type(operands) -> type($result)")
    for name, op in facts["ops"].items():
        is_of_a_subgroup = name.startswith("GroupNonUniform") and name != "GroupNonUniformRotateKHR"
        for relation in op.get("relations", ()) if is_of_a_subgroup else ():
            if relation["summary"] == "execution_scope must be 'Workgroup' or 'Subgroup'":
                relation["summary"] = "execution_scope must be 'Subgroup'"
                relation["test"] = ["==", ["value", "$execution_scope"], "Subgroup"]


@dialect.parses(*(f"spirv.{name}" for name in _SYMBOLS.split()))
def parse_symbol(p: OpParser, op: OpState) -> None:
    visibility = p.optional_keyword(("public", "private", "nested"))
    parse_the_rest(p, op)
    if visibility:
        op.attributes["sym_visibility"] = ir.StringAttr(visibility)


@dialect.prints(*(f"spirv.{name}" for name in _SYMBOLS.split()))
def print_symbol(p: Printer, op: Operation) -> None:
    p.write(f" {op.string('sym_visibility')}" if "sym_visibility" in op.attributes else "")
    print_the_rest(p, op, "sym_visibility")


dialect.verifies("spirv.InBoundsAccessChain")(points_to_the_indexed_part)

summarize(
    dialect,
    {
        "InBoundsAccessChain": "Gives a pointer to a part of a composite, and promises that the indices are in bounds.",
        "SatConvertSToU": "Converts a signed integer to an unsigned one, clamping it to the new range.",
        "SatConvertUToS": "Converts an unsigned integer to a signed one, clamping it to the new range.",
        "LifetimeStart": "Marks where a variable's contents start to matter.",
        "LifetimeStop": "Marks where a variable's contents stop mattering.",
        "CL.ctz": "Counts the zero bits below the lowest set bit.",
        "CL.fclamp": "Keeps a float between a lower and an upper bound.",
        "CL.s_clamp": "Keeps a signed integer between a lower and an upper bound.",
        "CL.u_clamp": "Keeps an unsigned integer between a lower and an upper bound.",
        "CL.ilogb": "Gives the exponent of a float, as an integer.",
        "CL.sincos": "Gives the sine of a float, and stores its cosine through a pointer.",
    },
)
