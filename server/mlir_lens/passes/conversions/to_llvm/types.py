"""How types convert to the llvm dialect's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType

from mlir_lens import ir
from mlir_lens.dialects.dlti import layouts
from mlir_lens.dialects.dlti.entries import entries_of
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import MemRefType, Operation, Type
from mlir_lens.ir.layout import strides_and_offset
from mlir_lens.passes.patterns import Refusal

_MACHINE_WORD = 64
_CONVERTED = "_Converted."
_WIDEST_FLOAT_HELD_AS_BITS = 8


@dataclass(frozen=True)
class IndexOptions:
    index_bitwidth: int = 0
    """0 leaves it to the data layout."""


def index_bitwidth_at(op: Operation, chosen: int = 0) -> int:
    """`chosen` unless that is 0; else what the nearest data layout says; else a machine word."""
    if chosen:
        return chosen
    for scope in (op, *op.ancestors()):
        layout = layouts.layout_of(scope)
        if layout and isinstance(width := entries_of(layout).get(ir.INDEX), ir.IntegerAttr):
            return width.value
    return _MACHINE_WORD


def layout_of(type: MemRefType) -> tuple[tuple[int, ...], int]:
    """Its strides and offset."""
    if (layout := strides_and_offset(type)) is None:
        raise Refusal(f"the layout of {type!r} is not strided")
    return layout


def _with_references_renamed(type: Type, name: str) -> Type:
    """A recursive struct refers to itself by name, and the name changes with the conversion."""
    if llvm.is_array(type):
        return llvm.array(llvm.length_of(type), _with_references_renamed(llvm.element_of(type), name))
    if not llvm.is_struct(type):
        return type
    if type["form"] == "reference":
        return llvm.struct(name=_CONVERTED + name, form="reference") if type["name"] == name else type
    members = (_with_references_renamed(member, name) for member in llvm.members_of(type))
    return llvm.struct(*members, name=type["name"], form=type["form"])


class LlvmTypes:
    def __init__(
        self,
        index_bitwidth: int = 0,
        *,
        uses_bare_pointers: bool = False,
        address_spaces: Mapping[str, Mapping[str, int]] = MappingProxyType({}),
        rules: Sequence["TypeRule"] = (),
    ) -> None:
        self.index = ir.IntegerType(index_bitwidth or _MACHINE_WORD)
        self.uses_bare_pointers = uses_bare_pointers
        """Functions take and return a memref as one pointer."""
        self.address_spaces = address_spaces
        """By the name of a memory space's attribute, and then by its keyword."""
        self._rules = rules
        self._named_structs: dict[str, Type] = {}
        self.convert: Callable[[Type], Type] = cache(self._counterpart)

    def address_space(self, type: MemRefType) -> int:
        space = type.memory_space
        if isinstance(space, ir.DialectAttr) and space.name in self.address_spaces:
            return self.address_spaces[space.name][space.parameters[0]]
        if space is not None and not isinstance(space, ir.IntegerAttr):
            raise Refusal(f"the memory space {space} has no address space on this target")
        return 0 if space is None else space.value

    def pointer_into(self, type: MemRefType) -> Type:
        return llvm.pointer(self.address_space(type))

    def _counterpart(self, type: Type) -> Type:
        match type:
            case ir.IndexType():
                return self.index
            case ir.IntegerType():
                return ir.IntegerType(type.width)
            case ir.FloatType() if type.width <= _WIDEST_FLOAT_HELD_AS_BITS:
                return ir.IntegerType(type.width)
            case ir.ComplexType():
                return llvm.struct(*[self.convert(type.element)] * 2)
            case ir.FunctionType():
                return llvm.pointer()
            case ir.VectorType():
                return self._vector(type)
            case MemRefType():
                return self._descriptor(type)
        if type is ir.UNKNOWN:
            raise Refusal("the type of a value that it uses is not known")
        converted = type if llvm.is_compatible(type) else self._aggregate(type)
        name = converted["name"] if llvm.is_struct(converted) and converted["form"] != "reference" else None
        if name and self._named_structs.setdefault(name, converted) is not converted and converted is not type:
            raise Refusal(f"the lowering of {type!r} needs the name '{name}', which another struct has")
        return converted

    def _vector(self, type: ir.VectorType) -> Type:
        """Arrays of its innermost rows."""
        *outer, length = type.shape or (1,)
        if any(at < len(outer) for at in type.scalable):
            raise Refusal(f"only the last dimension of an LLVM vector can be scalable, unlike in {type!r}")
        converted: Type = ir.VectorType((length,), self.convert(type.element), (0,) if type.scalable else ())
        for size in reversed(outer):
            converted = llvm.array(size, converted)
        return converted

    def _descriptor(self, type: MemRefType) -> Type:
        self.convert(type.element)
        if not type.has_rank:
            return llvm.struct(self.index, llvm.pointer())
        layout_of(type)
        pointer = self.pointer_into(type)
        sizes_and_strides = [llvm.array(type.rank, self.index)] * 2 if type.rank else []
        return llvm.struct(pointer, pointer, self.index, *sizes_and_strides)

    def _aggregate(self, type: Type) -> Type:
        """One of the llvm dialect's that holds other types."""
        if llvm.is_array(type):
            return llvm.array(llvm.length_of(type), self.convert(llvm.element_of(type)))
        if llvm.is_function(type):
            result, *inputs = map(self.convert, [llvm.result_of(type), *llvm.inputs_of(type)])
            return llvm.function(result, inputs, llvm.is_variadic(type))
        if llvm.is_struct(type):
            members, name = list(map(self.convert, llvm.members_of(type))), type["name"]
            if name is None:
                return llvm.struct(*members, form=type["form"])
            members = [_with_references_renamed(member, name) for member in members]
            return llvm.struct(*members, name=_CONVERTED + name, form=type["form"])
        for rule in self._rules:
            if (converted := rule(type, self)) is not None:
                return converted
        raise Refusal(f"LLVM has no type for {type!r}")


TypeRule = Callable[[Type, LlvmTypes], Type | None]
"""Converts some of the types that are neither builtin nor the llvm dialect's, and gives None for the others."""
