"""The rules of the ops on matrices and tensor maps that MLIR 23 adds."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.ir import Operation

dialect = Dialect("nvvm", since=23)

_FIELDS_BY_DIMENSION = ("box_dim", "global_dim", "global_stride", "element_stride")
_NUMERIC_FIELDS = dict.fromkeys(("rank", *_FIELDS_BY_DIMENSION), ir.I32) | {
    "global_address": ir.I64,
    "global_stride": ir.I64,
}


@dialect.verifies("nvvm.movmatrix")
def transposes_a_tile_of_halves(op: Operation) -> Faults:
    if op.attr("shape", ir.DialectAttr).parameters != (8, 8):
        yield "expected shape to be 8x8"
    if op.enum("layout") != "col":
        yield "expected layout to be col"
    if op.enum("eltType") != "b16":
        yield "expected element type to be b16"


@dialect.verifies("nvvm.tcgen05.ld.red")
def finds_an_extreme_of_what_it_loads(op: Operation) -> Faults:
    data, extreme = op.result_types
    if ir.element_of(data) is not extreme:
        yield plain("type of reduction value and element type of vector data should match")
    if op.enum("op") not in ("min", "max"):
        yield plain("only min and max reduction kinds are supported")
    if extreme is not ir.F32 and ("abs" in op.attributes or "nan" in op.attributes):
        yield plain("abs or nan is only applicable for f32 type")


@dialect.verifies("nvvm.tensormap.replace")
def new_value_suits_the_field(op: Operation) -> Faults:
    field = op.enum("field") or ""
    if (is_by_dimension := field in _FIELDS_BY_DIMENSION) != ("ord" in op.attributes):
        yield f"ordinal is {'required' if is_by_dimension else 'not supported'} for {field} field"
    if type := _NUMERIC_FIELDS.get(field):
        if (value := op.optional_operand("new_value")) is None or value.type is not type:
            yield f"new_value must be specified and must be an {type} for {field} field"
    elif not ir.is_dialect_attr(op.attributes.get("new_value_attr"), f"nvvm.tensormap_{field}"):
        yield f"new_value_attr must be specified and must be a valid {field} attribute for {field} field"
