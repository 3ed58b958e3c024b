"""How types convert to those that a SPIR-V target has."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from mlir_lens import ir
from mlir_lens.dialects.spirv import types
from mlir_lens.ir import MemRefType, Type
from mlir_lens.ir.layout import strides_and_offset
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.transforms.spirv_requirements import Provisions, type_requirements

_LAID_OUT = ("PhysicalStorageBuffer", "PushConstant", "StorageBuffer", "Uniform")
_SHARED_SPACES = {1: "Generic", 3: "Workgroup", 5: "Private", 6: "Function"}
_VULKAN_SPACES = _SHARED_SPACES | {
    0: "StorageBuffer",
    4: "Uniform",
    7: "PushConstant",
    8: "UniformConstant",
    9: "Input",
    10: "Output",
    11: "PhysicalStorageBuffer",
    12: "Image",
}
_OPENCL_SPACES = _SHARED_SPACES | {0: "CrossWorkgroup", 4: "UniformConstant", 7: "Image"}
_GPU_SPACES = {"global": 0, "workgroup": 3, "private": 6}
_MATRIX_USES = {"AOp": "MatrixA", "BOp": "MatrixB", "COp": "MatrixAcc"}


@dataclass(frozen=True)
class TypeOptions:
    use_64bit_index: bool = False
    emulate_lt_32_bit_scalar_types: bool = True
    """A narrow type that the target lacks is held in 32 bits."""
    emulate_unsupported_float_types: bool = True
    """An 8-bit float is held as an integer."""
    bool_num_bits: int = 8
    maps_memory_spaces: bool = True
    """Otherwise a memref must have a storage class already."""


class SpirvTypes:
    def __init__(self, provided: Provisions, options: TypeOptions) -> None:
        self.provided = provided
        self.options = options
        self.is_kernel = "Kernel" in provided.capabilities
        """The target is OpenCL rather than Vulkan."""
        self.index = ir.I64 if options.use_64bit_index else ir.I32
        self.convert: Callable[[Type], Type] = cache(self._counterpart)

    def _counterpart(self, type: Type, stored_in: str | None = None) -> Type:
        match type:
            case ir.IndexType():
                return self.index
            case ir.IntegerType() | ir.FloatType():
                return self._scalar(type, stored_in)
            case ir.VectorType():
                return self._vector(type, stored_in)
            case ir.ComplexType() if self._counterpart(type.element, stored_in) is type.element:
                return ir.VectorType((2,), type.element)
            case ir.TensorType() if type.has_static_shape and 0 < type.element_count < 2**32:
                return types.array(type.element_count, self.convert(type.element))
            case MemRefType():
                return self.pointer_to(type, self.storage_class(type))
            case ir.DialectType() if type.name == "gpu.mma_matrix":
                (rows, columns), element, role = type.parameters
                return types.cooperative_matrix(rows, columns, element, "Subgroup", _MATRIX_USES[role])
        if type is ir.UNKNOWN:
            raise Refusal("the type of a value that it uses is not known")
        if not types.is_dialect_type(type):
            raise Refusal(f"SPIR-V has no type for {type!r}")
        return type

    def _scalar(self, type: ir.IntegerType | ir.FloatType, stored_in: str | None) -> Type:
        is_integer = isinstance(type, ir.IntegerType)
        if not is_integer and type.width == 8 and self.options.emulate_unsupported_float_types:
            return self._scalar(ir.I8, stored_in)
        if types.is_scalar(type):
            if (unmet := self.provided.first_unmet(type_requirements(type, stored_in))) is None:
                return type
            if type.width > 32 or not self.options.emulate_lt_32_bit_scalar_types:
                raise Refusal(f"{type!r} needs {unmet}, which the target environment does not have")
        elif not is_integer or type.width not in (2, 4):
            raise Refusal(f"SPIR-V has no type for {type!r}")
        return ir.IntegerType(32, type.sign) if isinstance(type, ir.IntegerType) else ir.F32

    def _vector(self, type: ir.VectorType, stored_in: str | None) -> Type:
        element = self._counterpart(type.element, stored_in)
        if type.rank <= 1 and type.element_count == 1 and not type.scalable:
            return element
        if type.scalable or not types.is_vector(converted := type.with_element(element)):
            raise Refusal(f"a SPIR-V vector has one dimension of 2, 3, 4, 8 or 16 numbers, unlike {type!r}")
        if type.element_count > 4 and "Vector16" not in self.provided.capabilities:
            raise Refusal(f"{type!r} needs the capability Vector16, which the target environment does not have")
        return converted

    # Memory

    def storage_class(self, type: MemRefType) -> str:
        space = type.memory_space
        if ir.is_dialect_attr(space, "spirv.storage_class"):
            return str(space.parameters[0])
        if not self.options.maps_memory_spaces:
            raise Refusal(f"the memory space of {type!r} is not a SPIR-V storage class")
        number = 0 if space is None else space.value if isinstance(space, ir.IntegerAttr) else -1
        if ir.is_dialect_attr(space, "gpu.address_space"):
            number = _GPU_SPACES.get(space.parameters[0], -1)
        if (found := (_OPENCL_SPACES if self.is_kernel else _VULKAN_SPACES).get(number)) is None:
            raise Refusal(f"the memory space of {type!r} has no SPIR-V storage class")
        return found

    def stored_bits(self, element: Type) -> int:
        """The room that one element takes in a memref. Three numbers are aligned as four, here and on the host."""
        match element:
            case ir.IndexType():
                return self.index.width
            case ir.VectorType():
                count = element.element_count
                return (4 if count == 3 else count) * self.stored_bits(element.element)
            case ir.ComplexType():
                return 2 * self.stored_bits(element.element)
            case ir.IntegerType() | ir.FloatType():
                return self.options.bool_num_bits if element.width == 1 else element.width
        raise Refusal(f"SPIR-V memory cannot hold {element!r}")

    def pointer_to(self, type: MemRefType, storage_class: str) -> types.PointerType:
        """To an array of the elements, or of words that they are packed into. Vulkan wants it inside a struct."""
        if not type.has_rank or storage_class == "Image":
            raise Refusal(f"SPIR-V has no type for {type!r}")
        if isinstance(type.element, ir.VectorType) and type.element.element is ir.I1:
            raise Refusal(f"SPIR-V memory cannot hold {type.element!r}")
        bits = self.stored_bits(type.element)
        word = self._counterpart(ir.IntegerType(bits) if type.element is ir.I1 else type.element, storage_class)
        has_layout, word_bits = storage_class in _LAID_OUT, self.stored_bits(word)
        stride = word_bits // 8 if has_layout else 0
        held: Type
        if (extent := _extent(type)) is not None:
            held = types.array(-(-extent * bits // word_bits), word, stride)
        else:
            held = word if self.is_kernel else types.runtime_array(word, stride)
        if not self.is_kernel:
            held = types.struct([types.Member(held, 0 if has_layout else None)])
        return types.pointer(held, storage_class)


def _extent(type: MemRefType) -> int | None:
    """How many elements its buffer has; None where only the running program knows."""
    if (layout := strides_and_offset(type)) is None:
        raise Refusal(f"the layout of {type!r} is not strided")
    strides, offset = layout
    if 0 in type.shape:
        raise Refusal(f"a SPIR-V array cannot be empty, as {type!r} is")
    if ir.DYNAMIC in (*type.shape, *strides, offset):
        return None
    spans = [size * stride for size, stride in zip(type.shape, strides, strict=True)]
    last = sum((size - 1) * stride for size, stride in zip(type.shape, strides, strict=True))
    return offset + max([*spans, last + 1])
