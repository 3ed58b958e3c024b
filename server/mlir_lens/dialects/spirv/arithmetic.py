"""Arithmetic, bit and selection ops, with those of the GL instruction set."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.spirv.types import StructType, component_count, total_width
from mlir_lens.ir import Operation

dialect = Dialect("spirv")

_TERNARY = tuple(f"spirv.GL.{name}" for name in ("FClamp", "NClamp", "SClamp", "UClamp", "Fma", "SmoothStep"))
_EXTENDED = ("spirv.IAddCarry", "spirv.ISubBorrow", "spirv.SMulExtended", "spirv.UMulExtended")
_DOT_PRODUCTS = tuple(f"spirv.{signs}Dot{suffix}" for signs in ("S", "U", "SU") for suffix in ("", "AccSat"))


@dialect.parses(*_TERNARY)
def parse_ternary(p: OpParser, op: OpState) -> None:
    """`%a, %b, %c : f32`, or `(%a, %b, %c)` with a function type."""
    is_functional = p.at("(")
    uses = p.uses("(" if is_functional else "")
    op.attributes.update(p.optional_dictionary())
    p.expect(":")
    start = p.pos
    type = p.type()
    if not is_functional:
        op.add(uses, type)
        op.result_types = [type]
    elif isinstance(type, ir.FunctionType):
        op.add(uses, type.inputs)
        op.result_types = list(type.results)
    else:
        raise p.error("expected function type", start)


@dialect.prints(*_TERNARY)
def print_ternary(p: Printer, op: Operation) -> None:
    is_uniform = set(op.operand_types) == {op.result.type}
    p.write(f" {p.names(op.operands)}" if is_uniform else f"({p.names(op.operands)})")
    p.attributes(op)
    p.write(" : ")
    p.type(op.result.type if is_uniform else ir.FunctionType(op.operand_types, op.result_types))


@dialect.parses(*_EXTENDED)
def parse_extended(p: OpParser, op: OpState) -> None:
    op.attributes.update(p.optional_dictionary())
    uses = p.uses()
    p.expect(":")
    start = p.pos
    if not isinstance(type := p.type(), StructType) or len(type.members) != 2:
        raise p.error("expected spirv.struct type with two members", start)
    op.add(uses, [type.member_types[0]] * 2)
    op.result_types = [type]


@dialect.prints(*_EXTENDED)
def print_extended(p: Printer, op: Operation) -> None:
    p.attributes(op)
    p.write(f" {p.names(op.operands)} : {p.show(op.result.type)}")


@dialect.verifies(*_EXTENDED)
def gives_a_pair_of_its_operand_type(op: Operation) -> Faults:
    members = op.result.typed(StructType).member_types
    if len(members) != 2:
        yield "expected result struct type containing two members"
    if len({*members, *op.operand_types}) > 1:
        yield "expected all operand types and struct member types are the same"


@dialect.verifies(*_DOT_PRODUCTS)
def format_goes_with_packed_operands(op: Operation) -> Faults:
    factor, format = op.operands[0].type, op.enum("format")
    if not isinstance(factor, ir.IntegerType):
        if format:
            yield f"with invalid format attribute for vector operands of type {factor!r}"
    elif not format:
        yield "requires Packed Vector Format attribute for integer vector operands"
    elif factor.width != 32:
        yield f"with specified Packed Vector Format ({format}) requires integer vector operands to be 32-bits wide"


@dialect.verifies(*_DOT_PRODUCTS)
def result_is_as_wide_as_a_factor(op: Operation) -> Faults:
    factor, result = total_width(op.operands[0].type), total_width(op.result.type)
    if factor > result:
        operand = f"the specified vector operand type ({factor} bits)"
        yield f"result type has insufficient bit-width ({result} bits) for {operand}"


@dialect.verifies("spirv.ShiftLeftLogical", "spirv.ShiftRightArithmetic", "spirv.ShiftRightLogical")
def shift_keeps_its_type(op: Operation) -> Faults:
    if (base := op.operands[0].type) is not op.result.type:
        provided = f"{base!r} and {op.result.type!r}"
        yield plain(f"expected the same type for the first operand and result, but provided {provided}")


@dialect.verifies("spirv.VectorTimesScalar")
def scales_by_its_element_type(op: Operation) -> Faults:
    if op.operand("vector").type is not op.result.type:
        yield "vector operand and result type mismatch"
    if op.operand("scalar").type is not ir.element_of(op.result.type):
        yield "scalar operand and result element type match"


@dialect.verifies("spirv.Select")
def has_a_condition_for_each_component(op: Operation) -> Faults:
    condition, result = op.operand("condition").type, op.result.type
    if not isinstance(condition, ir.VectorType):
        return
    if not isinstance(result, ir.VectorType):
        yield "result expected to be of vector type when condition is of vector type"
    elif result.element_count != condition.element_count:
        yield "result should have the same number of elements as the condition when condition is of vector type"


@dialect.verifies("spirv.GL.FrexpStruct")
def gives_significand_and_exponent(op: Operation) -> Faults:
    members, operand = op.result.typed(StructType).member_types, op.operands[0].type
    if len(members) != 2:
        yield plain("result type must be a struct type with two memebers")
    significand, exponent = members
    if significand is not operand:
        yield plain("member zero of the resulting struct type must be the same type as the operand")
    subject = "member one of the resulting struct type must"
    is_vector = isinstance(exponent, ir.VectorType)
    component = ir.element_of(exponent) if is_vector else exponent
    if not isinstance(component, ir.IntegerType) or component.width != 32:
        gap = "" if is_vector else " "  # as mlir-opt words it
        yield plain(f"{subject}{gap}be a scalar or vector of 32 bit integer type")
    if is_vector != isinstance(operand, ir.VectorType) or component_count(exponent) != component_count(operand):
        yield plain(f"{subject} have the same number of components as the operand type")


@dialect.verifies("spirv.GL.Ldexp", "spirv.CL.ldexp", "spirv.CL.pown", "spirv.CL.rootn")
def has_an_exponent_for_each_component(op: Operation) -> Faults:
    significand, exponent = op.operand_types
    if isinstance(significand, ir.VectorType) != isinstance(exponent, ir.VectorType):
        yield "operands must both be scalars or vectors"
    if component_count(significand) != component_count(exponent):
        yield "operands must have the same number of elements"
