"""The ops that copy between global and shared memory: `cp.async`, and the tensor memory accelerator."""

from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.gpu.memory import has_unit_inner_stride
from mlir_lens.dialects.gpu.types import element_width, is_workgroup_memory
from mlir_lens.dialects.nvgpu.types import SHARED_MEMORY, TensorMap, tensor_map_of
from mlir_lens.interfaces.memory import Access, MemoryAccess, MemoryEffects, copies, loads
from mlir_lens.ir import MemRefType, Operation, Value

dialect = Dialect("nvgpu")
dialect.implements(MemoryEffects, "nvgpu.device_async_copy")(copies("src", "dst"))

_COPY_BYTES = (4, 8, 16)
_MAX_COORDINATES = 5
_TOO_MANY_COORDINATES = f"Maximum {_MAX_COORDINATES} coordinates are supported."
_MAX_TILE_SIZE = 256
_SWIZZLE_BYTES = {"swizzle_32b": 32, "swizzle_64b": 64, "swizzle_128b": 128}
_NOT_SHARED = "has incorrect address space, it must be shared memory address space."


@dialect.verifies("nvgpu.device_async_copy")
def copies_rows_to_shared_memory(op: Operation) -> Faults:
    source, destination = (op.operand(name).typed(MemRefType) for name in ("src", "dst"))
    ends = (("source", source, "srcIndices"), ("destination", destination, "dstIndices"))
    for end, type, _ in ends:
        if not has_unit_inner_stride(type):
            yield plain(f"{end} memref most minor dim must have unit stride")
    if not is_workgroup_memory(destination):
        yield plain(f"destination memref must have {SHARED_MEMORY}")
    if source.element is not destination.element:
        yield plain("source and destination must have the same element type")
    for end, type, indices in ends:
        if (count := len(op.operand_group(indices))) != type.rank:
            yield f"expected {type.rank} {end} indices, got {count}"


@dialect.verifies("nvgpu.device_async_copy")
def copies_a_size_that_the_hardware_can(op: Operation) -> Faults:
    destination, count = op.operand("dst").typed(MemRefType), op.integer("dstElements")
    width = element_width(destination)
    size = width * count // 8
    if size not in _COPY_BYTES:
        counts = ", ".join(str(each * 8 // width) for each in _COPY_BYTES if each * 8 >= width)
        choices = f"But copy elements could be one of {counts}{'.' if counts else ''}"
        yield plain(f"Requested copy elements is {count} with width {width}. {choices}")
    if "bypassL1" in op.attributes and size != 16:
        advice = f"Unset bypassL1, or set destination element to {128 // width}"
        yield f"bypassL1 does not satify alignment for {destination!r} with destination element {count}. {advice}"


def _row_bytes(tile: MemRefType) -> int:
    return tile.shape[-1] * element_width(tile) // 8


def tensor_map_faults(map: TensorMap, release: int) -> Faults:
    if map.interleave != "none":
        yield plain("Interleave options are not supported yet.")
    if not is_workgroup_memory(map.tile):
        yield plain(f"the tensor map descriptor {_NOT_SHARED}")
    if not map.tile.has_static_shape:
        yield plain("the tensor map descriptor must be static shaped")
    for size in map.tile.shape:
        if not 1 <= size <= _MAX_TILE_SIZE:
            bounds = f"between 1 and {_MAX_TILE_SIZE}"
            yield plain(f"the tensor map descriptor must have dimensions {bounds} but it is {size}")
    wanted = _SWIZZLE_BYTES.get(map.swizzle if release >= 22 or map.swizzle == "none" else "swizzle_128b")
    if wanted and map.tile.rank > 1 and (actual := _row_bytes(map.tile)) != wanted:
        yield plain(f"the tensormap descriptor must have last dimension of {wanted} bytes but it is {actual} bytes")


def _buffer_faults(tile: MemRefType, buffer: Value) -> Faults:
    type = buffer.typed(MemRefType)
    if type.element is not tile.element:
        yield plain("the element type of tensor map descriptor and memref must be same")
    if not is_workgroup_memory(type):
        yield plain(f"the destination memref {_NOT_SHARED}")
    if not type.has_static_shape:
        yield plain("the destination memref must be static shaped")
    if type.rank != tile.rank:
        yield plain("the shape of tensor map descriptor and memref must have same rank")
    if type.shape != tile.shape:
        yield plain(f"memref and tensor map shapes mismatch {tile!r} != {type!r}")


@dialect.verifies("nvgpu.tma.async.load", "nvgpu.tma.async.store")
def moves_one_tile_of_its_map(op: Operation) -> Faults:
    map, coordinates = tensor_map_of(op.operand("tensorMapDescriptor")), op.operand_group("coordinates")
    yield from tensor_map_faults(map, op.kind.release)
    yield from _buffer_faults(map.tile, op.operands[0])
    if op.kind.release >= 22 and map.tile.rank and _row_bytes(map.tile) % 16:
        yield plain("the bytes in the last dimension of the tensor map must be a multiple of 16")
    if len(coordinates) > _MAX_COORDINATES:
        yield plain(_TOO_MANY_COORDINATES)
    if len(coordinates) != map.tile.rank:
        yield plain("number of coordinates do not match with the rank of tensor descriptor map.")


@dialect.verifies("nvgpu.tma.create.descriptor")
def describes_a_tile(op: Operation) -> Faults:
    if len(op.operand_group("boxDimensions")) > _MAX_COORDINATES:
        yield plain(_TOO_MANY_COORDINATES)
    yield from tensor_map_faults(tensor_map_of(op.result), op.kind.release)


@dialect.implements(MemoryAccess, "nvgpu.device_async_copy")
def rows(op: Operation) -> list[Access]:
    """With `srcElements` it may read fewer, or none."""
    span = [op.integer("dstElements")]
    source = loads("src", "srcIndices", span=span, inside="none" if op.operand_group("srcElements") else "all")
    return [*loads("dst", "dstIndices", span=span, reads=False, writes=True)(op), *source(op)]
