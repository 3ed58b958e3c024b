"""The arith dialect."""

from collections.abc import Callable, Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.casts import Castable, has_one_index_side
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.ir import Operation, Type

dialect = Dialect("arith")


@dialect.names_results("arith.constant")
def name_after_value(op: Operation) -> Sequence[str]:
    if (constant := op.optional_attr("value", ir.IntegerAttr)) is None:
        return ["cst"]
    if constant.type is ir.I1:
        return ["true" if constant.value else "false"]
    return [f"c{constant.value}" if constant.type is ir.INDEX else f"c{constant.value}_{constant.type}"]


@dialect.verifies("arith.constant")
def holds_numbers(op: Operation) -> Faults:
    type, value = op.result.type, op.attributes["value"]
    number = ir.element_of(type) if op.kind.release >= 23 else type
    if isinstance(number, ir.IntegerType) and number.sign:
        yield "integer return type must be signless"
    if not isinstance(value, ir.IntegerAttr | ir.FloatAttr | ir.ElementsAttr | ir.OpaqueAttr):
        yield "value must be an integer, float, or elements attribute"
    is_scalable = isinstance(type, ir.VectorType) and type.scalable
    if is_scalable and not (isinstance(value, ir.DenseElementsAttr) and value.is_splat):
        verb = "initializing" if op.kind.release >= 23 else "intializing"
        yield f"{verb} scalable vectors with elements attribute is not supported unless it's a vector splat"


@dialect.parses("arith.select")
def parse_select(p: OpParser, op: OpState) -> None:
    operands = p.exactly(3)
    op.attributes.update(p.optional_dictionary())
    first = p.colon_type()
    condition, result = (first, p.type()) if p.accept(",") else (ir.I1, first)
    op.add(operands, [condition, result, result])
    op.result_types = [result]


@dialect.prints("arith.select")
def print_select(p: Printer, op: Operation) -> None:
    p.write(f" {p.names(op.operands)}")
    p.attributes(op)
    condition = op.operand("condition").type
    p.write(f" : {p.shown([op.result.type] if condition is ir.I1 else [condition, op.result.type])}")


@dialect.verifies("arith.select")
def has_one_condition_or_one_for_each_element(op: Operation) -> Faults:
    condition, result = op.operand("condition").type, op.result.type
    if condition is ir.I1:
        return
    if not isinstance(result, ir.TensorType | ir.VectorType):
        yield f"expected condition to be a signless i1, but got {condition!r}"
    if condition is not (wanted := ir.same_shape_as(result, ir.I1)):
        types = f"expected {wanted!r}, but got {condition!r}"
        yield f"expected condition type to have the same shape as the result type, {types}"


def _have_one_layout(source: Type, target: Type) -> bool:
    encodings = {type.encoding for type in (source, target) if isinstance(type, ir.TensorType) and type.has_rank}
    return len(encodings) < 2 and ir.have_compatible_shapes([source, target])


def _elementwise(test: Callable[[Type, Type], bool]) -> Callable[[Type, Type], bool]:
    def is_compatible(source: Type, target: Type) -> bool:
        elements = ir.element_of(source), ir.element_of(target)
        if not all(isinstance(each, ir.IntegerType | ir.IndexType | ir.FloatType) for each in elements):
            raise ir.Unknowable  # another project's number type
        return _have_one_layout(source, target) and test(*elements)

    return is_compatible


@dialect.implements(Castable, "arith.extf", "arith.extsi", "arith.extui", "arith.scaling_extf")
@_elementwise
def widens(source: Type, target: Type) -> bool:
    return ir.bit_width(source) < ir.bit_width(target)


@dialect.implements(Castable, "arith.truncf", "arith.trunci", "arith.scaling_truncf")
@_elementwise
def narrows(source: Type, target: Type) -> bool:
    return ir.bit_width(source) > ir.bit_width(target)


@dialect.implements(Castable, "arith.bitcast")
@_elementwise
def keeps_the_width(source: Type, target: Type) -> bool:
    if ir.INDEX in (source, target):  # MLIR 19 allows it
        return source is target
    return ir.bit_width(source) == ir.bit_width(target)


@dialect.implements(Castable, "arith.convertf")
@_elementwise
def changes_only_the_format(source: Type, target: Type) -> bool:
    return source is not target and ir.bit_width(source) == ir.bit_width(target)


dialect.implements(Castable, "arith.index_cast", "arith.index_castui")(_elementwise(has_one_index_side))
dialect.implements(Castable, "arith.fptosi", "arith.fptoui", "arith.sitofp", "arith.uitofp")(_have_one_layout)
