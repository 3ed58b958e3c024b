"""`linalg.pack` and `linalg.unpack`."""

from collections.abc import Sequence

from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, Operation, TensorType, Value
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.folds.memref import Index, are_all, number_of, slice_parts
from mlir_lens.passes.folds.tensor import same_indices, uncast
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.linalg.shapes import init_of, with_operands
from mlir_lens.passes.transforms.canonicalize.shaped import cast_to, set_groups, set_indices

dialect = Dialect("linalg")

_PACK, _UNPACK = "linalg.pack", "linalg.unpack"


def _unpacked_and_packed(op: Operation, operands: Sequence[Value] = ()) -> tuple[TensorType, TensorType]:
    source, destination = (each.typed(TensorType) for each in (operands or op.operands)[:2])
    return (source, destination) if op.name == _PACK else (destination, source)


def _tiles(op: Operation) -> list[Index]:
    return mixed(op.integers("static_inner_tiles"), op.operand_group("inner_tiles"))


def _outer_order(op: Operation) -> Sequence[int]:
    stated = op.integers("outer_dims_perm") if "outer_dims_perm" in op.attributes else ()
    return stated or tuple(range(_unpacked_and_packed(op)[0].rank))


@dialect.implements(patterns, _PACK, _UNPACK)
def packing_that_is_undone(op: Operation, build: Rewriter) -> Value:
    earlier = maker(op.operands[0], _UNPACK if op.name == _PACK else _PACK)
    pack = op if op.name == _PACK else earlier
    if pack.optional_operand("padding_value") or earlier.operands[0].type is not op.operands[1].type:
        raise Refusal
    if earlier.integers("inner_dims_pos") != op.integers("inner_dims_pos") or _outer_order(earlier) != _outer_order(op):
        raise Refusal
    if not same_indices(_tiles(earlier), _tiles(op)):
        raise Refusal
    return earlier.operands[0]


@dialect.implements(patterns, _PACK)
def padding_of_whole_tiles(op: Operation, build: Rewriter) -> Kept:
    shape = _unpacked_and_packed(op)[0].shape
    pairs = zip((shape[at] for at in op.integers("inner_dims_pos")), op.integers("static_inner_tiles"), strict=True)
    if not op.optional_operand("padding_value") or any(DYNAMIC in (size, tile) or size % tile for size, tile in pairs):
        raise Refusal
    set_groups(op, padding_value=())
    return Kept.CHANGED


@dialect.implements(patterns, _UNPACK)
def unpacking_over_a_result(op: Operation, build: Rewriter) -> Kept:
    if (init := init_of(op.operands[1])) is None:
        raise Refusal
    return updated(op, [op.operands[0], init, *op.operands[2:]])


@dialect.implements(patterns, _UNPACK)
def unpacking_that_is_cropped(op: Operation, build: Rewriter) -> Kept:
    """Unpacking can drop the end of its last tiles by itself."""
    part, *others = op.result.raw_users or [op]
    if others or part.name != "tensor.extract_slice" or part.is_opaque or len(part.operands) > 1:
        raise Refusal
    (whole, packed), type, (offsets, _, strides) = (
        _unpacked_and_packed(op),
        part.result.typed(TensorType),
        slice_parts(part),
    )
    if type.rank != whole.rank or not are_all(offsets, 0) or not are_all(strides, 1):
        raise Refusal
    tiles = dict(zip(op.integers("inner_dims_pos"), op.integers("static_inner_tiles"), strict=True))
    for at, count in zip(_outer_order(op), packed.shape, strict=False):
        if DYNAMIC in (count, tile := tiles.get(at, 1)) or count * tile - type.shape[at] >= tile:
            raise Refusal
    destination = build.insert(Operation(part.kind, [op.operands[1]], [type], part.attributes)).result
    op.result.type = type
    build.replace(part, op.results)
    return updated(op, [op.operands[0], destination, *op.operands[2:]])


@dialect.implements(patterns, _PACK, _UNPACK)
def sizes_that_are_not_tiled(op: Operation, build: Rewriter) -> Kept:
    unpacked, packed = _unpacked_and_packed(op)
    plain, tiled = list(unpacked.shape), list(packed.shape)
    for outer, at in enumerate(_outer_order(op)):
        if at not in op.integers("inner_dims_pos") and DYNAMIC in (plain[at], tiled[outer]):
            plain[at] = tiled[outer] = max(plain[at], tiled[outer])
    types = [unpacked.with_shape(plain), packed.with_shape(tiled)][:: 1 if op.name == _PACK else -1]
    tensors = [cast_to(build, operand, type) for operand, type in zip(op.operands, types, strict=False)]
    return with_operands(op, [*tensors, *op.operands[2:]], build)


@dialect.implements(patterns, _PACK, _UNPACK)
def packing_of_casts(op: Operation, build: Rewriter) -> Kept:
    operands = [uncast(operand) for operand in op.operands]
    unpacked, packed = _unpacked_and_packed(op, operands)
    known = packed.shape[unpacked.rank :]
    if any(
        size != DYNAMIC and number_of(tile) not in (None, size) for tile, size in zip(_tiles(op), known, strict=True)
    ):
        raise Refusal
    with_operands(op, operands, build)
    set_indices(
        op, inner_tiles=[tile if size == DYNAMIC else size for tile, size in zip(_tiles(op), known, strict=True)]
    )
    return Kept.CHANGED
