"""The functions and classes that terms use on builtin types and attributes. Dialects add their own."""

from collections.abc import Callable, Iterable
from typing import Any

from mlir_lens import ir
from mlir_lens.ir import Unknowable
from mlir_lens.ir.floats import FORMATS
from mlir_lens.ir.layout import strides_and_offset

Test = Callable[[Any], bool]

DENSE_ARRAY_ELEMENTS: dict[str, ir.Type] = {
    "DenseBoolArrayAttr": ir.I1,
    **{f"Dense{str(type).upper()}ArrayAttr": type for type in (ir.I8, ir.I16, ir.I32, ir.I64, ir.F32, ir.F64)},
}
_FLOAT_CLASSES = {
    "BFloat16Type": "bf16",
    "FloatTF32Type": "tf32",
    **{f"Float{name[1:]}Type": name for name in FORMATS if name.startswith("f")},
}
_NAMED_TYPES: dict[str, ir.Type] = {
    **{class_name: ir.FloatType(name) for class_name, name in _FLOAT_CLASSES.items()},
    "IndexType": ir.INDEX,
    "NoneType": ir.NONE,
    "TokenType": ir.TOKEN,
}


def _instance_of(*classes: type) -> Test:
    return lambda value: isinstance(value, classes)


def _interface(test: Test) -> Test:
    """A type or attribute that we cannot read may implement any interface."""

    def test_known(value: Any) -> bool:
        if isinstance(value, ir.OpaqueType | ir.OpaqueAttr):
            raise Unknowable
        return test(value)

    return test_known


def _identical_to(type: ir.Type) -> Test:
    return lambda value: value is type


def _dense_array_of(element: ir.Type) -> Test:
    return lambda value: isinstance(value, ir.DenseArrayAttr) and value.element is element


def _dense_elements_of(*classes: type) -> Test:
    return lambda value: isinstance(value, ir.DenseElementsAttr) and isinstance(value.type.element, classes)


def _integer_test(*signs: str) -> Callable[..., bool]:
    return lambda type, width=None: (
        isinstance(type, ir.IntegerType) and type.sign in signs and width in (None, type.width)
    )


def _constant(type: ir.Type) -> Callable[[], ir.Type]:
    return lambda: type


def _unknown() -> Any:
    raise Unknowable


def _type(subject: Any) -> Any:
    if isinstance(subject, ir.Attribute):
        return ir.type_of(subject) or _unknown()
    return _unknown() if subject is None or isinstance(subject, tuple) else subject


def _items(subject: Any) -> tuple[Any, ...]:
    if isinstance(subject, ir.Region):
        return tuple(subject.blocks)
    return subject.values if isinstance(subject, ir.DenseArrayAttr) else tuple(subject)


def _value(attribute: Any) -> Any:
    if isinstance(attribute, ir.DenseArrayAttr | ir.ArrayAttr):
        return _items(attribute)
    return attribute.value


def _accessor(part: Any) -> Any:
    """What the op's getter of that name returns: a plain value for simple attributes."""
    if isinstance(part, ir.DialectAttr) and part.definition.parameter_names == ("value",):
        return part["value"]
    return part.value if isinstance(part, ir.IntegerAttr) else part


def _vector_type(shape: Iterable[int], element: ir.Type, scalable: Iterable[bool] = ()) -> ir.Type:
    return ir.VectorType(tuple(shape), element, tuple(at for at, flag in enumerate(scalable) if flag))


_SAME_NAME = (
    ir.AffineMapAttr, ir.ArrayAttr, ir.Attribute, ir.ComplexType, ir.DenseArrayAttr, ir.DenseElementsAttr,
    ir.DictionaryAttr, ir.DistinctAttr, ir.FloatAttr, ir.FloatType, ir.FunctionType, ir.IntegerAttr,
    ir.IntegerSetAttr, ir.IntegerType, ir.SparseElementsAttr, ir.StridedLayoutAttr, ir.StringAttr, ir.SymbolRefAttr,
    ir.TensorType, ir.TupleType, ir.Type, ir.TypeAttr, ir.UnitAttr, ir.VectorType,
)  # fmt: skip
CLASS_TESTS: dict[str, Test] = dict(
    {cls.__name__: _instance_of(cls) for cls in _SAME_NAME}
    | {name: _identical_to(type) for name, type in _NAMED_TYPES.items()}
    | {name: _dense_array_of(type) for name, type in DENSE_ARRAY_ELEMENTS.items()},
    BaseMemRefType=_instance_of(ir.MemRefType),
    BoolAttr=lambda value: isinstance(value, ir.IntegerAttr) and value.type is ir.I1,
    DenseFPElementsAttr=_dense_elements_of(ir.FloatType),
    DenseIntElementsAttr=_dense_elements_of(ir.IntegerType, ir.IndexType),
    DenseIntOrFPElementsAttr=_dense_elements_of(ir.IntegerType, ir.IndexType, ir.FloatType, ir.ComplexType),
    DenseTypedElementsAttr=_dense_elements_of(ir.IntegerType, ir.IndexType, ir.FloatType, ir.ComplexType),
    DenseResourceElementsAttr=_instance_of(ir.DenseResourceAttr),
    ElementsAttr=_interface(_instance_of(ir.ElementsAttr)),
    FixedVectorType=lambda value: isinstance(value, ir.VectorType) and not value.scalable,
    FlatSymbolRefAttr=lambda value: isinstance(value, ir.SymbolRefAttr) and len(value.path) == 1,
    LocationAttr=_instance_of(ir.Location),
    MemRefLayoutAttrInterface=_interface(_instance_of(ir.AffineMapAttr, ir.StridedLayoutAttr)),
    MemRefType=lambda value: isinstance(value, ir.MemRefType) and value.has_rank,
    RankedTensorType=lambda value: isinstance(value, ir.TensorType) and value.has_rank,
    ScalableVectorType=lambda value: isinstance(value, ir.VectorType) and bool(value.scalable),
    ShapedType=_interface(_instance_of(ir.ShapedType)),
    TypedAttr=_interface(lambda value: ir.type_of(value) is not None),
    UnrankedMemRefType=lambda value: isinstance(value, ir.MemRefType) and not value.has_rank,
    UnrankedTensorType=lambda value: isinstance(value, ir.TensorType) and not value.has_rank,
    ValueSemantics=_interface(_instance_of(ir.VectorType, ir.TensorType)),
)

_SHORT_NAMES = (ir.BF16, ir.INDEX, *map(ir.FloatType, ("tf32", "f16", "f32", "f64", "f80", "f128")))
FUNCTIONS: dict[str, Callable[..., Any]] = dict(
    {f"is_{type}": _identical_to(type) for type in _SHORT_NAMES},
    **{f"{type}_type": _constant(type) for type in (*_SHORT_NAMES, ir.NONE, ir.I1, ir.I8, ir.I16, ir.I32, ir.I64)},
    accessor=_accessor,
    as_array_ref=_items,
    items=_items,
    type=_type,
    value=_value,
    vector_type=_vector_type,
    all_dims_scalable=lambda type: 0 < len(type.scalable) == type.rank,
    back=lambda items: items[-1],
    bool_attr=lambda value: ir.TRUE if value else ir.FALSE,
    dim_size=lambda type, at: type.shape[at],
    drop_back=lambda items, count=1: items[:-count],
    element_type=lambda type: type.element,
    element_type_bit_width=lambda type: ir.bit_width(type.element),
    element_type_or_self=lambda subject: ir.element_of(_type(subject)),
    empty=lambda items: not _items(items),
    front=lambda items: items[0],
    has_rank=lambda type: type.has_rank,
    has_static_shape=lambda type: type.has_static_shape,
    has_value=lambda value: value is not None,
    i1_same_shape=lambda type: ir.same_shape_as(type, ir.I1),
    i32_integer_attr=lambda value: ir.IntegerAttr(value, ir.I32),
    inputs=lambda type: type.inputs,
    int=lambda attribute: attribute.value,
    int_or_float_bit_width=ir.bit_width,
    integer_type=lambda width, signed=None: ir.IntegerType(width, "" if signed is None else "s" if signed else "u"),
    is_contained=lambda items, item: item in items,
    is_dynamic=lambda size: size == ir.DYNAMIC,
    is_int_or_float=_instance_of(ir.IntegerType, ir.FloatType),
    is_int_or_index=_instance_of(ir.IntegerType, ir.IndexType),
    is_integer=_integer_test("", "s", "u"),
    is_negative=lambda number: number < 0,
    is_power_of2=lambda number: number > 0 and number.bit_count() == 1,
    is_scalable=lambda type: bool(type.scalable),
    is_signed_integer=_integer_test("s"),
    is_signless_int_or_float=lambda type: ir.is_signless(type) or isinstance(type, ir.FloatType),
    is_signless_int_or_index=lambda type: ir.is_signless(type) or type is ir.INDEX,
    is_signless_integer=_integer_test(""),
    is_strictly_positive=lambda number: number > 0,
    is_strided=lambda type: strides_and_offset(type) is not None,
    is_unsigned_integer=_integer_test("u"),
    named_type=lambda class_name: _NAMED_TYPES[class_name] if class_name in _NAMED_TYPES else _unknown(),
    num_elements=lambda type: type.element_count,
    num_operands=lambda op: len(op.operands),
    num_results=lambda op: len(op.results),
    operand=lambda op, at: op.operands[at].type,
    parent_op=lambda op: op.parent,
    rank=lambda type: type.rank,
    result=lambda op, at: op.results[at].type,
    results=lambda type: type.results,
    s_ext_value=lambda number: number + 0,
    scalable_dims=lambda type: tuple(at in type.scalable for at in range(type.rank)),
    shape=lambda type: type.shape,
    size=lambda items: len(_items(items)),
    types=tuple,
    unit_attr=lambda: ir.UNIT,
    width=ir.bit_width,
    z_ext_value=lambda number: number % 2**64,
    has_n_items=lambda region, count: len(region.blocks) == count,
    has_n_items_or_less=lambda region, count: len(region.blocks) <= count,
)
