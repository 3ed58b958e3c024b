"""The vector dialect's hand-written syntax, and the types that its formats leave out."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.common.index_lists import parse_trailing_uses, spell_subscripted
from mlir_lens.dialects.common.relations import derive, relation_about, type_of_each_element
from mlir_lens.dialects.common.structured import spell_arrow
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.vector import types
from mlir_lens.ir import AffineMapAttr, Attribute, Block, Operation, ShapedType, Type, VectorType
from mlir_lens.ir.affine import Constant
from mlir_lens.ir.attributes import spell_dictionary
from mlir_lens.syntax.context import context_of
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("vector")

dialect.names_results("vector.vscale")(lambda op: ["vscale"])
dialect.term_function("interleaved_type")(types.interleaved_type)
dialect.term_function("deinterleaved_type")(types.deinterleaved_type)


@dialect.defines("vector")
def complete_relations(facts: DialectFacts) -> None:
    ops = facts["ops"]
    derive(relation_about(ops["from_elements"], "element"), "dest", "elements", "type_of_each_element")
    derive(relation_about(ops["interleave"], "double"), "lhs", "result", "interleaved_type")
    derive(relation_about(ops["deinterleave"], "half"), "source", "res1", "deinterleaved_type")
    relation_about(ops["deinterleave"], "even")["test"] = ["==", ["%", ["back", ["shape", "$source"]], 2], 0]
    for name, part in (("scalable.extract", "$result"), ("scalable.insert", "$valueToStore")):
        relation_about(ops[name], "multiple")["test"] = ["==", ["%", ["int", "$pos"], ["num_elements", part]], 0]


@dialect.infers("vector.to_elements")
def infer_elements(op: Operation) -> Sequence[Type]:
    return type_of_each_element(op.operands[0].typed(VectorType))


@dialect.infers("vector.shuffle")
def infer_shuffle(op: Operation) -> Sequence[Type]:
    if not op.operands:
        raise ir.Unknowable
    source = op.operands[0].typed(VectorType)
    return [VectorType((len(op.integers("mask")), *source.shape[1:]), source.element)]


@dialect.infers("vector.extract")
def infer_extract(op: Operation) -> Sequence[Type]:
    return [types.extracted_type(op.operands[0].typed(VectorType), len(op.integers("static_position")))]


# Products


def _iterator_types(p: OpParser, written: Attribute | None, start: int) -> ir.ArrayAttr:
    """The custom form writes them as strings."""
    if not isinstance(written, ir.ArrayAttr):
        raise p.error('expected "iterator_types" array attribute', start)
    definition = p.context.attr_or_type_def("#vector.iterator_type")
    assert definition

    def converted(item: Attribute) -> Attribute:
        keyword = item.value if isinstance(item, ir.StringAttr) else str(item)
        if definition.enum is None or keyword not in definition.enum.cases:
            raise p.error(f"unexpected iterator_type ({keyword})", start)
        made: Attribute = definition.make(keyword)
        return made

    return ir.ArrayAttr(tuple(map(converted, written)))


@dialect.parses("vector.contract")
def parse_contract(p: OpParser, state: OpState) -> None:
    start = p.pos
    leading = p.attribute_of_class(ir.DictionaryAttr)
    lhs = p.use()
    p.expect(",")
    rhs = p.use()
    p.expect(",")
    acc, masks = p.use(), parse_trailing_uses(p)
    state.attributes.update(p.optional_dictionary())
    state.attributes.update(leading.entries)
    written = p.colon_types()
    if len(written) < 2:
        raise p.wrong_token("expected ','")
    p.expect_keyword("into")
    state.result_types = [p.type()]
    state.add([lhs, rhs, acc], written[:2] + state.result_types)
    state.attributes["iterator_types"] = _iterator_types(p, state.attributes.get("iterator_types"), start)
    if len(masks) not in (0, 2):
        raise p.error("expected zero or exactly 2 vector mask operands", state.start)
    state.add(masks, [ir.same_shape_as(type, ir.I1) for type in written[: len(masks)]])


@dialect.prints("vector.contract")
def print_contract(p: Printer, op: Operation) -> None:
    leading = {name: op.attributes[name] for name in ("indexing_maps", "iterator_types", "kind")}
    if op.kind.release >= 23 and op.enum("fastmath") not in (None, "none"):
        leading = {"fastmath": op.attributes["fastmath"], **leading}
    leading["iterator_types"] = ir.ArrayAttr(tuple(map(ir.StringAttr, types.iterator_types(op))))
    p.write(f" {spell_dictionary(leading.items(), p.show)} {p.names(op.operands)}")
    p.attributes(op, *leading)
    p.write(f" : {p.shown(op.operand_types[:2])} into {p.show(op.result.type)}")


@dialect.parses("vector.outerproduct")
def parse_outer_product(p: OpParser, state: OpState) -> None:
    uses = p.uses()
    state.attributes.update(p.optional_dictionary())
    lhs = p.colon_type()
    p.expect(",")
    rhs = p.type()
    if len(uses) < 2:
        raise p.error("expected at least 2 operands", state.start)
    if not isinstance(lhs, VectorType):
        raise p.error("expected vector type for operand #1", state.start)
    state.result_types = [types.vector_of(types.extents(lhs)[:1] + types.extents(rhs)[:1], lhs.element)]
    state.add(uses[:3], [lhs, rhs, *state.result_types][: len(uses)])


@dialect.prints("vector.outerproduct")
def print_outer_product(p: Printer, op: Operation) -> None:
    p.write(f" {p.names(op.operands)}")
    shows_default_kind = op.optional_operand("acc") is not None
    if shows_default_kind:
        p.dictionary(op.attributes)
    else:
        p.attributes(op)
    p.write(f" : {p.shown(op.operand_types[:2])}")


# Transfers


def _optional_use(p: OpParser) -> Use | None:
    return p.use() if p.accept(",") else None


def _finish_transfer(p: OpParser, state: OpState, mask: Use | None) -> tuple[ShapedType, VectorType, list[Type]]:
    """Reads the attributes and types. Returns the types of the base, of the vector, and of the mask if any."""
    state.attributes.update(p.optional_dictionary())
    start, written = p.pos, p.colon_types()
    if len(written) != 2:
        raise p.error("requires two types", start)
    is_read = state.kind.name == "vector.transfer_read"
    base, vector = written if is_read else reversed(written)
    is_base = isinstance(base, ir.MemRefType | ir.TensorType) and base.has_rank
    if not isinstance(vector, VectorType) and (is_base or not is_read):
        raise p.error("requires vector type", start)
    if not is_base:
        raise p.error("requires memref or ranked tensor type", start)
    assert isinstance(base, ShapedType)
    assert isinstance(vector, VectorType)
    if p.release <= 20 and not base.rank and vector.shape == (1,):
        state.attributes.setdefault("permutation_map", AffineMapAttr(0, 0, (Constant(0),)))
    if "permutation_map" not in state.attributes:
        if base.rank < (rank := types.transfer_rank(base, vector)):
            raise p.error("expected a custom permutation_map when rank(source) != rank(destination)", start)
        state.attributes["permutation_map"] = types.minor_identity(base.rank, rank)
    permutation = state.attributes["permutation_map"]
    if not isinstance(permutation, AffineMapAttr):
        raise p.error("invalid kind of attribute specified", start)
    state.attributes.setdefault("in_bounds", ir.ArrayAttr((ir.FALSE,) * len(permutation.results)))
    if mask is None:
        return base, vector, []
    if isinstance(base.element, VectorType):
        raise p.error("does not support masks with vector element type", mask.start)
    if vector.rank != len(permutation.results):
        raise p.error("expected the same rank for the vector and the results of the permutation map", start)
    return base, vector, [types.transfer_mask_type(vector, permutation)]


@dialect.parses("vector.transfer_read")
def parse_transfer_read(p: OpParser, state: OpState) -> None:
    base, indices = p.use(), p.uses("[")
    p.expect(",")
    padding, mask = p.use(), _optional_use(p)
    base_type, vector_type, mask_types = _finish_transfer(p, state, mask)
    state.add(base, base_type)
    state.add(indices, ir.INDEX)
    state.add(padding, base_type.element)
    state.add(mask or [], mask_types)
    state.set_segments(1, len(indices), 1, len(mask_types))
    state.result_types = [vector_type]


@dialect.parses("vector.transfer_write")
def parse_transfer_write(p: OpParser, state: OpState) -> None:
    vector = p.use()
    p.expect(",")
    base, indices, mask = p.use(), p.uses("["), _optional_use(p)
    base_type, vector_type, mask_types = _finish_transfer(p, state, mask)
    state.add([vector, base], [vector_type, base_type])
    state.add(indices, ir.INDEX)
    state.add(mask or [], mask_types)
    state.set_segments(1, 1, len(indices), len(mask_types))
    state.result_types = [base_type] if isinstance(base_type, ir.TensorType) else []


@dialect.prints("vector.transfer_read", "vector.transfer_write")
def print_transfer(p: Printer, op: Operation) -> None:
    base, mask = op.operand("base"), op.operand_group("mask")
    access = spell_subscripted(p, base, op.operand_group("indices"))
    if op.name == "vector.transfer_read":
        operands, written = [access, p.name(op.operand("padding"))], [base.type, op.result.type]
    else:
        operands, written = [p.name(op.operands[0]), access], [op.operands[0].type, base.type]
    p.write(" " + ", ".join([*operands, *map(p.name, mask)]))
    permutation = op.attr("permutation_map", AffineMapAttr)
    elided = ["operandSegmentSizes"]
    if permutation is types.minor_identity(permutation.dims, len(permutation.results)):
        elided.append("permutation_map")
    if ir.TRUE not in op.attr("in_bounds", ir.ArrayAttr):
        elided.append("in_bounds")
    p.attributes(op, *elided)
    p.write(f" : {p.shown(written)}")


# Masking


@dialect.parses("vector.mask")
def parse_mask(p: OpParser, state: OpState) -> None:
    mask, passthru = p.use(), _optional_use(p)
    state.regions.append(p.region())
    state.attributes.update(p.optional_dictionary())
    state.add(mask, p.colon_type())
    state.result_types = p.optional_arrow_types()
    if passthru:
        if not state.result_types:
            raise p.error("expects a result if passthru operand is provided", state.start)
        state.add(passthru, state.result_types[0])


@dialect.ends_block("vector.mask")
def yield_masked_results(op: Operation, block: Block) -> Operation:
    masked = block.first
    results = masked.results if masked and masked is block.last else ()
    return Operation(context_of(op).kind("vector.yield"), results)


@dialect.prints("vector.mask")
def print_mask(p: Printer, op: Operation) -> None:
    p.write(f" {p.names(op.operands)} {{ ")
    if first := op.regions[0].entry.first:
        p.op_without_results(first)
    p.write(" }")
    p.attributes(op)
    p.write(f" : {p.show(op.operands[0].type)}{spell_arrow(p, op)}")
