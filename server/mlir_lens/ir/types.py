"""The builtin types, and the carriers of dialects' types."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal, Self, TypeGuard

from mlir_lens.ir.floats import FORMATS, FloatFormat
from mlir_lens.ir.interning import Attribute, AttrOrTypeDef, Parameterized, Show, Type, interned

DYNAMIC = -(2**63)
"""A size, stride or offset known only at run time: `?`."""


def spell_size(size: int) -> str:
    return "?" if size == DYNAMIC else str(size)


@interned
class IntegerType(Type):
    width: int
    sign: Literal["", "s", "u"] = ""

    def render(self, show: Show) -> str:
        return f"{self.sign}i{self.width}"

    def wrap(self, value: int) -> int:
        """The value as this type holds it: unsigned for `uiN` and `i1`, else two's complement."""
        value &= (1 << self.width) - 1
        if self.sign == "u" or self.width == 0 or (self.width == 1 and not self.sign):
            return value
        return value - (value >> self.width - 1 << self.width)


@interned
class FloatType(Type):
    name: str

    @property
    def format(self) -> FloatFormat:
        return FORMATS[self.name]

    @property
    def width(self) -> int:
        return self.format.width

    def render(self, show: Show) -> str:
        return self.name


@interned
class IndexType(Type):
    def render(self, show: Show) -> str:
        return "index"


@interned
class NoneType(Type):
    def render(self, show: Show) -> str:
        return "none"


@interned
class TokenType(Type):
    """Ties an op to the one that made the value. Only ops that are declared to may make or use one."""

    def render(self, show: Show) -> str:
        return "token"


@interned
class UnknownType(Type):
    """The type of a value whose op could not be read. It silences follow-on errors."""

    def render(self, show: Show) -> str:
        return "<unknown>"


@interned
class ComplexType(Type):
    element: Type

    def render(self, show: Show) -> str:
        return f"complex<{show(self.element)}>"


@interned
class TupleType(Type):
    members: tuple[Type, ...]

    def render(self, show: Show) -> str:
        return f"tuple<{', '.join(map(show, self.members))}>"


def spell_results(types: Sequence[Type], show: Show) -> str:
    """The right side of an arrow."""
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        return show(types[0])
    return f"({', '.join(map(show, types))})"


@interned
class FunctionType(Type):
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def render(self, show: Show) -> str:
        return f"({', '.join(map(show, self.inputs))}) -> {spell_results(self.results, show)}"


@interned
class ShapedType(Type):
    """Vectors, tensors and memrefs. `dimensions` is None where the rank is unknown."""

    dimensions: tuple[int, ...] | None
    element: Type

    @property
    def has_rank(self) -> bool:
        return self.dimensions is not None

    @property
    def shape(self) -> tuple[int, ...]:
        if self.dimensions is None:
            raise ValueError(f"{self} has no rank")
        return self.dimensions

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        return self.dimensions is not None and DYNAMIC not in self.dimensions

    @property
    def element_count(self) -> int:
        return math.prod(self.shape)

    def with_element(self, element: Type) -> Self:
        return replace(self, element=element)

    def with_shape(self, shape: Iterable[int]) -> Self:
        return replace(self, dimensions=tuple(shape))

    def _spell(self, keyword: str, show: Show, *extras: Attribute | None) -> str:
        sizes = "*x" if self.dimensions is None else "".join(f"{spell_size(size)}x" for size in self.dimensions)
        parts = [sizes + show(self.element), *(show(extra).removesuffix(" : i64") for extra in extras if extra)]
        return f"{keyword}<{', '.join(parts)}>"


@interned
class VectorType(ShapedType):
    scalable: tuple[int, ...] = ()
    """The positions of the scalable dimensions, in order."""

    def render(self, show: Show) -> str:
        sizes = "".join(f"[{size}]x" if at in self.scalable else f"{size}x" for at, size in enumerate(self.shape))
        return f"vector<{sizes}{show(self.element)}>"


@interned
class TensorType(ShapedType):
    encoding: Attribute | None = None

    def render(self, show: Show) -> str:
        text = self._spell("tensor", show)
        return f"{text[:-1]}, {show(self.encoding)}>" if self.encoding else text


@interned
class MemRefType(ShapedType):
    layout: Attribute | None = None
    memory_space: Attribute | None = None

    def __post_init__(self) -> None:
        for name, value in (("layout", self.layout), ("memory_space", self.memory_space)):
            if value and value.is_implied_in_memref:
                object.__setattr__(self, name, None)

    def render(self, show: Show) -> str:
        return self._spell("memref", show, self.layout, self.memory_space)


@interned
class DialectType(Type, Parameterized):
    definition: AttrOrTypeDef
    parameters: tuple[Any, ...]

    def render(self, show: Show) -> str:
        return "!" + self.definition.render(self.parameters, show)


@interned
class OpaqueType(Type):
    """A type whose syntax we do not know, as written but for aliases, which are expanded."""

    text: str

    def render(self, show: Show) -> str:
        return self.text


I1, I8, I16, I32, I64 = (IntegerType(width) for width in (1, 8, 16, 32, 64))
F16, BF16, F32, F64 = (FloatType(name) for name in ("f16", "bf16", "f32", "f64"))
INDEX = IndexType()
NONE = NoneType()
TOKEN = TokenType()
UNKNOWN = UnknownType()


def element_of(type: Type) -> Type:
    """The element of a shaped type; any other type itself."""
    return type.element if isinstance(type, ShapedType) else type


def same_shape_as(model: Type, element: Type) -> Type:
    return model.with_element(element) if isinstance(model, ShapedType) else element


def is_signless(type: Type) -> TypeGuard[IntegerType]:
    return isinstance(type, IntegerType) and not type.sign


INDEX_BITS = 64
"""Of a constant of type `index`, and of any `index` under the default data layout."""


def bit_width(type: Type) -> int:
    """The width of an integer or float type."""
    if not isinstance(type, IntegerType | FloatType):
        raise ValueError(f"{type} has no bit width")
    return type.width


def is_dialect_type(type: object, name: str) -> TypeGuard[DialectType]:
    return isinstance(type, DialectType) and type.definition.name == name


def have_compatible_shapes(types: Sequence[Type]) -> bool:
    """Whether the types could have one shape at run time. Scalars go with scalars only."""
    shaped = [type for type in types if isinstance(type, ShapedType)]
    if len(shaped) != len(types):
        return not shaped
    shapes = [type.dimensions for type in shaped if type.dimensions is not None]
    if len({len(shape) for shape in shapes}) > 1:
        return False
    return all(len(set(sizes) - {DYNAMIC}) <= 1 for sizes in zip(*shapes, strict=True))


def quoted(types: Iterable[Type]) -> str:
    """A list of types as MLIR's diagnostics spell it."""
    return ", ".join(map(repr, types))
