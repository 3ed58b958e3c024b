"""What a function's attributes ask of its lowering, and which of them it keeps."""

from collections.abc import Iterable, Mapping

from mlir_lens import ir
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Attribute, Operation, Type
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.elementwise import discardable_attributes
from mlir_lens.passes.conversions.to_llvm.signatures import argument_types

LINKAGE, VARARGS, READ_NONE = "llvm.linkage", "func.varargs", "llvm.readnone"
_POINTEE_TYPES = ("llvm.byval", "llvm.byref", "llvm.sret", "llvm.inalloca")


def takes_bare_pointers(build: LlvmConverter, function: Operation | None) -> bool:
    return build.types.uses_bare_pointers or (function is not None and "llvm.bareptr" in function.attributes)


def is_variadic(function: Operation) -> bool:
    return function.attributes.get(VARARGS) is ir.TRUE


def kept_attributes(function: Operation) -> dict[str, Attribute]:
    kept = discardable_attributes(function)
    if (visibility := function.optional_attr("sym_visibility", ir.StringAttr)) and visibility.value != "public":
        kept["sym_visibility"] = visibility
    return {name: value for name, value in kept.items() if name not in (LINKAGE, VARARGS, READ_NONE)}


def attribute_list(dictionaries: Iterable[Mapping[str, Attribute]]) -> ir.ArrayAttr | None:
    """For `arg_attrs` or `res_attrs`. None where all are empty."""
    listed = list(dictionaries)
    return ir.ArrayAttr(tuple(map(ir.DictionaryAttr.of, listed))) if any(listed) else None


def argument_attributes(
    build: LlvmConverter, op: Operation, inputs: Iterable[Type], *, bare: bool
) -> ir.ArrayAttr | None:
    """Of a function or a call. An argument that expands to several loses its own."""

    def converted(name: str, value: Attribute) -> Attribute:
        if name in _POINTEE_TYPES and isinstance(value, ir.TypeAttr):
            return ir.TypeAttr(build.convert_type(value.value))
        return value

    listed: list[Mapping[str, Attribute]] = []
    for at, type in enumerate(inputs):
        count, own = len(argument_types(build, type, bare=bare)), attributes_at(op, "arg_attrs", at)
        listed += [{name: converted(name, value) for name, value in own.items()}] if count == 1 else [{}] * count
    return attribute_list(listed)
