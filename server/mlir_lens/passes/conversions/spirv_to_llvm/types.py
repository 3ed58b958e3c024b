"""How SPIR-V's types convert to the llvm dialect's."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import partial

from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.spirv import types
from mlir_lens.ir import Type
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.transforms.spirv_layouts import with_vulkan_layout

_OPENCL_SPACES = {
    "Input": 1,
    "CrossWorkgroup": 1,
    "UniformConstant": 2,
    "Workgroup": 3,
    "Generic": 4,
    "DeviceOnlyINTEL": 5,
    "HostOnlyINTEL": 6,
}


class ClientApi(StrEnum):
    """Only OpenCL has address spaces other than 0."""

    UNKNOWN = "Unknown"
    METAL = "Metal"
    OPENCL = "OpenCL"
    VULKAN = "Vulkan"
    WEBGPU = "WebGPU"


def types_for(client: ClientApi) -> LlvmTypes:
    return LlvmTypes(rules=[partial(_counterpart, _OPENCL_SPACES if client is ClientApi.OPENCL else {})])


def _counterpart(spaces: Mapping[str, int], type: Type, converter: LlvmTypes) -> Type | None:
    match type:
        case types.PointerType():
            return llvm.pointer(spaces.get(type.storage_class, 0))
        case types.ArrayType() | types.RuntimeArrayType():
            element = converter.convert(type.element)
            if type.stride and type.stride != DEFAULT_LAYOUT.size_of(element):
                raise Refusal(f"LLVM's arrays have no gaps, and the stride of {type!r} is not its element's size")
            length = type.length if isinstance(type, types.ArrayType) else 0
            return llvm.array(length, element)
        case types.StructType():
            return _struct(type, list(map(converter.convert, type.member_types)))
    return None


def _struct(type: types.StructType, members: Sequence[Type]) -> Type:
    if all(member.offset is None for member in type.members):
        return llvm.struct(*members, form="packed")
    if with_vulkan_layout(literal := types.struct(type.members)) is not literal:
        raise Refusal(f"the offsets and strides in {type!r} are not the natural ones, which LLVM's structs have")
    return llvm.struct(*members)
