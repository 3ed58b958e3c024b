"""Offsets and strides by Vulkan's rules for storage buffers."""

from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.spirv import types
from mlir_lens.ir import Type


class _Layout(NamedTuple):
    type: Type
    size: int
    alignment: int


def with_vulkan_layout(type: Type) -> Type:
    return _laid_out(type).type


def _aligned(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


def _laid_out(type: Type) -> _Layout:
    match type:
        case ir.IntegerType() | ir.FloatType():
            return _Layout(type, size := max(type.width // 8, 1), size)
        case ir.VectorType():
            size, count = _laid_out(type.element).size, type.element_count
            return _Layout(type, size * count, size * (2 if count == 2 else 4))
        case types.MatrixType():
            alignment = _laid_out(type.column).alignment
            return _Layout(type, alignment * type.columns, alignment)
        case types.ArrayType() | types.RuntimeArrayType():
            element, size, alignment = _laid_out(type.element)
            stride = type.stride or _aligned(size, alignment)
            if isinstance(type, types.ArrayType):
                return _Layout(types.array(type.length, element, stride), stride * type.length, alignment)
            return _Layout(types.runtime_array(element, stride), 0, alignment)
        case types.StructType() if not type.identifier:
            return _struct(type)
    return _Layout(type, types.POINTER_WIDTH // 8, types.POINTER_WIDTH // 8)


def _struct(type: types.StructType) -> _Layout:
    members, end, widest = [], 0, 1
    for member in type.members:
        laid_out, size, alignment = _laid_out(member.type)
        offset = _aligned(end, alignment)
        members.append(member._replace(type=laid_out, offset=offset))
        end, widest = offset + size, max(widest, alignment)
    return _Layout(types.struct(members, type.decorations), _aligned(end, widest), widest)
