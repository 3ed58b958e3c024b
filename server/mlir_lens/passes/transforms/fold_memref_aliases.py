"""fold-memref-alias-ops"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.effects import accesses_of
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.common.shapes import reassociation_of
from mlir_lens.dialects.memref.types import strided_layout
from mlir_lens.dialects.vector.types import minor_identity, transfer_rank
from mlir_lens.interfaces.memory import Access, PartialAccess, Tile
from mlir_lens.ir import AffineMapAttr, MemRefType, Operation, Value, VectorType
from mlir_lens.ir.affine import Dim, Symbol
from mlir_lens.passes.folds.constants import made_by, maker
from mlir_lens.passes.folds.memref import Index, slice_parts, statics_of, values_among
from mlir_lens.passes.folds.vector.memory import in_bounds, moved_vector
from mlir_lens.passes.greedy import apply_greedily
from mlir_lens.passes.patterns import OpenPatterns, Refusal
from mlir_lens.passes.registry import NoOptions, defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import as_value
from mlir_lens.passes.transforms.expand_strided_metadata.metadata import Metadata, compute, new_view
from mlir_lens.passes.transforms.expand_strided_metadata.views import kept_dimensions
from mlir_lens.syntax.context import context_of

patterns = OpenPatterns[Rewriter]()
"""A dialect that answers `MemoryAccess` for an op can add `through_any_view` for it."""

_SUBVIEW, _EXPANSION, _COLLAPSE = "memref.subview", "memref.expand_shape", "memref.collapse_shape"


class _Reach(NamedTuple):
    """Of an access, from the element that its indices name."""

    dimensions: int
    """It runs along so many of the last ones."""
    starts_inside: bool


def _in_subview_source(build: Rewriter, view: Operation, indices: Sequence[Index]) -> list[Index]:
    offsets, _, strides = slice_parts(view)
    given = dict(zip(kept_dimensions(view), indices, strict=True))
    return [
        compute(build, Symbol(0) + Symbol(1) * Symbol(2), offset, given.get(at, 0), stride, hint="index")
        for at, (offset, stride) in enumerate(zip(offsets, strides, strict=True))
    ]


def _through_subview(build: Rewriter, view: Operation, indices: Sequence[Value], reach: _Reach) -> Sequence[Index]:
    strides, kept = slice_parts(view)[2], kept_dimensions(view)
    last = range(len(strides) - min(reach.dimensions, len(kept)), len(strides))
    if any(at not in kept or strides[at] != 1 for at in last):
        raise Refusal("its elements are not neighbours in the source of the subview")
    return _in_subview_source(build, view, indices)


def _require_same_rows(groups: Sequence[Sequence[int]], reach: _Reach) -> None:
    inner = groups[len(groups) - reach.dimensions + 1 :]
    if reach.dimensions > len(groups) or any(len(group) > 1 for group in inner):
        raise Refusal("its rows are not those of the source of the reshape")


def _through_expansion(build: Rewriter, view: Operation, indices: Sequence[Value], reach: _Reach) -> Sequence[Index]:
    _require_same_rows(groups := reassociation_of(view), reach)
    sizes = mixed(view.integers("static_output_shape"), view.operand_group("output_shape"))

    def joined(group: Sequence[int]) -> Value:
        basis = [sizes[at] for at in group]
        operands = {"multi_index": [indices[at] for at in group], "dynamic_basis": values_among(basis)}
        return build.op(
            "affine.linearize_index", operands, [ir.INDEX], static_basis=statics_of(basis), disjoint=reach.starts_inside
        ).result

    return [joined(group) if len(group) > 1 else indices[group[0]] for group in groups]


def _through_collapse(build: Rewriter, view: Operation, indices: Sequence[Value], reach: _Reach) -> Sequence[Index]:
    _require_same_rows(groups := reassociation_of(view), reach)
    sizes = Metadata.of(build, view.operands[0]).sizes

    def split(index: Value, group: Sequence[int]) -> Sequence[Value]:
        basis = [sizes[at] for at in group]
        operands, types = [index, *values_among(basis)], [ir.INDEX] * len(group)
        return build.op("affine.delinearize_index", operands, types, static_basis=statics_of(basis)).results

    parts = (split(index, group) if len(group) > 1 else [index] for index, group in zip(indices, groups, strict=True))
    return [each for part in parts for each in part] or [0] * len(sizes)


_THROUGH = {_SUBVIEW: _through_subview, _EXPANSION: _through_expansion, _COLLAPSE: _through_collapse}


def _has_dense_rows(memref: Value) -> bool:
    layout = strided_layout(memref.typed(MemRefType))
    return layout is not None and layout.strides[-1:] in ((), (1,))


def _redirected(
    op: Operation, build: Rewriter, buffer: str, source: Value, indices: Sequence[Index], **changed: ir.Attribute
) -> Operation:
    """A copy of the op. Its indices are the operands after its buffer."""
    names = list(op.kind.operands.index)
    operands = {name: op.operand_group(name) for name in names}
    operands[buffer] = (source,)
    operands[names[names.index(buffer) + 1]] = tuple(as_value(build, each) for each in indices)
    return build.op(op.name, operands, op.result_types, attributes={**op.attributes, **changed})


def _fold_access(op: Operation, build: Rewriter, access: Access, view: Operation, reach: _Reach) -> Operation:
    names, source = list(op.kind.operands.index), view.operands[0]
    place = ((access.buffer,), tuple(access.indices))
    pairs = pairwise(names)
    buffer = next((one for one, other in pairs if (op.operand_group(one), op.operand_group(other)) == place), None)
    if buffer is None or access.map or (access.span and not _has_dense_rows(source)):
        raise Refusal
    return _redirected(op, build, buffer, source, _THROUGH[view.name](build, view, access.indices, reach))


@patterns.lowers("memref.load", "memref.store", "vector.load", "vector.store")
@patterns.lowers("vector.maskedload", "vector.maskedstore")
def through_any_view(op: Operation, build: Rewriter) -> Operation:
    for access in accesses_of(op) or _masked_accesses(op):
        if view := made_by(access.buffer, *_THROUGH):
            is_tile = isinstance(access.span, Tile)
            return _fold_access(op, build, access, view, _Reach(0 if is_tile else len(access.span), not access.span))
    raise Refusal


def _masked_accesses(op: Operation) -> Sequence[Access]:
    stated = PartialAccess.of(op.kind)
    return [each for each in (stated(op) if stated else ()) if not (each.is_clipped or each.distances)]


@patterns.lowers("gpu.subgroup_mma_load_matrix", "gpu.subgroup_mma_store_matrix")
@patterns.lowers("nvgpu.ldmatrix", "nvgpu.device_async_copy")
def address_through_subview(op: Operation, build: Rewriter) -> Operation:
    """These take only an address from the memref, and go on from there whatever its layout."""
    for access in accesses_of(op):
        if view := made_by(access.buffer, _SUBVIEW):
            return _fold_access(op, build, access, view, _Reach(0, starts_inside=True))
    raise Refusal


@patterns.lowers("vector.transfer_read", "vector.transfer_write")
def transfer_through_subview(op: Operation, build: Rewriter) -> Operation:
    view = maker(op.operand("base"), _SUBVIEW)
    strides = slice_parts(view)[2]
    if not all(in_bounds(op)) or any(stride != 1 for stride in strides):
        raise Refusal
    kept = [Dim(at) for at in kept_dimensions(view)]
    along = tuple(each.substitute(kept, ()) for each in op.attr("permutation_map", AffineMapAttr).results)
    indices = _in_subview_source(build, view, op.operand_group("indices"))
    return _redirected(
        op, build, "base", view.operands[0], indices, permutation_map=AffineMapAttr(len(strides), 0, along)
    )


@patterns.lowers("vector.transfer_read")
def read_through_expansion(op: Operation, build: Rewriter) -> Operation:
    view = maker(op.operand("base"), _EXPANSION)
    type, groups = view.result.typed(MemRefType), reassociation_of(view)
    rank = transfer_rank(type, moved_vector(op).typed(VectorType))
    if op.attributes["permutation_map"] is not minor_identity(type.rank, rank):
        raise Refusal
    indices = _through_expansion(build, view, op.operand_group("indices"), _Reach(rank, starts_inside=False))
    if rank and len(groups[-rank]) > 1 and not in_bounds(op)[0]:
        raise Refusal("it would read the next row of the view in place of the padding")
    return _redirected(op, build, "base", view.operands[0], indices, permutation_map=minor_identity(len(groups), rank))


@patterns.lowers(_SUBVIEW)
def subview_of_subview(op: Operation, build: Rewriter) -> Operation:
    outer = maker(op.operands[0], _SUBVIEW)
    (offsets, own_sizes, own_strides), (_, sizes, strides) = slice_parts(op), slice_parts(outer)
    if any(stride != 1 for stride in (*own_strides, *strides)):
        raise Refusal
    for at, size in zip(kept_dimensions(outer), own_sizes, strict=True):
        sizes[at] = size
    source, starts = outer.operands[0], _in_subview_source(build, outer, offsets)
    before, after = (strided_layout(each.typed(MemRefType)) for each in (source, op.result))
    is_known = before and ir.DYNAMIC not in (before.offset, *before.strides) and not values_among(starts)
    if is_known and after and after.offset == ir.DYNAMIC:
        starts = [as_value(build, each) for each in starts]  # the type says that the offset is not known
    return new_view(build, _SUBVIEW, source, (starts, sizes, strides), op.result.type)


@defines_pass("fold-memref-alias-ops")
def fold_memref_aliases(root: Operation, options: NoOptions) -> None:
    """Have loads and stores address the source of a subview or a reshape directly."""
    apply_greedily(root, patterns, Rewriter(context_of(root)))
