"""The grammar of the builtin types."""

import re
from typing import Literal

from mlir_lens import ir
from mlir_lens.ir import DYNAMIC, Attribute, Type
from mlir_lens.ir.floats import FORMATS
from mlir_lens.releases import BASE
from mlir_lens.syntax.grammars import dialect_grammar
from mlir_lens.syntax.grammars.reader import Reader

_MAX_INTEGER_WIDTH = 2**24 - 1
_INTEGER = re.compile(r"([su]?)i([0-9]+)")
_SIZE = re.compile(r"[0-9]++(?!\.)|\?")
_SIMPLE: dict[str, Type] = {str(type): type for type in (ir.INDEX, ir.NONE, ir.TOKEN, *map(ir.FloatType, FORMATS))}
_FIRST_RELEASE = {"token": 23, **dict.fromkeys(("f4E2M1FN", "f6E2M3FN", "f6E3M2FN", "f8E3M4", "f8E8M0FNU"), 20)}
_SIGNS: dict[str, Literal["", "s", "u"]] = {"": "", "s": "s", "u": "u"}
_SCALARS = (ir.IntegerType, ir.IndexType, ir.FloatType)
_SCALARS_ONLY = {
    19: "vector elements must be int/index/float type",
    20: "failed to verify 'elementType': integer or index or floating-point",
}
_NOT_IN_TENSORS = (ir.TensorType, ir.MemRefType, ir.TupleType, ir.FunctionType, ir.NoneType, ir.TokenType)


def is_type_keyword(word: str, release: int = BASE) -> bool:
    if word in _FIRST_RELEASE:
        return release >= _FIRST_RELEASE[word]
    return word in _SIMPLE or word in _COMPOUND or _INTEGER.fullmatch(word) is not None


def starts_type(p: Reader) -> bool:
    return p.at("(") or p.at("!") or is_type_keyword(p.peek_keyword(), p.release)


def parse_type(p: Reader) -> Type:
    start = p.pos
    if p.at("("):
        inputs = p.bracketed("(", p.type)
        p.expect("->", " in function type")
        return ir.FunctionType(tuple(inputs), tuple(p.result_types()))
    if p.at("!"):
        return dialect_grammar.parse_type(p)
    if not is_type_keyword(p.peek_keyword(), p.release):
        raise p.wrong_token("expected non-function type")
    word = p.keyword()
    if integer := _INTEGER.fullmatch(word):
        if len(integer[2]) > 10 or int(integer[2]) >= 2**32:
            raise p.plain_error("invalid integer width", start)
        if int(integer[2]) > _MAX_INTEGER_WIDTH:
            raise p.plain_error(f"integer bitwidth is limited to {_MAX_INTEGER_WIDTH} bits", start)
        return ir.IntegerType(int(integer[2]), _SIGNS[integer[1]])
    if word in _SIMPLE:
        return _SIMPLE[word]
    p.expect("<", f" in {word} type")
    return _COMPOUND[word](p, start)


def _expect_x(p: Reader) -> None:
    if not p.accept("x"):
        raise p.wrong_token("expected 'x' in dimension list")


def _optional_size(p: Reader, *, dynamic: bool) -> int | None:
    start = p.pos
    if (found := p.take(_SIZE)) is None:
        return None
    if found[0] == "?":
        if not dynamic:
            raise p.plain_error("expected static shape", start)
        return DYNAMIC
    if len(found[0]) > 19 or int(found[0]) >= 2**63:
        raise p.plain_error("invalid dimension", start)
    return int(found[0])


def parse_dimensions(p: Reader, *, dynamic: bool = True, trailing_x: bool = True) -> tuple[int, ...]:
    """`4x?x`, or without the last `x`."""
    sizes = []
    while (size := _optional_size(p, dynamic=dynamic)) is not None:
        sizes.append(size)
        if not trailing_x and not p.at("x"):
            break
        _expect_x(p)
    return tuple(sizes)


def _dimensions_or_star(p: Reader) -> tuple[int, ...] | None:
    if not p.accept("*"):
        return parse_dimensions(p)
    _expect_x(p)
    return None


def may_implement(p: Reader, type: Type, interface: str) -> bool:
    """A type that releases spell alike carries one definition, so the reader's own is asked too."""
    if not isinstance(type, ir.DialectType):
        return isinstance(type, ir.OpaqueType)
    own = p.context.attr_or_type_def(f"!{type.definition.name}")
    return interface in type.definition.classes or (own is not None and interface in own.classes)


def _vector(p: Reader, start: int) -> Type:
    sizes: list[int] = []
    scalable = []
    while p.text[p.pos : p.pos + 1].isdigit() or p.at("["):
        if is_scalable := p.accept("["):
            scalable.append(len(sizes))
        if p.at("?") or (size := _optional_size(p, dynamic=False)) is None:
            raise p.plain_error("invalid dimension")
        if is_scalable and not p.accept("]"):
            raise p.wrong_token("missing ']' closing scalable dimension")
        sizes.append(size)
        _expect_x(p)
    element = p.type()
    p.expect(">", " in vector type")
    if not isinstance(element, _SCALARS) and p.release <= 20:
        raise p.plain_error(_SCALARS_ONLY[p.release], start)
    if not isinstance(element, _SCALARS) and not may_implement(p, element, "VectorElementTypeInterface"):
        raise p.plain_error("failed to verify 'elementType': VectorElementTypeInterface instance", start)
    if 0 in sizes:
        listed = ", ".join(map(str, sizes))
        raise p.plain_error(f"vector types must have positive constant sizes but got {listed}", start)
    return ir.VectorType(tuple(sizes), element, tuple(scalable))


def _tensor(p: Reader, start: int) -> Type:
    sizes = _dimensions_or_star(p)
    element_start = p.pos
    element = p.type()
    encoding = p.optional_attribute() if p.accept(",") else None
    p.expect(">", " in tensor type")
    if isinstance(element, _NOT_IN_TENSORS):
        raise p.plain_error("invalid tensor element type", element_start)
    if sizes is None and encoding:
        raise p.plain_error("cannot apply encoding to unranked tensor", start)
    return ir.TensorType(sizes, element, encoding)


def _is_layout(attribute: Attribute) -> bool:
    if isinstance(attribute, ir.DialectAttr):
        return "MemRefLayoutAttrInterface" in attribute.definition.classes
    return isinstance(attribute, ir.AffineMapAttr | ir.StridedLayoutAttr)


def _memref(p: Reader, start: int) -> Type:
    sizes = _dimensions_or_star(p)
    element_start = p.pos
    element = p.type()
    is_builtin_element = isinstance(element, (*_SCALARS, ir.ComplexType, ir.VectorType, ir.MemRefType))
    if not is_builtin_element and not may_implement(p, element, "MemRefElementTypeInterface"):
        raise p.plain_error("invalid memref element type", element_start)
    layout = space = None
    if not p.at(">") and not p.at(","):
        raise p.wrong_token("expected ',' or '>' in memref type")
    while p.accept(","):
        if p.at(">") and layout is space is None:
            raise p.wrong_token("expected list element")
        attribute = p.attribute()
        if isinstance(space, ir.OpaqueAttr) and layout is None:
            layout, space = space, None  # only what follows it shows that another project's attribute is a layout
        if not _is_layout(attribute):
            if space:
                raise p.plain_error("multiple memory spaces specified in memref type")
            space = attribute
        elif sizes is None:
            raise p.plain_error("cannot have affine map for unranked memref type")
        elif space:
            raise p.plain_error("expected memory space to be last in memref type")
        else:
            layout = attribute
    if not p.accept(">"):
        raise p.wrong_token("expected ',' or '>'")
    rank = len(sizes or ())
    if isinstance(layout, ir.AffineMapAttr) and layout.dims != rank:
        raise p.plain_error(f"memref layout mismatch between rank and affine map: {rank} != {layout.dims}", start)
    if isinstance(layout, ir.StridedLayoutAttr) and len(layout.strides) != rank:
        raise p.plain_error("expected the number of strides to match the rank", start)
    if space and not isinstance(
        space, ir.IntegerAttr | ir.StringAttr | ir.DictionaryAttr | ir.DialectAttr | ir.OpaqueAttr
    ):
        raise p.plain_error("unsupported memory space Attribute", start)
    return ir.MemRefType(sizes, element, layout, space)


def _complex(p: Reader, start: int) -> Type:
    element_start = p.pos
    element = p.type()
    p.expect(">", " in complex type")
    if not isinstance(element, ir.IntegerType | ir.FloatType):
        raise p.plain_error("invalid element type for complex", element_start)
    return ir.ComplexType(element)


def _tuple(p: Reader, start: int) -> Type:
    members = [] if p.at(">") else p.types()
    p.expect(">", " in tuple type")
    return ir.TupleType(tuple(members))


_COMPOUND = {"vector": _vector, "tensor": _tensor, "memref": _memref, "complex": _complex, "tuple": _tuple}
USUAL_TYPE_KEYWORDS = (
    *filter(is_type_keyword, _SIMPLE),
    *_COMPOUND,
    *[f"{sign}i{width}" for sign in _SIGNS for width in (1, 8, 16, 32, 64)],
)
