"""The custom forms of linalg's ops."""

from mlir_lens import ir
from mlir_lens.dialects.common import index_lists  # noqa: F401  (the directive of pack and unpack)
from mlir_lens.dialects.common.structured import spell_arrow
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.linalg.bodies import Plan, Step, UnsupportedTypes, build_body, plan_formula
from mlir_lens.dialects.linalg.named import MATMULS, NAMED, Named, pointwise
from mlir_lens.dialects.linalg.structured import hides_its_output, inputs_of, layout_maps, outputs_of
from mlir_lens.ir import Attribute, Operation, Type
from mlir_lens.ir.affine import AffineMapAttr
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.syntax.formats.generic_form import set_properties
from mlir_lens.syntax.grammars.attribute_grammar import parse_dense_array
from mlir_lens.syntax.grammars.op_parser import RegionSyntax
from mlir_lens.syntax.printing.whole_printer import ArgumentNames

dialect = Dialect("linalg")

_GENERIC_TRAITS = ("doc", "indexing_maps", "iterator_types", "library_call")
_LISTS = {"linalg.reduce": "dimensions", "linalg.broadcast": "dimensions", "linalg.transpose": "permutation"}
_RESULT_NAMES = {
    "linalg.map": "mapped",
    "linalg.reduce": "reduced",
    "linalg.transpose": "transposed",
    "linalg.broadcast": "broadcasted",
    "linalg.pack": "pack",
    "linalg.unpack": "unpack",
}

dialect.completes(*NAMED, *_LISTS, "linalg.map", "linalg.elementwise")(build_body)
# Their yield must be written.
dialect.ends_block("linalg.generic", "linalg.map", "linalg.reduce")(lambda op, block: None)
dialect.names_results(*_RESULT_NAMES)(lambda op: [_RESULT_NAMES[op.name]] if op.results else [])


@dialect.implements(ArgumentNames, "linalg.generic", "linalg.map", "linalg.reduce")
def name_after_role(op: Operation) -> list[str]:
    inputs = len(op.operand_group("inputs"))
    return ["in"] * inputs + ["out" if op.name == "linalg.generic" else "init"] * (len(op.operands) - inputs)


# What all structured ops share


def _operand_list(p: OpParser, op: OpState, keyword: str) -> list[Type]:
    if not p.accept_keyword(keyword):
        return []
    p.expect("(")
    uses, types = p.uses(), p.colon_types()
    p.expect(")")
    op.add(uses, types)
    return types


def _parse_operands(p: OpParser, op: OpState) -> list[Type]:
    """`{...} ins(...) outs(...)`. Returns the types of the outputs."""
    properties = None
    if p.accept("<"):
        properties = p.attribute()
        p.expect(">")
    op.read_attributes()
    inputs, outputs = _operand_list(p, op, "ins"), _operand_list(p, op, "outs")
    if OPERAND_SEGMENTS in op.kind.inherent:
        op.set_segments(len(inputs), len(outputs))
    if isinstance(properties, ir.DictionaryAttr) and OPERAND_SEGMENTS in op.attributes:
        properties = ir.DictionaryAttr.of(
            dict(properties.entries) | {OPERAND_SEGMENTS: op.attributes[OPERAND_SEGMENTS]}
        )
    if properties:
        set_properties(p, op, properties)
    return outputs


def _print_operands(p: Printer, op: Operation) -> None:
    for keyword, values in (("ins", inputs_of(op)), ("outs", outputs_of(op))):
        p.write(f" {keyword}({p.names(values)} : {p.shown(value.type for value in values)})" if values else "")


@dialect.parses("linalg.yield")
def parse_yield(p: OpParser, op: OpState) -> None:
    uses = p.uses()
    op.attributes.update(p.optional_dictionary())
    op.add(uses, p.colon_types() if uses else [])


@dialect.prints("linalg.yield")
def print_yield(p: Printer, op: Operation) -> None:
    p.write(f" {p.names(op.operands)}" if op.operands else "")
    p.attributes(op)
    p.write(f" : {p.shown(op.operand_types)}" if op.operands else "")


# linalg.generic


def _iterator_type(p: OpParser, written: Attribute) -> Attribute:
    if not isinstance(written, ir.StringAttr):
        return written
    if written.value not in ("parallel", "reduction"):
        raise p.error(f"unexpected iterator_type ({written.value})")
    made: Attribute = p.context.make("#linalg.iterator_type", [written.value])
    return made


@dialect.parses("linalg.generic")
def parse_generic(p: OpParser, op: OpState) -> None:
    start = p.pos
    op.attributes.update(p.attribute_of_class(ir.DictionaryAttr).entries)
    if not isinstance(iterators := op.attributes.get("iterator_types"), ir.ArrayAttr):
        raise p.error('expected "iterator_types" array attribute', start)
    op.attributes["iterator_types"] = ir.ArrayAttr(tuple(_iterator_type(p, each) for each in iterators))
    _parse_operands(p, op)
    if p.accept_keyword("attrs"):
        p.expect("=")
        op.attributes.update(p.optional_dictionary())
    op.regions.append(p.region())
    op.result_types = p.optional_arrow_types()


@dialect.prints("linalg.generic")
def print_generic(p: Printer, op: Operation) -> None:
    traits = {name: op.attributes[name] for name in _GENERIC_TRAITS if name in op.attributes}
    keywords = (op.kind.enum_case("iterator_types", each) for each in op.attr("iterator_types", ir.ArrayAttr))
    p.dictionary(traits | {"iterator_types": ir.ArrayAttr(tuple(map(ir.StringAttr, keywords)))})
    _print_operands(p, op)
    if op.attributes.keys() - {*_GENERIC_TRAITS, OPERAND_SEGMENTS}:
        p.write(" attrs = ")
        p.attributes(op, *_GENERIC_TRAITS, OPERAND_SEGMENTS)
    p.write(" ")
    p.region(op.regions[0])
    p.write(spell_arrow(p, op))


# Named ops


def parse_unplanned(p: OpParser, op: OpState) -> int:
    """All that a named op writes. Gives where that starts, for `plan_region`, which completes it."""
    start = p.pos
    _parse_operands(p, op)
    op.attributes.update(p.optional_dictionary())
    op.result_types = p.optional_arrow_types()
    return start


def plan_region(p: OpParser, op: OpState, named: Named, start: int) -> None:
    types = [type for _, type in op.operands]
    if len(types) != named.input_count + 1:
        counts = f"expects {named.input_count + 1} args, got {len(types)}"
        raise p.error(f"[parseNamedStructuredOpRegion] ods-gen generated region {counts}")
    cast = op.attributes.get("cast") if "cast" in op.kind.inherent else None
    is_unsigned = ir.is_dialect_attr(cast, "linalg.type_fn") and cast["value"] == "cast_unsigned"
    try:
        op.extra = plan_formula(named.formula, types, p.release, is_unsigned=is_unsigned)
    except UnsupportedTypes as problem:
        may_be_number = any(isinstance(ir.element_of(type), ir.OpaqueType) for type in types)
        raise p.unreadable() if may_be_number else p.error(str(problem), start) from None
    op.regions.append(RegionSyntax())


def parse_maps(p: OpParser, op: OpState) -> bool:
    if not p.accept_keyword("indexing_maps"):
        return False
    p.expect("=")
    op.attributes["indexing_maps"] = maps = p.attribute_of_class(ir.ArrayAttr)
    if not all(isinstance(map, AffineMapAttr) for map in maps):
        raise p.error("element of indexing_maps array is not an affine_map")
    return True


@dialect.parses(*NAMED)
def parse_named(p: OpParser, op: OpState) -> None:
    name = op.kind.name
    if name in MATMULS and "indexing_maps" in op.kind.inherent and not parse_maps(p, op):
        op.attributes["indexing_maps"] = ir.ArrayAttr(layout_maps(name))
    if name == "linalg.contract" and not parse_maps(p, op):
        raise p.error("expected 'indexing_maps' attribute")
    start = parse_unplanned(p, op)
    casts_like_a_copy = name == "linalg.fill" and p.release <= 21
    plan_region(p, op, NAMED["linalg.copy" if casts_like_a_copy else name], start)


@dialect.parses("linalg.elementwise")
def parse_elementwise(p: OpParser, op: OpState) -> None:
    p.expect_keyword("kind")
    p.expect("=")
    op.attributes["kind"] = function = p.attribute()
    if not ir.is_dialect_attr(function, "linalg.elementwise_kind"):
        raise p.error("expected ElementwiseKind attribute")
    has_maps = parse_maps(p, op)
    start = parse_unplanned(p, op)
    plan_region(p, op, pointwise(function["value"]), start)
    if not has_maps:
        output = op.operands[-1][1]
        if isinstance(output, ir.OpaqueType):
            raise p.unreadable()
        if not isinstance(output, ir.ShapedType) or not output.has_rank:
            raise p.error("return type needs to be shaped type")
        op.attributes["indexing_maps"] = ir.ArrayAttr((AffineMapAttr.identity(output.rank),) * len(op.operands))


def _has_default_maps(op: Operation, maps: ir.ArrayAttr) -> bool:
    if op.name == "linalg.elementwise":
        return all(isinstance(map, AffineMapAttr) and map.is_identity for map in maps)
    return op.name in MATMULS and maps.items == layout_maps(op.name)


@dialect.prints(*NAMED, "linalg.elementwise")
def print_named(p: Printer, op: Operation) -> None:
    leading = [name for name in ("kind", "indexing_maps") if name in op.kind.inherent and name in op.attributes]
    if "kind" in leading:
        p.write(f" kind={p.show(op.attributes['kind'])}")
    if "indexing_maps" in leading and not _has_default_maps(op, maps := op.attr("indexing_maps", ir.ArrayAttr)):
        p.write(f" indexing_maps = {p.show(maps)}")
    elided = (*leading, OPERAND_SEGMENTS, "linalg.memoized_indexing_maps")
    p.dictionary({name: value for name, value in op.attributes.items() if name not in elided})
    _print_operands(p, op)
    p.write(spell_arrow(p, op))


# Ops whose results are their outputs: map, reduce, transpose and broadcast


@dialect.parses("linalg.transpose", "linalg.broadcast")
def parse_rearrangement(p: OpParser, op: OpState) -> None:
    _parse_destinations(p, op)
    op.regions.append(RegionSyntax())
    op.extra = Plan(tuple(ir.element_of(type) for _, type in op.operands), (), 0) if op.operands else None


def _parse_destinations(p: OpParser, op: OpState) -> None:
    op.result_types = [type for type in _parse_operands(p, op) if isinstance(type, ir.TensorType) and type.has_rank]
    if name := _LISTS.get(op.kind.name):
        p.expect_keyword(name)
        p.expect("=")
        op.attributes[name] = parse_dense_array(p, ir.I64)
    op.attributes.update(p.optional_dictionary())


@dialect.prints("linalg.transpose", "linalg.broadcast")
def print_destinations(p: Printer, op: Operation) -> None:
    _print_operands(p, op)
    if name := _LISTS.get(op.name, ""):
        p.write(f" {name} = [{', '.join(map(str, op.integers(name)))}] ")
    p.attributes(op, name)


def _payload_operands(name: str, count: int) -> tuple[int, ...]:
    """Which of the block's arguments the one op of a short form takes: a reduction's output comes first."""
    return (*([count - 1] if name == "linalg.reduce" else []), *range(count - 1))


@dialect.parses("linalg.map", "linalg.reduce")
def parse_with_payload(p: OpParser, op: OpState) -> None:
    if not p.accept("{"):
        _parse_destinations(p, op)
        op.regions.append(p.region(p.arguments(typed=True, attributes=True) if p.at("(") else ()))
        return
    if (payload := p.optional_keyword()) is None:
        raise p.plain_error("expected bare identifier or keyword")
    attributes = p.optional_dictionary()
    p.expect("}")
    _parse_destinations(p, op)
    op.regions.append(RegionSyntax())
    if types := tuple(ir.element_of(type) for _, type in op.operands):
        step = Step(payload, _payload_operands(op.kind.name, len(types)), types[-1], tuple(attributes.items()))
        arguments = types[:-1] if hides_its_output(op.kind) else types
        op.extra = Plan(arguments, (step,), len(arguments))


def _lone_payload(op: Operation) -> Operation | None:
    block = op.regions[0].entry
    payload, *rest = block.ops
    operands = tuple(block.arguments[at] for at in _payload_operands(op.name, len(op.operands)))
    is_lone = len(rest) == 1 and rest[0].operands == payload.results and len(payload.results) == 1
    return payload if is_lone and operands and payload.operands == operands and not payload.regions else None


@dialect.prints("linalg.map", "linalg.reduce")
def print_with_payload(p: Printer, op: Operation) -> None:
    if payload := _lone_payload(op):
        p.write(f" {{ {payload.name}")
        p.attributes(payload)
        p.write(" }")
    print_destinations(p, op)
    if payload is None:
        outer, p.indent = p.indent, p.indent + p.indent_step
        p.newline()
        p.write(f"({', '.join(map(p.argument, op.regions[0].entry.arguments))}) ")
        p.region(op.regions[0], entry_arguments=False)
        p.indent = outer
