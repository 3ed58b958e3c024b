"""Constants and specialization constants."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.parsing import flat_symbol
from mlir_lens.dialects.spirv.types import ArmTensorType, ArrayType, CooperativeMatrixType, StructType
from mlir_lens.dialects.spirv.values import is_constant, is_result_of
from mlir_lens.ir import Attribute, Block, Operation, Type, Unknowable, symbols
from mlir_lens.syntax.context import context_of
from mlir_lens.syntax.tree.items import OpItem

dialect = Dialect("spirv")

_COMPOSITE = "spirv.SpecConstantComposite"
_REPLICATE = "spirv.EXT.SpecConstantCompositeReplicate"
_OPERATION = "spirv.SpecConstantOperation"

# Constants


@dialect.parses("spirv.Constant")
def parse_constant(p: OpParser, op: OpState) -> None:
    value = op.attributes["value"] = p.attribute()
    type = ir.type_of(value) or ir.NONE
    if p.release <= 20 and isinstance(type, CooperativeMatrixType):
        raise p.plain_error("elements literal must be a shaped type", p.pos)
    is_written = isinstance(type, ir.NoneType | ir.TensorType) or (isinstance(type, ArmTensorType) and p.at(":"))
    op.result_types = [p.colon_type() if is_written else type]


@dialect.prints("spirv.Constant")
def print_constant(p: Printer, op: Operation) -> None:
    p.write(f" {p.show(op.attributes['value'])}")
    if isinstance(op.result.type, ArrayType | StructType):
        p.write(f" : {p.show(op.result.type)}")


@dialect.names_results("spirv.Constant")
def name_after_the_value(op: Operation) -> list[str]:
    type, integer = op.result.type, op.optional_attr("value", ir.IntegerAttr)
    if integer and isinstance(type, ir.IntegerType):
        return [("true" if integer.value else "false") if type.width == 1 else f"cst{integer.value}_{type}"]
    if isinstance(type, ir.VectorType):
        return [f"cst_vec_{type.shape[0]}x{type.element}"]
    return [f"cst_{type}" if isinstance(type, ir.FloatType) else "cst"]


@dialect.verifies("spirv.Constant")
def value_has_the_result_type(op: Operation) -> Faults:
    return _fits(op.attributes["value"], op.result.type, op.kind.release)


def _fits(value: Attribute, type: Type, release: int) -> Faults:
    dense = value if isinstance(value, ir.DenseElementsAttr) else None
    if release >= 21 and isinstance(type, CooperativeMatrixType) and not (dense and dense.is_splat):
        found = dense or "<<NULL ATTRIBUTE>>"
        yield f"expected a splat dense attribute for cooperative matrix constant, but found {found}"
    if isinstance(value, ir.IntegerAttr | ir.FloatAttr):
        if value.type is not type:
            yield f"result type ({type!r}) does not match value type ({value.type!r})"
    elif isinstance(value, ir.DenseElementsAttr | ir.SparseElementsAttr):
        if value.type is not type:
            yield from _fills_nested_arrays(value.type, type)
    elif not isinstance(value, ir.ArrayAttr):
        yield f"cannot have attribute: {value}"
    elif isinstance(type, ArrayType):
        for item in value:
            yield from _fits(item, type.element, release)
    elif release <= 22:
        yield "must have spirv.array result type for array value"
    elif not isinstance(type, StructType):
        yield "must have spirv.array or spirv.struct result type for array value"
    elif type.identifier:
        yield "cannot have an identified struct as a constant type"
    elif (count := len(value.items)) != len(type.members):
        yield f"number of constituents ({count}) does not match number of struct members ({len(type.members)})"
    else:
        for item, member in zip(value, type.member_types, strict=True):
            yield from _fits(item, member, release)


def _fills_nested_arrays(elements: ir.ShapedType, type: Type) -> Faults:
    if not isinstance(type, ArrayType):
        advice = "must be the same or spirv.array"
        yield f"result or element type ({type!r}) does not match value type ({elements!r}), {advice}"
    count = 1
    while isinstance(type, ArrayType):
        count, type = count * type.length, type.element
    if not isinstance(type, ir.IntegerType | ir.FloatType):
        yield "only support nested array result type"
    if type is not elements.element:
        yield f"result element type ({type!r}) does not match value element type ({elements.element!r})"
    if count != elements.element_count:
        yield f"result number of elements ({count}) does not match value number of elements ({elements.element_count})"


def type_of_value(value: Attribute) -> Type | None:
    if not isinstance(value, ir.ArrayAttr):
        return ir.type_of(value)
    element = type_of_value(value.items[0]) if value.items else None
    return element and types.array(len(value.items), element)


def _first_part(composite: Type) -> Type:
    if types.part_count(composite) == 0:
        raise Unknowable
    return types.part_type(composite, 0)


@dialect.verifies("spirv.EXT.ConstantCompositeReplicate")
def repeats_a_part_of_the_result(op: Operation) -> Faults:
    if (given := type_of_value(op.attributes["value"])) is None:
        yield plain("unknown value attribute type")
    if not types.is_composite(op.result.type, op.kind.release):
        yield plain("result type is not a composite type")
    parts = [_first_part(op.result.type)]
    while types.is_composite(parts[-1], op.kind.release):
        parts.append(_first_part(parts[-1]))
    if given not in parts:
        yield plain(f"expected value attribute type {' or '.join(map(repr, parts))}, but got: {given!r}")


# Specialization constants


def specialized_type(op: Operation) -> Type | None:
    """The type of a scalar or composite specialization constant; None for any other op."""
    if op.name == "spirv.SpecConstant":
        if (type := ir.type_of(op.attr("default_value", Attribute))) is None:
            raise Unknowable
        return type
    return op.type_attr("type", Type) if op.name == _COMPOSITE else None


@dialect.parses("spirv.SpecConstant")
def parse_scalar(p: OpParser, op: OpState) -> None:
    op.attributes["sym_name"] = ir.StringAttr(p.symbol_name())
    if p.accept_keyword("spec_id"):
        p.expect("(")
        op.attributes["spec_id"] = p.attribute_of_class(ir.IntegerAttr)
        p.expect(")")
    p.expect("=")
    if ir.type_of(value := p.attribute()):  # MLIR drops any other, and then finds it missing
        op.attributes["default_value"] = value


@dialect.prints("spirv.SpecConstant")
def print_scalar(p: Printer, op: Operation) -> None:
    p.write(f" {p.symbol(op.string('sym_name'))}")
    if number := op.optional_attr("spec_id", ir.IntegerAttr):
        p.write(f" spec_id({number.value})")
    p.write(f" = {p.show(op.attributes['default_value'])}")


@dialect.verifies("spirv.SpecConstant")
def has_an_id_and_a_scalar_default(op: Operation) -> Faults:
    if (number := op.optional_attr("spec_id", ir.IntegerAttr)) and number.value < 0:
        yield "SpecId cannot be negative"
    if not isinstance(value := op.attributes["default_value"], ir.IntegerAttr | ir.FloatAttr):
        yield "default value can only be a bool, integer, or float scalar"
    elif not types.is_scalar(value.type, op.kind.release):
        yield "default value bitwidth disallowed"


@dialect.parses(_COMPOSITE, _REPLICATE)
def parse_composite(p: OpParser, op: OpState) -> None:
    op.attributes["sym_name"] = ir.StringAttr(p.symbol_name())
    p.expect("(")
    if op.kind.name == _REPLICATE:
        op.attributes["constituent"] = flat_symbol(p)
    else:
        op.attributes["constituents"] = ir.ArrayAttr(tuple(p.separated(lambda: flat_symbol(p))))
    p.expect(")")
    op.attributes["type"] = ir.TypeAttr(p.colon_type())


@dialect.prints(_COMPOSITE, _REPLICATE)
def print_composite(p: Printer, op: Operation) -> None:
    parts = [op.attributes["constituent"]] if op.name == _REPLICATE else op.attr("constituents", ir.ArrayAttr).items
    p.write(f" {p.symbol(op.string('sym_name'))} ({p.shown(parts)}) : {p.show(op.type_attr('type', Type))}")


@dialect.verifies(_COMPOSITE, _REPLICATE)
def has_a_composite_type(op: Operation) -> Faults:
    if not types.is_composite(type := op.type_attr("type", Type), op.kind.release):
        yield plain(f"result type must be a composite type, but provided {type!r}")


@dialect.verifies(_COMPOSITE)
def has_a_constant_for_each_part(op: Operation) -> Faults:
    type, references = op.type_attr("type", Type), op.attr("constituents", ir.ArrayAttr).items
    if isinstance(type, CooperativeMatrixType):
        yield plain(f"unsupported composite type  {type!r}")
    if (count := types.part_count(type)) is not None and count != len(references):
        yield plain(f"has incorrect number of operands: expected {count}, but provided {len(references)}")
    for index, reference in enumerate(references):
        found = symbols.resolve(op, reference) if isinstance(reference, ir.SymbolRefAttr) else None
        given, wanted = found and specialized_type(found), types.part_type(type, index)
        if op.kind.release >= 23 and isinstance(reference, ir.SymbolRefAttr) and not given:
            rule = f"must reference a spirv.SpecConstant or {_COMPOSITE}"
            name = ir.StringAttr(reference.path[0])
            yield plain(f"unsupported constituent {name}: {rule}" if found else f"unknown constituent symbol {name}")
        if given and given is not wanted:
            yield plain(f"has incorrect types of operands: expected {wanted!r}, but provided {given!r}")


@dialect.verifies(_REPLICATE)
def repeats_a_scalar_constant(op: Operation) -> Faults:
    if (found := symbols.resolve(op, op.attr("constituent", ir.SymbolRefAttr))) is None:
        yield plain("splat spec constant reference defining constituent not found")
    elif found.name != "spirv.SpecConstant":
        yield plain("constituent is not a spec constant")
    elif (given := specialized_type(found)) is not (wanted := _first_part(op.type_attr("type", Type))):
        yield plain(f"constituent has incorrect type: expected {wanted!r}, but provided {given!r}")


@dialect.verifies("spirv.mlir.referenceof")
def names_a_constant_of_its_type(op: Operation) -> Faults:
    found = symbols.resolve(op, op.attr("spec_const", ir.SymbolRefAttr))
    if (type := found and specialized_type(found)) is None:
        yield "expected spirv.SpecConstant or spirv.SpecConstantComposite symbol"
    elif type is not op.result.type:
        yield "result type mismatch with the referenced specialization constant's type"


@dialect.parses(_OPERATION)
def parse_operation(p: OpParser, op: OpState) -> None:
    p.expect_keyword("wraps")
    if not p.at('"'):
        raise p.wrong_token("expected operation name in quotes")
    op.regions.append(region := p.inline_region())
    wrapped = region.body.first if region.body is not None else None
    results = wrapped.form.result_types if isinstance(wrapped, OpItem) else ()
    op.result_types = [results[0] if results else ir.UNKNOWN]
    op.attributes.update(p.optional_dictionary())


@dialect.ends_block(_OPERATION)
def yield_the_result(op: Operation, block: Block) -> Operation:
    return Operation(context_of(op).kind("spirv.mlir.yield"), block.last.results[:1] if block.last else ())


@dialect.prints(_OPERATION)
def print_operation(p: Printer, op: Operation) -> None:
    p.write(" wraps ")
    p.generic(op.regions[0].entry.ops[0])
    p.attributes(op)


@dialect.verifies_last(_OPERATION)
def wraps_one_op_on_constants(op: Operation) -> Faults:
    ops = op.regions[0].entry.ops
    if len(ops) != 2:
        yield "expected exactly 2 nested ops"
    if not ops[0].has_trait("UsableInSpecConstantOp"):
        yield "invalid enclosed op"
    if not all(is_constant(operand) or is_result_of(operand, _OPERATION) for operand in ops[0].operands):
        yield "invalid operand, must be defined by a constant operation"
