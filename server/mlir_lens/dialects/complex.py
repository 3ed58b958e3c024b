"""The complex dialect."""

from collections.abc import Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts, Parameter
from mlir_lens.dialects.dialect import Dialect, Faults, Reader
from mlir_lens.ir import FloatAttr, Operation, Show, Type
from mlir_lens.syntax.grammars.attribute_grammar import parse_array_element

dialect = Dialect("complex")

dialect.names_results("complex.constant")(lambda op: ["cst"])


@dialect.defines("complex")
def number_states_its_own_type(facts: DialectFacts) -> None:
    """A type after the attribute is ignored."""
    facts["attributes"]["number"]["parameters"][-1] = Parameter(name="type", kind="type")


@dialect.parses_parameters("#complex.number")
def parse_number(p: Reader) -> Sequence[Any]:
    p.expect("<")
    start = p.pos
    element = p.colon_type()

    def part() -> float:
        return ir.F64.format.decode(parse_array_element(p, ir.F64))

    real = part()
    p.expect(",")
    imaginary = part()
    p.expect(">")
    if not isinstance(element, ir.FloatType):
        raise p.plain_error("element type of the complex attribute must be float like type.", start)
    return FloatAttr.of(real, element), FloatAttr.of(imaginary, element), ir.ComplexType(element)


@dialect.prints_parameters("#complex.number")
def spell_number(show: Show, real: FloatAttr, imaginary: FloatAttr, type: ir.ComplexType) -> str:
    # The parts are read as f64 whatever their type, so a hexadecimal one must be spelled as that.
    parts = ", ".join(ir.F64.format.spell(FloatAttr.of(part.value).bits) for part in (real, imaginary))
    return f"<:{show(type.element)} {parts}> : {show(type)}"


@dialect.verifies("complex.constant")
def holds_two_elements(op: Operation) -> Faults:
    parts, element = op.attr("value", ir.ArrayAttr).items, op.result.typed(ir.ComplexType).element
    if len(parts) != 2:
        yield "requires 'value' to be a complex constant, represented as array of two values"
    types = [part.type for part in parts if isinstance(part, ir.FloatAttr | ir.IntegerAttr)]
    if len(types) != 2:
        yield "requires attribute's elements to be float or integer attributes"
    if types != [element, element]:
        wanted = f"the element type of the op's return type ({element!r})"
        yield f"requires attribute's element types ({ir.quoted(types)}) to match {wanted}"


def _total_width(type: Type) -> int:
    return 2 * ir.bit_width(type.element) if isinstance(type, ir.ComplexType) else ir.bit_width(type)


@dialect.verifies("complex.bitcast")
def packs_or_unpacks_a_complex_number(op: Operation) -> Faults:
    source, target = op.operands[0].type, op.result.type
    if source is target:
        return
    for what, type in (("operand", source), ("result", target)):
        if isinstance(type.element if isinstance(type, ir.ComplexType) else type, ir.OpaqueType):
            raise ir.Unknowable
        if not isinstance(type, ir.IntegerType | ir.FloatType | ir.ComplexType):
            yield f"{what} must be int/float/complex"
    if isinstance(source, ir.ComplexType) == isinstance(target, ir.ComplexType):
        yield "requires that either input or output has a complex type"
    if _total_width(source) != _total_width(target):
        yield "casting bitwidths do not match"
