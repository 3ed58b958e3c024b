"""Attributes and types as plain Python values and as text, in both directions."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from mlir_lens import ir
from mlir_lens.catalog.vocabulary import DENSE_ARRAY_ELEMENTS
from mlir_lens.ir import Attribute, Type, Value
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.formats.constraints import Constraint
from mlir_lens.syntax.grammars.builtin_reader import BuiltinReader
from mlir_lens.syntax.grammars.cursor import ParseError

_Parsed = TypeVar("_Parsed")

_SHOWN = 80
_OF_ANY_TYPE = ("TypedAttr", "ElementsAttr", "Attribute", "")


def shape_of(type: Type) -> tuple[int | None, ...] | None:
    """Of a ranked vector, tensor or memref, with None for each `?`. Any other type has none."""
    if not isinstance(type, ir.ShapedType) or not type.has_rank:
        return None
    return tuple([None if size == ir.DYNAMIC else size for size in type.shape])


def _number(stored: Any, type: Type) -> Any:
    if isinstance(type, ir.ComplexType):
        return complex(*(_number(part, type.element) for part in stored))
    return type.format.decode(stored) if isinstance(type, ir.FloatType) else bool(stored) if type is ir.I1 else stored


def _plain(value: object) -> Any:
    match value:
        case ir.IntegerAttr():
            return _number(value.value, value.type)
        case ir.FloatAttr() | ir.StringAttr() | ir.TypeAttr():
            return value.value
        case ir.UnitAttr():
            return True
        case ir.SymbolRefAttr(path=(name,)):
            return name
        case ir.ArrayAttr() | tuple():
            return [_plain(item) for item in value]
        case ir.DictionaryAttr():
            return {name: _plain(item) for name, item in value.entries}
        case ir.DenseArrayAttr():
            return [_number(item, value.element) for item in value.values]
        case ir.DenseElementsAttr():
            elements = [_number(item, value.type.element) for item in value.stored]
            return elements[0] if len(elements) == 1 else elements
        case ir.DialectAttr():
            return value.parameters[0] if getattr(value.definition, "enum", None) else _parameters(value)
    return value


def _parameters(value: ir.DialectAttr | ir.DialectType) -> dict[str, Any]:
    return dict(zip(value.definition.parameter_names, map(_plain, value.parameters), strict=True))


def value_of(subject: Attribute | Type | Value | None) -> Any:
    """A number, string, type, list or dict. What has no such form comes back as it is.

    A dialect's type or attribute gives its parameters by name. A `Value` gives its constant, or else None.
    """
    if isinstance(subject, Value):
        op = subject.defining_op
        return _plain(op.attributes.get("value")) if op and op.has_trait("ConstantLike") else None
    return _parameters(subject) if isinstance(subject, ir.DialectType) else _plain(subject)


def _parsed(text: str, context: Context, read: Callable[[BuiltinReader], _Parsed]) -> _Parsed:
    reader = BuiltinReader(text, context)
    try:
        reader.advance(0)
        found = read(reader)
    except ParseError as error:
        reason = error.diagnostic.message if error.diagnostic else "its syntax is not known"
        raise ValueError(f"cannot read {text[:_SHOWN]!r}: {reason}") from None
    if reader.pos < len(text):
        raise ValueError(f"cannot read {text[:_SHOWN]!r}: {text[reader.pos :][:_SHOWN]!r} is left over")
    return found


def type_in(given: Type | str, context: Context) -> Type:
    if isinstance(given, str):
        return _parsed(given, context, BuiltinReader.type)
    if not isinstance(given, Type):
        raise TypeError(f"{given!r} is neither a type nor the text of one")
    return given


def attribute_in(text: str, context: Context) -> Attribute:
    return _parsed(text, context, BuiltinReader.attribute)


def _stored(number: object, type: Type) -> int:
    """An integer is never cut short, and a float never becomes one."""
    if isinstance(type, ir.FloatType) and isinstance(number, int | float):
        return type.format.encode(float(number))
    integer = ir.I64 if type is ir.INDEX else type
    if isinstance(integer, ir.IntegerType) and isinstance(number, int):
        stored, span = integer.wrap(number), 1 << integer.width
        if number == stored or (not integer.sign and -span // 2 <= number < span):
            return stored
    raise ValueError(f"{number!r} is not a value of {type}")


def _flat(items: object) -> Iterator[object]:
    yield from (each for item in items for each in _flat(item)) if isinstance(items, list | tuple) else [items]


def constant_of(value: object, type: Type) -> Attribute:
    """For a shaped type, one number for all its elements, or a list of them."""
    if not isinstance(type, ir.ShapedType):
        stored = _stored(value, type)
        return ir.FloatAttr(stored, type) if isinstance(type, ir.FloatType) else ir.IntegerAttr(stored, type)
    elements = tuple([_stored(each, type.element) for each in _flat(value)])
    if not type.has_static_shape or (isinstance(value, list | tuple) and len(elements) != type.element_count):
        raise ValueError(f"{len(elements)} elements do not fill {type}")
    return ir.DenseElementsAttr(type, elements)


def _free(value: object, integer: Type = ir.I64, real: Type = ir.F64) -> Attribute:
    """As MLIR reads a literal where nothing says which attribute it is."""
    match value:
        case Attribute():
            return value
        case Type():
            return ir.TypeAttr(value)
        case bool():
            return constant_of(value, ir.I1)
        case int() | float():
            return constant_of(value, integer if isinstance(value, int) else real)
        case str():
            return ir.StringAttr(value)
        case list() | tuple():
            return ir.ArrayAttr(tuple([_free(item, integer, real) for item in value]))
        case Mapping():
            return ir.DictionaryAttr.of({str(name): _free(item, integer, real) for name, item in value.items()})
    raise TypeError(f"cannot make an attribute of {value!r}")


def _is_numbers_of(value: object, type: Type) -> bool:
    holds_numbers = isinstance(ir.element_of(type), ir.IntegerType | ir.FloatType | ir.IndexType)
    is_list = isinstance(value, list | tuple) and isinstance(type, ir.ShapedType)
    return holds_numbers and (is_list or isinstance(value, int | float))


def _declared(value: Any, constraint: Constraint, result: Type | None, context: Context) -> Attribute:
    if (element := DENSE_ARRAY_ELEMENTS.get(constraint.storage)) and isinstance(value, list | tuple):
        return ir.DenseArrayAttr(element, tuple([_stored(each, element) for each in value]))
    type = constraint.built or (result if constraint.storage in _OF_ANY_TYPE else None)
    if type and not constraint.enum and _is_numbers_of(value, type):
        return constant_of(value, type)
    if not isinstance(value, list | tuple):
        with suppress(ValueError):
            return constraint.attribute_from(value)
    if isinstance(value, str):
        if constraint.enum and value.isidentifier():
            raise ValueError(f"'{value}' is not a case of {constraint.summary}")
        return attribute_in(value, context)
    usual = _free(value)
    return usual if constraint.allows(usual) else _free(value, ir.I32, ir.F32)


def attribute_for(value: object, constraint: Constraint | None, result: Type | None, context: Context) -> Attribute:
    """`constraint` is what the op declares for it. A number whose type that leaves open has the `result`'s."""
    return (
        _free(value)
        if constraint is None or isinstance(value, Attribute)
        else _declared(value, constraint, result, context)
    )
