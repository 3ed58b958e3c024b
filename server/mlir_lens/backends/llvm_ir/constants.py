"""Constants, from attributes and from the ops that compute the initial value of a global."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.backends.llvm_ir.spelling import (
    Inexpressible,
    Types,
    braced,
    commas,
    global_name,
    keywords,
    referenced,
    words,
)
from mlir_lens.dialects.llvm import types
from mlir_lens.dialects.llvm.memory import indices_of
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.ir.attributes import quote

_KEYWORDS = {"undef": "undef", "poison": "poison", "zero": "zeroinitializer", "none": "none"}
LEAVES = frozenset(f"llvm.mlir.{name}" for name in (*_KEYWORDS, "constant", "addressof"))
"""The ops that become no instruction: their uses spell them."""
_CASTS = ("addrspacecast", "bitcast", "inttoptr", "ptrtoint", "trunc")
_ARITHMETIC = ("add", "sub", "xor")


def float_literal(bits: int, type: ir.FloatType) -> str:
    value = type.format.decode(bits)
    if type.name == "f80":
        return f"0xK{bits:020X}"
    if type.name == "f128":
        return f"0xL{bits % 2**64:016X}{bits >> 64:016X}"
    if math.isfinite(value):
        digits, e, exponent = repr(value).partition("e")
        return f"{digits}{'' if '.' in digits else '.0'}{e}{exponent}"
    if type is ir.F32:  # written as the double with the same sign and payload
        return f"0x{bits >> 31 << 63 | 0x7FF << 52 | bits % 2**23 << 29:016X}"
    return {ir.F16: f"0xH{bits:04X}", ir.BF16: f"0xR{bits:04X}"}.get(type, f"0x{bits:016X}")


def _scalar(value: int, written: Type, type: Type) -> str:
    """A float that LLVM lacks is held in an integer of its width."""
    if isinstance(type, ir.IntegerType):
        return ir.attributes.spell_scalar(type.wrap(value), type)
    if isinstance(type, ir.FloatType) and isinstance(written, ir.FloatType):
        return float_literal(value if written is type else type.format.encode(written.format.decode(value)), type)
    raise Inexpressible(f"a constant of type {written!r} cannot be one of type {type!r}")


def _parts(type: Type) -> Sequence[Type]:
    if isinstance(type, ir.VectorType):
        return [type.element] * type.element_count
    if types.is_array(type):
        return [types.element_of(type)] * types.length_of(type)
    return types.members_of(type) if types.is_struct(type) else ()


def _sparse_values(sparse: ir.SparseElementsAttr) -> list[Any]:
    values: list[Any] = [0] * sparse.type.element_count
    coordinates = iter(sparse.indices.values)
    for value in sparse.values.values:
        at = 0
        for size in sparse.type.shape:
            at = at * size + next(coordinates)
        values[at] = value
    return values


def gep_flags(gep: Operation) -> str:
    flags = keywords(gep, "noWrapFlags")
    is_in_bounds = any(flag.startswith("inbounds") for flag in flags)
    return words("inbounds" if is_in_bounds else "nusw" in flags and "nusw", "nuw" in flags and "nuw")


class Constants:
    def __init__(self, spell_type: Types) -> None:
        self._type = spell_type

    def of_attribute(self, value: Attribute, type: Type) -> str:
        match value:
            case ir.IntegerAttr():
                return _scalar(value.value, value.type, type)
            case ir.FloatAttr() if isinstance(type, ir.VectorType):  # the NaN of gpu.subgroup_mma_elementwise
                return self._splat(value.bits, value.type, type)
            case ir.FloatAttr():
                return _scalar(value.bits, value.type, type)
            case ir.StringAttr():
                return f"c{quote(value.value)}"
            case ir.SymbolRefAttr():
                return global_name(value.path[-1])
            case ir.ArrayAttr():
                return self._aggregate(type, list(map(self.of_attribute, value.items, _parts(type))))
            case ir.DenseElementsAttr() if value.is_splat:
                return self._splat(value.stored[0], value.type.element, type)
            case ir.DenseElementsAttr():
                return self._elements(iter(value.values), value.type.element, type)
            case ir.SparseElementsAttr():
                return self._elements(iter(_sparse_values(value)), value.type.element, type)
            case ir.DialectAttr() if value.name.removeprefix("llvm.") in _KEYWORDS:
                return _KEYWORDS[value.name.removeprefix("llvm.")]
        raise Inexpressible(f"the value {str(value)[:80]} cannot be written in LLVM IR")

    def _splat(self, element: Any, written: Type, type: Type) -> str:
        if isinstance(type, ir.VectorType):
            return f"splat ({self._type(type.element)} {_scalar(element, written, type.element)})"
        if not types.is_array(type):
            return self._elements(iter([element]), written, type)
        if element == 0:
            return "zeroinitializer"
        return self._aggregate(type, [self._splat(element, written, types.element_of(type))] * types.length_of(type))

    def _elements(self, elements: Iterator[Any], written: Type, type: Type) -> str:
        if isinstance(type, ir.VectorType) or types.is_array(type):
            return self._aggregate(type, [self._elements(elements, written, part) for part in _parts(type)])
        if (element := next(elements, None)) is None:
            raise Inexpressible("its value has too few elements for its type")
        if isinstance(written, ir.ComplexType):
            halves = zip(element or (0, 0), _parts(type), strict=False)
            return self._aggregate(type, [_scalar(half, written.element, part) for half, part in halves])
        return _scalar(element, written, type)

    def _aggregate(self, type: Type, parts: Sequence[str]) -> str:
        typed = [f"{self._type(kind)} {part}" for kind, part in zip(_parts(type), parts, strict=False)]
        if types.is_struct(type):
            return braced(type, typed)
        return f"<{commas(typed)}>" if isinstance(type, ir.VectorType) else f"[{commas(typed)}]"

    def of_leaf(self, op: Operation) -> str:
        name = op.name.removeprefix("llvm.mlir.")
        if name == "constant":
            return self.of_attribute(op.attributes["value"], op.result.type)
        if name == "zero" and types.is_pointer(op.result.type):
            return "null"
        return referenced(op, "global_name") if name == "addressof" else _KEYWORDS[name]

    def of_value(self, value: Value) -> str:
        """For a value in the region of a global."""
        op = value.defining_op
        assert op
        name = op.name.removeprefix("llvm.")
        if op.name in LEAVES:
            return self.of_leaf(op)
        if name == "insertvalue":
            return self._assembled(value.type, self._insertions(op))
        if name in _CASTS:
            return f"{name} ({self._typed(op.operands[0])} to {self._type(value.type)})"
        if name in _ARITHMETIC:
            return f"{name} ({commas(map(self._typed, op.operands))})"
        if name == "getelementptr":
            indices = [self._typed(each) if isinstance(each, Value) else f"i32 {each}" for each in indices_of(op)]
            parts = [self._type(op.type_attr("elem_type", Type)), self._typed(op.operand("base")), *indices]
            return words(name, gep_flags(op), f"({commas(parts)})")
        raise Inexpressible(f"'{op.name}' in its initial value is no constant expression of LLVM")

    def _typed(self, value: Value) -> str:
        return f"{self._type(value.type)} {self.of_value(value)}"

    def _insertions(self, last: Operation) -> list[tuple[tuple[int, ...], str]]:
        """The positions and constants that a chain of insertions puts into a uniform aggregate, which comes first."""
        found, op = [], last
        while op.name == "llvm.insertvalue":
            found.append((op.integers("position"), self.of_value(op.operand("value"))))
            container = op.operand("container").defining_op
            assert container
            op = container
        return [((), self.of_value(op.result)), *reversed(found)]

    def _assembled(self, type: Type, insertions: Sequence[tuple[tuple[int, ...], str]]) -> str:
        start = max(at for at, (position, _) in enumerate(insertions) if not position)
        whole, later = insertions[start][1], insertions[start + 1 :]
        if not later:
            return whole
        if whole not in _KEYWORDS.values():
            raise Inexpressible("its initial value may insert only into an undefined, poison or zero aggregate")
        inside: list[list[tuple[tuple[int, ...], str]]] = [[((), whole)] for _ in _parts(type)]
        for position, constant in later:
            inside[position[0]].append((position[1:], constant))
        return self._aggregate(type, list(map(self._assembled, _parts(type), inside)))
