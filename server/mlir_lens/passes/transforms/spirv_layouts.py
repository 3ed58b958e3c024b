"""Offsets and strides by Vulkan's rules for storage buffers."""

from mlir_lens import ir
from mlir_lens.analysis.data_layout import DataLayout, Layout
from mlir_lens.dialects.spirv import types
from mlir_lens.ir import Type


class _VulkanLayout(DataLayout):
    def of_leaf(self, type: Type) -> Layout:
        match type:
            case ir.IntegerType() | ir.FloatType():
                return super().of_leaf(type)
            case ir.VectorType():
                size, count = self.size_of(type.element), type.element_count
                return Layout(size * count, size * (2 if count == 2 else 4))
            case types.MatrixType():
                alignment = self.of(type.column).alignment
                return Layout(alignment * type.columns, alignment)
        return Layout(types.POINTER_WIDTH // 8, types.POINTER_WIDTH // 8)


_VULKAN = _VulkanLayout()


def with_vulkan_layout(type: Type) -> Type:
    """It keeps the strides that it states, but not the offsets."""
    match type:
        case types.ArrayType() | types.RuntimeArrayType():
            element = with_vulkan_layout(type.element)
            stride = type.stride or _VULKAN.size_of(element)
            if isinstance(type, types.ArrayType):
                return types.array(type.length, element, stride)
            return types.runtime_array(element, stride)
        case types.StructType() if not type.identifier:
            fields = _VULKAN.fields_of(types.struct(map(with_vulkan_layout, type.member_types))) or ()
            members = (types.Member(*field, old.decorations) for field, old in zip(fields, type.members, strict=True))
            return types.struct(members, type.decorations)
    return type
