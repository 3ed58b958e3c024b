"""Reads and writes the SPIR-V types."""

from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Reader
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.parsing import enum_keyword, optional_word, word
from mlir_lens.dialects.spirv.types import Decoration, Member
from mlir_lens.ir import DYNAMIC, Show, Type
from mlir_lens.ir.types import spell_size
from mlir_lens.syntax.grammars.trail import Claim
from mlir_lens.syntax.grammars.type_grammar import parse_dimensions
from mlir_lens.text.edits import Span

dialect = Dialect("spirv")

_IMAGE_ENUMS = ("Dim", "ImageDepthInfo", "ImageArrayedInfo", "ImageSamplingInfo", "ImageSamplerUseInfo", "ImageFormat")
_UNKNOWN_CASE = "unknown attribute: '{}'"
_MISSING_OFFSET = "offset specification must be given for all members"

_open_structs: ContextVar[tuple[str, ...]] = ContextVar("open_structs", default=())
"""The identifiers of the structs whose members are being read."""

dialect.makes_instance("!spirv.arm.tensor")(types.arm_tensor)
dialect.makes_instance("!spirv.array")(types.array)
dialect.makes_instance("!spirv.coopmatrix")(types.cooperative_matrix)
dialect.makes_instance("!spirv.image")(types.image)
dialect.makes_instance("!spirv.matrix")(types.matrix)
dialect.makes_instance("!spirv.ptr")(types.pointer)
dialect.makes_instance("!spirv.rtarray")(types.runtime_array)
dialect.makes_instance("!spirv.sampled_image")(types.sampled_image)
dialect.makes_instance("!spirv.struct")(types.struct)


def parse_element(p: Reader) -> Type:
    start = p.pos
    type, is_strict = p.type(), p.release >= 23
    if isinstance(type, ir.FloatType):
        if type is ir.BF16 and p.release <= 20:
            raise p.error("cannot use 'bf16' to compose SPIR-V types", start)
        if is_strict and not types.is_scalar(type, p.release):
            raise p.error(f"only 8/16/32/64-bit float type allowed but found {type!r}", start)
    elif isinstance(type, ir.IntegerType):
        if not types.is_scalar(type):
            raise p.error(f"only 1/8/16/32/64-bit integer type allowed but found {type!r}", start)
    elif isinstance(type, ir.VectorType):
        if type.rank != 1:
            raise p.error(f"only 1-D vector allowed but found {type!r}", start)
        if is_strict and type.element_count < 2:
            raise p.error("SPIR-V does not allow one-element vectors", start)
        if type.element_count > 4:
            raise p.error(f"vector length has to be less than or equal to 4 but found {type.element_count}", start)
        if is_strict and not types.is_scalar(type.element, p.release):
            raise p.error(f"vector element type must be a SPIR-V scalar type but found {type.element!r}", start)
    elif not types.is_dialect_type(type):
        raise p.error(f"cannot use {type!r} to compose SPIR-V types", start)
    return type


def parse_sizes(p: Reader, count: int, complaint: str) -> tuple[int, ...]:
    start = p.pos
    if len(sizes := parse_dimensions(p, dynamic=False)) != count:
        raise p.error(complaint, start)
    return sizes


def next_case(p: Reader, enum_name: str, complaint: str = _UNKNOWN_CASE) -> str:
    p.expect(",")
    return enum_keyword(p, enum_name, complaint)


# Arrays and pointers


def _element_and_stride(p: Reader) -> tuple[Type, int]:
    element, stride = parse_element(p), 0
    if p.accept(","):
        p.expect_keyword("stride")
        p.expect("=")
        start = p.pos
        if not (stride := word(p)):
            raise p.error("ArrayStride must be greater than zero", start)
    p.expect(">")
    return element, stride


def _spell_stride(stride: int) -> str:
    return f", stride={stride}" if stride else ""


@dialect.parses_parameters("!spirv.array")
def parse_array(p: Reader) -> Sequence[Any]:
    p.expect("<")
    start = p.pos
    (length,) = parse_sizes(p, 1, "expected single integer for array element count")
    if not length:
        raise p.error("expected array length greater than 0", start)
    return length, *_element_and_stride(p)


@dialect.prints_parameters("!spirv.array")
def spell_array(show: Show, length: int, element: Type, stride: int) -> str:
    return f"<{length} x {show(element)}{_spell_stride(stride)}>"


@dialect.parses_parameters("!spirv.rtarray")
def parse_runtime_array(p: Reader) -> Sequence[Any]:
    p.expect("<")
    return _element_and_stride(p)


@dialect.prints_parameters("!spirv.rtarray")
def spell_runtime_array(show: Show, element: Type, stride: int) -> str:
    return f"<{show(element)}{_spell_stride(stride)}>"


@dialect.parses_parameters("!spirv.ptr")
def parse_pointer(p: Reader) -> Sequence[Any]:
    p.expect("<")
    parameters = parse_element(p), next_case(p, "StorageClass", "unknown storage class: {}")
    p.expect(">")
    return parameters


@dialect.prints_parameters("!spirv.ptr", "!spirv.image", "!spirv.sampled_image")
def spell_type_and_keywords(show: Show, type: Type, *keywords: str) -> str:
    return f"<{', '.join([show(type), *keywords])}>"


# Images


@dialect.parses_parameters("!spirv.image")
def parse_image(p: Reader) -> Sequence[Any]:
    p.expect("<")
    parameters = parse_element(p), *[next_case(p, name) for name in _IMAGE_ENUMS]
    p.expect(">")
    return parameters


@dialect.parses_parameters("!spirv.sampled_image")
def parse_sampled_image(p: Reader) -> Sequence[Any]:
    p.expect("<")
    start = p.pos
    if not isinstance(image := p.type(), types.ImageType):
        raise p.error(f"sampled image must be composed using image type, got {image!r}", start)
    if p.release >= 22 and image.dim in ("SubpassData", "Buffer"):
        raise p.error(f"sampled image Dim must not be SubpassData or Buffer, got {image.dim}", start)
    p.expect(">")
    return (image,)


# Matrices and tensors


@dialect.parses_parameters("!spirv.matrix")
def parse_matrix(p: Reader) -> Sequence[Any]:
    p.expect("<")
    start = p.pos
    (columns,) = parse_sizes(p, 1, "expected single unsigned integer for number of columns")
    if not 2 <= columns <= 4:
        raise p.error("matrix is expected to have 2, 3, or 4 columns", start)
    start = p.pos
    if not isinstance(column := p.type(), ir.VectorType):
        raise p.error(f"matrix must be composed using vector type, got {column!r}", start)
    if column.rank != 1:
        raise p.error(f"only 1-D vector allowed but found {column!r}", start)
    if not 2 <= (rows := column.element_count) <= 4:
        bounds = "less than or equal to 4 and greater than or equal 2"
        raise p.error(f"matrix columns size has to be {bounds}, but found {rows}", start)
    if not isinstance(column.element, ir.FloatType):
        raise p.error(f"matrix columns' elements must be of Float type, got {column.element!r}", start)
    p.expect(">")
    return columns, rows, column.element


@dialect.prints_parameters("!spirv.matrix")
def spell_matrix(show: Show, columns: int, rows: int, element: Type) -> str:
    return f"<{columns} x {show(ir.VectorType((rows,), element))}>"


@dialect.parses_parameters("!spirv.coopmatrix")
def parse_cooperative_matrix(p: Reader) -> Sequence[Any]:
    p.expect("<")
    parameters = (
        *parse_sizes(p, 2, "expected row and column count"),
        parse_element(p),
        next_case(p, "Scope", "invalid scope <id> attribute specification: {}"),
        next_case(p, "CooperativeMatrixUseKHR", "invalid use <id> attribute specification: {}"),
    )
    p.expect(">")
    return parameters


@dialect.prints_parameters("!spirv.coopmatrix")
def spell_cooperative_matrix(show: Show, rows: int, columns: int, element: Type, scope: str, use: str) -> str:
    return f"<{rows}x{columns}x{show(element)}, {scope}, {use}>"


@dialect.parses_parameters("!spirv.arm.tensor")
def parse_arm_tensor(p: Reader) -> Sequence[Any]:
    p.expect("<")
    start, shape = p.pos, None
    if p.accept("*"):
        p.expect("x", " in dimension list")
    elif not (shape := parse_dimensions(p)):
        raise p.error("arm.tensors do not support rank zero", start)
    elif 0 in shape:
        raise p.error("arm.tensors do not support zero dimensions", start)
    elif 0 < shape.count(DYNAMIC) < len(shape):
        raise p.error("arm.tensor shape dimensions must be either fully dynamic or completed shaped", start)
    element = parse_element(p)
    p.expect(">")
    return shape, element


@dialect.prints_parameters("!spirv.arm.tensor")
def spell_arm_tensor(show: Show, shape: Sequence[int] | None, element: Type) -> str:
    return f"<{'*' if shape is None else 'x'.join(map(spell_size, shape))}x{show(element)}>"


# Structs


def _decoration(p: Reader) -> Decoration:
    name = enum_keyword(p, "Decoration", _UNKNOWN_CASE)
    if not p.accept("="):
        return Decoration(name)
    return Decoration(name, p.attribute() if p.release >= 22 else ir.IntegerAttr(word(p), ir.I64))


def _member(p: Reader, earlier: Sequence[Member]) -> Member:
    start, type = p.pos, p.type()
    if p.release >= 23 and not (types.is_dialect_type(type) or types.is_scalar(type, 23) or types.is_vector(type, 23)):
        raise p.error("member type must be a valid SPIR-V type", start)
    if not p.accept("["):
        return Member(type)
    start = p.pos
    offset = optional_word(p)
    if offset is not None and any(member.offset is None for member in earlier):
        raise p.error(_MISSING_OFFSET, start)
    if p.accept("]"):
        return Member(type, offset)
    if offset is not None:
        p.expect(",")
    decorations = p.separated(lambda: _decoration(p))
    p.expect("]")
    return Member(type, offset, tuple(decorations))


def _members(p: Reader, identifier: str) -> list[Member]:
    members: list[Member] = []
    outer = _open_structs.set((*_open_structs.get(), identifier))
    try:
        while not members or p.accept(","):
            members.append(_member(p, members))
    finally:
        _open_structs.reset(outer)
    return members


@dialect.parses_parameters("!spirv.struct")
def parse_struct(p: Reader) -> Sequence[Any]:
    start = p.pos
    p.expect("<")
    name_start = p.pos
    if identifier := p.optional_keyword() or "":
        is_open = identifier in _open_structs.get()
        if p.accept(">"):
            if not is_open:
                raise p.error("recursive struct reference not nested in struct definition", name_start)
            return None, (), identifier
        p.expect(",")
        if is_open:
            raise p.error("identifier already used for an enclosing struct", name_start)
    members, decorations = _struct_body(p, identifier, start)
    if identifier:
        meaning = types.struct(members, identifier=identifier).outline, decorations
        complaint = f"struct '{identifier}' is already defined with a different body"
        p.trail.append(Claim(Span(name_start, p.last_end), f"!spirv.struct<{identifier}>", meaning, complaint))
    return members, decorations, identifier


def _struct_body(p: Reader, identifier: str, start: int) -> tuple[Sequence[Member], tuple[Decoration, ...]]:
    p.expect("(")
    if p.accept(")") and p.accept(">"):
        return (), ()
    members = _members(p, identifier)
    if len({member.offset is None for member in members}) > 1:
        raise p.error(_MISSING_OFFSET, start)
    p.expect(")")
    decorations = p.separated(lambda: _decoration(p)) if p.release >= 22 and p.accept(",") else ()
    p.expect(">")
    return members, tuple(decorations)


def _spell_decoration(show: Show, decoration: Decoration) -> str:
    name, value = decoration
    if value is ir.UNIT:
        return name
    type = ir.type_of(value)
    return f"{name}={show(value).removesuffix(f' : {show(type)}') if type else show(value)}"


def _spell_member(show: Show, member: Member) -> str:
    extras = [] if member.offset is None else [str(member.offset)]
    extras += [_spell_decoration(show, decoration) for decoration in member.decorations]
    return show(member.type) + (f" [{', '.join(extras)}]" if extras else "")


@dialect.prints_parameters("!spirv.struct")
def spell_struct(
    show: Show, members: Sequence[Member] | None, decorations: Sequence[Decoration], identifier: str
) -> str:
    parts = [identifier] if identifier else []
    if members is not None:
        parts.append(f"({', '.join(_spell_member(show, member) for member in members)})")
    parts += [_spell_decoration(show, decoration) for decoration in decorations]
    return f"<{', '.join(parts)}>"
