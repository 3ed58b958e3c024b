"""How types convert to the llvm dialect's, and what is legal afterwards."""

from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.dialects.dlti import layouts
from mlir_lens.dialects.dlti.entries import entries_of
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Attribute, MemRefType, Operation, Type, Value
from mlir_lens.ir.layout import strides_and_offset
from mlir_lens.passes.conversions.to_llvm.building import LlvmBuilder
from mlir_lens.passes.patterns import Refusal
from mlir_lens.syntax.context import Context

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


def require_room_for_blocks(op: Operation) -> None:
    """For a lowering that has branches."""
    if (parent := op.parent) and (parent.has_trait("SingleBlock") or parent.is_opaque):
        raise Refusal(f"its lowering has branches, and the body of '{parent.name}' must stay one block")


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


class LlvmConverter(LlvmBuilder):
    def __init__(
        self, context: Context, *, index_bitwidth: int = 0, uses_bare_pointers: bool = False, is_in_place: bool = False
    ) -> None:
        """With `uses_bare_pointers`, functions take and return a memref as one pointer."""
        super().__init__(context, is_in_place=is_in_place)
        self.index_type = ir.IntegerType(index_bitwidth or _MACHINE_WORD)
        self.uses_bare_pointers = uses_bare_pointers
        self._types: dict[Type, Type] = {}
        self._index_casts: set[Operation] = set()

    # For subclasses

    def is_legal(self, op: Operation) -> bool:
        return op.kind.dialect == "llvm" or op in self._index_casts

    def convert_memory_space(self, space: Attribute) -> int:
        """For one that is not a number."""
        raise Refusal(f"the memory space {space} has no address space on this target")

    def convert_other_type(self, type: Type) -> Type:
        """For one that is neither builtin nor the llvm dialect's."""
        raise Refusal(f"LLVM has no type for {type!r}")

    # For patterns

    def to_index(self, value: Value) -> Value:
        """What replaces an `index` result that has this signed integer value."""
        if not self.lowers_single_ops:
            return self.resize(value, self.index_type)
        cast = self.op("arith.index_cast", (value,), (ir.INDEX,))
        self._index_casts.add(cast)
        return cast.result

    def require_in_place(self, op: Operation) -> None:
        """For an op that mlir-opt's pass leaves to another one. In place no other pass follows, so it is lowered."""
        if not self.is_in_place:
            raise Refusal(f"another pass must expand '{op.name}' first")

    def address_space(self, type: MemRefType) -> int:
        space = type.memory_space
        if space is None:
            return 0
        return space.value if isinstance(space, ir.IntegerAttr) else self.convert_memory_space(space)

    def pointer_into(self, type: MemRefType) -> Type:
        return llvm.pointer(self.address_space(type))

    def convert_type(self, type: Type) -> Type:
        if (known := self._types.get(type)) is None:
            known = self._types[type] = self._counterpart(type)
        return known

    def _counterpart(self, type: Type) -> Type:
        match type:
            case ir.IndexType():
                return self.index_type
            case ir.IntegerType():
                return ir.IntegerType(type.width)
            case ir.FloatType() if type.width <= _WIDEST_FLOAT_HELD_AS_BITS:
                return ir.IntegerType(type.width)
            case ir.ComplexType():
                return llvm.struct(*self.convert_types([type.element] * 2))
            case ir.FunctionType():
                return llvm.pointer()
            case ir.VectorType():
                return self._vector(type)
            case MemRefType():
                return self._descriptor(type)
        if type is ir.UNKNOWN:
            raise Refusal("the type of a value that it uses is not known")
        return type if llvm.is_compatible(type) else self._aggregate(type)

    def _vector(self, type: ir.VectorType) -> Type:
        """Arrays of its innermost rows."""
        *outer, length = type.shape or (1,)
        if any(at < len(outer) for at in type.scalable):
            raise Refusal(f"only the last dimension of an LLVM vector can be scalable, unlike in {type!r}")
        converted: Type = ir.VectorType((length,), self.convert_type(type.element), (0,) if type.scalable else ())
        for size in reversed(outer):
            converted = llvm.array(size, converted)
        return converted

    def _descriptor(self, type: MemRefType) -> Type:
        self.convert_type(type.element)
        if not type.has_rank:
            return llvm.struct(self.index_type, llvm.pointer())
        layout_of(type)
        pointer = self.pointer_into(type)
        sizes_and_strides = [llvm.array(type.rank, self.index_type)] * 2 if type.rank else []
        return llvm.struct(pointer, pointer, self.index_type, *sizes_and_strides)

    def _aggregate(self, type: Type) -> Type:
        """One of the llvm dialect's that holds other types."""
        if llvm.is_array(type):
            return llvm.array(llvm.length_of(type), self.convert_type(llvm.element_of(type)))
        if llvm.is_function(type):
            result, *inputs = self.convert_types([llvm.result_of(type), *llvm.inputs_of(type)])
            return llvm.function(result, inputs, llvm.is_variadic(type))
        if llvm.is_struct(type):
            members, name = self.convert_types(llvm.members_of(type)), type["name"]
            if name is None:
                return llvm.struct(*members, form=type["form"])
            members = [_with_references_renamed(member, name) for member in members]
            return llvm.struct(*members, name=_CONVERTED + name, form=type["form"])
        return self.convert_other_type(type)
