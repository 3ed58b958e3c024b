"""The generic form of an op: `"name"(operands)[successors] <{properties}> (regions) {attributes} : type`."""

from mlir_lens import ir
from mlir_lens.catalog.enums import Enum
from mlir_lens.ir.kinds import OPERAND_SEGMENTS, RESULT_SEGMENTS, UNREGISTERED_PROPERTIES
from mlir_lens.syntax.formats.signatures import OpSignature
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef
from mlir_lens.syntax.grammars.op_parser import OpParser, OpState

_OLD_SEGMENT_NAMES = {"operand_segment_sizes": OPERAND_SEGMENTS, "result_segment_sizes": RESULT_SEGMENTS}


def parse_generic(p: OpParser, state: OpState) -> None:
    """From after the name."""
    p.expect("(", " to start operand list")
    uses = p.uses()
    p.expect(")", " to end operand list")
    if p.at("["):
        if state.kind.is_registered and "IsTerminator" not in state.kind.traits:
            raise p.plain_error("successors in non-terminator")
        p.expect("[")
        if p.at("]"):
            raise p.wrong_token("expected list element")
        state.successors = p.separated(p.successor)
        if not p.accept("]"):
            raise p.wrong_token("expected ',' or ']'")
    properties = None
    if p.accept("<"):
        properties = p.attribute()
        p.expect(">", " to close properties")
    if p.accept("("):
        state.regions = p.separated(p.region)
        p.expect(")", " to end region list")
    state.attributes = p.optional_dictionary()
    if not p.accept(":"):
        raise p.wrong_token("expected ':' followed by operation type")
    start = p.pos
    if not isinstance(type := p.type(), ir.FunctionType):
        raise p.plain_error("expected function type", start)
    if len(type.inputs) != len(uses):
        plural = "" if len(uses) == 1 else "s"
        raise p.plain_error(f"expected {len(uses)} operand type{plural} but had {len(type.inputs)}", start)
    state.add(uses, type.inputs)
    state.result_types = list(type.results)
    if properties:
        set_properties(p, state, properties)


def set_properties(p: OpParser, state: OpState, properties: ir.Attribute) -> None:
    kind = state.kind
    if not isinstance(kind, OpSignature):
        state.attributes[UNREGISTERED_PROPERTIES] = properties
        return
    context = f"invalid properties {properties} for op {kind.name}: "
    if not kind.inherent:
        lack = "has empty properties" if p.release >= 23 else "does not support properties"
        raise p.plain_error(f"{context}this operation {lack}", state.start)
    if not isinstance(properties, ir.DictionaryAttr):
        raise p.plain_error(context + "expected DictionaryAttr to set properties", state.start)
    for written, value in properties.entries:
        name = _OLD_SEGMENT_NAMES.get(written, written)
        constraint = kind.constraints[name] if name in kind.attribute_slots else None
        if constraint and "property" not in constraint.facts and not constraint.is_of_class(value):
            complaint = f"Invalid attribute `{name}` in property conversion: {value}"
            raise p.plain_error(context + complaint, state.start)
        if name in kind.segment_attributes and (problem := _segments_problem(kind, name, value)):
            raise p.plain_error(context + problem, state.start)
        if constraint and constraint.facts.get("property") == "unit" and isinstance(value, ir.IntegerAttr):
            state.attributes.update({name: ir.UNIT} if value.value else {})  # an unset one is printed as `false`
        elif constraint and constraint.integer_enum and (keyword := _keyword_in(value, constraint.integer_enum)):
            state.attributes[name] = constraint.attribute_from(keyword)
        elif name in kind.inherent:
            state.attributes[name] = value
        else:
            p.doubt(f"'{kind.name}' has no property '{name}'", state.start)


def _keyword_in(value: ir.Attribute, enum: Enum) -> str | None:
    """A property that is held as a number may be given as its enum's attribute, such as `#llvm.overflow<nsw>`."""
    if not isinstance(value, ir.DialectAttr) or not isinstance(value.definition, AttrOrTypeDef):
        return None
    own = value.definition.enum
    is_same = own and own.facts["qualified_name"] == enum.facts["qualified_name"]
    return value.parameters[0] if is_same and enum.number(value.parameters[0]) is not None else None


def _segments_problem(kind: OpSignature, name: str, sizes: ir.Attribute) -> str | None:
    if not isinstance(sizes, ir.DenseArrayAttr) or sizes.element is not ir.I32:
        return "expected DenseI32ArrayAttr for key `value`"
    given, wanted = len(sizes.values), len((kind.operands if name == OPERAND_SEGMENTS else kind.results).all)
    return None if given == wanted else f"size mismatch in attribute conversion: {given} vs {wanted}"
