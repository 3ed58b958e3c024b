"""Ops that build composites and take them apart."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.spirv.types import component_count, is_composite, is_spread_over_a_group, part_count, part_type
from mlir_lens.ir import Attribute, Operation, Type, Unknowable

dialect = Dialect("spirv")

_UNDEFINED_COMPONENT = 0xFFFFFFFF


def _indexed_type(type: Type, indices: Attribute, release: int) -> Type | str:
    """The type that the indices lead to, or what is wrong with them."""
    if not isinstance(indices, ir.ArrayAttr):
        return "expected a 32-bit integer array attribute for 'indices'"
    if not indices.items:
        return "expected at least one index for spirv.CompositeExtract"
    numbers = []
    for item in indices:
        if not isinstance(item, ir.IntegerAttr):
            return f"expected an 32-bit integer for index, but found '{item}'"
        numbers.append(ir.I32.wrap(item.value))
    for index in numbers:
        if not is_composite(type, release):
            return f"cannot extract from non-composite type {type!r} with index {index}"
        if (count := part_count(type)) is not None and not 0 <= index < count:
            return f"index {index} out of bounds for {type!r}"
        type = part_type(type, index)
    return type


@dialect.parses("spirv.CompositeExtract")
def parse_extract(p: OpParser, op: OpState) -> None:
    composite = p.use()
    start = p.pos
    indices = op.attributes["indices"] = p.attribute()
    op.add(composite, type := p.colon_type())
    if isinstance(part := _indexed_type(type, indices, p.release), str):
        raise p.error(part, start)
    op.result_types = [part]


@dialect.prints("spirv.CompositeExtract")
def print_extract(p: Printer, op: Operation) -> None:
    p.write(f" {p.names(op.operands)}{p.show(op.attributes['indices'])} : {p.shown(op.operand_types)}")


@dialect.verifies("spirv.CompositeExtract")
def gives_the_indexed_part(op: Operation) -> Faults:
    if isinstance(part := _indexed_type(op.operands[0].type, op.attributes["indices"], op.kind.release), str):
        yield plain(part)
    elif part is not op.result.type:
        yield f"invalid result type: expected {part!r} but provided {op.result.type!r}"


@dialect.parses("spirv.CompositeInsert")
def parse_insert(p: OpParser, op: OpState) -> None:
    uses = p.exactly(2)
    op.attributes["indices"] = p.attribute()
    part = p.colon_type()
    p.expect_keyword("into")
    op.result_types = [p.type()]
    op.add(uses, [part, *op.result_types])


@dialect.prints("spirv.CompositeInsert")
def print_insert(p: Printer, op: Operation) -> None:
    part, composite = map(p.show, op.operand_types)
    p.write(f" {p.names(op.operands)}{p.show(op.attributes['indices'])} : {part} into {composite}")


@dialect.verifies("spirv.CompositeInsert")
def replaces_the_indexed_part(op: Operation) -> Faults:
    given, composite = op.operand_types
    if isinstance(part := _indexed_type(composite, op.attributes["indices"], op.kind.release), str):
        yield plain(part)
    elif part is not given:
        yield f"object operand type should be {part!r}, but found {given!r}"
    if composite is not op.result.type:
        yield f"result type should be the same as the composite type, but found {composite!r} vs {op.result.type!r}"


@dialect.verifies("spirv.CompositeConstruct")
def has_every_part(op: Operation) -> Faults:
    result, given = op.result.type, op.operand_types
    is_cooperative = is_spread_over_a_group(result)
    if (count := 1 if is_cooperative else part_count(result)) is None:
        raise Unknowable
    if len(given) == count:
        for index, type in enumerate(given):
            if type is not (wanted := part_type(result, index)):
                yield f"operand type mismatch: expected operand type {wanted!r}, but provided {type!r}"
    elif is_cooperative:
        yield f"has incorrect number of operands: expected 1, but provided {len(given)}"
    elif isinstance(result, ir.VectorType):
        yield from _concatenates_to(result, given)
    else:
        condition = "the number of constituents is less than what the result needs"
        yield f"expected to return a vector or cooperative matrix when {condition}"


def _concatenates_to(result: ir.VectorType, pieces: tuple[Type, ...]) -> Faults:
    for piece in pieces:
        if not isinstance(piece, ir.VectorType | ir.IntegerType | ir.FloatType):
            yield f"operand type mismatch: expected operand to have a scalar or vector type, but provided {piece!r}"
        if (element := ir.element_of(piece)) is not result.element:
            yield f"operand element type mismatch: expected to be {result.element!r}, but provided {element!r}"
    if (total := sum(map(component_count, pieces))) != result.element_count:
        yield f"has incorrect number of operands: expected {result.element_count}, but provided {total}"


@dialect.verifies("spirv.VectorShuffle")
def selects_each_component_from_the_operands(op: Operation) -> Faults:
    components = op.attr("components", ir.ArrayAttr)
    selectors = [item.value % 2**32 for item in components if isinstance(item, ir.IntegerAttr)]
    if (count := component_count(op.result.type)) != len(selectors):
        yield f"result type element count ({count}) mismatch with the number of component selectors ({len(selectors)})"
    available = sum(map(component_count, op.operand_types))
    for selector in selectors:
        if available <= selector != _UNDEFINED_COMPONENT:
            yield f"component selector {selector} out of range: expected to be in [0, {available}) or 0xffffffff"
