"""Making and inspecting the types of the llvm dialect.

A test raises `Unknowable` for a type that could not be read, and an accessor for a type of another kind.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeGuard

from mlir_lens import dialects, ir
from mlir_lens.ir import DialectType, Show, Type, Unknowable

StructForm = Literal["", "packed", "opaque", "reference"]
"""A reference is `struct<"name">`, which stands for the enclosing struct of that name."""

_BUILTIN_FLOATS = frozenset(map(ir.FloatType, ("bf16", "f16", "f32", "f64", "f80", "f128")))


def _make(mnemonic: str, *parameters: Any) -> DialectType:
    made: DialectType = dialects.upstream().make(f"!llvm.{mnemonic}", parameters)
    return made


class _Keyword(NamedTuple):
    """Defines a type that is only a name. It needs no context, so its one instance can be a constant."""

    name: str
    classes: frozenset[str] = frozenset()
    parameter_names: tuple[str, ...] = ()

    def spell_body(self, values: tuple[Any, ...], show: Show) -> str:
        return ""

    def render(self, parameters: tuple[Any, ...], show: Show) -> str:
        return self.name


VOID, TOKEN, LABEL, METADATA = (
    DialectType(_Keyword(f"llvm.{name}", frozenset({f"LLVM.LLVM{name.title()}Type"})), ())
    for name in ("void", "token", "label", "metadata")
)
PPC_FP128 = DialectType(_Keyword("llvm.ppc_fp128", frozenset({"FloatType", "VectorElementTypeInterface"})), ())


def pointer(space: int = 0) -> DialectType:
    return _make("ptr", space)


def struct(*members: Type, name: str | None = None, form: StructForm = "") -> DialectType:
    return _make("struct", members, name, form)


def array(count: int, element: Type) -> DialectType:
    return _make("array", element, count)


def function(result: Type, inputs: Iterable[Type], is_variadic: bool = False) -> DialectType:
    return _make("func", result, tuple(inputs), is_variadic)


def is_pointer(type: object) -> TypeGuard[DialectType]:
    return ir.is_dialect_type(type, "llvm.ptr")


def is_struct(type: object) -> TypeGuard[DialectType]:
    return ir.is_dialect_type(type, "llvm.struct")


def is_array(type: object) -> TypeGuard[DialectType]:
    return ir.is_dialect_type(type, "llvm.array")


def is_function(type: object) -> TypeGuard[DialectType]:
    return ir.is_dialect_type(type, "llvm.func")


def is_target_extension(type: object) -> TypeGuard[DialectType]:
    return ir.is_dialect_type(type, "llvm.target")


def _parameter(type: Type, definition: str, name: str) -> Any:
    if not ir.is_dialect_type(type, definition):
        raise Unknowable
    return type[name]


def address_space(type: Type) -> int:
    return int(_parameter(type, "llvm.ptr", "addressSpace"))


def members_of(type: Type) -> tuple[Type, ...]:
    """Of a struct."""
    if _parameter(type, "llvm.struct", "form") == "reference":
        raise Unknowable
    return tuple(_parameter(type, "llvm.struct", "body"))


def element_of(type: Type) -> Type:
    """Of an array."""
    element: Type = _parameter(type, "llvm.array", "elementType")
    return element


def length_of(type: Type) -> int:
    """Of an array."""
    return int(_parameter(type, "llvm.array", "numElements"))


def result_of(type: Type) -> Type:
    """Of a function: `VOID` where it returns nothing."""
    result: Type = _parameter(type, "llvm.func", "returnType")
    return result


def inputs_of(type: Type) -> tuple[Type, ...]:
    return tuple(_parameter(type, "llvm.func", "params"))


def is_variadic(type: Type) -> bool:
    return bool(_parameter(type, "llvm.func", "varArg"))


def type_at(container: Type, position: Sequence[int]) -> Type:
    """The part of nested structs and arrays. Where there is none, the `ValueError` says why in MLIR's words."""
    if not is_compatible(container):
        raise ValueError(f"expected LLVM IR Dialect type, got {container!r}")
    for index in position:
        if not is_array(container) and not is_struct(container):
            raise ValueError(f"expected LLVM IR structure/array type, got: {container!r}")
        if not 0 <= index < (length_of(container) if is_array(container) else len(members_of(container))):
            raise ValueError(f"position out of bounds: {index}")
        container = element_of(container) if is_array(container) else members_of(container)[index]
    return container


def is_float(type: Type) -> bool:
    """One of the floating-point types that LLVM has."""
    return type in _BUILTIN_FLOATS or type is PPC_FP128


def _is_foreign_pointer(type: Type) -> bool:
    """A pointer of the ptr dialect into one of LLVM's address spaces."""
    if type is ir.UNKNOWN or (isinstance(type, ir.OpaqueType) and type.text.startswith("!ptr.")):
        raise Unknowable
    if not ir.is_dialect_type(type, "ptr.ptr"):
        return False
    space = type.parameters[0]
    if isinstance(space, ir.OpaqueAttr):
        raise Unknowable
    return isinstance(space, ir.DialectAttr) and "LLVM.LLVMAddrSpaceAttrInterface" in space.definition.classes


def is_compatible_outer(type: Type) -> bool:
    """Whether LLVM has this kind of type, whatever is inside it."""
    if isinstance(type, ir.VectorType):
        return type.rank == 1
    is_own = isinstance(type, DialectType) and type.name.startswith("llvm.")
    return is_own or type is ir.TOKEN or ir.is_signless(type) or is_float(type) or _is_foreign_pointer(type)


@lru_cache(maxsize=4096)
def is_compatible(type: Type) -> bool:
    """Whether LLVM has this type."""
    if not is_compatible_outer(type):
        return False
    return all(is_compatible(part) for part in type.parts() if isinstance(part, Type))


def is_known_incompatible(type: Type) -> bool:
    """For parsers, which go on where a type could not be read."""
    try:
        return not is_compatible(type)
    except Unknowable:
        return False


def is_compatible_vector(type: Type) -> TypeGuard[ir.VectorType]:
    if not isinstance(type, ir.VectorType) or type.rank != 1:
        return False
    element = type.element
    is_scalar = ir.is_signless(element) or element in _BUILTIN_FLOATS or ir.is_dialect_type(element, "llvm.byte")
    return is_scalar or is_pointer(element) or _is_foreign_pointer(element)


def lives_in_memory(target: DialectType) -> bool:
    """Whether values of a target extension type can be allocated, loaded and stored."""
    return has_zero_value(target) or target["extTypeName"] == "aarch64.svcount"


def has_zero_value(target: DialectType) -> bool:
    """Whether a target extension type has one. Only those that do can be the type of a global."""
    return str(target["extTypeName"]).startswith("spirv.")


def is_loadable(type: Type) -> bool:
    if is_target_extension(type):
        return lives_in_memory(type)
    if is_struct(type):
        return bool(type["form"] != "opaque")
    return is_compatible_outer(type) and type is not VOID and not is_function(type)


def can_be_member(type: Type) -> bool:
    """Of a struct or an array."""
    return type not in (VOID, LABEL, METADATA, TOKEN, ir.TOKEN) and not is_function(type)
