"""Takes a memref to another type: by a cast where that cannot fail, and else by a copy."""

from dataclasses import replace

from mlir_lens.dialects.memref.types import strided_layout
from mlir_lens.dialects.memref.view_rules import changes_only_what_is_static
from mlir_lens.ir import DYNAMIC, MemRefType, StridedLayoutAttr, Value
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.sizes import dynamic_sizes


def with_dynamic_layout(type: MemRefType) -> MemRefType:
    return replace(type, layout=StridedLayoutAttr((DYNAMIC,) * type.rank, DYNAMIC)) if type.has_rank else type


def _is_sure_to_fit(source: MemRefType, target: MemRefType) -> bool:
    before, after = strided_layout(source), strided_layout(target)
    if not (before and after and changes_only_what_is_static(source, target)):
        return False
    if target.layout is None and source.layout is not None and DYNAMIC in after.strides:
        return False  # the cast would pass, and rows that are further apart would be read as if they were not
    pairs = zip((before.offset, *before.strides), (after.offset, *after.strides), strict=True)
    return all(old != DYNAMIC or new == DYNAMIC for old, new in pairs)


def cast_or_copy(build: Builder, buffer: Value, type: MemRefType, alignment: int = 0) -> Value | None:
    """None where neither can give that type."""
    source = buffer.typed(MemRefType)
    if source is type:
        return buffer
    if source.element is not type.element or not source.has_rank:
        return None
    if type.has_rank and source.rank != type.rank:
        return None
    if not type.has_rank:
        return build.value("memref.cast", type, buffer) if source.memory_space is type.memory_space else None
    if _is_sure_to_fit(source, type):
        return build.value("memref.cast", type, buffer)
    plain = replace(type, layout=None)
    layout = strided_layout(type)
    is_allocatable = type.layout is None or (layout and DYNAMIC not in (layout.offset, *layout.strides))
    if not (is_allocatable or _is_sure_to_fit(plain, type)):
        return None
    new = allocate(build, type if is_allocatable else plain, dynamic_sizes(build, buffer, type), alignment)
    build.op("memref.copy", [buffer, new])
    return new if new.type is type else build.value("memref.cast", type, new)


def allocate(build: Builder, type: MemRefType, sizes: list[Value], alignment: int) -> Value:
    aligned = {"alignment": alignment} if alignment else {}
    return build.op("memref.alloc", {"dynamicSizes": sizes}, [type], attributes=aligned).result
