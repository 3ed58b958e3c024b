"""The rules of the ops that give another view of a buffer."""

from collections.abc import Container, Sequence

from mlir_lens import ir
from mlir_lens.dialects.common import shapes, slices
from mlir_lens.dialects.common.casts import Castable
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.memref import types
from mlir_lens.dialects.memref.types import has_identity_layout, strided_layout
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Type
from mlir_lens.ir.affine import Dim

dialect = Dialect("memref")


def _source_and_result(op: Operation) -> tuple[MemRefType, MemRefType]:
    return op.operands[0].typed(MemRefType), op.result.typed(MemRefType)


# Casts


def _layouts_may_be_equal(source: MemRefType, result: MemRefType, ignored: Container[int]) -> bool:
    if source.layout is result.layout:
        return True
    before, after = strided_layout(source), strided_layout(result)
    if before is None or after is None:
        return False
    pairs = zip((before.offset, *before.strides), (after.offset, *after.strides), strict=False)
    return all(old == new or DYNAMIC in (old, new) or at in ignored for at, (old, new) in enumerate(pairs, -1))


def changes_only_what_is_static(source: Type, result: Type, ignored_strides: Container[int] = ()) -> bool:
    assert isinstance(source, MemRefType)
    assert isinstance(result, MemRefType)
    if source.element is not result.element or source.memory_space is not result.memory_space:
        return False
    if source.has_rank and result.has_rank:
        return ir.have_compatible_shapes([source, result]) and _layouts_may_be_equal(source, result, ignored_strides)
    return source.has_rank or result.has_rank


dialect.implements(Castable, "memref.cast")(changes_only_what_is_static)


@dialect.implements(Castable, "memref.cast", since=23)
def may_also_change_strides_that_are_never_taken(source: Type, result: Type) -> bool:
    sizes = (type.dimensions or () for type in (source, result) if isinstance(type, MemRefType))
    units = {at for shape in sizes for at, size in enumerate(shape) if size == 1}
    return source is result or changes_only_what_is_static(source, result, units)


@dialect.implements(Castable, "memref.memory_space_cast")
def changes_only_the_memory_space(source: Type, result: Type) -> bool:
    assert isinstance(source, MemRefType)
    assert isinstance(result, MemRefType)
    return result is MemRefType(source.dimensions, source.element, source.layout, result.memory_space)


def _spell(entry: int) -> str:
    return "dynamic" if entry == DYNAMIC else str(entry)


@dialect.verifies("memref.reinterpret_cast")
def result_has_the_given_layout(op: Operation) -> Faults:
    source, result = _source_and_result(op)
    yield from slices.list_faults(op, result.rank, offset_count=1)
    both = f"source type {source!r} and result memref type {result!r}"
    if source.memory_space is not result.memory_space:
        yield plain(f"different memory spaces specified for {both}")
    if op.kind.release >= 23:
        yield from shapes.element_faults("source", source, "result", result)
    if source.element is not result.element:
        yield plain(f"different element types specified for {both}")

    def compare(name: str, given: Sequence[int], stated: Sequence[int]) -> Faults:
        for at, (wanted, found) in enumerate(zip(given, stated, strict=True)):
            if found not in (wanted, DYNAMIC) and (wanted != DYNAMIC or op.kind.release >= 20):
                place = "" if name == "offset" else f" in dim = {at}"
                yield plain(f"expected result type with {name} = {_spell(wanted)} instead of {found}{place}")

    offsets, sizes, strides = slices.slice_of(op)
    yield from compare("size", sizes, result.shape)
    if (layout := strided_layout(result)) is None:
        yield plain(f"expected result type to have strided layout but found {result!r}")
        return
    yield from compare("offset", offsets, [layout.offset])
    yield from compare("stride", strides, layout.strides)


# Views


def _is_laid_out_as(result: MemRefType, full: MemRefType) -> bool:
    wanted, found = strided_layout(full), strided_layout(result)
    if wanted is None or found is None or wanted.offset != found.offset:
        return False
    dropped = types.subview_dropped_dimensions(full, result)
    return dropped is not None and found.strides == tuple(
        stride for at, stride in enumerate(wanted.strides) if at not in dropped
    )


@dialect.verifies("memref.subview")
def result_is_the_slice(op: Operation) -> Faults:
    source, result = _source_and_result(op)
    yield from slices.list_faults(op, source.rank)
    if source.memory_space is not result.memory_space:
        both = f"base memref type {source!r} and subview memref type {result!r}"
        yield plain(f"different memory spaces specified for {both}")
    if strided_layout(source) is None:
        yield plain(f"base type {source!r} is not strided")
    full = types.subview_type(source, slices.slice_of(op))
    got = f", but got {result!r}" if op.kind.release >= 21 else ""

    def mismatch(what: str) -> str:
        wanted = f"{full!r} or a rank-reduced version"
        return f"expected result type to be {wanted}. (mismatch of result {what}){got or ' '}"

    if result.rank > full.rank:
        yield plain(f"expected result rank to be smaller or equal to the source rank{got or '. '}")
    if slices.dropped_dimensions(full.shape, result.shape) is None:
        yield plain(mismatch("sizes"))
    if result.element is not full.element:
        yield plain(f"expected result element type to be {full.element!r}{got}")
    if not _is_laid_out_as(result, full):
        yield plain(mismatch("layout"))
    yield from slices.bounds_faults(op, source.shape)


@dialect.verifies("memref.view")
def views_plain_bytes(op: Operation) -> Faults:
    source, result = _source_and_result(op)
    for name, type in (("base", source), ("result", result)):
        if not has_identity_layout(type):
            yield plain(f"unsupported map for {name} memref type {type!r}")
    if source.memory_space is not result.memory_space:
        both = f"base memref type {source!r} and view memref type {result!r}"
        yield plain(f"different memory spaces specified for {both}")
    for fault in shapes.dynamic_size_faults(result, len(op.operand_group("sizes"))):
        yield fault if op.kind.release >= 22 else plain(f"incorrect number of size operands for type {result!r}")


@dialect.verifies("memref.transpose")
def result_is_the_source_permuted(op: Operation) -> Faults:
    source, result = _source_and_result(op)
    permutation = op.attr("permutation", ir.AffineMapAttr)
    if not permutation.is_permutation:
        yield "expected a permutation map"
    if permutation.dims != source.rank:
        yield "expected a permutation map of same rank as the input"
    order = [each.position for each in permutation.results if isinstance(each, Dim)]
    wanted = types.with_canonical_layout(types.transposed_type(source, order))
    if types.with_canonical_layout(result) is not wanted:
        yield f"result type {result!r} is not equivalent to the canonical transposed input type {wanted!r}"


# Reshaping


@dialect.verifies("memref.reshape")
def reshapes_contiguous_memory(op: Operation) -> Faults:
    source, result = _source_and_result(op)
    if source.element is not result.element:
        yield "element types of source and destination memref types should be the same"
    for name, type in (("source", source), ("result", result)):
        if not has_identity_layout(type):
            yield f"{name} memref type should have identity affine map"
    if result.has_rank:
        yield from shapes.shape_operand_faults(op, "memref")


def _group_faults(collapsed: Sequence[int], expanded: Sequence[int], groups: shapes.Reassociation) -> Faults:
    if len(groups) != len(collapsed):
        yield f"invalid number of reassociation groups: found {len(groups)}, expected {len(collapsed)}"
    covered = 0
    for at, (size, group) in enumerate(zip(collapsed, groups, strict=True)):
        for index in group:
            if index != covered:
                yield "reassociation indices must be contiguous"
            if index >= len(expanded):
                yield f"reassociation index {index} is out of bounds"
            covered += 1
        merged = shapes.merged_size([expanded[index] for index in group])
        if (size == DYNAMIC) != (merged == DYNAMIC):
            yield f"collapsed dim ({at}) must be dynamic if and only if reassociation group is dynamic"
        if size != merged:
            yield f"collapsed dim size ({size}) must equal reassociation group size ({merged})"
    if not collapsed and any(size != 1 for size in expanded):
        yield "rank 0 memrefs can only be extended/collapsed with/from ones"
    if collapsed and covered != len(expanded):
        yield f"expanded rank ({len(expanded)}) inconsistent with number of reassociation indices ({covered})"


@dialect.verifies("memref.expand_shape")
def result_is_the_source_expanded(op: Operation) -> Faults:
    source, result = _source_and_result(op)
    if source.rank > result.rank:
        ranks = f"has source rank {source.rank} and result rank {result.rank}"
        yield f"{ranks}. This is not an expansion ({source.rank} > {result.rank})."
    groups = shapes.reassociation_of(op)
    yield from _group_faults(source.shape, result.shape, groups)
    if (wanted := types.expanded_type(source, result.shape, groups)) is None:
        yield "invalid source layout map"
    if wanted is not result:
        yield f"expected expanded type to be {wanted!r} but found {result!r}"
    yield from shapes.output_shape_faults(op, "bounds")
    yield from shapes.stated_size_faults(op)


@dialect.verifies("memref.collapse_shape")
def result_is_the_source_collapsed(op: Operation) -> Faults:
    source, result = _source_and_result(op)
    if source.rank < result.rank:
        ranks = f"has source rank {source.rank} and result rank {result.rank}"
        yield f"{ranks}. This is not a collapse ({source.rank} < {result.rank})."
    groups = shapes.reassociation_of(op)
    yield from _group_faults(result.shape, source.shape, groups)
    if (wanted := types.collapsed_type(source, groups)) is None:
        yield "invalid source layout map or collapsing non-contiguous dims"
    if wanted is not result:
        yield f"expected collapsed type to be {wanted!r} but found {result!r}"
