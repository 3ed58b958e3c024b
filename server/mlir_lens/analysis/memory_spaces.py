"""Which memory a memref or a pointer leads into, whichever dialect names it."""

from enum import StrEnum

from mlir_lens import ir
from mlir_lens.ir import Attribute, Type


class MemorySpace(StrEnum):
    GLOBAL = "global"
    WORKGROUP = "workgroup"
    PRIVATE = "private"


_NUMBERS = {1: MemorySpace.GLOBAL, 3: MemorySpace.WORKGROUP, 5: MemorySpace.PRIVATE}
"""Those on which NVIDIA and AMD agree."""
_STORAGE_CLASSES = {
    **dict.fromkeys(("StorageBuffer", "PhysicalStorageBuffer", "CrossWorkgroup"), MemorySpace.GLOBAL),
    "Workgroup": MemorySpace.WORKGROUP,
    **dict.fromkeys(("Function", "Private"), MemorySpace.PRIVATE),
}


def space_named(name: Attribute | None) -> MemorySpace | None:
    """None for the default space, which may be any, and for all others."""
    if isinstance(name, ir.IntegerAttr):
        return _NUMBERS.get(name.value)
    if ir.is_dialect_attr(name, "gpu.address_space"):
        return MemorySpace.__members__.get(name.parameters[0].upper())
    return _STORAGE_CLASSES.get(name.parameters[0]) if ir.is_dialect_attr(name, "spirv.storage_class") else None


def space_of(address: Type) -> MemorySpace | None:
    if isinstance(address, ir.MemRefType):
        return space_named(address.memory_space)
    if ir.is_dialect_type(address, "llvm.ptr"):
        return _NUMBERS.get(address["addressSpace"])
    return _STORAGE_CLASSES.get(address["storage_class"]) if ir.is_dialect_type(address, "spirv.ptr") else None
