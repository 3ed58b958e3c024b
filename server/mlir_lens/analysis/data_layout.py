"""How values lie in memory: their sizes, their alignments and the offsets of their fields, all in bytes."""

from functools import lru_cache
from math import prod
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.ir import Type, Unknowable


class Layout(NamedTuple):
    size: int
    alignment: int


def rounded_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


def bytes_for(bits: int) -> int:
    """The least power of two that has room for them."""
    return 1 << (max(bits - 1, 0) // 8).bit_length()


def _is_packed(type: Type) -> bool:
    return ir.is_dialect_type(type, "llvm.struct") and type["form"] == "packed"


class DataLayout:
    """LLVM's rules, except where a SPIR-V type states strides and offsets of its own.

    A memref stands for its elements. A type whose size is not known raises `Unknowable`.
    """

    def __init__(self, *, pointer_size: int = 8, widest_integer_alignment: int = 8) -> None:
        self._pointer_size, self._widest_integer_alignment = pointer_size, widest_integer_alignment
        self.of = lru_cache(1024)(self._of)

    def size_of(self, type: Type) -> int:
        """With the padding that it has in an array."""
        return rounded_up(*self.of(type))

    def array_of(self, type: Type) -> tuple[Type, int, int] | None:
        """The element, stride and length of an array. The length is 0 where the type does not give one."""
        if ir.is_dialect_type(type, "llvm.array"):
            return type["elementType"], self.size_of(type["elementType"]), type["numElements"]
        if ir.is_dialect_type(type, "spirv.array") or ir.is_dialect_type(type, "spirv.rtarray"):
            length = type["length"] if type.name == "spirv.array" else 0
            return type["element_type"], type["stride"] or self.size_of(type["element_type"]), length
        return None

    def fields_of(self, type: Type) -> list[tuple[Type, int]] | None:
        """The types and offsets in a struct."""
        if ir.is_dialect_type(type, "spirv.struct"):
            stated = [(member.type, member.offset) for member in type["members"] or ()]
        elif ir.is_dialect_type(type, "llvm.struct"):
            stated = [(member, None) for member in type["body"] or ()]
        else:
            return None
        fields, end = [], 0
        for member, offset in stated:
            size, alignment = self.of(member)
            start = rounded_up(end, 1 if _is_packed(type) else alignment) if offset is None else offset
            fields.append((member, start))
            end = start + size
        return fields

    def _of(self, type: Type) -> Layout:
        if array := self.array_of(type):
            element, stride, length = array
            return Layout(stride * length, self.of(element).alignment)
        if (fields := self.fields_of(type)) is not None:
            alignment = 1 if _is_packed(type) else max((self.of(member).alignment for member, _ in fields), default=1)
            end = max((start + self.of(member).size for member, start in fields), default=0)
            return Layout(rounded_up(end, alignment), alignment)
        return self.of_leaf(type)

    def of_leaf(self, type: Type) -> Layout:
        """Of what is no array or struct. Other rules override this."""
        match type:
            case ir.VectorType():
                # One of several dimensions is an array of rows, and the bits of a row are packed.
                row = bytes_for(self._bits_of(type.element) * prod(type.shape[-1:]))
                return Layout(prod(type.shape[:-1]) * row, row)
            case ir.MemRefType() if type.has_static_shape:
                return Layout(type.element_count * self.size_of(type.element), self.of(type.element).alignment)
            case ir.ComplexType():
                return Layout(2 * self.size_of(type.element), self.of(type.element).alignment)
            case ir.IntegerType():
                alignment = min(bytes_for(type.width), self._widest_integer_alignment)
                return Layout(rounded_up(-(-type.width // 8), alignment), alignment)
        return Layout(size := bytes_for(self._bits_of(type)), size)

    def _bits_of(self, scalar: Type) -> int:
        if isinstance(scalar, ir.IntegerType | ir.FloatType):
            return scalar.width
        if ir.is_dialect_type(scalar, "llvm.ptr") or ir.is_dialect_type(scalar, "spirv.ptr"):
            return 8 * self._pointer_size
        if scalar is ir.INDEX:
            return ir.INDEX_BITS
        raise Unknowable


DEFAULT_LAYOUT = DataLayout()
"""That of a module which states none."""
MLIR_LAYOUT = DataLayout(widest_integer_alignment=4)
"""What mlir-opt's own passes take for such a module."""
