"""LLVM's spelling of names, strings and types."""

import re
from collections.abc import Iterable

from mlir_lens import ir
from mlir_lens.dialects.llvm import types
from mlir_lens.ir import Attribute, Operation, Type
from mlir_lens.ir.attributes import quote

_BARE = re.compile(r"[-A-Za-z$._][-A-Za-z$._0-9]*")
_SIMPLE_TYPES: dict[Type, str] = {
    ir.F16: "half",
    ir.BF16: "bfloat",
    ir.F32: "float",
    ir.F64: "double",
    ir.FloatType("f80"): "x86_fp80",
    ir.FloatType("f128"): "fp128",
    types.PPC_FP128: "ppc_fp128",
    types.VOID: "void",
    types.TOKEN: "token",
    types.LABEL: "label",
    types.METADATA: "metadata",
}


class Inexpressible(Exception):
    """Something in the op being exported has no form in LLVM IR. The message says what."""


def words(*parts: object) -> str:
    """Those that are not empty, None or False."""
    return " ".join(str(part) for part in parts if part)


def commas(parts: Iterable[object]) -> str:
    return ", ".join(str(part) for part in parts if part)


def identifier(name: str) -> str:
    return name if _BARE.fullmatch(name) else quote(name)


def global_name(name: str) -> str:
    return f"@{identifier(name)}"


def referenced(op: Operation, attribute: str) -> str:
    return global_name(op.attr(attribute, ir.SymbolRefAttr).path[-1])


def address_space(space: int) -> str:
    return f"addrspace({space})" if space else ""


def is_set(value: Attribute | None) -> bool:
    """For a flag that is a unit, a boolean or an integer attribute."""
    return value is not None and not (isinstance(value, ir.IntegerAttr) and value.value == 0)


def flag(op: Operation, attribute: str, keyword: str) -> str:
    return keyword if is_set(op.attributes.get(attribute)) else ""


def keywords(op: Operation, attribute: str) -> list[str]:
    """Those of an enum whose cases combine."""
    return [keyword for keyword in re.findall(r"\w+", op.enum(attribute) or "") if keyword != "none"]


def alignment(op: Operation) -> str:
    """Where it is left out, LLVM takes that of the data layout."""
    return f"align {op.integer('alignment')}" if is_set(op.attributes.get("alignment")) else ""


class Types:
    """Spells the types of one module, and gathers its named structs."""

    def __init__(self) -> None:
        self._spelled = dict(_SIMPLE_TYPES)
        self.structs: dict[str, str] = {}

    def __call__(self, type: Type) -> str:
        if type not in self._spelled:
            self._spelled[type] = self._spell(type)
        return self._spelled[type]

    def _spell(self, type: Type) -> str:
        if ir.is_signless(type):
            return str(type)
        if types.is_pointer(type):
            return words("ptr", address_space(types.address_space(type)))
        if isinstance(type, ir.VectorType) and type.rank == 1:
            return f"<{'vscale x ' if type.scalable else ''}{type.shape[0]} x {self(type.element)}>"
        if types.is_array(type):
            return f"[{types.length_of(type)} x {self(types.element_of(type))}]"
        if types.is_struct(type):
            return self._struct(type)
        if types.is_function(type):
            inputs = [*map(self, types.inputs_of(type)), types.is_variadic(type) and "..."]
            return f"{self(types.result_of(type))} ({commas(inputs)})"
        if types.is_target_extension(type):
            parts = [
                quote(type["extTypeName"]),
                *map(self, type["typeParams"] or ()),
                *map(str, type["intParams"] or ()),
            ]
            return f"target({commas(parts)})"
        raise Inexpressible(f"LLVM has no type {type!r}")

    def _struct(self, type: ir.DialectType) -> str:
        body = "opaque" if type["form"] == "opaque" else braced(type, map(self, type["body"]))
        if type["name"] is None:
            return body
        name = f"%{identifier(type['name'])}"
        if type["form"] != "reference":
            self.structs[name] = body
        return name


def braced(struct: ir.DialectType, members: Iterable[str]) -> str:
    body = words("{", commas(members), "}")
    return f"<{body}>" if struct["form"] == "packed" else body
