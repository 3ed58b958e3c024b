"""The gpu dialect's types, none of which TableGen defines, and its address spaces."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mlir_lens import ir
from mlir_lens.catalog.schema import AttrOrTypeFacts, DialectFacts, handwritten_facts
from mlir_lens.dialects.dialect import Dialect, Reader
from mlir_lens.ir import Attribute, Show, Type, Unknowable
from mlir_lens.ir.attributes import quote
from mlir_lens.syntax.grammars.definitions import Definitions
from mlir_lens.syntax.grammars.dialect_grammar import UnknownName
from mlir_lens.syntax.grammars.type_grammar import parse_dimensions

dialect = Dialect("gpu")

TYPES: dict[str, AttrOrTypeFacts] = {
    "async.token": handwritten_facts(classes=["gpu.AsyncTokenType"]),
    "mma_matrix": handwritten_facts("shape", "elementType", "operand", classes=["gpu.MMAMatrixType"]),
    "sparse.dntensor_handle": handwritten_facts(classes=["gpu.SparseDnTensorHandleType"]),
    "sparse.spgemmop_handle": handwritten_facts(classes=["gpu.SparseSpGEMMOpHandleType"]),
    "sparse.spmat_handle": handwritten_facts(classes=["gpu.SparseSpMatHandleType"]),
}
_NAMED_BARRIER = handwritten_facts(classes=["gpu.NamedBarrierType"])
MATRIX_ROLES = ("AOp", "BOp", "COp")
_MATRIX_ELEMENTS = {
    *(ir.F16, ir.F32, ir.F64, ir.I32),
    *(ir.IntegerType(width, sign) for width in (8, 32) for sign in ("s", "u")),
}

dialect.implements(UnknownName, "!gpu")("unknown gpu type: {}")
# A definition vouches for its own instances, so these tests see only other types.
dialect.class_test(*(facts["interfaces"][0] for facts in (*TYPES.values(), _NAMED_BARRIER)))(lambda type: False)


def async_token(context: Definitions) -> Type:
    token: Type = context.make("!gpu.async.token", ())
    return token


def address_space(context: Definitions, name: str) -> Attribute:
    """`global`, `workgroup` or `private`."""
    space: Attribute = context.make("#gpu.address_space", (name,))
    return space


def address_space_of(type: ir.MemRefType) -> str | None:
    """None where its memory space is not one of this dialect's."""
    space = type.memory_space
    return space.parameters[0] if ir.is_dialect_attr(space, "gpu.address_space") else None


def is_workgroup_memory(type: ir.MemRefType) -> bool:
    """By name, or by the number that NVIDIA and AMD both give it."""
    space = type.memory_space
    return space.value == 3 if isinstance(space, ir.IntegerAttr) else address_space_of(type) == "workgroup"


def element_width(type: Type) -> int:
    """For rules: MLIR's own have no defined verdict on an element that is not a number of some bits."""
    element = ir.element_of(type)
    if not isinstance(element, ir.IntegerType | ir.FloatType) or not element.width:
        raise Unknowable
    return element.width


class Matrix(NamedTuple):
    """The parts of a `!gpu.mma_matrix`."""

    shape: tuple[int, ...]
    element: Type
    role: str
    """Its place in `C += A * B`: one of `MATRIX_ROLES`."""


def matrix_of(value: ir.Value) -> Matrix:
    return Matrix(*value.typed(ir.DialectType).parameters)


@dialect.parses_parameters("!gpu.mma_matrix")
def parse_matrix(p: Reader) -> Sequence[Any]:
    p.expect("<")
    shape, start, element = parse_dimensions(p, dynamic=False), p.pos, p.type()
    if p.release <= 21 and element not in _MATRIX_ELEMENTS - {ir.F64}:
        raise p.plain_error("MMAMatrixType elements must be SI8, UI8, I32, F16, or F32", start)
    p.expect(",")
    role = p.string()
    p.expect(">")
    return shape, element, role


@dialect.prints_parameters("!gpu.mma_matrix")
def spell_matrix(show: Show, shape: tuple[int, ...], element: Type, role: str) -> str:
    return f"<{''.join(f'{size}x' for size in shape)}{show(element)}, {quote(role)}>"


@dialect.verifies_parameters("!gpu.mma_matrix")
def matrix_fault(shape: tuple[int, ...], element: Type, role: str) -> str | None:
    if role not in MATRIX_ROLES:
        return "operand expected to be one of AOp, BOp or COp"
    if len(shape) != 2:
        return "MMAMatrixType must have exactly two dimensions"
    if element not in _MATRIX_ELEMENTS:
        return "MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64"
    return None


@dialect.defines("gpu")
def add_types(facts: DialectFacts) -> None:
    facts["types"].update(TYPES)


@dialect.defines("gpu", since=23)
def add_named_barrier(facts: DialectFacts) -> None:
    facts["types"]["named_barrier"] = _NAMED_BARRIER
