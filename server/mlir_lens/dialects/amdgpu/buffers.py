"""The ops that reach global memory through a buffer resource."""

from dataclasses import replace

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.gpu.types import address_space_of
from mlir_lens.ir import MemRefType, Operation
from mlir_lens.ir.layout import contiguous_strides
from mlir_lens.syntax.context import context_of

dialect = Dialect("amdgpu")

_RAW_BUFFER_OPS = ("load", "store", "atomic_cmpswap", "atomic_fadd", "atomic_fmax", "atomic_smax", "atomic_umin")
_FAT_BUFFER = "fat_raw_buffer"


def is_global_memory(type: MemRefType) -> bool:
    space = type.memory_space
    return space.value == 1 if isinstance(space, ir.IntegerAttr) else not space or address_space_of(type) == "global"


def is_stated_global_memory(type: MemRefType) -> bool:
    return type.memory_space is not None and is_global_memory(type)


def is_fat_buffer(type: MemRefType) -> bool:
    space = type.memory_space
    if isinstance(space, ir.IntegerAttr):
        return space.value == 7
    return ir.is_dialect_attr(space, "amdgpu.address_space") and space.parameters == (_FAT_BUFFER,)


def index_count_faults(op: Operation, role: str, buffer: str, indices: str) -> Faults:
    rank, count = op.operand(buffer).typed(MemRefType).rank, len(op.operand_group(indices))
    if count != rank:
        yield f"expected {rank} {role} indices, got {count}"


@dialect.verifies(*(f"amdgpu.raw_buffer_{name}" for name in _RAW_BUFFER_OPS))
def indexes_global_memory(op: Operation) -> Faults:
    buffer = op.operand("memref").typed(MemRefType)
    is_newer = op.kind.release >= 23
    if not is_global_memory(buffer):
        yield f"{'buffer' if is_newer else 'Buffer'} ops must operate on a memref in global memory"
    if is_newer:
        yield from index_count_faults(op, "buffer", "memref", "indices")
    elif len(op.operand_group("indices")) != buffer.rank:
        yield f"Expected {buffer.rank} indices to memref"


def _without_offset(type: MemRefType, release: int) -> MemRefType | None:
    if not isinstance(type.layout, ir.StridedLayoutAttr):
        return None if type.layout else type
    strides = type.layout.strides
    is_identity = (type.has_static_shape or type.rank <= 1) and strides == contiguous_strides(type.shape)
    return replace(type, layout=None if is_identity and release >= 22 else ir.StridedLayoutAttr(strides))


@dialect.verifies("amdgpu.fat_raw_buffer_cast")
def keeps_the_type_but_for_its_space(op: Operation) -> Faults:
    source = op.operand("source").typed(MemRefType)
    if (view := _without_offset(source, op.kind.release) if "resetOffset" in op.attributes else source) is None:
        yield f"source type {source!r} can't have its offset reset"
        return
    expected = replace(view, memory_space=context_of(op).make("#amdgpu.address_space", (_FAT_BUFFER,)))
    if op.result.type is not expected:
        yield f"expected result type to be {expected!r} but got {op.result.type!r}"
