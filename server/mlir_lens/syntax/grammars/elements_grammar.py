"""The grammar of `dense<>`, `sparse<>` and `dense_resource<>`."""

import binascii
import re
from typing import Any, NamedTuple

from mlir_lens import ir
from mlir_lens.ir import Attribute, ShapedType, Type
from mlir_lens.ir.elements import storage_bytes
from mlir_lens.syntax.grammars import numbers
from mlir_lens.syntax.grammars.numbers import Literal
from mlir_lens.syntax.grammars.reader import Reader
from mlir_lens.syntax.grammars.type_grammar import may_implement, starts_type

_DIGITS_AT_ONCE = 65_536
_LARGE = re.compile(r"\[[-+0-9eE., \[\]\r\n]{4096,}+(?=>)")
"""Decoded on demand: only its number of elements is checked."""

_NUMERIC = (ir.IntegerType, ir.IndexType, ir.FloatType, ir.ComplexType)

_Scalar = Literal | bool | str


class _Tensor(NamedTuple):
    shape: tuple[int, ...] | None
    """None for a lone element, which is a splat."""
    elements: list[_Scalar]
    """A complex number counts as two."""


def _scalar(p: Reader) -> _Scalar:
    if word := p.optional_keyword(("true", "false")):
        return word == "true"
    if (string := p.optional_string()) is not None:
        return string
    had_minus = p.at("-") and not p.at("->")
    if (literal := numbers.optional_literal(p)) is None:
        raise p.plain_error(
            "expected integer or floating point literal" if had_minus else "expected element literal of primitive type"
        )
    return literal


def _tensor(p: Reader) -> _Tensor:
    if p.accept("("):
        real = _scalar(p)
        p.expect(",", " between complex elements")
        imaginary = _scalar(p)
        p.expect(")", " after complex elements")
        return _Tensor(None, [real, imaginary])
    if not p.at("["):
        return _Tensor(None, [_scalar(p)])
    rows: list[_Tensor] = []

    def row() -> None:
        rows.append(p.nested(_tensor, p))
        if rows[-1].shape != rows[0].shape:
            raise p.plain_error("tensor literal is invalid; ranks are not consistent between elements")

    p.bracketed("[", row)
    inner = (rows[0].shape if rows else None) or ()
    return _Tensor((len(rows), *inner), [element for row in rows for element in row.elements])


def _shaped_type(p: Reader, type: Type | None, start: int) -> ShapedType:
    if type is None:
        p.expect(":")
        type = p.type()
    if may_implement(p, type, "ShapedType"):
        raise p.unreadable()  # MLIR may know a shape for it, and we do not
    place = start if p.release >= 21 else p.pos
    if not isinstance(type, ShapedType):
        raise p.plain_error("elements literal must be a shaped type", place)
    if not type.has_static_shape:
        raise p.plain_error("elements literal type must have static shape", place)
    return type


def _convert(p: Reader, scalar: _Scalar, element: Type, start: int) -> int:
    if isinstance(element, ir.FloatType):
        if not isinstance(scalar, Literal):
            raise p.plain_error("expected floating point literal", start)
        return numbers.float_bits(p, scalar, element)
    if isinstance(scalar, bool):
        if not isinstance(element, ir.IntegerType) or element.width != 1:
            raise p.plain_error("expected i1 type for 'true' or 'false' values", start)
        return int(scalar)
    if isinstance(scalar, str):
        raise p.plain_error("expected integer elements, but parsed a string", start)
    if scalar.is_negative and isinstance(element, ir.IntegerType) and element.sign == "u":
        raise p.plain_error("expected unsigned integer elements, but parsed negative value", scalar.span)
    if scalar.is_float:
        raise p.plain_error("expected integer elements, but parsed floating-point", scalar.span)
    return numbers.integer_value(p, scalar, element, "type")


def _string(p: Reader, scalar: _Scalar, element: Type, start: int) -> str:
    if not isinstance(scalar, str):
        written = scalar.digits[0] if isinstance(scalar, Literal) else str(scalar).lower()
        raise p.plain_error(f"expected string token, got {written}", start)
    return scalar


def _is_hex(text: str) -> bool:
    """Decoding it is many times faster than a regex."""
    try:
        for start in range(2, len(text), _DIGITS_AT_ONCE):
            binascii.a2b_hex(text[start : start + _DIGITS_AT_ONCE])
    except ValueError:
        return False
    return text.startswith("0x")


def _from_hex(p: Reader, text: str, type: ShapedType, start: int) -> ir.DenseElementsAttr:
    if not _is_hex(text):
        raise p.plain_error("expected string containing hex digits starting with `0x`", start)
    size, count = storage_bytes(type.element), type.element_count
    length, is_packed = len(text) // 2 - 1, type.element is ir.I1 and p.release <= 22
    is_splat = length == 1 and text.upper() in ("0X00", "0XFF") if is_packed else length == size
    if not is_splat and length != ((count + 7) // 8 if is_packed else count * size):
        raise p.plain_error(f"elements hex data size is invalid for provided type: {type!r}", start)
    if not is_packed and isinstance(type.element, ir.IntegerType) and type.element.width == 1:
        # A byte for each. Kept as text, it would be taken for packed bits.
        return ir.DenseElementsAttr(type, tuple(int(byte != 0) for byte in bytes.fromhex(text[2:])))
    return ir.DenseElementsAttr(type, f'"{text}"')


def _spell_shape(shape: tuple[int, ...]) -> str:
    return f"[{', '.join(map(str, shape))}]"


def _dense(p: Reader, literal: _Tensor, type: ShapedType, start: int) -> ir.DenseElementsAttr:
    element = type.element
    is_complex = isinstance(element, ir.ComplexType)
    is_numeric = isinstance(element, _NUMERIC)
    if is_numeric and literal.shape is None and literal.elements and isinstance(literal.elements[0], str):
        return _from_hex(p, literal.elements[0], type, start)
    if literal.shape is not None and literal.shape != type.shape:
        shapes = f"({_spell_shape(literal.shape)}) does not match type ({_spell_shape(type.shape)})"
        raise p.plain_error(f"inferred shape of elements literal {shapes}", start)
    if not literal.elements and type.element_count:
        raise p.plain_error(f"parsed zero elements, but type ({type!r}) expected at least 1", start)
    scalars = literal.elements
    parts = 2 if is_complex else 1
    if scalars and len(scalars) != (expected := parts * (1 if literal.shape is None else type.element_count)):
        counted = element if literal.shape is None else type
        raise p.plain_error(
            f"parsed {len(scalars)} elements, but type ({counted!r}) expected {expected} elements", start
        )
    if isinstance(element, ir.ComplexType):
        flat = [_convert(p, scalar, element.element, start) for scalar in scalars]
        return ir.DenseElementsAttr(type, tuple(zip(flat[::2], flat[1::2], strict=True)))
    convert = _convert if is_numeric else _string
    values: list[Any] = [convert(p, scalar, element, start) for scalar in scalars]
    return ir.DenseElementsAttr(type, tuple(values))


def _typed_element(p: Reader, element: Type) -> Any:
    start = p.pos

    def value(attribute: Attribute, type: Type) -> Any:
        match attribute, type:
            case ir.ArrayAttr(items=(real, imaginary)), ir.ComplexType(element=part):
                return value(real, part), value(imaginary, part)
            case ir.IntegerAttr() as integer, _ if integer.type is type:
                return integer.value
            case ir.FloatAttr() as number, _ if number.type is type:
                return number.bits
        raise p.plain_error("incompatible attribute for element type", start)

    return value(p.attribute(), element)


def _typed_elements(p: Reader, shape: tuple[int, ...], element: Type) -> list[Any]:
    if not shape:
        return [_typed_element(p, element)]
    rows = p.bracketed("[", lambda: p.nested(_typed_elements, p, shape[1:], element))
    if len(rows) != shape[0]:
        raise p.plain_error(f"expected {shape[0]} elements in dimension, got {len(rows)}")
    return [value for row in rows for value in row]


def _type_first(p: Reader) -> Attribute:
    """`tensor<2xi32> : [1 : i32, 2 : i32]>`"""
    start = p.pos
    if isinstance(type := p.type(), ir.OpaqueType):
        raise p.unreadable()
    if not isinstance(type, ShapedType):
        raise p.plain_error("expected a shaped type for dense elements", start)
    if not type.has_static_shape:
        raise p.plain_error("dense elements type must have static shape", start)
    if isinstance(type.element, ir.OpaqueType | ir.DialectType):
        raise p.unreadable()  # only its C++ knows how it is stored
    if not isinstance(type.element, _NUMERIC):
        problem = "element type must implement DenseElementTypeInterface for type-first dense syntax"
        raise p.plain_error(problem, start)
    p.expect(":", " after type in dense attribute")
    values = _typed_elements(p, type.shape if p.at("[") else (), type.element)
    p.expect(">", " to close dense attribute")
    return ir.DenseElementsAttr(type, tuple(values))


def parse_dense(p: Reader, type: Type | None) -> Attribute:
    start = p.last_end - len("dense")
    p.expect("<", " after 'dense'")
    if p.release >= 23 and not p.at("(") and starts_type(p):
        return _type_first(p)
    body = p.last_end
    if large := p.take(_LARGE):
        p.expect(">")
        shaped = _shaped_type(p, type, start)
        dots = shaped.element_count if isinstance(shaped.element, ir.FloatType) else 0
        if large[0].count(",") + 1 == shaped.element_count and large[0].count(".") == dots:
            return ir.DenseElementsAttr(shaped, large[0])
        p.rewind(body)
    literal = _Tensor(None, []) if p.at(">") else _tensor(p)
    p.expect(">")
    return _dense(p, literal, _shaped_type(p, type, start), start)


def parse_sparse(p: Reader, type: Type | None) -> Attribute:
    start = p.last_end - len("sparse")
    p.expect("<", " after 'sparse'")
    indices = values = _Tensor(None, [])
    if not p.at(">"):
        indices = _tensor(p)
        p.expect(",")
        values = _tensor(p)
    p.expect(">")
    shaped = _shaped_type(p, type, start)
    indices_shape = indices.shape or (len(indices.elements), shaped.rank)
    values_shape = values.shape or indices_shape[:1]
    positions = _dense(p, indices, ir.TensorType(indices_shape, ir.I64), start)
    elements = _dense(p, values, ir.TensorType(values_shape, shaped.element), start)
    if len(values_shape) != 1:
        raise p.plain_error("expected 1-d tensor for sparse element values", start)
    if indices_shape not in ((*values_shape, shaped.rank), values_shape if shaped.rank == 1 else None):
        raise p.plain_error(
            f"expected shape ({_spell_shape(shaped.shape)}); inferred shape of indices literal "
            f"({_spell_shape(indices_shape)}); inferred shape of values literal ({_spell_shape(values_shape)})",
            start,
        )
    flat = positions.values
    for number in range(values_shape[0]):
        index = flat[number * shaped.rank : (number + 1) * shaped.rank]
        if any(not 0 <= at < size for at, size in zip(index, shaped.shape, strict=True)):
            raise p.plain_error(
                f"sparse index #{number} is not contained within the value shape, "
                f"with index={_spell_shape(index)}, and type={shaped!r}",
                start,
            )
    return ir.SparseElementsAttr(shaped, positions, elements)


def parse_resource(p: Reader, type: Type | None) -> Attribute:
    p.expect("<", " after 'dense_resource'")
    if (p.release <= 20 and p.at('"')) or (handle := p.optional_keyword_or_string()) is None:
        raise p.plain_error("expected identifier key for 'resource' entry")
    p.expect(">")
    start = p.pos
    type = type or p.colon_type()
    if not isinstance(type, ShapedType):
        raise p.plain_error("`dense_resource` expected a shaped type", start)
    return ir.DenseResourceAttr(type, handle)
