"""How SPIR-V's types convert to the llvm dialect's."""

from enum import StrEnum

from mlir_lens import ir
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.spirv import types
from mlir_lens.ir import Operation, Type
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.transforms.spirv_layouts import with_vulkan_layout
from mlir_lens.syntax.context import Context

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


class FromSpirvConverter(LlvmConverter):
    def __init__(self, context: Context, client: ClientApi = ClientApi.UNKNOWN, *, is_in_place: bool = False) -> None:
        super().__init__(context, is_in_place=is_in_place)
        self._spaces = _OPENCL_SPACES if client is ClientApi.OPENCL else {}

    def result_type(self, op: Operation) -> Type:
        return self.convert_type(op.result.type)

    def convert_other_type(self, type: Type) -> Type:
        match type:
            case types.PointerType():
                return llvm.pointer(self._spaces.get(type.storage_class, 0))
            case types.ArrayType() | types.RuntimeArrayType():
                element = self.convert_type(type.element)
                if type.stride and type.stride != DEFAULT_LAYOUT.size_of(element):
                    raise Refusal(f"LLVM's arrays have no gaps, and the stride of {type!r} is not its element's size")
                length = type.length if isinstance(type, types.ArrayType) else 0
                return llvm.array(length, element)
            case types.StructType():
                return self._struct(type)
        return super().convert_other_type(type)

    def _struct(self, type: types.StructType) -> ir.DialectType:
        members = self.convert_types(type.member_types)
        if all(member.offset is None for member in type.members):
            return llvm.struct(*members, form="packed")
        if with_vulkan_layout(literal := types.struct(type.members)) is not literal:
            raise Refusal(f"the offsets and strides in {type!r} are not the natural ones, which LLVM's structs have")
        return llvm.struct(*members)
