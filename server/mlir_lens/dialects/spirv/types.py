"""The SPIR-V types: a class and a constructor for each, and what composites have in common.

Enum cases are held as their keywords, such as `"StorageBuffer"`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeGuard, cast

from mlir_lens import ir
from mlir_lens.dialects.spirv.definitions import attr_or_type_def, case_number
from mlir_lens.ir import Attribute, Show, Type
from mlir_lens.ir.interning import interned
from mlir_lens.releases import BASE

VECTOR_SIZES = (2, 3, 4, 8, 16)
POINTER_WIDTH = 64
JOINT_MATRIX = "spirv.jointmatrix"
_BYTE_FLOATS = (ir.FloatType("f8E4M3FN"), ir.FloatType("f8E5M2"))


class PointerType(ir.DialectType):
    __slots__ = ()

    @property
    def pointee(self) -> Type:
        return cast(Type, self["pointee_type"])

    @property
    def storage_class(self) -> str:
        return cast(str, self["storage_class"])


def pointer(pointee: Type, storage_class: str) -> PointerType:
    return PointerType(attr_or_type_def("!spirv.ptr"), (pointee, storage_class))


class _Homogeneous(ir.DialectType):
    __slots__ = ()

    @property
    def element(self) -> Type:
        return cast(Type, self["element_type"])


class _Strided(_Homogeneous):
    __slots__ = ()

    @property
    def stride(self) -> int:
        """In bytes; 0 where it has none."""
        return cast(int, self["stride"])


class ArrayType(_Strided):
    __slots__ = ()

    @property
    def length(self) -> int:
        return cast(int, self["length"])


def array(length: int, element: Type, stride: int = 0) -> ArrayType:
    return ArrayType(attr_or_type_def("!spirv.array"), (length, element, stride))


class RuntimeArrayType(_Strided):
    __slots__ = ()


def runtime_array(element: Type, stride: int = 0) -> RuntimeArrayType:
    return RuntimeArrayType(attr_or_type_def("!spirv.rtarray"), (element, stride))


class MatrixType(_Homogeneous):
    __slots__ = ()

    @property
    def columns(self) -> int:
        return cast(int, self["columns"])

    @property
    def rows(self) -> int:
        return cast(int, self["rows"])

    @property
    def column(self) -> ir.VectorType:
        return ir.VectorType((self.rows,), self.element)


def matrix(columns: int, rows: int, element: Type) -> MatrixType:
    return MatrixType(attr_or_type_def("!spirv.matrix"), (columns, rows, element))


class ImageType(_Homogeneous):
    __slots__ = ()

    @property
    def dim(self) -> str:
        return cast(str, self["dim"])

    @property
    def is_arrayed(self) -> bool:
        return bool(self["arrayed_info"] == "Arrayed")

    @property
    def is_multisampled(self) -> bool:
        return bool(self["sampling_info"] == "MultiSampled")

    @property
    def needs_sampler(self) -> bool:
        return bool(self["sampler_use_info"] == "NeedSampler")


def image(
    element: Type,
    dim: str,
    depth: str = "DepthUnknown",
    arrayed: str = "NonArrayed",
    sampling: str = "SingleSampled",
    sampler_use: str = "SamplerUnknown",
    format: str = "Unknown",
) -> ImageType:
    return ImageType(attr_or_type_def("!spirv.image"), (element, dim, depth, arrayed, sampling, sampler_use, format))


class SampledImageType(ir.DialectType):
    __slots__ = ()

    @property
    def image(self) -> ImageType:
        return cast(ImageType, self["image_type"])


def sampled_image(image: ImageType) -> SampledImageType:
    return SampledImageType(attr_or_type_def("!spirv.sampled_image"), (image,))


# These two are shaped types, so that `dense<...>` literals and the shape traits take them.


@interned
class CooperativeMatrixType(ir.ShapedType):
    scope: str
    use: str

    @property
    def rows(self) -> int:
        return self.shape[0]

    @property
    def columns(self) -> int:
        return self.shape[1]

    def render(self, show: Show) -> str:
        return "!" + attr_or_type_def("!spirv.coopmatrix").render(
            (*self.shape, self.element, self.scope, self.use), show
        )


def cooperative_matrix(rows: int, columns: int, element: Type, scope: str, use: str) -> CooperativeMatrixType:
    return CooperativeMatrixType((rows, columns), element, scope, use)


@interned
class ArmTensorType(ir.ShapedType):
    def render(self, show: Show) -> str:
        return "!" + attr_or_type_def("!spirv.arm.tensor").render((self.dimensions, self.element), show)


def arm_tensor(shape: Iterable[int] | None, element: Type) -> ArmTensorType:
    """`shape` is None where the rank is unknown."""
    return ArmTensorType(None if shape is None else tuple(shape), element)


# Structs


class Decoration(NamedTuple):
    name: str
    value: Attribute = ir.UNIT


class Member(NamedTuple):
    type: Type
    offset: int | None = None
    decorations: tuple[Decoration, ...] = ()


class StructType(ir.DialectType):
    """Inside an identified struct, a mention of that struct is one with the same identifier and no body."""

    __slots__ = ()

    @property
    def identifier(self) -> str:
        """Empty for a literal struct."""
        return cast(str, self["identifier"])

    @property
    def decorations(self) -> tuple[Decoration, ...]:
        return cast(tuple[Decoration, ...], self["decorations"])

    @property
    def members(self) -> tuple[Member, ...]:
        """Their types stand alone: a mention of this struct has become the whole struct."""
        if not self.identifier:
            return self._body or ()
        bodies = _identified_structs(self)
        return tuple(member._replace(type=_expand(member.type, bodies, ())) for member in self._body or ())

    @property
    def member_types(self) -> tuple[Type, ...]:
        return tuple(member.type for member in self.members)

    @property
    def outline(self) -> tuple[Member, ...]:
        """Its members with every identified struct only mentioned: the same wherever in a cycle it is spelled."""
        identifiers = tuple(_identified_structs(self))
        return tuple(member._replace(type=_expand(member.type, {}, identifiers)) for member in self._body or ())

    @property
    def _body(self) -> tuple[Member, ...] | None:
        return cast(tuple[Member, ...] | None, self["members"])


def struct(
    members: Iterable[Member | Type] | None, decorations: Iterable[Decoration] = (), identifier: str = ""
) -> StructType:
    """With None for `members`, it is the mention of an enclosing struct."""

    def ordered(listed: Iterable[Decoration]) -> tuple[Decoration, ...]:
        """MLIR keeps an identified struct's decorations as they are written."""
        return tuple(listed if identifier else sorted(listed, key=lambda each: case_number("Decoration", each.name)))

    def normalized(member: Member | Type) -> Member:
        return Member(member) if isinstance(member, Type) else member._replace(decorations=ordered(member.decorations))

    body = None if members is None else tuple(map(normalized, members))
    return StructType(attr_or_type_def("!spirv.struct"), (body, ordered(decorations), identifier))


def _identified_structs(root: Type) -> dict[str, StructType]:
    found: dict[str, StructType] = {}
    pending: list[ir.Interned] = [root]
    while pending:
        part = pending.pop()
        if isinstance(part, StructType) and part.identifier and part._body is not None:
            found.setdefault(part.identifier, part)
        pending += part.parts()
    return found


def _expand(type: Type, bodies: Mapping[str, StructType], enclosing: tuple[str, ...]) -> Type:
    """The one spelling of a recursive type: each struct has its body, except inside itself."""
    match type:
        case PointerType():
            return pointer(_expand(type.pointee, bodies, enclosing), type.storage_class)
        case ArrayType():
            return array(type.length, _expand(type.element, bodies, enclosing), type.stride)
        case RuntimeArrayType():
            return runtime_array(_expand(type.element, bodies, enclosing), type.stride)
        case StructType(identifier=identifier) if identifier and identifier in enclosing:
            return struct(None, identifier=identifier)
        case StructType(identifier=identifier):
            whole, inner = bodies.get(identifier, type), (*enclosing, identifier)
            members = whole._body and [each._replace(type=_expand(each.type, bodies, inner)) for each in whole._body]
            return struct(members, whole.decorations, identifier)
    return type


# What several types have in common


def is_scalar(type: Type, release: int = BASE) -> TypeGuard[ir.IntegerType | ir.FloatType]:
    if isinstance(type, ir.IntegerType):
        return type.width in (1, 8, 16, 32, 64)
    if type is ir.BF16 or type in _BYTE_FLOATS:
        return release >= (21 if type is ir.BF16 else 23)
    return isinstance(type, ir.FloatType) and type.width in (16, 32, 64)


def is_vector(type: Type, release: int = BASE) -> TypeGuard[ir.VectorType]:
    """Whether it is a vector that SPIR-V allows."""
    if not isinstance(type, ir.VectorType) or type.rank != 1:
        return False
    return type.shape[0] in VECTOR_SIZES and is_scalar(type.element, release)


_AGGREGATES = (ArrayType, RuntimeArrayType, StructType, MatrixType, CooperativeMatrixType, ArmTensorType)


def is_composite(type: Type, release: int = BASE) -> bool:
    return isinstance(type, _AGGREGATES) or is_vector(type, release) or ir.is_dialect_type(type, JOINT_MATRIX)


def is_dialect_type(type: Type) -> bool:
    """Whether it is spelled `!spirv.…`."""
    if isinstance(type, ir.DialectType):
        return type.definition.name.startswith("spirv.")
    return isinstance(type, _AGGREGATES)


def is_spread_over_a_group(type: Type) -> bool:
    return isinstance(type, CooperativeMatrixType) or ir.is_dialect_type(type, JOINT_MATRIX)


def part_count(composite: Type) -> int | None:
    """How many parts an index can choose from; None where only the running program knows."""
    match composite:
        case ArrayType():
            return composite.length
        case StructType():
            return len(composite.members)
        case MatrixType():
            return composite.columns
        case ir.VectorType() | ArmTensorType() if composite.has_static_shape:
            return composite.element_count
    return None


def part_type(composite: Type, index: int) -> Type:
    match composite:
        case StructType():
            return composite.members[index].type
        case MatrixType():
            return composite.column
        case _Strided() | ir.ShapedType():
            return composite.element
        case ir.DialectType() if is_spread_over_a_group(composite):
            return cast(Type, composite["element_type"])
    raise ValueError(f"{composite} is not a composite")


def component_count(type: Type) -> int:
    """The size of a vector; 1 for any other type."""
    return type.element_count if isinstance(type, ir.VectorType) else 1


def total_width(type: Type) -> int:
    """The bits of a scalar, a vector or a pointer."""
    return POINTER_WIDTH if isinstance(type, PointerType) else component_count(type) * ir.bit_width(ir.element_of(type))
