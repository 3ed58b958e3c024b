"""The ops that move data into and out of the local data share."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.amdgpu.buffers import (
    index_count_faults,
    is_fat_buffer,
    is_global_memory,
    is_stated_global_memory,
)
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.gpu.memory import has_unit_inner_stride
from mlir_lens.dialects.gpu.types import element_width, is_workgroup_memory
from mlir_lens.interfaces.memory import Access, MemoryAccess, MemoryEffects, copies, loads
from mlir_lens.ir import MemRefType, Operation, Type
from mlir_lens.ir.layout import strides_and_offset

dialect = Dialect("amdgpu")
dialect.implements(MemoryEffects, "amdgpu.gather_to_lds", "amdgpu.global_load_async_to_lds")(copies("src", "dst"))

_GATHER_BITS = (8, 16, 32, 96, 128)
_TRANSPOSED_COUNT_BY_WIDTH = {4: 16, 6: 16, 8: 8, 16: 4}
_DMA_ELEMENT_BITS = (8, 16, 32, 64)
_MAX_DMA_RANK = 5


def _is_contiguous(type: MemRefType) -> bool:
    """The stride of a dimension of size 1 does not matter, and with strides only the outermost size may be dynamic."""
    if not type.layout:
        return True
    if (found := strides_and_offset(type)) is None:
        return False
    reach: int | None = 1
    for size, stride in zip(type.shape[::-1], found[0][::-1], strict=True):
        if reach is None or (size != 1 and stride != reach):
            return False
        reach = None if size == ir.DYNAMIC else reach * size
    return True


def _has_contiguous_rows(type: MemRefType) -> bool:
    if type.rank == 0 or has_unit_inner_stride(type):
        return True
    return type.shape[-1] == 1 and strides_and_offset(type) is not None


def transfer_bits(op: Operation) -> int:
    piece = op.attr("transferType", ir.TypeAttr).value
    return element_width(piece) * (piece.element_count if isinstance(piece, ir.VectorType) else 1)


@dialect.verifies("amdgpu.transpose_load", "amdgpu.global_transpose_load", since=23)
@dialect.verifies("amdgpu.gather_to_lds", "amdgpu.global_load_async_to_lds", since=23)
def has_an_index_for_each_dimension(op: Operation) -> Faults:
    yield from index_count_faults(op, "source", "src", "srcIndices")
    if not op.results:
        yield from index_count_faults(op, "destination", "dst", "dstIndices")


@dialect.verifies("amdgpu.gather_to_lds")
def gathers_from_global_memory(op: Operation) -> Faults:
    source, destination = (op.operand(name).typed(MemRefType) for name in ("src", "dst"))
    if op.kind.release <= 21:
        if not _is_contiguous(destination):
            yield "destination types must be contiguous"
    elif not _has_contiguous_rows(destination):
        yield "destination type inner most dim must be contiguous"
    if source.element is not destination.element:
        yield "source and destination element types must match"
    if transfer_bits(op) not in _GATHER_BITS:
        yield "Transfering type size must be 8, 16, 32, 96 or 128 bits"
    if not is_global_memory(source) and not is_fat_buffer(source):
        yield "source memory address space must be global or fat raw buffer"
    if not is_workgroup_memory(destination):
        yield "destination memory address space must be Workgroup"


@dialect.verifies("amdgpu.transpose_load")
def loads_a_size_that_the_hardware_can(op: Operation) -> Faults:
    if not is_workgroup_memory(op.operand("src").typed(MemRefType)):
        yield "source memory address space must be Workgroup"
    result = op.result.typed(ir.VectorType)
    if (count := _TRANSPOSED_COUNT_BY_WIDTH.get(element_width(result))) is None:
        yield f"Unsupported element type size for transpose load: {element_width(result)} bits"
    counts = (4, 8) if count == 4 and op.kind.release >= 23 else (count,)
    if result.element_count not in counts:
        yield f"Transferring type size mismatch: expected num of elements: {' or '.join(map(str, counts))}"


@dialect.verifies_parameters("!amdgpu.tdm_gather_base")
def gather_base_fault(element: Type, index: Type) -> str | None:
    if isinstance(element, ir.IntegerType | ir.FloatType) and element.width not in _DMA_ELEMENT_BITS:
        actual = f"type {element!r} is {element.width // 8} bytes wide"
        return f"element type must be 1, 2, 4, or 8 bytes wide but {actual}."
    return None if index in (ir.I16, ir.I32) else f"index type must be i16 or i32 but index type is {index!r}."


@dialect.verifies("amdgpu.make_dma_base", "amdgpu.make_gather_dma_base")
def pairs_global_memory_with_lds(op: Operation) -> Faults:
    lds = op.operand("lds").typed(MemRefType)
    for side in ("global", "lds") if op.kind.release >= 23 else ():
        yield from index_count_faults(op, side, side, f"{side}_indices")
    if not is_workgroup_memory(lds):
        yield "lds memref must have workgroup address space attribute."
    is_global = is_stated_global_memory if op.kind.release >= 23 else is_global_memory
    if not is_global(op.operand("global").typed(MemRefType)):
        yield "global memref must have global address space attribute."
    if (width := element_width(lds)) not in _DMA_ELEMENT_BITS:
        yield f"element type must be 1, 2, 4, or 8 bytes long but type was {width} bits long."


@dialect.verifies("amdgpu.make_gather_dma_descriptor")
def gathers_rows_by_the_base_index_type(op: Operation) -> Faults:
    if len(op.integers("global_static_sizes")) > 2:
        yield "tensor and tile must be at most of rank two in gather mode."
    if ir.element_of(op.operand("indices").type) is not op.operand("base").typed(ir.DialectType)["indexType"]:
        yield "indices' element type must match base's element type."


@dialect.verifies("amdgpu.make_dma_descriptor", "amdgpu.make_gather_dma_descriptor")
def describes_a_tile_of_a_tensor(op: Operation) -> Faults:
    strides, rank = op.integers("global_static_strides"), len(op.integers("global_static_sizes"))
    if not strides:
        yield "strides must not be empty."
    if strides[-1] != 1:
        yield "strides for the innermost dimension must be 1."
    if rank > _MAX_DMA_RANK:
        yield f"tensor and tile must be at most of rank {_MAX_DMA_RANK}."
    if rank != len(strides):
        yield "strides and sizes must have same rank."
    if rank != len(op.integers("shared_static_sizes")):
        yield "tensor must have same rank as tile."
    if (width := element_width(op.operand("base").typed(ir.DialectType)["elementType"])) not in _DMA_ELEMENT_BITS:
        yield f"element type width must be 1, 2, 4 or 8 bytes, but was {width} bits long"
    barrier = op.optional_operand("atomic_barrier_address")
    if op.kind.release >= 23 and barrier:
        yield from index_count_faults(op, "atomic barrier", "atomic_barrier_address", "atomic_barrier_indices")
    elif op.kind.release >= 23 and op.operand_group("atomic_barrier_indices"):
        yield "atomic barrier indices require an atomic barrier address"
    if barrier and not is_workgroup_memory(barrier.typed(MemRefType)):
        yield "atomic barrier address must be in LDS."
    if op.optional_operand("early_timeout") and not op.optional_operand("workgroup_mask"):
        yield "early timeout does not apply when workgroup_mask is not set."


@dialect.implements(MemoryAccess, "amdgpu.transpose_load", "amdgpu.global_transpose_load")
def row(op: Operation) -> Sequence[Access]:
    loaded = op.result.typed(ir.VectorType)
    span = loaded.shape if ir.element_of(op.operand("src").type) is loaded.element else ()
    return loads("src", "srcIndices", span=span)(op)
